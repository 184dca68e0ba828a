"""Takes the frames' pivots from a source's slices."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flipgraph_importers.sheet import SourceFrame


class SliceKey(NamedTuple):
    """A slice's bounds on the canvas, and its pivot from their top left corner."""

    x: int
    y: int
    width: int
    height: int
    pivot_x: int
    pivot_y: int


Slice = Mapping[int, SliceKey | None]
"""By the frame from which each key holds. None for a key without a pivot."""


def with_pivots(frames: Sequence[SourceFrame], slices: Iterable[Slice]) -> tuple[SourceFrame, ...]:
    """The first slice with a pivot decides. Each of its keys holds until the next."""
    keys = next((keys for keys in slices if any(map(_pivot, keys.values()))), None)
    if keys is None:
        return tuple(frames)
    key, pivoted = None, []
    for number, frame in enumerate(frames):
        key = keys.get(number, key)
        pivoted.append(frame._replace(pivot=_pivot(key)))
    return tuple(pivoted)


def _pivot(key: SliceKey | None) -> tuple[int, int] | None:
    """Empty bounds hide a slice."""
    if key is None or min(key.width, key.height) < 1:
        return None
    return key.x + key.pivot_x, key.y + key.pivot_y
