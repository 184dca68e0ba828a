"""The preview of a flow that reacts or draws lots. Its frames are those of the run so far."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Final, NamedTuple

from flipgraph.preview.carrying import carry_over
from flipgraph.preview.preview import Preview
from flipgraph.preview.run import PlayedFrame, Run
from flipgraph.runtime.nodes import Exit
from flipgraph.runtime.parameters import Value
from flipgraph.runtime.results import FrameEvent
from flipgraph.runtime.saved_state import SavedState, restore

MAX_FRAMES_KEPT: Final = 240
_MAX_RECORDED_STEP_MS: Final = 10_000


class _Moment(NamedTuple):
    """All that it takes to go back to the start of a frame."""

    state: SavedState
    taken: list[Exit]
    events: list[FrameEvent]


class LivePreview(Preview):
    """Playing on from an earlier frame forgets the later ones: other values may lead elsewhere."""

    frames: list[PlayedFrame]

    def __init__(self, run: Run, *, starts_over: bool) -> None:
        super().__init__(run, starts_over=starts_over)
        self.restart()

    @property
    def is_endless(self) -> bool:
        return not self.is_finished

    @property
    def lap_ms(self) -> float | None:
        at = self._run.at
        return at.length_ms / at.speed if at.loops and at.speed else None

    @property
    def length_ms(self) -> float:
        return self.frames[-1].start_ms + self.frames[-1].duration_ms

    @property
    def position_ms(self) -> float:
        return self.frames[self._number].start_ms + self._into_frame_ms

    @property
    def frame_number(self) -> int:
        return self._number

    @property
    def frame_elapsed_ms(self) -> float:
        return self._into_frame_ms

    def restart(self) -> None:
        self._fired: list[FrameEvent] = []
        self._run.take_events()
        self._run.start()
        self._begin_recording()

    def advance(self, ms: float) -> list[FrameEvent]:
        run = self._run
        ms = ms if 0 < ms < math.inf else 0.0
        self._forget_later_frames()
        if ms > _MAX_RECORDED_STEP_MS and not self.is_finished:
            run.evaluator.update((ms - _MAX_RECORDED_STEP_MS) / 1000)
            self.elapsed_ms += ms - _MAX_RECORDED_STEP_MS
            ms = _MAX_RECORDED_STEP_MS
            self._record_frame()
        while not self.is_finished:
            if run.look():
                self._record_frame()
            if ms <= 0 or self.is_finished:
                break
            ms -= (span := min(ms, run.frame_left_ms))
            self._pass_time(span)
        if self._starts_over and self.is_finished and self.length_ms > 0:
            run.start()
            self._begin_recording()
        fired, self._fired = self._fired + run.take_events(), []
        return fired

    def seek(self, ms: float) -> None:
        number = max(bisect_right(self.frames, ms, key=lambda frame: frame.start_ms) - 1, 0)
        self._go_back_to(number)

    def step(self, frames: int) -> None:
        """Past the last frame so far, it plays on."""
        number = min(max(self._number + frames, 0), len(self.frames) - 1)
        ahead = self._number + frames - number
        if number != self._number or frames <= 0:  # or it would lose the values just given
            self._go_back_to(number)
        for _frame in range(ahead):
            before = self._moments[-1]
            self.advance(0)
            if self._moments[-1] is before:
                self.advance(self._run.frame_left_ms)

    def set(self, name: str, value: Value) -> None:
        self._forget_later_frames()
        super().set(name, value)

    def trigger(self, name: str) -> None:
        self._forget_later_frames()
        super().trigger(name)

    def fired_on(self, number: int) -> list[FrameEvent]:
        """The events that fired as that frame came up, and as the run ended on it."""
        ends_here = self.is_finished and number == len(self.frames) - 1
        return self._moments[number].events + (self._closing_events if ends_here else [])

    def carry_on_from(self, old: Preview) -> None:
        """The frames so far were those of another graph, and are forgotten."""
        if carry_over(old._run, self._run):
            self._fired = []
            self._begin_recording()
            self.elapsed_ms = old.elapsed_ms

    def _forget_later_frames(self) -> None:
        if self._number + 1 < len(self.frames):
            del self.frames[self._number + 1 :], self._moments[self._number + 1 :]
            if math.isfinite(left_ms := self._run.frame_left_ms):  # it may have been cut short
                whole_ms = self._into_frame_ms + left_ms
                self.frames[-1] = self.frames[-1]._replace(duration_ms=whole_ms)

    def _begin_recording(self) -> None:
        self.frames, self._moments = [], list[_Moment]()
        self._closing_events: list[FrameEvent] = []
        self.elapsed_ms = self._into_frame_ms = 0.0
        self._number = 0
        self._add_frame(0.0)

    def _pass_time(self, ms: float) -> None:
        self.elapsed_ms += ms
        self._into_frame_ms += ms
        if self._run.advance(ms):
            self._record_frame()
        elif self._into_frame_ms > self.frames[-1].duration_ms:  # it rests, or stands still
            self.frames[-1] = self.frames[-1]._replace(duration_ms=self._into_frame_ms)

    def _record_frame(self) -> None:
        """The last one ends here, perhaps early."""
        last = self.frames[-1] = self.frames[-1]._replace(duration_ms=self._into_frame_ms)
        if self.is_finished:
            self._closing_events = self._run.take_events()
            self._fired += self._closing_events
            return
        earlier = []
        if not last.duration_ms:
            del self.frames[-1]
            earlier = self._moments.pop().events
        self._into_frame_ms = 0.0
        self._add_frame(last.start_ms + last.duration_ms, earlier)
        if len(self.frames) > MAX_FRAMES_KEPT:
            self._forget(MAX_FRAMES_KEPT // 4)

    def _add_frame(self, start_ms: float, earlier: Sequence[FrameEvent] = ()) -> None:
        """`earlier` fired in the same instant, on a frame that had no time to show."""
        frame = self._run.played_frame(start_ms)
        is_timed = math.isfinite(frame.duration_ms)
        self.frames.append(frame if is_timed else frame._replace(duration_ms=0.0))
        self._fired += (events := self._run.take_events())
        taken = list(self._run.evaluator.taken)
        self._moments.append(_Moment(self._run.state(), taken, [*earlier, *events]))
        self._number = len(self.frames) - 1

    def _forget(self, count: int) -> None:
        origin = self.frames[count].start_ms
        self.frames = [it._replace(start_ms=it.start_ms - origin) for it in self.frames[count:]]
        del self._moments[:count]
        self._number -= count

    def _go_back_to(self, number: int) -> None:
        moment, evaluator = self._moments[number], self._run.evaluator
        self.elapsed_ms += self.frames[number].start_ms - self.position_ms
        restore(evaluator, self._run.linked, moment.state)
        evaluator.taken[:] = moment.taken
        self._number, self._into_frame_ms, self._fired = number, 0.0, []
        self._run.take_events()
