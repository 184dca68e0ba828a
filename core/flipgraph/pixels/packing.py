"""Places rectangles on pages, on shelves from the tallest down.

The searching packers of rectpack take quadratic time, and a source may have 65,535 frames.
"""

import math
from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flipgraph.limits import MAX_TEXTURE_SIDE

Size = tuple[int, int]

_WIDTHS_TRIED = (1.0, 1.1, 1.2, 1.35, 1.5, 0.9, 0.75, 2.0)  # times the side of a full square
_FULL_ENOUGH = 0.95


class Place(NamedTuple):
    page: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Packing:
    places: Sequence[Place]
    """In the order of the sizes given."""
    pages: Sequence[Size]
    """Each no larger than what it holds."""


def pack(sizes: Sequence[Size], *, max_side: int = MAX_TEXTURE_SIDE, padding: int = 0) -> Packing:
    """Always the same answer for the same sizes, on one page where they fit, and never rotated.

    `padding` lies between neighbours. Pages pass `max_side` only if a rectangle does.
    """
    if not sizes:
        return Packing((), ())
    padded = [(width + padding, height + padding) for width, height in sizes]
    order = sorted(range(len(sizes)), key=lambda number: (-sizes[number][1], -sizes[number][0]))
    area = sum(width * height for width, height in padded)
    widest = max(width for width, _height in padded)
    limit = max_side + padding
    best: Packing | None = None
    widths = (max(widest, min(limit, math.ceil(area**0.5 * share))) for share in _WIDTHS_TRIED)
    for width in dict.fromkeys(widths):
        packing = _shelve(padded, order, width, limit, padding)
        best = min(best or packing, packing, key=_cost)
        pages, used = _cost(best)
        if pages == 1 and area >= used * _FULL_ENOUGH:
            break
    assert best is not None
    return best


def _cost(packing: Packing) -> tuple[int, int]:
    return len(packing.pages), sum(width * height for width, height in packing.pages)


def _shelve(
    sizes: Sequence[Size], order: Sequence[int], page_width: int, page_height: int, padding: int
) -> Packing:
    """Each rectangle goes to the tightest gap at a shelf's end: every shelf is tall enough."""
    places = [Place(0, 0, 0)] * len(sizes)
    rights, bottoms = [0], [0]
    gaps: list[tuple[int, int, int]] = []  # width, page, y
    for number in order:
        width, height = sizes[number]
        if (tightest := bisect_left(gaps, (width,))) < len(gaps):
            room, page, y = gaps.pop(tightest)
        else:
            if bottoms[-1] and bottoms[-1] + height > page_height:
                rights.append(0)
                bottoms.append(0)
            room, page, y = page_width, len(bottoms) - 1, bottoms[-1]
            bottoms[-1] += height
        x = page_width - room
        places[number] = Place(page, x, y)
        rights[page] = max(rights[page], x + width)
        insort(gaps, (room - width, page, y))
    pages = zip(rights, bottoms, strict=True)
    return Packing(places, [(right - padding, bottom - padding) for right, bottom in pages])
