"""An Aseprite file as a source: its sheet is baked, saved and kept in step."""

import pytest
from PIL import Image

from flipgraph.edits.clips import copy_as_manual
from flipgraph.edits.sources import change_source
from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import Store, load_document
from flipgraph_importers.checking import source_problems
from tests.aseprite_files import cel, frame, layer, sprite
from tests.builders import color, write_export
from tests.importers.studio import codes, drawings, files_of, import_plan, imported, refreshed


def _draw(folder, art):
    cels = [cel(0, [[color(drawing)]]) for drawing in art]
    path = folder / "hero.aseprite"
    path.write_bytes(sprite((4, 4), frame(layer(), cels[0]), *map(frame, cels[1:])))
    return path


def _found(document):
    return codes(
        it for it in source_problems(document, *document.graph.sources) if it.code != "no-tags"
    )


@pytest.fixture
def hero(tmp_path):
    document = imported(_draw(tmp_path, [0, 1, 0]))
    Store().save(document)
    return load_document(document.path)


def test_the_sheet_is_written_only_by_a_save(tmp_path):
    document = imported(_draw(tmp_path, [0, 1, 0]))
    assert list(map(str, files_of(tmp_path))) == ["hero.aseprite"]
    Store().save(document)
    assert (tmp_path / "hero.aseprite.png").exists()
    assert drawings(load_document(document.path), "hero") == [0, 1, 0]


def test_sprites_follow_the_drawing_through_a_new_bake(hero, tmp_path):
    document = copy_as_manual(hero, "hero", "copy")
    _draw(tmp_path, [7, 1, 8, 0, 0])
    assert _found(document) == ["source-changed"]
    after = refreshed(document)
    assert drawings(after, "copy") == drawings(document, "copy") == [0, 1, 0]
    assert drawings(after, "hero") == [7, 1, 8, 0, 0]


def test_an_export_gives_way_to_its_aseprite_file_with_its_manual_clips(tmp_path):
    export = write_export(tmp_path, {"all": (0, 1)})
    document = copy_as_manual(imported(export), "all", "copy")
    after = imported(_draw(tmp_path, [8, 9]), document, replacing=export)
    assert after.texture_paths() == ["hero.aseprite.png"]
    assert drawings(after, "copy") == [8, 9]


def test_a_sheet_compressed_otherwise_is_left_as_it_is(hero, tmp_path):
    sheet = tmp_path / "hero.aseprite.png"
    Image.open(sheet).copy().save(sheet, compress_level=0)
    document = load_document(hero.path)
    assert document.textures != hero.textures
    assert refreshed(document) is document


def test_a_lost_or_stale_sheet_is_baked_again(hero, tmp_path):
    sheet = tmp_path / "hero.aseprite.png"
    Image.new("RGBA", (2, 2)).save(sheet)
    stale = load_document(hero.path)
    assert _found(stale) == ["refresh-due"]
    assert refreshed(stale).textures == hero.textures
    sheet.unlink()
    assert _found(load_document(hero.path)) == ["refresh-due"]
    assert refreshed(load_document(hero.path)).textures == hero.textures


def test_an_artists_picture_is_never_replaced(tmp_path):
    path = _draw(tmp_path, [0])
    Image.new("RGBA", (9, 9)).save(tmp_path / "hero.aseprite.png")
    assert "sheet-in-the-way" in codes(import_plan(path).problems)
    with pytest.raises(FlipgraphError, match="texture-not-wanted"):
        import_plan(path, texture=tmp_path / "mine.png")


def test_a_source_can_switch_from_an_export_to_its_aseprite_file(tmp_path):
    document = imported(write_export(tmp_path, {}, [0, 1]))
    export = (tmp_path / "hero.png").read_bytes()
    _draw(tmp_path, [0, 1])
    document = change_source(document, document.graph.sources[0].id, path="hero.aseprite")
    (tmp_path / "hero.aseprite.png").write_bytes(export)
    with pytest.raises(FlipgraphError, match="sheet-in-the-way"):
        refreshed(document)
    (tmp_path / "hero.aseprite.png").unlink()
    Store().save(refreshed(document))
    assert (tmp_path / "hero.png").read_bytes() == export
    assert drawings(load_document(document.path), "hero") == [0, 1]
