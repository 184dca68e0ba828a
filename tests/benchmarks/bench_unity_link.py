"""What the live link adds to one 60 Hz tick of 10,000 components, under Mono on Unity's stand-ins.

The sides share a crowd, and take turns tick by tick, since the machine's speed varies more than
they do. Ours adds the link and a hero that is watched over loopback, and the rival another hero.
Times are the main thread's processor time, in the round of 120 ticks with the median ratio. They
are means, since only some ticks have a message to send.
"""

import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from tests.benchmarks import casts
from tests.benchmarks.harness import Comparison, median_round
from tests.benchmarks.onlooker import watching
from tests.conformance.ports import UNITY_STAND_INS, mono_command, output_of

SOURCES = [Path(__file__).with_name(name) for name in ("LinkedCrowd.cs", "ThreadClock.cs")]


def measured(folder):
    bundle = casts.hero(idle_loops=True)
    (folder / "hero.flipbundle").write_text(json.dumps(bundle), "utf-8")
    for page in bundle["pages"]:
        Image.new("RGBA", (page["width"], page["height"])).save(folder / page["file"])
    command = mono_command(folder, *SOURCES, *UNITY_STAND_INS, symbol="DEBUG")
    with watching("hero"):
        return json.loads(output_of(*command, folder / "hero.flipbundle"))


def measure():
    if not (shutil.which("mcs") and shutil.which("mono")):
        raise SystemExit("The C# benchmark needs mono and mcs.")
    with tempfile.TemporaryDirectory() as folder:
        looping, steered = map(median_round, measured(Path(folder)))
    name = "C#: 10,000 components with one watched, against none"
    yield Comparison(name, *looping, "ms", 1.1)
    yield Comparison("C#: the same, and that one is steered", *steered, "ms", 1.1)
