"""Plays all the layers of a graph together."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Final

from flipgraph.i18n import _
from flipgraph.runtime import bundle, dice
from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.callbacks import Notices, logged
from flipgraph.runtime.clips import Clip
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.handles import PlaybackAwaitable, PlaybackHandle
from flipgraph.runtime.heirs import heirs_in
from flipgraph.runtime.layers import Piece
from flipgraph.runtime.parameters import Parameters, Value
from flipgraph.runtime.player import Player
from flipgraph.runtime.reloading import carried_values
from flipgraph.runtime.requests import Request
from flipgraph.runtime.results import (
    NO_ERROR,
    CompletionReason,
    FrameEvent,
    PlaybackError,
    PlaybackErrorCode,
    Unplayable,
    bad_speed,
)
from flipgraph.runtime.saved_state import VERSION, SavedState, read_state, unreadable_state
from flipgraph.runtime.sprites import Sprite
from flipgraph.runtime.tap import Tap

MAX_PASSES: Final = 100
"""How often in one instant the layers hear what each other's Set nodes have changed."""

_Listener = Callable[[FrameEvent], object]


class NoTarget:
    """A game draws `pieces` instead."""

    def set_sprite(self, sprite: Sprite | None) -> None: ...
    def set_visible(self, visible: bool) -> None: ...


class _News:
    """Listens to the parameters for the character as a whole."""

    __slots__ = ("has_come",)

    def __init__(self) -> None:
        self.has_come = True

    def wake(self) -> None:
        self.has_come = True

    def set_trigger(self, index: int, is_set: bool) -> None: ...

    def has_trigger(self, index: int) -> bool:
        return False


