"""What every reader makes of a source file."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from PIL import Image

from flipgraph.problems import Problem


class Direction(StrEnum):
    FORWARD = "forward"
    REVERSE = "reverse"
    PINGPONG = "pingpong"
    PINGPONG_REVERSE = "pingpong_reverse"


class SourceFrame(NamedTuple):
    """The measures mean what they do in a `Sprite`."""

    name: str
    duration_ms: int
    x: int
    y: int
    width: int
    height: int
    offset_x: int
    offset_y: int
    canvas_width: int
    canvas_height: int
    rotated: bool = False
    pivot: tuple[float, float] | None = None
    """A slice's pivot on the canvas, where the file has one."""


@dataclass(frozen=True, slots=True)
class SourceTag:
    name: str
    first: int
    last: int
    direction: Direction = Direction.FORWARD
    repeat: int | None = None


@dataclass(frozen=True, slots=True)
class SourceSheet:
    frames: tuple[SourceFrame, ...]
    tags: tuple[SourceTag, ...]
    texture: Image.Image = field(repr=False)
    """RGBA."""
    texture_file: bytes = field(repr=False)
    """The same picture as it is, or will be, on disk."""
    problems: tuple[Problem, ...] = ()
    """What the reader noticed. It raises instead when it cannot make a sheet at all."""
