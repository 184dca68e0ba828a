"""Greyscale and indexed sprites, and their palettes."""

import pytest

from tests.aseprite_files import (
    BACKGROUND,
    VISIBLE,
    cel,
    frame,
    layer,
    linked_cel,
    old_palette,
    palette,
    sprite,
)
from tests.importers.native.colors import BLACK, BLUE, CLEAR, GREEN, RED, WHITE


def indexed(indices, *chunks, flags=VISIBLE, **options):
    first = frame(*chunks, layer(flags=flags), cel(0, [indices]))
    return sprite((len(indices), 1), first, bits=8, **options)


def test_greyscale_has_a_value_and_an_alpha(shown):
    data = sprite((2, 1), frame(layer(), cel(0, [[(90, 200), (90, 0)]])), bits=16)
    assert shown(data) == [[[(90, 90, 90, 200), CLEAR]]]


def test_the_transparent_index_shows_nothing(shown):
    data = indexed([0, 1, 2], palette([RED, GREEN, (1, 2, 3, 4)], named=True), clear=1)
    assert shown(data) == [[[RED, CLEAR, (1, 2, 3, 4)]]]


def test_the_transparent_index_shows_its_colour_on_a_background(shown):
    data = indexed([0, 1], palette([RED, GREEN]), flags=VISIBLE | BACKGROUND)
    assert shown(data) == [[[RED, GREEN]]]


def test_a_hidden_background_leaves_no_colour(shown):
    assert shown(indexed([0], palette([RED]), flags=BACKGROUND)) == [[[CLEAR]]]


def test_an_index_past_the_palette_shows_nothing(shown):
    assert shown(indexed([1, 2], palette([RED, GREEN]))) == [[[GREEN, CLEAR]]]


def test_a_palette_may_be_longer_than_an_index_reaches(shown):
    assert shown(indexed([255], palette([RED] * 255 + [GREEN] + [BLUE] * 44))) == [[[GREEN]]]


def test_an_old_palette_of_256_colours_counts_them_as_0(shown):
    assert shown(indexed([1, 255], old_palette([RED] * 255 + [BLUE]))) == [[[RED, BLUE]]]


def test_the_oldest_palette_has_six_bits_to_a_channel(shown):
    data = indexed([1], old_palette([(63, 32, 0)], first=1, six_bits=True))
    assert shown(data) == [[[(255, 130, 0, 255)]]]


@pytest.mark.parametrize("order", [1, -1])
def test_the_new_palette_wins_over_the_old(shown, order):
    both = [palette([RED, GREEN]), old_palette([RED, BLUE])][::order]
    assert shown(indexed([1], *both)) == [[[GREEN]]]


def test_a_palette_change_holds_from_its_frame_on(shown):
    first = frame(palette([BLACK, RED, GREEN]), layer(), cel(0, [[1, 2]]))
    second = frame(linked_cel(0, 0), palette([BLUE], first=1, size=3))
    data = sprite((2, 1), first, second, frame(linked_cel(0, 0)), bits=8)
    assert shown(data) == [[[RED, GREEN]], [[BLUE, GREEN]], [[BLUE, GREEN]]]


def test_indexed_layers_blend_as_in_the_editor(shown):
    layers = [palette([RED, WHITE, BLACK]), layer(), layer(opacity=51)]
    data = sprite((1, 1), frame(*layers, cel(0, [[1]]), cel(1, [[2]])), bits=8)
    assert shown(data) == [[[(204, 204, 204, 255)]]]
