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
from flipgraph.pixels.pictures import picture_of
from flipgraph.problems import Subject, refusal
from flipgraph.progress import Progress

CelKey = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Cel:
    """A sprite's visible pixels, and where their top left corner is on its canvas."""

    sprite: Sprite
    picture: Image.Image
    """One clear pixel if nothing is visible."""
    x: int
    y: int


def cel_key(frame: Frame) -> CelKey:
    return frame.texture or "", frame.sprite or ""


def read_cels(document: Document, frames: Iterable[Frame], progress: Progress) -> dict[CelKey, Cel]:
    """In the order of their first use. Frames that show nothing have no entry."""
    used = {cel_key(frame): frame for frame in frames}
    found = {}
    for done, key in enumerate(sorted(used)):  # texture by texture, so that each is decoded once
        progress(done, len(used))
        if (sprite := document.sprite(used[key])) and not sprite.gone:
            found[key] = _read_cel(document, used[key], sprite)
    return {key: found[key] for key in used if key in found}


def _read_cel(document: Document, frame: Frame, sprite: Sprite) -> Cel:
    if (picture := picture_of(document, frame)) is None:
        raise refusal(
            "texture-changed",
            Subject.file(document.resolve(frame.texture or "")),
            _("It no longer holds the picture “{name}”.").format(name=sprite.name),
            _("Refresh the source that slices it, or put the old file back."),
        )
    if (box := picture.getbbox()) is None:
        return Cel(sprite, Image.new("RGBA", (1, 1)), 0, 0)
    if box != (0, 0, *picture.size):
        picture = picture.crop(box)
    return Cel(sprite, picture, sprite.offset_x + box[0], sprite.offset_y + box[1])


def encode_png(image: Image.Image, **options: Any) -> bytes:
    comment = PngInfo()
    comment.add_text("Comment", BLANK_SEAL)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=comment, **options)
    return file.getvalue()
