"""A debugger's view of one player or character: reports of what it does, and breakpoints."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Final

from flipgraph.runtime import plain_data
from flipgraph.runtime.behaviors import ParameterType
from flipgraph.runtime.evaluator import Step
from flipgraph.runtime.tap import Call, Performer, Tap

if TYPE_CHECKING:
    from flipgraph.runtime.player import Player

_MAX_STEPS_REPORTED: Final = 200
_PAUSE_SECONDS: Final = 0.5
"""Between messages of only frames or numbers, which never end. Sending costs more than a tick."""
_GIVING_CALLS: Final = ("set", "trigger", "set_speed")


class Watch:
    """The messages are those of docs/link-protocol.md. `send` takes a type and the fields."""

    def __init__(
        self, performer: Performer, send: Callable[..., None], *, gathers_frames: bool = True
    ) -> None:
        """Unless it `gathers_frames`, each has a report of its own."""
        self.breakpoints: Collection[Step] = ()
        self._send, self._gathers_frames = send, gathers_frames
        self._call: Call | None = None
        self._clock = self._told_at = 0.0
        self._is_stepping = False
        self._frames: list[dict[str, Any]] = []
        self._telling = threading.Lock()
        self._tap = Tap.of(performer)
        self._tap.add(self)
        self._report()

    def hold(self) -> None:
        self._set_pace(holds=True, steps=False)

    def step(self) -> None:
        """Let time pass until another frame or node comes up."""
        self._set_pace(holds=False, steps=True)

    def go_on(self) -> None:
        self._set_pace(holds=False, steps=False)

    def look(self) -> None:
        """On any thread, so that a game which updates nothing answers too."""
        self.hurry_values()  # its clock may be slow, or stand still
        self._tell("frames")

    def hurry_values(self) -> None:
        """The next change is reported without a pause."""
        self._values_due_at = -math.inf

    def close(self) -> None:
        self._tap.holds_time = False
        self._tap.remove(self)

    def hear(self, call: Call) -> None:
        self._call = call
        if call.call == "update":
            self._clock += call.number
        elif call.call == "set":
            declarations = self._tap.performer._parameters.declarations
            if declarations.type_of(call.id) is not ParameterType.NUMBER:
                self.hurry_values()

    def catch_up(self) -> None:
        """A new value waits for the call that acts on it, so that one report has both."""
        call, tap = self._call, self._tap
        if (call is None or call.call in _GIVING_CALLS) and not tap.holds_time:
            return
        players = self._clocked()
        trail = [step for it in players for step in it._evaluator.trail or ()]
        has_new_frame = _indices(players) != self._known_indices
        is_update = call is not None and call.call == "update"
        is_gathered = self._gathers_frames and is_update and not self._is_stepping
        is_elsewhere = bool(trail) or list(map(_place, players)) != self._reported_places
        has_moved = is_elsewhere or (has_new_frame and not is_gathered)
        hit = next((step for step in trail if step in self.breakpoints), None) if trail else None
        if hit or (self._is_stepping and has_moved):
            tap.holds_time, self._is_stepping = True, False
        is_due = self._clock >= self._values_due_at
        if has_moved or (is_due and self._values(players) != self._reported_values):
            self._report(hit)
        elif has_new_frame:
            self._keep_frames(players)
        if self._frames and self._clock - self._told_at >= _PAUSE_SECONDS:
            self._tell("frames")
        self._call = None

    def _set_pace(self, *, holds: bool, steps: bool) -> None:
        self._tap.catch_up()
        self._tap.holds_time, self._is_stepping, self._call = holds, steps, None
        self._report()

    def _keep_frames(self, players: list[Player]) -> None:
        self._known_indices = _indices(players)
        layers = [{"frame_index": it._at.frame, "clip_ms": it._at.ms} for it in players]
        with self._telling:
            self._frames.append({"clock": self._clock, "layers": layers})

    def _report(self, hit: Step | None = None) -> None:
        players = self._clocked()
        self._values_due_at = self._clock + _PAUSE_SECONDS
        self._reported_places = list(map(_place, players))
        self._reported_values, self._known_indices = self._values(players), _indices(players)
        report = {"is_held": self._tap.holds_time, "layers": list(map(_layer_report, players))}
        if self._call:
            report["call"] = plain_data.written(self._call)
        if hit:
            report["hit"] = hit._asdict()
        self._tell("report", **report)

    def _tell(self, kind: str, **fields: Any) -> None:
        with self._telling:
            frames, self._frames, self._told_at = self._frames, [], self._clock
            self._send(kind, clock=self._told_at, frames=frames, **fields)

    def _clocked(self) -> list[Player]:
        return [it for it in self._tap.performer._players if not it._is_follower]

    def _values(self, players: list[Player]) -> list[float]:
        """The parameters' numbers, and each layer's speed."""
        return [*self._tap.performer._parameters.numbers, *(it.speed for it in players)]


def _place(player: Player) -> object:
    """The laps of an endless loop are no news."""
    at = player._at
    return player.state, at.node, at.clip, 0 if at.loops else at.lap, at.visible, at.has_ended


def _indices(players: list[Player]) -> list[int]:
    return [it._at.frame for it in players]


def _layer_report(player: Player) -> dict[str, Any]:
    trail = [it._asdict() for it in (player._evaluator.trail or [])[-_MAX_STEPS_REPORTED:]]
    return {"id": player._layer_id, "trail": trail, "state": player.save_state()}
