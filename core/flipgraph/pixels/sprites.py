"""Cuts a sprite out of its texture, and recognises a picture wherever it is packed."""

import hashlib
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flipgraph.model import Sprite

Pixels = NDArray[np.uint32]
"""Rows of RGBA, a number to a pixel. Every clear pixel is 0."""

_BAND_PIXELS = 2**16  # a large picture is worked on in parts, so that it is never copied whole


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


class Ink(NamedTuple):
    """The least box around a picture's visible pixels, and where it is on the canvas."""

    pixels: Pixels
    """Empty if nothing is visible."""
    x: int
    y: int

    def fingerprint(self) -> str:
        """Equal for the same visible pixels at the same place, however they were trimmed."""
        height, width = self.pixels.shape
        digest = hashlib.sha256(repr((self.x, self.y, height, width) if width else ()).encode())
        rows = _band_rows(width)
        for top in range(0, height, rows):
            digest.update(self.pixels[top : top + rows].tobytes())
        return digest.hexdigest()[:16]


def fingerprint(picture: Image.Image, offset: tuple[int, int]) -> str:
    return ink_of(pixels_of(picture), *offset).fingerprint()


def pixels_of(picture: Image.Image) -> Pixels:
    """For work on many sprites of a texture: a slice of this costs far less than a crop."""
    width, height = picture.size
    pixels = np.empty((height, width), "<u4")
    rows = _band_rows(width)
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        band = np.frombuffer(picture.crop((0, top, width, bottom)).tobytes(), "<u4")
        # Tools leave any colour under an alpha of 0, which is the high byte.
        pixels[top:bottom] = (band * (band > 0xFFFFFF)).reshape(bottom - top, width)
    return pixels


def ink_in(texture: Pixels, sprite: Cutout) -> Ink:
    x, y = sprite.x, sprite.y
    if sprite.rotated:
        upright = np.rot90(texture[y : y + sprite.width, x : x + sprite.height])
    else:
        upright = texture[y : y + sprite.height, x : x + sprite.width]
    return ink_of(upright, sprite.offset_x, sprite.offset_y)


def ink_of(pixels: Pixels, x: int, y: int) -> Ink:
    """Of a picture whose top left corner is at `x`, `y` on its canvas."""
    height, width = pixels.shape
    # On a small frame, a search of bytes is several times as fast as NumPy's reductions.
    visible = pixels.astype(bool)
    by_rows, by_columns = visible.tobytes(), visible.T.tobytes()
    if (first := by_rows.find(1)) < 0:
        return Ink(pixels[:0, :0], 0, 0)
    top, bottom = first // width, by_rows.rfind(1) // width
    left, right = by_columns.find(1) // height, by_columns.rfind(1) // height
    return Ink(pixels[top : bottom + 1, left : right + 1], x + left, y + top)


def _band_rows(width: int) -> int:
    return _BAND_PIXELS // max(width, 1) or 1
