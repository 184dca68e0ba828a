"""Cuts a sprite out of its texture, and recognises a picture wherever it is packed."""

import hashlib

import numpy as np
from PIL import Image

from flipgraph.model import Sprite


def cut(texture: Image.Image, sprite: Sprite) -> Image.Image:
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


def fingerprint(picture: Image.Image, offset: tuple[int, int]) -> str:
    """Equal for the same visible pixels at the same place on a canvas, however they are trimmed."""
    box = picture.getbbox() or (0, 0, 0, 0)
    pixels = np.array(picture.crop(box))
    pixels[pixels[..., 3] == 0] = 0
    place = (box[0] + offset[0], box[1] + offset[1], *pixels.shape[:2]) if pixels.size else ()
    return hashlib.sha256(repr(place).encode() + pixels.tobytes()).hexdigest()[:16]
