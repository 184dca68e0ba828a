"""A graph whose files have gone opens, saves unchanged, and can be pointed at them."""

import pytest

from flipgraph.edits.sources import remove_source
from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import load_document
from flipgraph.storage.locating import locate, missing_files
from flipgraph.validation.files import file_problems
from tests.builders import guid
from tests.core.storage.studio import CLIP, GRAPH, SHEET, TABLE, change_json, files_of, opened

CODES = {CLIP: "missing-shared-clip", SHEET: "missing-texture", TABLE: "missing-sprite-table"}


def found_in(document):
    return [(problem.code, problem.subject.id) for problem in file_problems(document)]


@pytest.mark.parametrize("name", CODES)
def test_a_missing_file_is_a_problem_that_locate_mends(tmp_path, name):
    store, _ = opened(tmp_path)
    found = (tmp_path / name).rename(tmp_path / "art" / "found")
    before = files_of(tmp_path)
    document = store.load(tmp_path / GRAPH)
    assert found_in(document) == [(CODES[name], name)]
    store.save(document)
    assert files_of(tmp_path) == before
    store.save(locate(document, name, found))
    assert found_in(load_document(document.path)) == []


@pytest.mark.parametrize("name", [SHEET, TABLE, "art/hero.aseprite"])
def test_locating_one_file_finds_those_that_moved_with_it(tmp_path, name):
    store, _ = opened(tmp_path)
    (tmp_path / "art/hero.aseprite").touch()
    (tmp_path / "art").rename(tmp_path / "美术")
    document = store.load(tmp_path / GRAPH)
    assert set(missing_files(document)) == {SHEET, TABLE, "art/hero.aseprite"}
    store.save(locate(document, name, tmp_path / name.replace("art", "美术")))
    assert missing_files(load_document(document.path)) == []
    assert not (tmp_path / "art").exists()


@pytest.mark.parametrize("name", CODES)
def test_a_file_of_another_kind_is_refused(tmp_path, name):
    opened(tmp_path)
    (tmp_path / name).unlink()
    with pytest.raises(FlipgraphError, match=r"bad-(file|texture)"):
        locate(load_document(tmp_path / GRAPH), name, tmp_path / GRAPH)


@pytest.mark.parametrize("name", [CLIP, TABLE])
def test_a_conflicted_file_is_named_and_left_alone(tmp_path, name):
    store, _ = opened(tmp_path)
    (tmp_path / name).write_text("<<<<<<< HEAD\n")
    document = store.load(tmp_path / GRAPH)
    assert found_in(document) == [("merge-conflict", name)]
    store.save(document.with_graph(id="ada"))
    assert (tmp_path / name).read_text() == "<<<<<<< HEAD\n"


def test_a_file_that_comes_back_is_an_outside_change(tmp_path):
    store, _ = opened(tmp_path)
    away = (tmp_path / CLIP).rename(tmp_path / "away")
    store.load(tmp_path / GRAPH)
    away.rename(tmp_path / CLIP)
    assert store.changed_outside() == [tmp_path / CLIP]


def test_frames_whose_sprites_are_lost_or_gone_are_named(tmp_path):
    _, document = opened(tmp_path)
    gone = document.sprite_tables[SHEET].sprites[0].but(gone=True).model_dump()
    for sprites, code in (([], "missing-sprite"), ([gone], "sprite-gone")):
        change_json(tmp_path / TABLE, sprites=sprites)
        assert found_in(load_document(document.path)) == [(code, "blink")]


def test_a_damaged_loose_picture_is_named(tmp_path):
    _, document = opened(tmp_path)
    loose = remove_source(document, guid("source"), keep_clips=True)
    assert found_in(loose.but(textures={SHEET: b"no picture"})) == [("bad-texture", SHEET)]