class Character:
    """A player for each layer, with shared parameters. It starts each layer's default."""

    __slots__ = (
        "__weakref__",
        "_clocked",
        "_clocks",
        "_graph",
        "_layers",
        "_news",
        "_notices",
        "_parameters",
        "_paused",
        "_pieces",
        "_placed",
        "_places",
        "_players",
        "_positions",
        "_subscriptions",
        "_tap",
        "_wanted",
    )

    def __init__(self, graph: Graph, *, speed: float = 1.0, seed: int | None = None) -> None:
        self._notices, self._paused = Notices(), False
        self._tap: Tap | None = None
        self._subscriptions: dict[_Listener, dict[Player, Callable[[], None]]] = {}
        self._take_graph(graph, Parameters(graph._linked.declarations))
        records = enumerate(self._layers.records)
        self._take_players([self._new_layer(it, speed, seed, index) for index, it in records])
        with self._as_one():
            self._start_defaults(self._clocked)

    def _take_graph(self, graph: Graph, parameters: Parameters) -> None:
        self._graph, self._layers, self._parameters = graph, graph._layers, parameters
        self._news = _News()
        parameters.add_reader(self._news)
        self._wanted: list[bool] = []
        self._places: list[tuple[float, float] | None] = []
        self._placed: list[tuple[Clip | None, int, bool]] = []
        self._pieces: tuple[Piece, ...] = ()

    def _new_layer(
        self, record: bundle.Layer, speed: float, seed: int | None, index: int
    ) -> Player:
        player = Player(self._graph, NoTarget(), speed=speed)
        player._is_layer = True
        player._join(record.id, self._parameters, self._notices, dice.first_state(seed, index))
        if record.is_follower:
            player._become_follower()
        for listener, ends in self._subscriptions.items():
            ends[player] = player.on_event(listener)
        return player

    def _take_players(self, players: list[Player]) -> None:
        self._players = players
        self._positions = [player._at for player in players]
        self._clocked = [player for player in players if not player._is_follower]
        self._clocks = tuple(player._at for player in self._clocked)

    def _start_defaults(self, players: list[Player]) -> None:
        for record, player in zip(self._layers.records, self._players):
            if record.default_playable_id and player in players:
                player.play(record.default_playable_id)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """From back to front. It is the same object for as long as no layer has moved."""
        self._place()
        return self._pieces

    def layer(self, layer_id: str) -> Player | None:
        """None if the graph has no such layer."""
        index = self._layers.indices.get(layer_id)
        return None if index is None else self._players[index]

    def update(self, seconds: float) -> None:
        """Let time pass on each layer, from back to front."""
        if self._news.has_come or not seconds > 0.0:
            self._update_from(0, seconds)
            return
        # A layer has no target to tell, so a tick's shortcuts need nothing but its position.
        for at in self._clocks:
            ms = at.ms + seconds * at.rate
            if ms < at.frame_over_at_ms:
                at.ms = ms
            elif not at.coast(ms):
                self._update_from(self._clocks.index(at), seconds)
                return

    def play(
        self,
        playable_id: str | None = None,
        *,
        end_behavior: EndBehavior | None = None,
        keep_frame: bool = False,
        restart: bool = True,
    ) -> PlaybackHandle:
        """As `Player.play`, on the playable's layer."""
        return self._play(playable_id, end_behavior, keep_frame, restart).handle

    def play_async(
        self,
        playable_id: str | None = None,
        *,
        end_behavior: EndBehavior | None = None,
        keep_frame: bool = False,
        restart: bool = True,
    ) -> PlaybackAwaitable:
        return self._play(playable_id, end_behavior, keep_frame, restart).awaitable

    def queue(
        self, playable_id: str | None = None, *, end_behavior: EndBehavior | None = None
    ) -> PlaybackHandle:
        if self._tap:
            self._tap.note_request(self, "queue", self._id_or_default(playable_id), end_behavior)
        with self._as_one():
            return self._player_of(playable_id).queue(playable_id, end_behavior=end_behavior)

    def set(self, name: str, value: Value) -> PlaybackError:
        if self._tap:
            self._tap.note_value(name, value)
        return self._parameters.set(name, value)

    def get(self, name: str) -> Value | None:
        return self._parameters.get(name)

    def trigger(self, name: str) -> PlaybackError:
        """Every layer sees it."""
        if self._tap:
            self._tap.note_trigger("trigger", name)
        return self._parameters.trigger(name)

    def reset_trigger(self, name: str) -> PlaybackError:
        if self._tap:
            self._tap.note_trigger("reset_trigger", name)
        return self._parameters.reset_trigger(name)

    def release(self) -> None:
        for player in self._clocked:
            player.release()

    def skip(self) -> None:
        if self._tap:
            self._tap.note(self, "skip")
        with self._as_one():
            for player in self._clocked:
                player.skip()

    def pause(self) -> None:
        self._set_paused(True)

    def resume(self) -> None:
        self._set_paused(False)

    def set_speed(self, speed: float) -> PlaybackError:
        if not 0 <= speed < math.inf:
            return logged(bad_speed(speed).error)
        for player in self._players:
            player.set_speed(speed)
        return NO_ERROR

    def on_event(self, callback: Callable[[FrameEvent], object]) -> Callable[[], None]:
        """Call this with each event of each layer, until the returned function is called."""
        listener = partial(callback)  # its own object, even if the callback is given twice
        self._subscriptions[listener] = {it: it.on_event(listener) for it in self._clocked}

        def unsubscribe() -> None:
            for end in self._subscriptions.pop(listener, {}).values():
                end()

        return unsubscribe

    def box(self, name: str) -> tuple[float, float, float, float] | None:
        """That of the hindmost drawn layer that has it, from the character's pivot."""
        for player, (x, y) in self._drawn():
            if box := player.box(name):
                return x + box[0], y + box[1], box[2], box[3]
        return None

    def point(self, name: str) -> tuple[float, float] | None:
        for player, (x, y) in self._drawn():
            if point := player.point(name):
                return x + point[0], y + point[1]
        return None

    def close(self) -> None:
        if self._tap:
            for player in self._clocked:
                self._tap.note(player, "disable")
            self._tap.close(self)
        with self._as_one():
            for player in self._players:
                player.close()

    def save_state(self) -> dict[str, Any]:
        layers = [{"id": it._layer_id, "state": it.save_state()} for it in self._clocked]
        head = {"version": VERSION, "graph_id": self._graph.id, "paused": self._paused}
        return {**head, "layers": layers}

    def restore_state(self, state: Mapping[str, Any]) -> PlaybackHandle:
        """Every layer carries on, or none is changed. The handle is that of the hindmost.

        A layer that the state lacks goes on as it is.
        """
        try:
            saved = self._read(state)
        except Unplayable as refusal:
            return Request("").fail(refusal.error)
        if self._tap:
            self._tap.note(self, "restore")
        with self._as_one():
            self._paused = state["paused"]
            handles = [player._restore(its_state) for player, its_state in saved]
            for player, _its_state in saved:
                player._follow()
            self._hear_news()
        return handles[0]

    def reload(self, graph: Graph) -> PlaybackError:
        """As `Player.reload`. A new layer starts its default, and one that is gone is closed."""
        try:
            heirs = heirs_in(graph, self._players)
        except Unplayable as refusal:
            return logged(refusal.error)
        if self._tap:
            self._tap.note(self, "reload")
        self._notices.holds += 1
        try:
            self._reload(graph, heirs)
        finally:
            self._notices.holds -= 1
        self._notices.deliver()
        return NO_ERROR

    def _reload(self, graph: Graph, heirs: list[Player | None]) -> None:
        speed, seed = self._players[0].speed, self._players[0]._evaluator.chooser.dice
        for player in self._players:
            if player not in heirs:
                player.close()
                for ends in self._subscriptions.values():
                    ends.pop(player, None)  # or it would keep the old graph in memory
        self._take_graph(graph, carried_values(self._parameters, graph._linked))
        players = []
        for index, (record, heir) in enumerate(zip(self._layers.records, heirs)):
            if heir:
                heir._reload(graph, record.id, self._parameters)
                heir._follow()
            players.append(heir or self._new_layer(record, speed, seed, index))
        self._take_players(players)
        if self._tap:
            self._tap.attach()
        self._start_defaults(newcomers := [it for it in self._clocked if it not in heirs])
        for player in newcomers if self._paused else ():
            player.pause()
        self._wanted = self._layers.wanted(self._parameters.numbers)

    def _set_paused(self, paused: bool) -> None:
        if self._tap:
            self._tap.note(self, "pause" if paused else "resume")
        self._paused = paused
        for player in self._clocked:
            player._set_pace(player.speed, paused=paused)

    def _update_from(self, first: int, seconds: float) -> None:
        if self._tap and not first and not self._tap.lets_pass(self, seconds):
            return
        notices = self._notices
        notices.holds += 1
        try:
            if self._news.has_come and not self._paused:
                self._hear_news()
            for player in self._clocked[first:]:
                player.update(seconds)
            if self._news.has_come:
                self._spread_news()
        finally:
            notices.holds -= 1
        notices.deliver()

    def _seconds_to_next_frame(self) -> float:
        """After an update: how long a game that draws only on demand may sleep."""
        running = (at for at in self._positions if at.rate > 0)
        waits = (max(at.frame_over_at_ms - at.ms, 0.0) / at.rate for at in running)
        return min(waits, default=math.inf)

    def _read(self, state: object) -> list[tuple[Player, SavedState]]:
        layers = state.get("layers") if isinstance(state, Mapping) else None
        if not (
            isinstance(state, Mapping)
            and state.get("version") == VERSION
            and isinstance(state.get("paused"), bool)
            and isinstance(layers, (list, tuple))
            and all(isinstance(each, Mapping) for each in layers)
        ):
            raise unreadable_state()
        saved = [
            (player, read_state(each.get("state"), player._ready_bundle()))
            for player in self._clocked
            for each in layers
            if each.get("id") == player._layer_id
        ]
        if not saved:
            message = _("The saved state has none of the graph's layers.")
            raise Unplayable(PlaybackErrorCode.INVALID_SAVED_STATE, message)
        return saved

    def _play(
        self, playable_id: str | None, end: EndBehavior | None, keep_frame: bool, restart: bool
    ) -> Request:
        if self._tap:
            if self._tap.holds_time and not restart and self._goes_on_with(playable_id):
                return self._player_of(playable_id)._play(playable_id, end, keep_frame, restart)
            options = {"keep_frame": bool(keep_frame), "goes_on": not restart}
            self._tap.note_request(self, "play", self._id_or_default(playable_id), end, **options)
        with self._as_one():
            request = self._player_of(playable_id)._play(playable_id, end, keep_frame, restart)
            result = request.handle.result
            if self._paused and not (result and result.reason is CompletionReason.FAILED):
                self.resume()
            return request

    def _goes_on_with(self, playable_id: str | None) -> bool:
        """Then `play` is only an update of its layer, which a hold passes over."""
        request = self._player_of(playable_id)._request
        if self._paused or request is None:
            return False
        return request.playable_id == self._id_or_default(playable_id)

    def _player_of(self, playable_id: str | None) -> Player:
        layer_id = self._graph._linked.layer_id_of(self._id_or_default(playable_id))
        return self._players[self._layers.indices.get(layer_id or "", 0)]

    def _id_or_default(self, playable_id: str | None) -> str:
        return self._graph.default_playable_id if playable_id is None else playable_id

    @contextmanager
    def _as_one(self) -> Iterator[None]:
        """Callbacks wait until every layer has settled."""
        self._notices.holds += 1
        try:
            yield
            self._spread_news()
        finally:
            self._notices.holds -= 1
        self._notices.deliver()

    def _spread_news(self) -> None:
        for _pass in range(MAX_PASSES):
            if self._paused or not self._news.has_come:
                return
            self._hear_news()
            for player in self._clocked:
                player.update(0.0)

    def _hear_news(self) -> None:
        self._news.has_come = False
        if (wanted := self._layers.wanted(self._parameters.numbers)) != self._wanted:
            self._wanted, self._placed = wanted, []

    def _place(self) -> None:
        for at, (clip, frame, visible) in zip(self._positions, self._placed):
            if at.frame != frame or at.clip is not clip or at.visible is not visible:
                break
        else:
            if self._placed:
                return
        self._places = self._layers.place(self._positions, self._wanted)
        self._placed = [(at.clip, at.frame, at.visible) for at in self._positions]
        self._pieces = tuple(
            Piece(record.id, sprite, *place)
            for record, at, place in zip(self._layers.records, self._positions, self._places)
            if place and at.clip and (sprite := at.clip.sprites[at.frame])
        )

    def _drawn(self) -> Iterator[tuple[Player, tuple[float, float]]]:
        self._place()
        return ((player, place) for player, place in zip(self._players, self._places) if place)
