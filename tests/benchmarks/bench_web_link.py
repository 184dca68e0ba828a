"""The cost of one tick of 10,000 linked web heroes in Chromium, one of which is watched.

The heroes and the method are those of bench_web.py, with turns of 600 ticks. The rival is the same
crowd, with another hero in the watched one's place: two whole crowds would differ by where they lie
in memory. The workbench's stand-in takes the messages over loopback.
"""

import json
import shutil
import tempfile
from pathlib import Path

from flipgraph_resources.players import web_files
from tests.benchmarks import casts
from tests.benchmarks.bench_web import CROWDS
from tests.benchmarks.harness import Comparison
from tests.benchmarks.onlooker import watching
from tests.browser.actor import write_page
from tests.browser.chromium import Page, lacking, running_driver, serving
from tests.link.web_stand_in import WebStandIn


def write_site(folder, key):
    for name, data in web_files().items():
        (folder / name).write_bytes(data)
    (folder / "flipgraph.mjs").write_text('export * from "./flipgraph.js";', "utf-8")
    shutil.copy(CROWDS, folder)
    script = f"""
        import {{ connect }} from "./flipgraph-link.js";
        import {{ linked }} from "./{CROWDS.name}";
        const link = connect({{}}, {{ key: "{key}" }});
        const {{ isWatched, run }} = linked({json.dumps(casts.hero(idle_loops=True))}, link);
        globalThis.isWatched = isWatched;
        globalThis.measure = () => [[run(false), run(true)], link.close()][0];"""
    write_page(folder, script)


def measure():
    if reason := lacking(["playwright-core"]):
        raise SystemExit(f"The benchmark of the web player's link {reason}.")
    with (
        tempfile.TemporaryDirectory() as folder,
        watching("hero 0", WebStandIn) as workbench,
        running_driver() as driver,
        serving(folder) as address,
    ):
        write_site(Path(folder), workbench.key)
        page = Page(driver)
        page.open([address], {"keepsRealTime": True})
        page.load(address)
        page.wait_until("isWatched()")
        looping, steered = page.evaluate("measure()")
    yield Comparison("Chromium: 10,000 heroes with one watched, against none", *looping, "ms", 1.1)
    yield Comparison("Chromium: the same, and that one is steered", *steered, "ms", 1.1)
