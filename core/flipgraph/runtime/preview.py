"""The evaluator with a timeline to scrub, for the workbench and for rendered files."""

import math
from typing import Self

from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.cursor import Cursor
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.results import FrameEvent, Unplayable
from flipgraph.runtime.routes import EPSILON_MS, Route
from flipgraph.runtime.timeline import PlayedFrame, Timeline

__all__ = ["PlayedFrame", "Preview", "Unplayable"]


class Preview:
    """Times are those on the clock, with clip and node speeds applied.

    With `loop`, it starts over at the end, whatever the end behaviour.
    """

    def __init__(self, route: Route, *, loop: bool = False) -> None:
        self._route = route
        self._starts_over = loop
        self.end_behavior = EndBehavior.HOLD_LAST_FRAME if loop else route.end_behavior(None)
        self.frames = Timeline(route, self.end_behavior)
        self._waits = any(step.until_released for step in route.steps)
        self.restart()

    @classmethod
    def of_playable(cls, graph: Graph, playable_id: str, *, loop: bool = False) -> Self:
        return cls(graph._compiler.route(playable_id), loop=loop)

    @classmethod
    def of_node(cls, graph: Graph, node_id: str, *, loop: bool = False) -> Self:
        """The node alone, with its overrides, wherever it leads."""
        return cls(graph._compiler.node_route(node_id), loop=loop)

    @property
    def node_id(self) -> str:
        """Empty for a clip that is played by itself."""
        return self._cursor.step.node_id

    @property
    def clip_id(self) -> str:
        return self._cursor.step.reel.clip_id

    @property
    def frame_index(self) -> int:
        return self._cursor.frame

    @property
    def is_finished(self) -> bool:
        return self._cursor.finished

    @property
    def is_blank(self) -> bool:
        """It has ended by clearing or hiding."""
        return self.is_finished and self.end_behavior is not EndBehavior.HOLD_LAST_FRAME

    @property
    def awaits_release(self) -> bool:
        return self._cursor.awaits_release

    @property
    def is_endless(self) -> bool:
        """Left alone, the game would play it for ever. `loop` has no bearing on this."""
        loops = self._route.end_behavior(None) is EndBehavior.LOOP
        return loops or self._waits or self.length_ms == math.inf

    @property
    def length_ms(self) -> float:
        """Infinite if a speed is 0."""
        return self.frames.length_ms

    @property
    def position_ms(self) -> float:
        return self.frames.time_of(self._cursor.index, self._cursor.lap, self._cursor.ms)

    @property
    def frame_number(self) -> int:
        """The present frame's place in `frames`."""
        return self.frames.number_of(self._cursor.index, self._cursor.lap, self._cursor.frame)

    @property
    def frame_elapsed_ms(self) -> float:
        step = self._cursor.step
        elapsed = self._cursor.ms - step.reel.start_ms(self._cursor.frame)
        return max(elapsed, 0.0) / step.speed if step.speed else 0.0

    def restart(self) -> None:
        self._cursor = Cursor(self._route, self.end_behavior)
        self._unreported = self._cursor.run_to(0.0)

    def release(self) -> None:
        self._cursor.released = True

    def advance(self, ms: float) -> list[FrameEvent]:
        """The events fired; the first call after a start has those of the first frame too."""
        events = self._run(ms)
        while self._starts_over and self.is_finished:
            step = self._cursor.step
            rest = max(self._cursor.ms - step.reel.length_ms, 0.0) / step.speed
            self.restart()
            events += self._run(rest if self._waits else rest % self.length_ms)
        if self.is_finished:
            self._cursor.finish()  # without the time that was left over
        return events

    def seek(self, ms: float) -> None:
        """Go to a time on the timeline, firing nothing. Its end is the end of the playable."""
        if ms + EPSILON_MS < self.length_ms:
            self._go_to(*self.frames.place_at(max(ms, 0.0)))
        elif self._starts_over or self.end_behavior is EndBehavior.LOOP:
            self.step(-1 - self.frame_number)
        else:
            self._cursor.finish()
            self._unreported = []

    def step(self, frames: int) -> None:
        """Go to the start of a later or earlier frame, firing nothing. It wraps at both ends."""
        index, lap, frame = self.frames.place_of((self.frame_number + frames) % len(self.frames))
        self._go_to(index, lap, self._route.steps[index].reel.start_ms(frame))

    def _run(self, ms: float) -> list[FrameEvent]:
        cursor, events, self._unreported = self._cursor, self._unreported, []
        if 0 < ms < math.inf and not cursor.finished:
            events += cursor.run_to(cursor.ms + ms * cursor.step.speed)
        return events

    def _go_to(self, index: int, lap: int, clip_ms: float) -> None:
        cursor = self._cursor = Cursor(self._route, self.end_behavior)
        cursor.enter(index)
        cursor.lap, cursor.ms, cursor.frame = lap, clip_ms, cursor.step.reel.frame_at(clip_ms)
        self._unreported = []
