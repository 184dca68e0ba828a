"""`flipgraph import` and `flipgraph refresh`."""

import shutil

import pytest

from flipgraph.storage.documents import load_document
from tests.builders import write_export
from tests.importers.studio import drawings, files_of

TAGS = {"idle": (0, 1), "walk": (2, 3)}


@pytest.fixture
def start(flipgraph_command):
    """Imports an export into a new graph of the same name, and gives that graph's path."""

    def run(export, *options):
        graph = export.with_suffix(".flipgraph")
        result = flipgraph_command("import", graph, export, *options)
        assert result.exit_code == 0, result.output
        return graph

    return run


def test_import_takes_its_options_and_paths_from_the_working_folder(
    flipgraph_command, tmp_path, monkeypatch
):
    write_export(tmp_path / "art", TAGS)
    (tmp_path / "art/hero.png").rename(tmp_path / "sheet.png")
    monkeypatch.chdir(tmp_path)
    options = ["--texture", "sheet.png", "--prefix", "x_", "--end", "as-tagged"]
    result = flipgraph_command(
        "import", "game/hero.flipgraph", "art/hero.json", *options, "--ignore-tag", "walk"
    )
    assert result.exit_code == 0
    assert "new: x_idle" in result.stdout
    assert "[image-name-differs]" in result.stderr
    document = load_document(tmp_path / "game/hero.flipgraph")
    assert [(clip.id, clip.end_behavior) for clip in document.clips] == [("x_idle", "loop")]
    assert document.graph.sources[0].texture == "../sheet.png"
    assert drawings(document, "x_idle") == [0, 1]


def test_a_refused_import_writes_nothing(flipgraph_command, tmp_path):
    export = write_export(tmp_path, TAGS, duration=0)
    before = files_of(tmp_path)
    result = flipgraph_command("import", tmp_path / "hero.flipgraph", export)
    assert (result.exit_code, files_of(tmp_path)) == (1, before)
    assert "[bad-duration]" in result.stderr
    assert flipgraph_command("import", tmp_path / "hero", export).exit_code == 2


@pytest.mark.parametrize(
    ("options", "typed", "status", "shown"),
    [
        ([], "y\n", 0, [0, 9]),
        (["--yes"], None, 0, [0, 9]),
        ([], "n\n", 1, None),
        ([], None, 1, None),
        (["--dry-run"], None, 0, None),
    ],
)
def test_refresh_shows_the_slicing_and_asks(
    flipgraph_command, start, tmp_path, options, typed, status, shown
):
    graph = start(write_export(tmp_path, TAGS))
    write_export(tmp_path, TAGS, [0, 9, 2, 3])
    before = files_of(tmp_path)
    result = flipgraph_command("refresh", graph, *options, typed=typed)
    assert result.exit_code == status
    assert "repainted: “hero 1.aseprite”" in result.stdout
    assert ("[slicing-not-confirmed]" in result.stderr) == bool(status)
    if shown:
        assert drawings(load_document(graph), "idle") == shown
    else:
        assert files_of(tmp_path) == before


def test_a_refresh_that_keeps_the_slicing_does_not_ask(flipgraph_command, start, tmp_path):
    graph = start(write_export(tmp_path, TAGS))
    write_export(tmp_path, TAGS, duration=40)
    assert flipgraph_command("refresh", graph).exit_code == 0
    assert load_document(graph).clip("idle").duration_ms == 80


def test_two_clones_refresh_to_the_same_bytes(flipgraph_command, start, tmp_path):
    here, there = tmp_path / "here", tmp_path / "far" / "there"
    start(write_export(here, TAGS))
    shutil.copytree(here, there)
    for folder in (here, there):
        write_export(folder, {**TAGS, "run": (4, 5)}, [7, 0, 2, 3, 8, 8])
        assert flipgraph_command("refresh", folder, "--yes").exit_code == 0
    assert files_of(here) == files_of(there)


def test_a_folder_refreshes_owners_first_and_carries_on_past_a_bad_graph(
    flipgraph_command, start, tmp_path
):
    start(write_export(tmp_path, TAGS, stem="bad"))
    export = write_export(tmp_path, TAGS)
    start(export)
    borrower = tmp_path / "a.flipgraph"
    assert "[slicing-conflict]" in flipgraph_command("import", borrower, export).stderr
    assert flipgraph_command("import", borrower, export, "--no-slice").exit_code == 0
    write_export(tmp_path, TAGS, [8, 9, 2, 3])
    (tmp_path / "bad.json").write_text("{")
    result = flipgraph_command("refresh", tmp_path, "--yes")
    assert result.exit_code == 1
    assert "3 graphs, 1 failed" in result.stdout
    assert drawings(load_document(borrower), "idle") == [8, 9]


def test_the_offered_relink_keeps_the_flow(flipgraph_command, start, tmp_path):
    graph = start(write_export(tmp_path, {"a=b": (0, 1)}))
    flipgraph_command("flow", graph, "main", "a=b")
    write_export(tmp_path, {"c=d": (0, 1)})
    assert '--relink "a=b=c=d"' in flipgraph_command("refresh", graph).stdout
    assert flipgraph_command("refresh", graph, "--relink", "a=b=c=d").exit_code == 0
    (clip,) = load_document(graph).clips
    assert (clip.id, clip.import_info.tag, clip.is_missing) == ("a=b", "c=d", False)


def test_in_a_folder_a_relink_goes_to_the_graphs_that_it_fits(flipgraph_command, start, tmp_path):
    graphs = [start(write_export(tmp_path, TAGS, stem=stem)) for stem in ("cat", "dog")]
    write_export(tmp_path, {"idle": (0, 1), "run": (2, 3)}, stem="dog")
    assert flipgraph_command("refresh", tmp_path, "--relink", "walk=run").exit_code == 0
    tags = [load_document(graph).clip("walk").import_info.tag for graph in graphs]
    assert tags == ["walk", "run"]
    for path in (tmp_path, graphs[0]):
        result = flipgraph_command("refresh", path, "--relink", "swim=dive")
        assert (result.exit_code, result.stderr.count("[bad-relink]")) == (1, 1)
    assert flipgraph_command("refresh", tmp_path, "--relink", "walk").exit_code == 2
