"""`flipgraph import` and `flipgraph refresh`."""

import shlex
import shutil

import pytest

from flipgraph.edits.clips import copy_as_manual
from flipgraph.storage.documents import Store, load_document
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
    before = files_of(tmp_path)
    assert flipgraph_command("refresh", tmp_path, "--dry-run").exit_code == 0
    assert files_of(tmp_path) == before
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


def test_a_graph_that_borrows_and_lends_is_refreshed_between_the_others(
    flipgraph_command, start, tmp_path
):
    body, face = (write_export(tmp_path, {stem: (0, 1)}, stem=stem) for stem in ("z", "m"))
    start(body)
    for graph, export in ((start(face), body), (tmp_path / "a.flipgraph", face)):
        assert flipgraph_command("import", graph, export, "--no-slice").exit_code == 0
    write_export(tmp_path, {"m": (0, 1)}, [8, 9], stem="m")
    assert flipgraph_command("refresh", tmp_path, "--yes").exit_code == 0


def test_the_offered_relink_can_be_pasted_into_a_shell(flipgraph_command, start, tmp_path):
    graph = start(write_export(tmp_path, {'say "hi"': (0, 1)}))
    write_export(tmp_path, {"it's $5": (0, 1)})
    offer = flipgraph_command("refresh", graph).stdout.partition("refresh with")[2].splitlines()[0]
    assert shlex.split(offer) == ["--relink", 'say "hi"=it\'s $5']


@pytest.mark.parametrize("second", ["idle", "run"], ids=["swapped", "passed on"])
def test_clips_follow_tags_whose_names_changed_hands(flipgraph_command, start, tmp_path, second):
    cat, dog = (start(write_export(tmp_path, TAGS, stem=stem)) for stem in ("cat", "dog"))
    untouched = cat.read_bytes()
    write_export(tmp_path, {"walk": (0, 1), second: (2, 3)}, stem="dog")
    relinks = ["--relink", "idle=walk", "--relink", f"walk={second}"]
    assert flipgraph_command("refresh", tmp_path, *relinks).exit_code == 0
    document = load_document(dog)
    assert [clip.import_info.tag for clip in document.clips] == ["walk", second]
    assert [drawings(document, name) for name in TAGS] == [[0, 1], [2, 3]]
    assert cat.read_bytes() == untouched
    assert flipgraph_command("refresh", dog, *relinks).exit_code == 1


def _with_copy(graph):
    store = Store()
    store.save(copy_as_manual(store.load(graph), "walk", "copy"))
    return graph


@pytest.mark.parametrize("table_goes_too", [False, True])
def test_a_renamed_source_keeps_its_clips_and_sprites(
    flipgraph_command, start, tmp_path, table_goes_too
):
    old = write_export(tmp_path, TAGS)
    graph = _with_copy(start(old))
    new = write_export(
        tmp_path / "art", {"idle": (0, 2), "walk": (3, 4)}, [9, 0, 1, 2, 3], "knight"
    )
    old.unlink()
    (tmp_path / "hero.png").unlink()
    if table_goes_too:
        (tmp_path / "hero.png.flipsprites").rename(tmp_path / "art/knight.png.flipsprites")
    assert "[source-renamed]" in flipgraph_command("import", graph, new).stderr
    assert "[bad-replace]" in flipgraph_command("import", graph, new, "--replace", "typo").stderr
    for _time in range(2):
        assert flipgraph_command("import", graph, new, "--replace", old).exit_code == 0
    document = load_document(graph)
    assert [source.path for source in document.graph.sources] == ["art/knight.json"]
    assert [drawings(document, name) for name in ("idle", "copy")] == [[9, 0, 1], [2, 3]]
    assert flipgraph_command("check", graph).exit_code == 0


def test_manual_clips_follow_a_renamed_texture(flipgraph_command, start, tmp_path):
    export = write_export(tmp_path, TAGS)
    graph = _with_copy(start(export))
    sheet = (tmp_path / "hero.png").rename(tmp_path / "sheet.png")
    assert flipgraph_command("import", graph, export, "--texture", sheet).exit_code == 0
    assert drawings(load_document(graph), "copy") == [2, 3]


def test_one_source_cannot_replace_another_of_the_graph(flipgraph_command, start, tmp_path):
    body, face = (
        write_export(tmp_path, TAGS),
        write_export(tmp_path, {"blink": (0, 0)}, stem="face"),
    )
    graph = start(body)
    flipgraph_command("import", graph, face)
    assert "[bad-replace]" in flipgraph_command("import", graph, face, "--replace", body).stderr
