"""The cost of a whole frame with 10,000 linked heroes in Godot, one of which is watched.

The heroes and the method are those of bench_godot.py. The rival is the same crowd with no link.
The workbench's stand-in takes the reports over loopback.
"""

import os
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.bench_godot import measured
from tests.benchmarks.harness import Comparison, median_round
from tests.link.stand_in import StandIn

ROUNDS = 2 * 11


def watch(workbench, reports):
    for _round in range(ROUNDS):
        workbench.welcome()
        workbench.send("watch", player="hero 0")
        reports.append(len(list(iter(workbench.receive, None))))


def measure():
    reports = []
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, FLIPGRAPH_LINK=str(Path(folder, "link.json"))),
        closing(StandIn()) as workbench,
    ):
        watcher = threading.Thread(target=watch, args=(workbench, reports), daemon=True)
        watcher.start()
        looping, steered = measured("linked_crowd.gd")
        watcher.join()
    assert len(reports) == ROUNDS
    assert min(reports) >= 3, reports
    name = "Godot: 10,000 heroes with one watched, against none"
    yield Comparison(name, *median_round(looping), "ms", 1.1)
    yield Comparison("Godot: the same, and that one is steered", *median_round(steered), "ms", 1.1)
