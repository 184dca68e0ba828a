"""Decodes a picture file within Flipgraph's limits."""

import io

from PIL import Image

from flipgraph.i18n import _
from flipgraph.limits import MAX_TEXTURE_SIDE, too_large
from flipgraph.problems import Subject, refusal

# Pillow's own guard against huge pictures is lower than ours.
Image.MAX_IMAGE_PIXELS = MAX_TEXTURE_SIDE**2


def decode_texture(data: bytes, subject: Subject) -> Image.Image:
    """The picture as RGBA."""
    try:
        image = Image.open(io.BytesIO(data))
        if max(image.size) > MAX_TEXTURE_SIDE:
            raise too_large(subject, _("pixels a side"), max(image.size), MAX_TEXTURE_SIDE)
        return image.convert("RGBA")
    except (OSError, SyntaxError, ValueError) as error:
        raise refusal(
            "bad-texture",
            subject,
            _("It is not a picture, or it is damaged."),
            _("Export it again as a PNG."),
        ) from error
