"""The rectangle packer."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flipgraph.pixels.packing import pack

sides = st.integers(1, 40)


@given(st.lists(st.tuples(sides, sides), max_size=60), st.integers(40, 120), st.integers(0, 3))
def test_rectangles_stay_on_their_page_and_keep_their_distance(sizes, max_side, padding):
    packing = pack(sizes, max_side=max_side, padding=padding)
    covered = [np.zeros((height + padding, width + padding)) for width, height in packing.pages]
    for (width, height), (page, x, y) in zip(sizes, packing.places, strict=True):
        assert x + width <= packing.pages[page][0] <= max_side
        assert y + height <= packing.pages[page][1] <= max_side
        covered[page][y : y + height + padding, x : x + width + padding] += 1
    assert all(page.max() == 1 for page in covered)


def test_equal_rectangles_keep_their_order_in_a_square():
    packing = pack([(8, 8)] * 4)
    assert [place[1:] for place in packing.places] == [(0, 0), (8, 0), (0, 8), (8, 8)]
    assert list(packing.pages) == [(16, 16)]


def test_rectangles_that_exactly_fill_a_page_take_one():
    assert list(pack([(10, 10)] * 9, max_side=32, padding=1).pages) == [(32, 32)]


def test_a_rectangle_larger_than_a_page_gets_a_larger_page():
    assert list(pack([(100, 70)], max_side=64).pages) == [(100, 70)]


def test_twenty_thousand_mixed_rectangles_fill_nine_tenths_of_one_page():
    dice = random.Random(1)
    sizes = [(dice.randint(4, 90), dice.randint(4, 90)) for _ in range(20_000)]
    ((width, height),) = pack(sizes).pages
    assert sum(w * h for w, h in sizes) >= 0.9 * width * height
