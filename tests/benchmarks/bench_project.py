"""How `check` grows with a project, and how fast a large graph loads.

`check` runs as the command does, but in this process, so that Python's start does not flatter the
ratio. Each graph has its own unchanged export, and the scan's cache is emptied before each run.
The small project is timed over ten runs, so that both meet as much of the machine's noise.
Loading is `load_document` with the sprite table and texture, against `json.loads` of the graph's
file alone, read from disk too. Figures are medians of runs that take turns.
"""

import json
import tempfile
from pathlib import Path

from click.testing import CliRunner

from flipgraph.model import Clip, EditorData, Frame, NodeLook
from flipgraph.storage import project
from flipgraph.storage.documents import Store, load_document
from flipgraph_app.cli.main import main
from tests.benchmarks.harness import Comparison, median_ms
from tests.builders import chain_document, write_export


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_project(root, count):
    (root / ".git").mkdir(parents=True)
    for number in range(count):
        folder = root / f"character {number}"
        export = write_export(folder, {"idle": (0, 3), "talk": (4, 7)})
        run("import", folder / "hero.flipgraph", export)
    return root


def check(root):
    project._references.cache_clear()
    run("check", root, "--strict")


def write_large_graph(folder):
    path = folder / "large.flipgraph"
    run("import", path, write_export(folder, {"idle": (0, 49)}))
    store = Store()
    imported = store.load(path)
    frames = [frame.model_dump() for frame in imported.clips[0].frames]
    wiring = chain_document(*(f"step {number}" for number in range(2_000))).graph
    store.save(
        imported.with_graph(
            clips=tuple(
                Clip(id=f"clip {number}", frames=tuple(Frame(**frame) for frame in frames))
                for number in range(200)
            ),
            nodes=tuple(
                node.but(clip_id=f"clip {row % 200}") for row, node in enumerate(wiring.nodes)
            ),
            edges=wiring.edges,
            flows=wiring.flows,
            editor=EditorData(
                nodes={node.id: NodeLook(x=row * 240) for row, node in enumerate(wiring.nodes)}
            ),
        )
    )
    return path


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        path = write_large_graph(Path(scratch, "large"))
        ours, theirs = median_ms(
            lambda: load_document(path), lambda: json.loads(path.read_bytes()), rounds=15
        )
        yield Comparison("Load 2,000 nodes and 10,000 frames / json.loads", ours, theirs, "ms", 5)
        many, few = (write_project(Path(scratch, str(count)), count) for count in (400, 40))
        ours, theirs = median_ms(lambda: check(many), lambda: [check(few) for _ in range(10)])
        yield Comparison("check on 400 graphs / on 40", ours, theirs / 10, "ms", 12)
