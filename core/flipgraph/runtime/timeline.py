"""A route laid out in time, with each endless loop taken once."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, overload

from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.routes import EPSILON_MS, Route, Step


class PlayedFrame(NamedTuple):
    """Speeds are applied, so a frame at speed 0 lasts `math.inf`."""

    node_id: str
    clip_id: str
    frame_index: int
    start_ms: float
    duration_ms: float


class Timeline(Sequence[PlayedFrame]):
    """Works frames out on demand: a node may repeat a million times."""

    def __init__(self, route: Route, end: EndBehavior) -> None:
        self._steps = route.steps
        self._laps = [step.laps for step in route.steps]
        if end is EndBehavior.LOOP:
            self._laps[-1] = 1
        pairs = list(zip(self._steps, self._laps, strict=True))
        self._firsts = [0, *accumulate(len(step.reel.ends_ms) * laps for step, laps in pairs)]
        lengths = (_real_ms(step, step.reel.length_ms * laps) for step, laps in pairs)
        self._starts = [0.0, *accumulate(lengths)]

    @property
    def length_ms(self) -> float:
        return self._starts[-1]

    def __len__(self) -> int:
        return self._firsts[-1]

    def __iter__(self) -> Iterator[PlayedFrame]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, number: int) -> PlayedFrame: ...
    @overload
    def __getitem__(self, number: slice) -> list[PlayedFrame]: ...
    def __getitem__(self, number: int | slice) -> PlayedFrame | list[PlayedFrame]:
        if isinstance(number, slice):
            return [self[each] for each in range(len(self))[number]]
        index, lap, frame = self.place_of(range(len(self))[number])
        step = self._steps[index]
        start = step.reel.start_ms(frame)
        duration = _real_ms(step, step.reel.ends_ms[frame] - start)
        at = self.time_of(index, lap, start)
        return PlayedFrame(step.node_id, step.reel.clip_id, frame, at, duration)

    def place_of(self, number: int) -> tuple[int, int, int]:
        """The step, lap and frame of a played frame."""
        index = bisect_right(self._firsts, number) - 1
        return index, *divmod(number - self._firsts[index], len(self._steps[index].reel.ends_ms))

    def number_of(self, index: int, lap: int, frame: int) -> int:
        lap = min(lap, self._laps[index] - 1)
        return self._firsts[index] + lap * len(self._steps[index].reel.ends_ms) + frame

    def time_of(self, index: int, lap: int, clip_ms: float) -> float:
        step, lap = self._steps[index], min(lap, self._laps[index] - 1)
        return self._starts[index] + _real_ms(step, lap * step.reel.length_ms + clip_ms)

    def place_at(self, ms: float) -> tuple[int, int, float]:
        """The step, the lap and the clip's own time, at a moment before the end."""
        index = min(bisect_right(self._starts, ms + EPSILON_MS), len(self._steps)) - 1
        step = self._steps[index]
        played = max(ms - self._starts[index], 0.0) * step.speed
        lap = min(int((played + EPSILON_MS) / step.reel.length_ms), self._laps[index] - 1)
        return index, lap, played - lap * step.reel.length_ms


def _real_ms(step: Step, clip_ms: float) -> float:
    if clip_ms <= 0:
        return 0.0
    return clip_ms / step.speed if step.speed else math.inf
