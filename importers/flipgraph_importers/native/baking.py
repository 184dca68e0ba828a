"""Trims an artwork's frames, and packs each distinct picture once into a sheet."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from flipgraph.i18n import _
from flipgraph.limits import MAX_TEXTURE_SIDE, too_large
from flipgraph.pixels.packing import pack
from flipgraph.problems import FlipgraphError, Subject, refusal
from flipgraph.progress import Progress
from flipgraph_importers.native.artwork import Artwork
from flipgraph_importers.native.blending import COLOR, Pixels
from flipgraph_importers.native.compositing import composite

_PADDING = 1  # keeps neighbours from bleeding in where a game filters the sheet


class Slot(NamedTuple):
    """Where a frame is on the sheet, and where on its canvas."""

    x: int
    y: int
    width: int
    height: int
    offset_x: int
    offset_y: int


class _Picture(NamedTuple):
    size: tuple[int, int]
    data: bytes


_EMPTY = _Picture((1, 1), bytes(COLOR.itemsize))


def bake(artwork: Artwork, subject: Subject, progress: Progress) -> tuple[Image.Image, list[Slot]]:
    """The sheet, and a slot for each frame."""
    if (side := max(artwork.width, artwork.height)) > MAX_TEXTURE_SIDE:
        raise too_large(subject, _("pixels a side"), side, MAX_TEXTURE_SIDE)
    scenes = list(dict.fromkeys(artwork.scenes))
    numbers: dict[_Picture, int] = {}
    placed = {}
    area = 0
    for scene, (pixels, box) in zip(scenes, composite(artwork, scenes, subject), strict=True):
        picture, left, top = _trim(pixels, box.left, box.top)
        del pixels  # before the next frame is flattened
        if picture not in numbers:
            numbers[picture] = len(numbers)
            area += picture.size[0] * picture.size[1]
            if area > MAX_TEXTURE_SIDE**2:
                raise _overfull(subject)
        placed[scene] = (numbers[picture], left, top)
        progress(len(placed), len(scenes))
    sheet, rects = _paste_up(list(numbers), subject)
    frames = (placed[scene] for scene in artwork.scenes)
    return sheet, [Slot(*rects[number], left, top) for number, left, top in frames]


def _trim(pixels: Pixels, left: int, top: int) -> tuple[_Picture, int, int]:
    (rows,), (columns,) = np.nonzero(pixels.any(axis=1)), np.nonzero(pixels.any(axis=0))
    if not rows.size:
        return _EMPTY, 0, 0
    kept = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    picture = _Picture((kept.shape[1], kept.shape[0]), kept.tobytes())
    return picture, left + int(columns[0]), top + int(rows[0])


def _paste_up(
    pictures: list[_Picture], subject: Subject
) -> tuple[Image.Image, list[tuple[int, int, int, int]]]:
    packing = pack([picture.size for picture in pictures], padding=_PADDING)
    if len(packing.pages) > 1:
        raise _overfull(subject)
    sheet, rects = Image.new("RGBA", packing.pages[0]), []
    for (size, data), (_page, x, y) in zip(pictures, packing.places, strict=True):
        sheet.paste(Image.frombuffer("RGBA", size, data, "raw", "RGBA", 0, 1), (x, y))
        rects.append((x, y, *size))
    return sheet, rects


def _overfull(subject: Subject) -> FlipgraphError:
    cause = _("Its frames do not fit on a sheet of {limit:,} pixels a side.")
    return refusal(
        "too-large",
        subject,
        cause.format(limit=MAX_TEXTURE_SIDE),
        _("Split it into smaller parts."),
    )
