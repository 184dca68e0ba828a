"""Plays the clips and flows of a graph on one target."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any

from flipgraph.i18n import _
from flipgraph.runtime.behaviors import AsyncCompletion, EndBehavior
from flipgraph.runtime.callbacks import Notices, call_each, log
from flipgraph.runtime.cursor import Cursor
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.handles import PlaybackAwaitable, PlaybackHandle
from flipgraph.runtime.playhead import Playhead
from flipgraph.runtime.results import (
    NO_ERROR,
    CompletionReason,
    FrameEvent,
    PlaybackError,
    PlaybackErrorCode,
    PlaybackResult,
    PlaybackState,
    StopMode,
    Unplayable,
)
from flipgraph.runtime.saved_state import SavedState
from flipgraph.runtime.sprites import Target


class Player(Playhead):
    """Use it from one thread. Callbacks run once it has settled, and may call any method."""

    __slots__ = (
        "__weakref__",
        "_awaitable",
        "_closed",
        "_enabled",
        "_graph",
        "_handle",
        "_listeners",
        "_notices",
        "_paused",
        "_play_on_enable",
        "_requested_end",
        "_speed",
    )

    def __init__(
        self,
        graph: Graph | None,
        target: Target | None,
        *,
        speed: float = 1.0,
        play_on_enable: bool = False,
        enabled: bool = True,
    ) -> None:
        super().__init__(target)
        self._graph = graph if isinstance(graph, Graph) else None
        self._speed = speed
        self._play_on_enable = play_on_enable
        self._enabled = self._closed = self._paused = False
        self._listeners: tuple[Callable[[FrameEvent], object], ...] = ()
        self._notices = Notices()
        self._handle: PlaybackHandle | None = None
        self._awaitable: PlaybackAwaitable | None = None
        self._requested_end: EndBehavior | None = None
        if enabled:
            self.enable()

    @property
    def state(self) -> PlaybackState:
        if self._cursor is None:
            return PlaybackState.STOPPED
        return PlaybackState.PAUSED if self._paused else PlaybackState.PLAYING

    @property
    def current_playable_id(self) -> str:
        """Empty when stopped, like the other ids."""
        return self._handle._playable_id if self._handle else ""

    @property
    def current_clip_id(self) -> str:
        return self._cursor.step.reel.clip_id if self._cursor else ""

    @property
    def current_node_id(self) -> str:
        """Empty unless a flow is playing."""
        return self._cursor.step.node_id if self._cursor else ""

    @property
    def current_frame_index(self) -> int:
        """-1 when stopped."""
        return self._frame if self._cursor else -1

    @property
    def speed(self) -> float:
        return self._speed

    @property
    def is_enabled(self) -> bool:
        return self._enabled

    @property
    def awaits_release(self) -> bool:
        """The current node will repeat until `release` is called."""
        return self._cursor is not None and self._cursor.awaits_release

    def play(
        self, playable_id: str | None = None, *, end_behavior: EndBehavior | None = None
    ) -> PlaybackHandle:
        """Show the first frame of a clip or flow, or of the graph's default, and play on.

        What cannot play gives a handle that has failed, and leaves current playback alone.
        """
        handle = self._new_handle(playable_id)
        self._start(handle, end_behavior, None)
        return handle

    def play_async(
        self, playable_id: str | None = None, *, end_behavior: EndBehavior | None = None
    ) -> PlaybackAwaitable:
        """Like `play`, but what it returns does not wait for a final loop to be stopped."""
        awaitable = PlaybackAwaitable(self._new_handle(playable_id))
        self._start(awaitable.handle, end_behavior, awaitable)
        return awaitable

    def pause(self) -> None:
        self._paused = True
        self._set_rate()

    def resume(self) -> None:
        self._paused = False
        self._set_rate()

    def set_speed(self, speed: float) -> PlaybackError:
        """A negative or non-finite speed changes nothing, and gives the code `INVALID_SPEED`."""
        if not 0 <= speed < math.inf:
            error = _bad_speed(speed).error
            log.warning(error.message)
            return error
        self._speed = speed
        self._set_rate()
        return NO_ERROR

    def stop(self, mode: StopMode = StopMode.HOLD_CURRENT_FRAME) -> None:
        """End the request without its end behaviour. `mode` applies even if nothing is playing."""
        mode = StopMode(mode)
        if self._closed:
            return
        self._end(CompletionReason.STOPPED)
        if mode is StopMode.CLEAR:
            self._show(None)
        elif mode is StopMode.HIDE_TARGET:
            self._set_visible(False)
        self._announce()

    def release(self) -> None:
        """Let the node that repeats until released finish its lap and move on.

        If that node is still to come, it will play once.
        """
        if self._cursor:
            self._cursor.released = True
            self._quiet_until = 0.0  # the laps are no longer endless

    def skip(self) -> None:
        """Jump to how the playable ends: its completion, or the start of its final loop."""
        if cursor := self._cursor:
            self._follow(cursor, self._caught_up(cursor).skip())

    def on_event(self, callback: Callable[[FrameEvent], object]) -> Callable[[], None]:
        """Call this with each event of each request, until the returned function is called."""
        listener = partial(callback)  # its own object, even if the callback is given twice
        self._listeners += (listener,)

        def unsubscribe() -> None:
            self._listeners = tuple(other for other in self._listeners if other is not listener)

        return unsubscribe

    def enable(self) -> PlaybackHandle | None:
        """With `play_on_enable`, this starts the graph's default and returns its handle."""
        if self._enabled or self._closed:
            return None
        self._enabled = True
        return self.play() if self._play_on_enable else None

    def disable(self) -> None:
        """Stop, and refuse to play until enabled."""
        self._enabled = False
        self.stop()

    def close(self) -> None:
        """Stop for good. The target is never called again."""
        self._enabled, self._closed = False, True
        self._end(CompletionReason.STOPPED)
        self._announce()

    def save_state(self) -> dict[str, Any]:
        """Plain JSON data for a save game. A stopped player saves the frame that it holds."""
        cursor = self._cursor
        saved = SavedState(
            graph_id="" if self._graph is None else self._graph.id,
            state=self.state.value,
            speed=float(self._speed),
            visible=self._visible,
            playable_id=self.current_playable_id,
            end_behavior=self._requested_end.value if self._requested_end else "",
            node_id=self.current_node_id,
            clip_id=self._reel.clip_id if self._reel else "",
            frame_index=self._frame,
            clip_ms=self._ms,
            lap=cursor.lap if cursor else 0,
            released=cursor.released if cursor else False,
        )
        return asdict(saved)

    def restore_state(self, state: Mapping[str, Any]) -> PlaybackHandle:
        """Carry on from a saved state, as a new request. It replaces or fails as `play` does."""
        try:
            graph = self._ready_graph()
            saved = SavedState.read(state, graph)
            cursor = None if saved.state == PlaybackState.STOPPED else saved.cursor(graph)
            held = saved.held_reel(graph)
        except Unplayable as refusal:
            handle = PlaybackHandle("")
            handle._end(CompletionReason.FAILED, refusal.error)
            return handle
        handle = PlaybackHandle(saved.playable_id)
        self._speed = saved.speed
        self._set_visible(saved.visible)
        if cursor:
            self._begin(cursor, handle, saved.requested_end)
            self._paused = saved.state == PlaybackState.PAUSED
            self._follow(cursor, ())
        else:
            self._end(CompletionReason.REPLACED)
            handle._end(CompletionReason.COMPLETED)
            self._show(held, saved.frame_index)
            self._announce()
        return handle

    def _new_handle(self, playable_id: str | None) -> PlaybackHandle:
        if playable_id is None:
            playable_id = self._graph.default_playable_id if self._graph else ""
        return PlaybackHandle(playable_id)

    def _start(
        self, handle: PlaybackHandle, end: EndBehavior | None, awaitable: PlaybackAwaitable | None
    ) -> None:
        end = None if end is None else EndBehavior(end)
        try:
            graph = self._ready_graph()
            if not str(handle._playable_id).strip():
                message = _("The id is empty, or none was given and the graph has no default.")
                raise Unplayable(PlaybackErrorCode.PLAYABLE_ID_EMPTY, message)
            if not 0 <= self._speed < math.inf:
                raise _bad_speed(self._speed)
            route = graph._compiler.route(handle._playable_id)
        except Unplayable as refusal:
            result = handle._end(CompletionReason.FAILED, refusal.error)
            if awaitable:
                awaitable._settle(result)
            return
        cursor = Cursor(route, route.end_behavior(end))
        self._begin(cursor, handle, end)
        self._awaitable = awaitable
        self._set_visible(True)
        self._follow(cursor, cursor.run_to(0.0))

    def _ready_graph(self) -> Graph:
        if not self._enabled:
            message = _("The player is disabled or closed.")
            raise Unplayable(PlaybackErrorCode.PLAYER_NOT_READY, message)
        if self._graph is None:
            raise Unplayable(PlaybackErrorCode.GRAPH_MISSING, _("The player has no graph."))
        if self._target is None:
            message = _("The player has no target with set_sprite and set_visible.")
            raise Unplayable(PlaybackErrorCode.TARGET_MISSING, message)
        return self._graph

    def _begin(self, cursor: Cursor, handle: PlaybackHandle, end: EndBehavior | None) -> None:
        self._end(CompletionReason.REPLACED)
        self._cursor, self._handle, self._requested_end = cursor, handle, end
        self._paused = False

    def _follow(self, cursor: Cursor, events: Sequence[FrameEvent]) -> None:
        for event in events:
            self._notices.add(partial(self._tell, event))
        self._show(cursor.step.reel, cursor.frame)
        if cursor.finished:
            self._end(CompletionReason.COMPLETED)
            if cursor.end is EndBehavior.CLEAR:
                self._show(None)
            elif cursor.end is EndBehavior.HIDE_TARGET:
                self._set_visible(False)
        else:
            self._run_ahead_of(cursor)
            self._set_rate()
            if self._awaitable and cursor.in_final_loop:
                if cursor.lap or cursor.route.async_completion is AsyncCompletion.LOOP_ENTERED:
                    self._stop_waiting(None)
                else:
                    self._quiet_until = 0.0  # the end of this lap is news
        self._announce()

    def _tell(self, event: FrameEvent) -> None:
        call_each(self._listeners, event)

    def _set_rate(self) -> None:
        cursor = None if self._paused else self._cursor
        self._rate = _shared(self._speed * cursor.step.speed * 1000.0) if cursor else 0.0

    def _end(self, reason: CompletionReason) -> None:
        if handle := self._handle:
            self._notices.add(handle._notify)
            self._stop_waiting(handle._end(reason))
        self._handle = self._requested_end = None
        self._drop_cursor()

    def _stop_waiting(self, result: PlaybackResult | None) -> None:
        if awaitable := self._awaitable:
            self._awaitable = None
            awaitable._settle(result)
            self._notices.add(awaitable._notify)

    def _announce(self) -> None:
        self._tell_target()
        self._notices.deliver()


@lru_cache(256)
def _shared(rate: float) -> float:
    """One object for equal rates: in a crowd, each player's own would be a cache miss a tick."""
    return float(rate)


def _bad_speed(speed: float) -> Unplayable:
    message = _("The speed {speed} is not a finite number of 0 or more.").format(speed=speed)
    return Unplayable(PlaybackErrorCode.INVALID_SPEED, message)
