"""What the live link adds to one 60 Hz tick of 10,000 components, under Mono on Unity's stand-ins.

The same crowd of heroes takes 61 turns of 120 ticks, with one watched over loopback and then with
the link off. Times are the main thread's processor time, in the round with the median ratio. They
are means, since only some ticks have a message to send.
"""

import json
import os
import shutil
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from tests.benchmarks import casts
from tests.benchmarks.harness import Comparison, median_round
from tests.conformance.ports import UNITY_STAND_INS, mono_command, output_of
from tests.link.stand_in import StandIn

SOURCES = [Path(__file__).with_name(name) for name in ("LinkedCrowd.cs", "ThreadClock.cs")]


def keep_watching(workbench):
    with suppress(OSError):  # it has been closed
        while workbench.welcome():
            workbench.send("watch", player="hero")
            while workbench.receive():
                pass


def measured(folder):
    bundle = casts.hero(idle_loops=True)
    (folder / "hero.flipbundle").write_text(json.dumps(bundle), "utf-8")
    for page in bundle["pages"]:
        Image.new("RGBA", (page["width"], page["height"])).save(folder / page["file"])
    command = mono_command(folder, *SOURCES, *UNITY_STAND_INS, symbol="DEBUG")
    address = {"FLIPGRAPH_LINK": str(folder / "link.json")}
    with patch.dict(os.environ, address), closing(StandIn()) as workbench:
        threading.Thread(target=keep_watching, args=[workbench], daemon=True).start()
        return json.loads(output_of(*command, folder / "hero.flipbundle"))


def measure():
    if not (shutil.which("mcs") and shutil.which("mono")):
        raise SystemExit("The C# benchmark needs mono and mcs.")
    with tempfile.TemporaryDirectory() as folder:
        looping, steered = map(median_round, measured(Path(folder)))
    name = "C#: 10,000 components with one watched, against the link off"
    yield Comparison(name, *looping, "ms", 1.1)
    yield Comparison("C#: the same, and that one is steered", *steered, "ms", 1.1)
