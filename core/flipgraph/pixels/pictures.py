"""The picture that a frame of a document shows."""

from collections.abc import Iterable, Iterator

from PIL import Image

from flipgraph.model import Document, Frame, Sprite
from flipgraph.model.memo import by_identity
from flipgraph.pixels.sprites import Ink, cut, ink_in, ink_of, lies_inside, pixels_of
from flipgraph.pixels.textures import decode_texture
from flipgraph.problems import FlipgraphError, Subject


def picture_of(document: Document, frame: Frame) -> Image.Image | None:
    """The upright, trimmed picture of `document.sprite(frame)`.

    None for an empty frame, and wherever the sprite's own pixels are not to be had: a texture
    that was exported again and not yet refreshed may hold another frame at the same rect.
    """
    sprite = document.sprite(frame)
    data = document.textures.get(frame.texture or "")
    texture = None if sprite is None or data is None else _decoded(data)
    if sprite is None or texture is None or not _is_on(texture, sprite):
        return None
    picture = cut(texture, sprite)
    ink = ink_of(pixels_of(picture), sprite.offset_x, sprite.offset_y)
    return picture if _is_own(ink, sprite) else None


def inks_of(data: bytes | None, sprites: Iterable[Sprite]) -> Iterator[Ink | None]:
    """For many sprites of one texture file. None where `picture_of` would give none."""
    texture = None if data is None else _decoded(data)
    if texture is None:
        yield from (None for _sprite in sprites)
        return
    pixels = pixels_of(texture)
    for sprite in sprites:
        ink = ink_in(pixels, sprite) if _is_on(texture, sprite) else None
        yield ink if ink and _is_own(ink, sprite) else None


def _is_on(texture: Image.Image, sprite: Sprite) -> bool:
    return not sprite.gone and lies_inside(sprite, texture)


def _is_own(ink: Ink, sprite: Sprite) -> bool:
    return not sprite.fingerprint or sprite.fingerprint == ink.fingerprint()


@by_identity(8)
def _decoded(data: bytes) -> Image.Image | None:
    try:
        return decode_texture(data, Subject.file(""))
    except FlipgraphError:  # validation names the file
        return None
