"""The cost of a whole frame with 10,000 linked heroes in Godot, one of which is watched.

The heroes are those of bench_godot.py, and the method is that of bench_unity_link.py. The
workbench's stand-in takes the messages over loopback.
"""

from tests.benchmarks.bench_godot import measured
from tests.benchmarks.harness import Comparison, median_round
from tests.benchmarks.onlooker import watching


def measure():
    with watching("hero 0"):
        looping, steered = measured("linked_crowd.gd")
    name = "Godot: 10,000 heroes with one watched, against none"
    yield Comparison(name, *median_round(looping), "ms", 1.1)
    yield Comparison("Godot: the same, and that one is steered", *median_round(steered), "ms", 1.1)
