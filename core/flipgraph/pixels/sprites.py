"""Cuts a sprite out of its texture, and recognises a picture wherever it is packed."""

import hashlib
from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flipgraph.model import Sprite

_BAND_PIXELS = 2**20


class Cutout(Protocol):
    """Where a picture lies in its texture and on its canvas, as in a `Sprite`."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def rotated(self) -> bool: ...
    @property
    def offset_x(self) -> int: ...
    @property
    def offset_y(self) -> int: ...


def lies_inside(sprite: Cutout, texture: Image.Image) -> bool:
    size = (sprite.width, sprite.height)
    across, down = reversed(size) if sprite.rotated else size
    return (
        min(size) > 0
        and 0 <= sprite.x <= texture.width - across
        and 0 <= sprite.y <= texture.height - down
    )


def cut(texture: Image.Image, sprite: Cutout) -> Image.Image:
    """The upright, trimmed picture."""
    x, y = sprite.x, sprite.y
    if sprite.rotated:
        turned = texture.crop((x, y, x + sprite.height, y + sprite.width))
        return turned.transpose(Image.Transpose.ROTATE_90)
    return texture.crop((x, y, x + sprite.width, y + sprite.height))


def on_canvas(picture: Image.Image, sprite: Sprite) -> Image.Image:
    """A cut picture where the artist drew it."""
    canvas = Image.new("RGBA", (sprite.canvas_width, sprite.canvas_height))
    canvas.paste(picture, (sprite.offset_x, sprite.offset_y))
    return canvas


def fingerprint_in(texture: Image.Image, sprite: Cutout) -> str:
    return fingerprint(cut(texture, sprite), (sprite.offset_x, sprite.offset_y))


def fingerprint(picture: Image.Image, offset: tuple[int, int]) -> str:
    """Equal for the same visible pixels at the same place on a canvas, however they are trimmed."""
    left, top, right, bottom = picture.getbbox() or (0, 0, 0, 0)
    place = (left + offset[0], top + offset[1], bottom - top, right - left) if right else ()
    digest = hashlib.sha256(repr(place).encode())
    for band in _bands(picture, left, top, right, bottom):
        # Tools leave any colour under an alpha of 0, which is the high byte.
        digest.update((band * (band > 0xFFFFFF)).tobytes())
    return digest.hexdigest()[:16]


def _bands(
    picture: Image.Image, left: int, top: int, right: int, bottom: int
) -> Iterator[NDArray[np.uint32]]:
    """The pixels in a box. A large picture comes in parts, so that it is never copied whole."""
    width, height = picture.size
    if width * height <= _BAND_PIXELS:
        yield np.frombuffer(picture.tobytes(), "<u4").reshape(height, width)[top:bottom, left:right]
        return
    rows = _BAND_PIXELS // width or 1
    for start in range(top, bottom, rows):
        band = picture.crop((left, start, right, min(start + rows, bottom)))
        yield np.frombuffer(band.tobytes(), "<u4")
