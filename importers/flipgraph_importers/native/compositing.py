"""Flattens the layers of each frame, as Aseprite's editor shows them."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from flipgraph.i18n import _
from flipgraph.limits import MAX_PIXEL_BYTES, too_large
from flipgraph.problems import Subject
from flipgraph_importers.native.artwork import GRAYSCALE, INDEXED, Artwork, Scene
from flipgraph_importers.native.blending import COLOR, Pixels, blend
from flipgraph_importers.native.stacking import Box, Stack, stack_of
from flipgraph_importers.native.unpacking import Unpacker, unpacked_byte_count


def composite(
    artwork: Artwork, scenes: Sequence[Scene], subject: Subject
) -> Iterator[tuple[Pixels, Box]]:
    """For each scene, the part of the canvas that it draws on."""
    stacks = [stack_of(scene, artwork) for scene in scenes]
    cutouts = [cutout for stack in stacks for cutout in stack.cutouts()]
    needed = max(
        unpacked_byte_count(cutouts),
        sum(stack.box.byte_count for stack in stacks),
        max(stack.peak_byte_count for stack in stacks),
    )
    if needed > MAX_PIXEL_BYTES:
        raise too_large(subject, _("bytes of pixels"), needed, MAX_PIXEL_BYTES)
    unpacker = Unpacker(cutouts, artwork.transparent_index if artwork.depth == INDEXED else 0)
    for scene, stack in zip(scenes, stacks, strict=True):
        colors, ground = _colors(artwork, scene.palette)
        yield _flatten(stack, unpacker, colors, ground), stack.box


def _colors(artwork: Artwork, palette: bytes) -> tuple[Pixels | None, int]:
    """The colour of each stored value, unless it is a colour itself; and the empty canvas's."""
    if artwork.depth != INDEXED:
        return _grays() if artwork.depth == GRAYSCALE else None, 0
    colors = np.frombuffer(palette, COLOR).copy()
    # On a background, the transparent index shows its colour like any other.
    ground = int(colors[artwork.transparent_index]) if artwork.has_background else 0
    colors[artwork.transparent_index] = 0
    return colors, ground if ground >> 24 else 0


@cache
def _grays() -> Pixels:
    alpha, value = np.divmod(np.arange(2**16), 256)
    return np.asarray(value * 0x010101 | alpha << 24, COLOR)


def _flatten(stack: Stack, unpacker: Unpacker, colors: Pixels | None, ground: int = 0) -> Pixels:
    canvas = None
    for stroke in stack.strokes:
        if isinstance(stroke.paint, Stack):
            picture = _flatten(stroke.paint, unpacker, colors)
        else:
            picture = unpacker.take(stroke.paint)
            picture = picture if colors is None else colors[picture]
        if canvas is None:  # only now, so that a cel which lies about its size costs nothing
            canvas = np.full(stack.box.shape, ground, COLOR)
        place = stroke.box.moved(-stack.box.left, -stack.box.top)
        blend(canvas[place.slices], picture, stroke.layer.blend_mode, stroke.opacity)
        del picture  # before the next one is unpacked
    return np.full(stack.box.shape, ground, COLOR) if canvas is None else canvas
