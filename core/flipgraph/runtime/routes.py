"""A clip or flow as the evaluator reads it: checked, flat, and shared by every player."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import Final

from flipgraph.runtime.behaviors import AsyncCompletion, EndBehavior
from flipgraph.runtime.results import FrameEvent
from flipgraph.runtime.sprites import Sprite

# Sixty ticks of 1/60 s sum to just under a second: without this, frames would change a tick late.
EPSILON_MS: Final = 1e-6


class Cue:
    """A frame, linked to the next in a ring, so that a player can turn to it without a search."""

    __slots__ = ("frame", "next", "over_at_ms", "rewind_ms", "sprite")

    def __init__(self, frame: int, sprite: Sprite | None, end_ms: float) -> None:
        self.frame = frame
        self.sprite = sprite
        self.over_at_ms = end_ms - EPSILON_MS
        self.rewind_ms = 0.0  # on the first frame, the length of the lap that has just ended
        self.next = self


@dataclass(frozen=True, eq=False)
class Reel:
    """The frames of a clip."""

    clip_id: str
    sprites: tuple[Sprite | None, ...]
    ends_ms: tuple[int, ...]
    """When each frame is over, from the start of the clip."""

    @property
    def length_ms(self) -> int:
        return self.ends_ms[-1]

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        cues = tuple(map(Cue, count(), self.sprites, self.ends_ms))
        for cue, following in pairwise((*cues, cues[0])):
            cue.next = following
        cues[0].rewind_ms = float(self.length_ms)
        return cues

    def start_ms(self, frame: int) -> int:
        return self.ends_ms[frame - 1] if frame else 0

    def frame_at(self, ms: float) -> int:
        return min(bisect_right(self.ends_ms, ms + EPSILON_MS), len(self.ends_ms) - 1)


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A node of a flow, or a clip that is played by itself."""

    reel: Reel
    speed: float
    node_id: str = ""
    laps: int = 1
    until_released: bool = False
    events: tuple[FrameEvent, ...] = ()
    """In the order of their frames."""


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    steps: tuple[Step, ...]
    node_end: EndBehavior | None
    default_end: EndBehavior
    """The flow's end behaviour, or else that of the last clip."""
    async_completion: AsyncCompletion = AsyncCompletion.FIRST_LAP

    def end_behavior(self, requested: EndBehavior | None) -> EndBehavior:
        return self.node_end or requested or self.default_end
