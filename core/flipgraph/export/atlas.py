"""Packs cels onto pages, each distinct picture once."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from flipgraph.export.cels import Cel, encode_png
from flipgraph.pixels.packing import pack
from flipgraph.progress import Progress

PADDING = 1
"""Clear pixels between pictures, so that a scaled sprite shows nothing of its neighbour."""


class Region(NamedTuple):
    page: int
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Atlas:
    regions: Mapping[Cel, Region]
    sizes: Sequence[tuple[int, int]]
    pages: Sequence[bytes]
    """As PNG."""


def build_atlas(cels: Iterable[Cel], max_side: int, progress: Progress) -> Atlas:
    numbers: dict[tuple[int, bytes], int] = {}
    pictures: list[Image.Image] = []
    number_of = {}
    for cel in cels:
        number_of[cel] = numbers.setdefault(_likeness(cel.picture), len(pictures))
        if number_of[cel] == len(pictures):
            pictures.append(cel.picture)
    packing = pack([picture.size for picture in pictures], max_side=max_side, padding=PADDING)
    placed = list(zip(pictures, packing.places, strict=True))
    pages = []
    for number, size in enumerate(packing.pages):
        progress(number, len(packing.pages))
        page = Image.new("RGBA", size)
        for picture, place in placed:
            if place.page == number:
                page.paste(picture, (place.x, place.y))
        pages.append(encode_png(page))
    regions = [Region(*place, *picture.size) for picture, place in placed]
    return Atlas({cel: regions[n] for cel, n in number_of.items()}, packing.pages, pages)


def _likeness(picture: Image.Image) -> tuple[int, bytes]:
    """Equal for trimmed pictures that look the same. It takes half the time of a fingerprint."""
    pixels = np.frombuffer(picture.tobytes(), "<u4")  # alpha is the high byte
    return picture.width, hashlib.sha256((pixels * (pixels > 0xFFFFFF)).data).digest()
