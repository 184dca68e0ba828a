"""A player's state as plain data, and the way back from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Final, Self

from flipgraph.i18n import _
from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.cursor import Cursor
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.results import PlaybackErrorCode, PlaybackState, Unplayable
from flipgraph.runtime.routes import EPSILON_MS, Reel

VERSION: Final = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedState:
    """Flat and without nulls, so that each engine's own JSON library can read it."""

    version: int = VERSION
    graph_id: str
    state: str
    speed: float
    visible: bool
    playable_id: str = ""
    end_behavior: str = ""
    """The one that the request asked for."""
    node_id: str = ""
    clip_id: str = ""
    """Of a stopped player, the clip whose frame it holds."""
    frame_index: int = -1
    clip_ms: float = 0.0
    lap: int = 0
    released: bool = False

    @classmethod
    def read(cls, data: object, graph: Graph) -> Self:
        given = data if isinstance(data, Mapping) else {}
        saved = cls(**{each.name: _value(given.get(each.name), each.type) for each in fields(cls)})
        if not (
            saved.version == VERSION
            and saved.state in tuple(PlaybackState)
            and saved.end_behavior in ("", *EndBehavior)
            and 0 <= saved.speed < math.inf
        ):
            raise _unreadable()
        if saved.graph_id != graph.id:
            raise _misfit(_("It belongs to the graph “{id}”.").format(id=saved.graph_id))
        return saved

    @property
    def requested_end(self) -> EndBehavior | None:
        return EndBehavior(self.end_behavior) if self.end_behavior else None

    def held_reel(self, graph: Graph) -> Reel | None:
        """What a stopped player showed a frame of."""
        if not self.clip_id:
            return None
        try:
            reel = graph._compiler.reel(self.clip_id)
        except Unplayable as refusal:
            raise _misfit(refusal.error.message) from None
        if not 0 <= self.frame_index < len(reel.sprites):
            raise self._changed()
        return reel

    def cursor(self, graph: Graph) -> Cursor:
        try:
            route = graph._compiler.route(self.playable_id)
        except Unplayable as refusal:
            raise _misfit(refusal.error.message) from None
        node_ids = [step.node_id for step in route.steps]
        if self.node_id not in node_ids:
            raise self._changed()
        cursor = Cursor(route, route.end_behavior(self.requested_end))
        cursor.enter(node_ids.index(self.node_id))
        cursor.lap, cursor.ms, cursor.frame = self.lap, self.clip_ms, self.frame_index
        cursor.released = self.released
        reel = cursor.step.reel
        if not (
            reel.clip_id == self.clip_id
            and -1 < self.clip_ms < reel.length_ms - EPSILON_MS
            and reel.frame_at(self.clip_ms) == self.frame_index
            and self.lap >= 0
            and cursor.laps_left > 0
        ):
            raise self._changed()
        return cursor

    def _changed(self) -> Unplayable:
        changed = self.playable_id or self.clip_id
        return _misfit(_("“{id}” has changed since it was saved.").format(id=changed))


def _value(given: Any, kind: object) -> Any:
    """JSON has one kind of number, so a save file may give 2 back as 2.0, and the reverse."""
    if type(given) is kind or (type(given), kind) == (int, float):
        return given
    if (type(given), kind) == (float, int) and given.is_integer():
        return int(given)
    raise _unreadable()


def _unreadable() -> Unplayable:
    message = _("This is not a state that this version of the player can read.")
    return Unplayable(PlaybackErrorCode.INVALID_SAVED_STATE, message)


def _misfit(cause: str) -> Unplayable:
    message = _("The saved state does not fit the graph. {cause}").format(cause=cause)
    return Unplayable(PlaybackErrorCode.INVALID_SAVED_STATE, message)
