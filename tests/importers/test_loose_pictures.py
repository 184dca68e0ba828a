"""Manual clips from loose pictures, and from a grid over a sheet."""

import pytest
from PIL import Image

from flipgraph.edits.clips import add_manual_clip
from flipgraph.model import Document
from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import Store, load_document
from flipgraph_importers.loose import Grid, frames_from_grid, frames_from_pictures
from tests.builders import color, write_export
from tests.importers.studio import codes, drawings, imported


@pytest.fixture
def empty(tmp_path):
    return Document.new(tmp_path / "hero.flipgraph")


def _picture(path, drawing, size=(4, 6)):
    Image.new("RGBA", size, color(drawing)).save(path)
    return path


def _shown(document, frames):
    return drawings(add_manual_clip(document, "made", frames), "made")


def test_pictures_play_in_natural_order_and_survive_a_save(empty, tmp_path):
    names = {"run_10.png": 10, "Run_2.png": 2, "run_1.png": 1, "run.png": 0}
    paths = [_picture(tmp_path / name, drawing) for name, drawing in names.items()]
    document, frames = frames_from_pictures(empty, paths, 80)
    Store().save(add_manual_clip(document, "run", frames))
    loaded = load_document(empty.path)
    assert drawings(loaded, "run") == [0, 1, 2, 10]
    assert loaded.clip("run").duration_ms == 320
    assert (loaded.sprite(frames[0]).pivot_x, loaded.sprite(frames[0]).pivot_y) == (2, 3)


def test_a_loose_picture_shows_a_repaint_and_is_fitted_when_added_again(empty, tmp_path):
    path = _picture(tmp_path / "logo.png", 1)
    document, frames = frames_from_pictures(empty, [path], 100)
    Store().save(add_manual_clip(document, "logo", frames))
    _picture(path, 2, (8, 8))
    loaded = load_document(empty.path)
    assert drawings(loaded, "logo") == [2]
    document, again = frames_from_pictures(loaded, [path], 100)
    assert again == frames
    assert document.sprite(frames[0]).width == 8


def test_every_bad_picture_is_named(empty, tmp_path):
    (tmp_path / "b.png").write_text("notes")
    paths = [_picture(tmp_path / "a.png", 0), tmp_path / "b.png", tmp_path / "c.png"]
    with pytest.raises(FlipgraphError) as refusal:
        frames_from_pictures(empty, paths, 100)
    assert codes(refusal.value.problems) == ["bad-texture", "file-not-found"]


def test_a_grid_reads_whole_cells_row_by_row(empty, tmp_path):
    sheet = Image.new("RGBA", (14, 11))
    for drawing, (x, y) in enumerate([(1, 2), (6, 2), (6, 7), (11, 2)]):  # the last is cut off
        sheet.paste(color(drawing), (x, y, x + 4, y + 3))
    sheet.save(path := tmp_path / "sheet.png")
    cells = {"offset_x": 1, "offset_y": 2, "gap_x": 1, "gap_y": 2}
    document, frames = frames_from_grid(empty, path, Grid(4, 3, **cells), 100)
    assert _shown(document, frames) == [0, 1, 2]
    _document, every = frames_from_grid(document, path, Grid(4, 3, **cells, skip_empty=False), 100)
    assert (*every[:2], every[3]) == frames


@pytest.mark.parametrize(
    ("grid", "code"),
    [(Grid(0, 4), "empty-grid"), (Grid(301, 4), "empty-grid"), (Grid(1, 1), "too-large")],
)
def test_a_grid_that_does_not_fit_is_refused(empty, tmp_path, grid, code):
    with pytest.raises(FlipgraphError, match=code):
        frames_from_grid(empty, _picture(tmp_path / "sheet.png", 0, (300, 300)), grid, 100)


def test_a_sheet_that_a_source_slices_lends_its_sprites_and_gets_no_others(tmp_path):
    hero = imported(write_export(tmp_path, {"idle": (0, 1)}))
    document, frames = frames_from_grid(hero, tmp_path / "hero.png", Grid(8, 8), 100)
    assert document is hero
    assert _shown(document, frames) == [0, 1]
    with pytest.raises(FlipgraphError, match="slicing-conflict"):
        frames_from_grid(hero, tmp_path / "hero.png", Grid(4, 4), 100)
