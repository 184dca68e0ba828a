"""The picture that a frame of a document shows."""

from PIL import Image

from flipgraph.model import Document, Frame
from flipgraph.model.memo import by_identity
from flipgraph.pixels.sprites import cut, fingerprint, lies_inside
from flipgraph.pixels.textures import decode_texture
from flipgraph.problems import FlipgraphError, Subject


def picture_of(document: Document, frame: Frame) -> Image.Image | None:
    """The upright, trimmed picture of `document.sprite(frame)`.

    None for an empty frame, and wherever the sprite's own pixels are not to be had: a texture
    that was exported again and not yet refreshed may hold another frame at the same rect.
    """
    sprite = document.sprite(frame)
    data = document.textures.get(frame.texture or "")
    if sprite is None or sprite.gone or data is None or (texture := _decoded(data)) is None:
        return None
    if not lies_inside(sprite, texture):
        return None
    picture = cut(texture, sprite)
    offset = (sprite.offset_x, sprite.offset_y)
    if sprite.fingerprint and sprite.fingerprint != fingerprint(picture, offset):
        return None
    return picture


@by_identity(8)
def _decoded(data: bytes) -> Image.Image | None:
    try:
        return decode_texture(data, Subject.file(""))
    except FlipgraphError:  # validation names the file
        return None
