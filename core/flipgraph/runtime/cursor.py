"""The one evaluator: a place on a route, and how time moves it. The ports follow this file."""

import math
from bisect import bisect_left
from operator import attrgetter
from typing import Final

from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.results import FrameEvent
from flipgraph.runtime.routes import EPSILON_MS, Route

MAX_REPLAYED_LAPS: Final = 100
"""How many whole laps of one node fire their events when a single update passes over them."""

MAX_MS: Final = 1e15  # 30,000 years; below it, doubles hold whole milliseconds exactly

_FRAME = attrgetter("frame_index")


class Cursor:
    """Starts just before the first frame: `run_to(0)` brings that up, with its events."""

    __slots__ = ("end", "finished", "frame", "index", "lap", "ms", "released", "route", "step")

    def __init__(self, route: Route, end: EndBehavior) -> None:
        self.route = route
        self.end = end
        self.released = False
        self.finished = False
        self.enter(0)

    def enter(self, index: int) -> None:
        self.index = index
        self.step = self.route.steps[index]
        self.lap = 0  # laps done; where they have no end, it stops counting at 1
        self.ms = 0.0  # into the lap, in the clip's own time
        self.frame = -1

    @property
    def is_last(self) -> bool:
        return self.index == len(self.route.steps) - 1

    @property
    def in_final_loop(self) -> bool:
        return self.end is EndBehavior.LOOP and self.is_last

    @property
    def awaits_release(self) -> bool:
        return self.step.until_released and not (self.released or self.in_final_loop)

    @property
    def laps_left(self) -> float:
        """With the present one."""
        if self.in_final_loop or self.awaits_release:
            return math.inf
        return 1 if self.step.until_released else self.step.laps - self.lap

    @property
    def quiet_until_ms(self) -> float:
        """Before this time, nothing happens but changes of frame and endless laps."""
        marked, reel = self.step.events, self.step.reel
        if not marked and self.laps_left == math.inf:
            return math.inf
        ahead = bisect_left(marked, self.frame + 1, key=_FRAME)
        until = reel.start_ms(marked[ahead].frame_index) if ahead < len(marked) else reel.length_ms
        return until - EPSILON_MS

    def run_to(self, ms: float) -> list[FrameEvent]:
        """Move to `ms` from the start of the present lap, and return the events on the way."""
        events: list[FrameEvent] = []
        while (ms := min(ms, MAX_MS)) + EPSILON_MS >= (length := self.step.reel.length_ms):
            step, left = self.step, self.laps_left
            laps = int(min(math.floor((ms + EPSILON_MS) / length), left))
            self._come_to(len(step.reel.ends_ms) - 1, events)
            events += step.events * min(laps - 1, MAX_REPLAYED_LAPS)
            ms -= laps * length
            if laps < left:
                self.lap = 1 if left == math.inf else self.lap + laps
                self.frame = -1
                break
            if self.is_last:
                self.finish()
                self.ms += ms  # a preview that starts over carries the rest on
                return events
            if step.until_released:
                self.released = False
            self.enter(self.index + 1)
            ms = min(max(ms, 0.0) / step.speed, MAX_MS) * self.step.speed
        self.ms = ms
        self._come_to(self.step.reel.frame_at(ms), events)
        return events

    def finish(self) -> None:
        """Rest on the last frame of the route."""
        self.enter(len(self.route.steps) - 1)
        self.lap = self.step.laps - 1
        self.frame = len(self.step.reel.ends_ms) - 1
        self.ms = self.step.reel.length_ms
        self.finished = self.released = True

    def skip(self) -> list[FrameEvent]:
        """Jump to how the route ends. What is jumped over fires no events."""
        if self.end is not EndBehavior.LOOP:
            self.finish()
            return []
        if not self.is_last:
            self.enter(len(self.route.steps) - 1)
        self.lap = 1  # nobody who skips wants to wait for the first lap
        return self.run_to(self.ms)

    def _come_to(self, frame: int, events: list[FrameEvent]) -> None:
        if marked := self.step.events:
            first = bisect_left(marked, self.frame + 1, key=_FRAME)
            events += marked[first : bisect_left(marked, frame + 1, key=_FRAME)]
        self.frame = frame
