"""Which layers and cels show, where, and in which order."""

import pytest

from tests.aseprite_files import (
    BACKGROUND,
    GROUPS_ARE_BLENDED,
    LAYERS_HAVE_UUIDS,
    OPACITY_IS_VALID,
    REFERENCE,
    VISIBLE,
    any_cel,
    cel,
    chunk,
    fields,
    frame,
    group,
    layer,
    linked_cel,
    sprite,
)
from tests.importers.native.colors import BLACK, BLUE, CLEAR, GREEN, RED

BLENDED = OPACITY_IS_VALID | GROUPS_ARE_BLENDED
MULTIPLY = 1


@pytest.fixture
def pixel(shown):
    """Of a sprite with one frame and one pixel."""
    return lambda *chunks, **options: shown(sprite((1, 1), frame(*chunks), **options))[0][0][0]


def dot(index, color, **options):
    return cel(index, [[color]], **options)


@pytest.mark.parametrize("raw", [False, True])
def test_a_cel_is_cropped_to_the_canvas(shown, raw):
    rows = [[RED, RED, RED], [RED, GREEN, BLUE]]
    first = frame(layer(), cel(0, rows, at=(-1, -1), raw=raw))
    data = sprite((2, 2), first, frame(cel(0, rows, at=(1, 1))), frame(cel(0, rows, at=(2, 0))))
    assert shown(data) == [
        [[GREEN, BLUE], [CLEAR, CLEAR]],
        [[CLEAR, CLEAR], [CLEAR, RED]],
        [[CLEAR, CLEAR], [CLEAR, CLEAR]],
    ]


def test_layers_stack_by_their_order_not_that_of_their_cels(pixel):
    assert pixel(layer(), layer(), dot(1, GREEN), dot(0, RED)) == GREEN


@pytest.mark.parametrize("flags", [0, VISIBLE | REFERENCE])
def test_hidden_and_reference_layers_are_left_out(pixel, flags):
    assert pixel(layer(), layer(flags=flags), dot(0, RED), dot(1, GREEN)) == RED


@pytest.mark.parametrize("flags", [OPACITY_IS_VALID, BLENDED])
def test_a_hidden_group_hides_all_inside_it_and_nothing_after_it(shown, flags):
    layers = [group(flags=0), group(level=1), layer(level=2), layer(level=1), layer()]
    cels = [dot(2, RED), dot(3, GREEN, at=(1, 0)), dot(4, BLUE, at=(2, 0))]
    assert shown(sprite((3, 1), frame(*layers, *cels), flags=flags)) == [[[CLEAR, CLEAR, BLUE]]]


def test_the_opacities_of_pixel_cel_and_layer_multiply(pixel):
    assert pixel(layer(opacity=128), dot(0, (9, 8, 7, 128), opacity=128)) == (9, 8, 7, 32)


def test_old_files_have_no_layer_opacity(pixel):
    assert pixel(layer(opacity=0), dot(0, RED), flags=0) == RED


def test_a_background_has_no_layer_opacity(pixel):
    assert pixel(layer(flags=VISIBLE | BACKGROUND, opacity=0), dot(0, RED)) == RED


def test_layers_may_carry_uuids(pixel):
    flags = OPACITY_IS_VALID | LAYERS_HAVE_UUIDS
    assert pixel(layer(tail=b"\xff" * 16), dot(0, RED), flags=flags) == RED


@pytest.mark.parametrize(("flags", "color"), [(OPACITY_IS_VALID, RED), (BLENDED, (255, 0, 0, 64))])
def test_a_groups_opacity_counts_once_and_only_if_groups_are_blended(pixel, flags, color):
    layers = [group(opacity=128), group(level=1, opacity=128), layer(level=2), layer(level=2)]
    assert pixel(*layers, dot(2, GREEN), dot(3, RED), flags=flags) == color


@pytest.mark.parametrize(("flags", "color"), [(OPACITY_IS_VALID, BLACK), (BLENDED, GREEN)])
def test_a_blend_mode_stays_inside_a_blended_group(pixel, flags, color):
    layers = [layer(), group(), layer(level=1, mode=MULTIPLY)]
    assert pixel(*layers, dot(0, RED), dot(2, GREEN), flags=flags) == color


def test_a_blended_group_mixes_with_what_is_below_it(shown):
    layers = [layer(), group(mode=MULTIPLY), layer(level=1)]
    cels = [cel(0, [[RED, RED]]), dot(2, GREEN, at=(1, 0))]
    assert shown(sprite((2, 1), frame(*layers, *cels), flags=BLENDED)) == [[[RED, BLACK]]]


@pytest.mark.parametrize(
    ("lower", "upper", "top"), [(1, 0, GREEN), (2, 0, GREEN), (3, 0, RED), (0, -3, RED)]
)
def test_a_z_index_counts_hidden_layers_and_groups_and_wins_a_tie(pixel, lower, upper, top):
    layers = [layer(), layer(flags=0), group(), layer(level=1)]
    assert pixel(*layers, dot(0, RED, z=lower), dot(3, GREEN, z=upper)) == top


def test_a_z_index_stays_inside_a_blended_group(pixel):
    layers = [group(), layer(level=1), layer()]
    assert pixel(*layers, dot(1, RED, z=9), dot(2, GREEN), flags=BLENDED) == GREEN


def test_nothing_goes_behind_the_background(pixel):
    layers = [layer(flags=VISIBLE | BACKGROUND), layer()]
    assert pixel(*layers, dot(0, RED), dot(1, GREEN, z=-5)) == GREEN


def test_a_linked_cel_shares_pixels_but_not_place_opacity_or_z_index(shown):
    first = frame(layer(), layer(), dot(0, RED), dot(1, GREEN))
    raised = frame(linked_cel(0, 0, z=1), linked_cel(1, 0))
    moved = frame(linked_cel(0, 1, at=(1, 0), opacity=10))
    assert shown(sprite((2, 1), first, raised, moved)) == [
        [[GREEN, CLEAR]],
        [[RED, CLEAR]],
        [[CLEAR, (255, 0, 0, 10)]],
    ]


def test_a_cel_of_no_size_shows_nothing(pixel):
    assert pixel(layer(), any_cel(0, 2, fields("HH", 0, 0))) == CLEAR


def test_a_frame_may_have_more_chunks_than_the_old_count_holds(pixel):
    assert pixel(layer(), *[chunk(0x2020, bytes(4))] * 0xFFFF, dot(0, RED)) == RED
