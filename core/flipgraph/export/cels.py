"""The pictures that an export draws from, and their encoding as PNG."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from flipgraph.export.seals import BLANK_SEAL
from flipgraph.i18n import _
from flipgraph.model import Document, Frame, Sprite
from flipgraph.pixels.pictures import inks_of
from flipgraph.pixels.sprites import Ink
from flipgraph.problems import Subject, refusal
from flipgraph.progress import Progress

CelKey = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Cel:
    """A sprite's visible pixels, and where their top left corner is on its canvas."""

    sprite: Sprite
    x: int = 0
    y: int = 0
    size: tuple[int, int] = (1, 1)
    rgba: bytes = bytes(4)
    """One clear pixel if nothing is visible."""

    def picture(self) -> Image.Image:
        return Image.frombytes("RGBA", self.size, self.rgba)


def cel_key(frame: Frame) -> CelKey:
    return frame.texture or "", frame.sprite or ""


def read_cels(document: Document, frames: Iterable[Frame], progress: Progress) -> dict[CelKey, Cel]:
    """In the order of their first use. Frames that show nothing have no entry."""
    used = {cel_key(frame): frame for frame in frames}
    by_texture: dict[str, dict[CelKey, Sprite]] = {}
    for key, frame in used.items():
        if (sprite := document.sprite(frame)) and not sprite.gone:
            by_texture.setdefault(key[0], {})[key] = sprite
    found: dict[CelKey, Cel] = {}
    for texture, sprites in by_texture.items():
        inks = inks_of(document.textures.get(texture), sprites.values())
        for (key, sprite), ink in zip(sprites.items(), inks, strict=True):
            progress(len(found), len(used))
            if ink is None:
                raise refusal(
                    "texture-changed",
                    Subject.file(document.resolve(texture)),
                    _("It no longer holds the picture “{name}”.").format(name=sprite.name),
                    _("Refresh the source that slices it, or put the old file back."),
                )
            found[key] = _cel(sprite, ink)
    return {key: found[key] for key in used if key in found}


def _cel(sprite: Sprite, ink: Ink) -> Cel:
    height, width = ink.pixels.shape
    return (
        Cel(sprite, ink.x, ink.y, (width, height), ink.pixels.tobytes()) if width else Cel(sprite)
    )


def encode_png(image: Image.Image, **options: Any) -> bytes:
    comment = PngInfo()
    comment.add_text("Comment", BLANK_SEAL)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=comment, **options)
    return file.getvalue()
