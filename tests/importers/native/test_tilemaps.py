"""Tilemap layers."""

import pytest

from tests.aseprite_files import (
    DIAGONAL_FLIP,
    X_FLIP,
    Y_FLIP,
    frame,
    palette,
    sprite,
    tile_layer,
    tilemap,
    tileset,
)
from tests.importers.native.colors import BLUE, CLEAR, GREEN, RED, WHITE

BLANK = [[CLEAR, CLEAR], [CLEAR, CLEAR]]
TILE = [[RED, GREEN], [BLUE, WHITE]]


def tiled(size, tiles, rows, *, at=(0, 0), **options):
    return sprite(size, frame(tileset(tiles, **options), tile_layer(), tilemap(0, rows, at=at)))


@pytest.mark.parametrize(
    ("flips", "rows"),
    [
        (0, TILE),
        (X_FLIP, [[GREEN, RED], [WHITE, BLUE]]),
        (Y_FLIP, [[BLUE, WHITE], [RED, GREEN]]),
        (DIAGONAL_FLIP, [[RED, BLUE], [GREEN, WHITE]]),
        (DIAGONAL_FLIP | X_FLIP, [[BLUE, RED], [WHITE, GREEN]]),
        (DIAGONAL_FLIP | Y_FLIP, [[GREEN, WHITE], [RED, BLUE]]),
        (DIAGONAL_FLIP | X_FLIP | Y_FLIP, [[WHITE, GREEN], [BLUE, RED]]),
    ],
)
def test_a_tile_flips_diagonally_first(shown, flips, rows):
    assert shown(tiled((2, 2), [BLANK, TILE], [[1 | flips]])) == [rows]


def test_a_tilemap_is_cropped_in_the_middle_of_its_tiles(shown):
    data = tiled((2, 2), [BLANK, TILE], [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 0, 1]], at=(-3, -3))
    assert shown(data) == [[[WHITE, BLUE], [GREEN, CLEAR]]]


def test_tiles_need_not_be_square(shown):
    data = tiled((2, 2), [[[CLEAR, CLEAR]], [[RED, GREEN]]], [[1], [1 | X_FLIP]])
    assert shown(data) == [[[RED, GREEN], [GREEN, RED]]]


def test_tile_0_and_numbers_past_the_tileset_are_blank(shown):
    assert shown(tiled((3, 1), [[[RED]], [[GREEN]]], [[0, 1, 77]])) == [[[CLEAR, GREEN, CLEAR]]]


def test_old_tilesets_draw_tile_0(shown):
    data = tiled((2, 1), [[[RED]]], [[0, 0xFFFFFFFF]], first_is_blank=False)
    assert shown(data) == [[[RED, CLEAR]]]


def test_a_blank_indexed_tile_is_transparent_whatever_index_that_is(shown):
    tiles = [palette([RED, GREEN]), tileset([[[1]], [[0]]], tileset_id=3)]
    first = frame(*tiles, tile_layer(tileset_id=3), tilemap(0, [[0, 1, 9]]))
    assert shown(sprite((3, 1), first, bits=8, clear=1)) == [[[CLEAR, RED, CLEAR]]]


def test_a_linked_tileset_is_drawn_from_its_embedded_copy(shown):
    assert shown(tiled((2, 2), [BLANK, TILE], [[1]], external=True)) == [TILE]


def test_tiles_in_another_file_are_refused_by_name(refused):
    error = refused(tiled((2, 2), [BLANK, TILE], [[1]], external=True, embedded=False))
    assert error.code == "unsupported-feature"
    assert "“Tiles” takes its tiles from another file" in str(error)


def test_a_diagonal_flip_of_an_oblong_tile_is_refused_by_name(refused):
    error = refused(tiled((2, 1), [[[CLEAR, CLEAR]], [[RED, GREEN]]], [[1 | DIAGONAL_FLIP]]))
    assert error.code == "unsupported-feature"
    assert "diagonally" in str(error)
