"""The live link in Python: what watching costs a game, and how soon saved art shows in it.

The tick is that of bench_player.py's heroes, all of them linked, and in the whole process's
processor time, so that the link's threads count. It is the mean, since only some ticks report. The
workbench is the real one, in a process of its own.

The save is of the demo's sheet and its JSON, with other colours. It is timed on the clock, until a
pygame game at 60 Hz has drawn it. The rival is a refresh and an export to Python, in a process that
has done both before.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageChops

from flipgraph import link
from flipgraph.edits.refresh.planning import apply_plan
from flipgraph.storage.documents import load_document
from flipgraph_app.demo import demo_copy
from flipgraph_app.operations.exporting import export
from flipgraph_app.workbench.watching import QUIET_MS
from flipgraph_importers.refresh import plan_refresh
from tests.benchmarks import casts
from tests.benchmarks.bench_player import WAVE, players, tick_players
from tests.benchmarks.harness import Comparison, median_round
from tests.link.games import Game

HERE = Path(__file__).parent
ROUNDS, SAVES = 41, 15


def workbench_on(graph):
    workbench = Game([sys.executable, "-u", HERE / "linked_window.py", graph])
    workbench.await_line("ready")
    return closing(workbench)


def mean_tick_ms(crowd, is_steered):
    tick_players(crowd)
    start = time.process_time()
    for speed in WAVE:
        if is_steered:
            crowd[0].set("speed", speed)
        tick_players(crowd)
    return (time.process_time() - start) * 1000 / len(WAVE)


def in_turns(*crowds, is_steered):
    rounds = ([mean_tick_ms(crowd, is_steered) for crowd in crowds] for _round in range(ROUNDS))
    return median_round(rounds)


def ticking(graph):
    linked, alone = (players(casts.hero(idle_loops=True), "main") for _side in range(2))
    names = {f"hero {number}": hero for number, hero in enumerate(linked)}
    with workbench_on(graph) as workbench, closing(link.connect(names)):
        while not workbench.has_printed("watching"):
            tick_players(linked)
        looping = in_turns(linked, alone, is_steered=False)
        steered = in_turns(linked, alone, is_steered=True)
        assert linked[0]._tap.listeners
    yield Comparison("Python: 10,000 heroes with one watched, against none", *looping, "ms", 1.1)
    yield Comparison("Python: the same, and that one is steered", *steered, "ms", 1.1)


def repaint(folder):
    """Gives the time at which both files are written."""
    with Image.open(sheet := folder / "fox_body.png") as old:
        picture = old.convert("RGBA")
    ImageChops.add_modulo(picture, Image.new("RGBA", picture.size, (9, 0, 0, 0))).save(sheet)
    (data := folder / "fox_body.json").write_bytes(data.read_bytes())
    return time.perf_counter()


def saving(graph):
    folder, document, ours, theirs = graph.parent, load_document(graph), [], []
    export(document, "python", folder / "game")
    command = [sys.executable, "-u", HERE / "linked_fox.py", folder / "game/fox.json"]
    with workbench_on(graph), closing(Game(command)) as game:
        game.await_line("linked")
        for _save in range(SAVES):
            time.sleep(1)
            saved = repaint(folder)
            game.await_line("new pixels")
            ours.append((time.perf_counter() - saved) * 1000 - QUIET_MS)
            time.sleep(0.5)
            start = time.perf_counter()
            document = apply_plan(document, plan_refresh(document))
            export(document, "python", folder.parent / "export")
            theirs.append((time.perf_counter() - start) * 1000)
    name = f"From a save to a game's pixels, less {QUIET_MS} ms, against a refresh and an export"
    return Comparison(name, statistics.median(ours), statistics.median(theirs), "ms", 2)


def measure():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FLIPGRAPH_HOME=home, FLIPGRAPH_LINK=str(Path(home, "link.json")))
        os.environ.update(QT_QPA_PLATFORM="offscreen", SDL_VIDEODRIVER="dummy")
        yield from ticking(demo_copy())
        yield saving(demo_copy())
