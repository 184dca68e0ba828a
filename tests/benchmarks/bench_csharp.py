"""The cost of one 60 Hz tick of the C# player under Mono, in crowds of 10,000, and its garbage.

Each player loops eight frames of 100 ms, and is at a place of its own in its second lap, so a sixth
of them change sprite on each tick. Crowds.cs has the crowds.

After 120 ticks to warm up, two sides take 21 turns of 25 ticks, so that a busy machine slows them
alike, each turn after six untimed ticks. Times are the thread's processor time: the median tick of
each side, in the round of turns with the median ratio. Garbage is all that the thread allocated in
the timed ticks. That of the chain of ifs, which makes new requests, shows that the count works.
"""

import json
import shutil
import tempfile
from pathlib import Path

from tests.benchmarks import casts
from tests.benchmarks.harness import Comparison, median_round
from tests.conformance.ports import mono_command, output_of

ROWS = {
    "loops": ("10,000 looping players, against the counter", 3),
    "looping": ("10,000 heroes looping under a Switch, against plain loops", 1.25),
    "handing": ("10,000 heroes handing back under a Switch, against plain loops", 1.25),
    "steered": ("10,000 heroes with speed set on each tick, against a chain of ifs", 2.5),
    "characters": ("2,500 characters of four layers, against 15,000 plain players", 1),
    "drawn": ("The same, with their pieces read on each tick", None),
    "more_characters": ("10,000 characters of four layers, against 60,000 plain players", None),
}


def measured():
    if not (shutil.which("mcs") and shutil.which("mono")):
        raise SystemExit("The C# benchmark needs mono and mcs.")
    bundles = {
        "walker": casts.walker(),
        "looping_hero": casts.hero(idle_loops=True),
        "handing_hero": casts.hero(idle_loops=False),
        "character": casts.character(),
    }
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(__file__).with_name(name) for name in ("Crowds.cs", "ThreadClock.cs")]
        command = mono_command(Path(folder), *sources, inside="Flipgraph/Runtime/Core/")
        return json.loads(output_of(*command, stdin=json.dumps(bundles)))


def measure():
    sides = measured()
    for key, (name, goal) in ROWS.items():
        rounds = zip(*(side["turns_ms"] for side in sides[key]), strict=True)
        yield Comparison(f"C#: {name}", *median_round(rounds), "ms", goal)
    garbage = sum(ours["bytes"] for ours, _theirs in sides.values())
    name = "C#: Garbage of all these and of reading unchanged pieces, against the chain of ifs"
    yield Comparison(name, garbage, sides["steered"][1]["bytes"], "B", 0)
