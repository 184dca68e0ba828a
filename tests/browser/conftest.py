"""Headless Chromium, and a server on this machine for the folder that a test exports to."""

import base64
import io
import json
import shutil
import subprocess
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import pytest
from PIL import Image

HERE = Path(__file__).parent


class Page:
    """`page.click(...)` calls Playwright's method of that name, through driver.js."""

    def __init__(self, driver):
        self._driver = driver

    def call(self, name, *values):
        print(json.dumps([name, values]), file=self._driver.stdin, flush=True)
        answer = json.loads(self._driver.stdout.readline())
        assert "error" not in answer, (answer["error"], self.call("faults"))
        return answer.get("value")

    def __getattr__(self, name):
        return partial(self.call, name)

    def run_for(self, ms):
        """Move the page's clock, with an animation frame every 16 ms."""
        self.call("clock.runFor", ms)

    def wait_until(self, expression, tick_ms=0):
        """Wait for what takes real time, such as loading."""
        deadline = time.monotonic() + 30
        while not self.evaluate(f"Boolean({expression})"):
            assert time.monotonic() < deadline, (expression, self.faults())
            self.run_for(tick_ms)
            time.sleep(0.01)

    def picture(self, selector):
        """What is on the screen there."""
        png = base64.b64decode(self.call("picture", selector))
        return Image.open(io.BytesIO(png)).convert("RGBA")


class _QuietHandler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".js": "text/javascript"}  # Windows may say text/plain

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def driver():
    node, chromium = shutil.which("node"), shutil.which("chromium")
    if not (node and chromium):
        pytest.skip("needs node and chromium on the PATH")
    if not all((HERE / "node_modules" / name).is_dir() for name in ("playwright-core", "phaser")):
        pytest.skip("needs `npm install --no-package-lock` in tests/browser")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([node, HERE / "driver.js", chromium], **pipes) as process:
        yield process


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(driver, site, address):
    """It reaches nothing but the site. An error in it fails the test."""
    page = Page(driver)
    page.open([address, site.as_uri(), f"blob:{address}"])
    yield page
    assert page.faults() == []
