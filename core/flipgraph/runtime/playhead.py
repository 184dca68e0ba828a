"""The part of a player that runs on every tick: its time, and what its target shows."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from flipgraph.runtime.callbacks import call_safely, log_fault
from flipgraph.runtime.cursor import Cursor
from flipgraph.runtime.results import FrameEvent
from flipgraph.runtime.routes import Cue, Reel
from flipgraph.runtime.sprites import Target

_NO_CUE = Cue(-1, None, 0.0)
_UNTOLD = object()


class _Clock:
    """All that most ticks touch. As a base class, its slots lie together in one cache line."""

    __slots__ = ("_frame_over_at", "_ms", "_rate")


class Playhead(_Clock, ABC):
    """Runs ahead of its cursor for as long as nothing happens but changes of frame.

    It is a base class, not a member, because in a crowd of thousands each further object that a
    tick touches is a cache miss.
    """

    __slots__ = (
        "_cursor",
        "_frame",
        "_next_cue",
        "_quiet_until",
        "_reel",
        "_sprite_due",
        "_target",
        "_told",
        "_visible",
        "_visible_due",
    )

    _cursor: Cursor | None
    _ms: float
    _rate: float  # the clip's milliseconds in a second; 0 unless it is playing
    _frame_over_at: float
    _quiet_until: float
    _next_cue: Cue

    def __init__(self, target: Target | None) -> None:
        fits = hasattr(target, "set_sprite") and hasattr(target, "set_visible")
        self._target = target if fits else None
        self._told: object = _UNTOLD
        self._reel: Reel | None = None
        self._frame = -1
        self._visible = True
        self._sprite_due = self._visible_due = False
        self._drop_cursor()

    def update(self, seconds: float) -> None:
        """Let time pass. A negative or non-finite span counts as none."""
        ms = self._ms + seconds * self._rate
        if ms < self._frame_over_at:
            if seconds > 0.0:
                self._ms = ms
            return
        cue = self._next_cue
        if ms < self._quiet_until and (next_ms := ms - cue.rewind_ms) < cue.over_at_ms:
            self._ms = next_ms
            self._frame = cue.frame
            self._frame_over_at = cue.over_at_ms
            self._next_cue = cue.next
            if cue.frame == 0 and self._cursor is not None:
                self._cursor.lap = 1
            if cue.sprite is not self._told and self._target is not None:
                self._told = cue.sprite
                try:
                    self._target.set_sprite(cue.sprite)
                except Exception:
                    log_fault(self._target.set_sprite)
        elif self._cursor and self._rate and 0.0 < seconds < math.inf:
            self._follow(self._cursor, self._caught_up(self._cursor).run_to(ms))

    @abstractmethod
    def _follow(self, cursor: Cursor, events: Sequence[FrameEvent]) -> None:
        """Act on a cursor that has moved."""

    def _caught_up(self, cursor: Cursor) -> Cursor:
        cursor.ms, cursor.frame = self._ms, self._frame
        return cursor

    def _run_ahead_of(self, cursor: Cursor) -> None:
        cue = cursor.step.reel.cues[cursor.frame]
        self._ms, self._frame_over_at, self._next_cue = cursor.ms, cue.over_at_ms, cue.next
        self._quiet_until = cursor.quiet_until_ms

    def _drop_cursor(self) -> None:
        self._cursor = None
        self._ms = self._rate = 0.0
        self._frame_over_at = self._quiet_until = math.inf
        self._next_cue = _NO_CUE

    def _show(self, reel: Reel | None, frame: int = -1) -> None:
        self._reel, self._frame, self._sprite_due = reel, frame if reel else -1, True

    def _set_visible(self, visible: bool) -> None:
        """Always passed on: the game may have hidden the target itself."""
        self._visible, self._visible_due = visible, True

    def _tell_target(self) -> None:
        """Called once the player has settled, so that the target never sees half a change."""
        if self._target is None:
            return
        sprite = self._reel.sprites[self._frame] if self._reel else None
        if self._sprite_due and sprite is not self._told:
            self._told = sprite
            call_safely(self._target.set_sprite, sprite)
        if self._visible_due:
            self._visible_due = False
            call_safely(self._target.set_visible, self._visible)
