"""The cost of a whole frame with 1,000 heroes in Godot, without a window, at 60 frames a second.

Each hero is a node in the tree that shows clips of eight frames of 100 ms, at a place of its own,
so a sixth of them change picture and are drawn again on each frame. crowds.gd has the crowds. Ours
run a Switch of five cases. The rival is a Sprite2D with an AnimationTree, whose state machine has
the same seven states, and conditions for the same changes. In the steered crowds the game sets each
hero's speed on every frame, and each hero starts or stops running once in two seconds.

The crowds take 11 turns of 60 frames, so that a busy machine slows them alike, each turn after ten
untimed frames. Times are the main thread's processor time, in the round with the median ratio.
"""

import json
import tempfile
from pathlib import Path

import pytest

from tests.benchmarks import casts
from tests.benchmarks.harness import Comparison, median_round
from tests.conformance.godot import run_godot, write_project

ROWS = [
    ("1,000 heroes, against AnimationTree", "heroes", "trees", 0.25),
    ("The same, steered on each frame", "steered_heroes", "steered_trees", None),
    ("250 characters of four layers, against 1,000 AnimationTrees", "characters", "trees", None),
    ("1,000 heroes, against a bare GDScript counter", "heroes", "counters", None),
    ("1,000 heroes, against AnimatedSprite2D", "heroes", "animated_sprites", None),
]


def measured(script):
    files = {
        **{name: Path(__file__).with_name(name).read_bytes() for name in ("crowds.gd", script)},
        "hero.json": json.dumps(casts.hero(idle_loops=True)).encode(),
        "character.json": json.dumps(casts.character()).encode(),
    }
    with tempfile.TemporaryDirectory() as name:
        write_project(folder := Path(name), files)
        try:
            run_godot("--path", folder, "--import")
        except pytest.skip.Exception as lack:
            raise SystemExit(f"{lack}.") from None
        printed = run_godot("--path", folder, "--fixed-fps", 60, "-s", script)
        assert "ERROR" not in printed, printed
        return json.loads((folder / "turns.json").read_bytes())


def measure():
    turns_ms = measured("crowds.gd")
    for name, ours, theirs, goal in ROWS:
        times = median_round(zip(turns_ms[ours], turns_ms[theirs], strict=True))
        yield Comparison(f"Godot: {name}", *times, "ms", goal)
