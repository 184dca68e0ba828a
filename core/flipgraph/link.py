"""The game's side of the live link. Leave this file out of a release: nothing else imports it."""

from __future__ import annotations

import base64
import json
import os
import socket
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Final, Literal

from flipgraph.i18n import _
from flipgraph.problems import FlipgraphError
from flipgraph.runtime import plain_data
from flipgraph.runtime.bundle import optional
from flipgraph.runtime.bundle_files import load_bundle
from flipgraph.runtime.callbacks import log
from flipgraph.runtime.character import Character
from flipgraph.runtime.evaluator import Step
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.player import Player
from flipgraph.runtime.recorder import Recorder
from flipgraph.runtime.tap import Tap, given_value
from flipgraph.runtime.watch import Watch

__all__ = ["Link", "connect"]

_PROTOCOL: Final = 1
_MAX_MESSAGE_BYTES: Final = 64 * 2**20
_MAX_WAITING: Final = 1000
"""Messages, in either direction."""
_RETRY_SECONDS: Final = 1.0


def connect(players: Mapping[str, Player | Character] | None = None, *, game: str = "") -> Link:
    """Show these players to the workbench by their names, whenever its live link is on.

    Call it on the thread that updates them. It returns at once, and never raises for the network.
    """
    link = Link(game or Path(sys.argv[0]).stem or "Python")
    for name, player in (players or {}).items():
        link.add(name, player)
    return link


@dataclass
class _Breakpoint:
    kind: Literal["node", "wire", "event"]
    id: str


@dataclass
class _Order:
    """A message from the workbench."""

    type: Literal[
        "welcome",
        "bye",
        "watch",
        "set",
        "trigger",
        "hold",
        "step",
        "go_on",
        "look",
        "record",
        "graph",
    ]
    protocol: int = optional(0)
    reason: str = optional("")
    player: str = optional("")
    breakpoints: Sequence[_Breakpoint] = optional(())
    id: str = optional("")
    number: float = optional(0.0)
    text: str = optional("")
    bundle: str = optional("")
    pages: Sequence[str] = optional(())


class _Broken(Exception):
    """Why the connection must end."""


@dataclass
class _Watched:
    name: str
    watch: Watch
    recorder: Recorder


class Link:
    """What `connect` gives. The workbench's orders are carried out within a player's `update`."""

    _IS_POLLED = False
    """A subclass for an engine with a loop of its own calls `_run_errands` from there instead."""

    def __init__(self, game: str) -> None:
        self._players: dict[str, Player | Character] = {}
        self._graphs: dict[str, Graph] = {}
        self._earlier_ids: dict[str, str] = {}
        """Of the graphs of the players that have just been reloaded, by the player's name."""
        self._watched: _Watched | None = None
        self._wanted = _Order("watch")
        self._outbox: _Outbox | None = None
        self._errands: deque[Callable[[], None]] = deque()
        self._has_errands, self._closed = threading.Event(), threading.Event()
        self._socket: socket.socket | None = None
        self._last_note = ""
        _start_thread(partial(self._keep_connecting, game))
        if not self._IS_POLLED:
            _start_thread(self._keep_reminding)

    @property
    def is_connected(self) -> bool:
        return self._outbox is not None

    def add(self, name: str, player: Player | Character) -> None:
        """It takes the place of any other of that name, and stays until it is closed or removed."""
        tap = Tap.of(player)
        self.remove(name)
        tap.close(player)  # it gives up any other name, also in an earlier link
        self._players[name] = player
        tap.chore = None if self._IS_POLLED else self._run_errands
        tap.on_close = partial(self.remove, name)
        tap.before_reload = partial(self._note_reload, name)
        graph = self._graphs.get(_graph_id_of(player))
        if graph and graph is not player._graph:
            player.reload(graph)
        if outbox := self._outbox:
            outbox.put_change(name, _listing(name, player))
        if name == self._wanted.player:
            self._watch(self._wanted)

    def remove(self, name: str) -> None:
        if player := self._players.pop(name, None):
            if self._watched and self._watched.name == name:
                self._stop_watching()
            tap = Tap.of(player)
            tap.chore = tap.on_close = tap.before_reload = None
            self._earlier_ids.pop(name, None)
            if outbox := self._outbox:
                outbox.put_change(name, None)

    def close(self) -> None:
        self._closed.set()
        self._has_errands.set()
        if self._socket:
            _shut(self._socket)
        self._part()
        for name in list(self._players):
            self.remove(name)

    # On the game's thread

    def _hand_on(self, name: str, heir: Player | Character) -> None:
        """The workbench sees the same player, whose watch, hold and recording go on."""
        Tap.of(self._players[name]).hand_on(heir)
        self._players[name] = heir

    def _run_errands(self) -> None:
        if self._has_errands.is_set() and not self._closed.is_set():
            self._has_errands.clear()
            self._list_new_skins()
            while errand := self._next_errand():
                errand()

    def _next_errand(self) -> Callable[[], None] | None:
        try:
            return self._errands.popleft()
        except IndexError:  # a look beforehand would not do: a connection that ends clears them
            return None

    def _note_reload(self, name: str) -> None:
        self._earlier_ids.setdefault(name, _graph_id_of(self._players[name]))
        self._has_errands.set()

    def _list_new_skins(self) -> None:
        """A player that has taken up a graph with another id gets the pushes of that one."""
        while self._earlier_ids:
            name, earlier_id = self._earlier_ids.popitem()
            if _graph_id_of(player := self._players[name]) != earlier_id:
                self.add(name, player)

    def _greet(self, outbox: _Outbox) -> None:
        self._outbox = outbox
        self._send("added", players=[_listing(*each) for each in self._players.items()])

    def _part(self) -> None:
        self._outbox, self._wanted = None, _Order("watch")
        self._stop_watching()

    def _obey(self, order: _Order) -> None:
        if order.type == "watch":
            self._watch(order)
        elif watched := self._watched:
            player = self._players[watched.name]
            if order.type == "record":
                self._send("recording", player=watched.name, recording=watched.recorder.data())
            elif order.type == "trigger":
                player.trigger(order.id)
            elif order.type == "set":
                kind = player._parameters.declarations.type_of(order.id)
                player.set(order.id, given_value(kind, order.number, order.text))
                watched.watch.hurry_values()
            elif order.type == "look":
                watched.watch.look()
            else:
                watch = watched.watch
                {"hold": watch.hold, "step": watch.step, "go_on": watch.go_on}[order.type]()

    def _watch(self, order: _Order) -> None:
        self._wanted, name = order, order.player
        if self._watched and self._watched.name != name:
            self._stop_watching()
        if self._watched is None and (player := self._players.get(name)):
            watch = Watch(player, partial(self._send, player=name))
            self._watched = _Watched(name, watch, Recorder(player))
        if self._watched:
            self._watched.watch.breakpoints = {Step(it.kind, it.id) for it in order.breakpoints}

    def _stop_watching(self) -> None:
        if watched := self._watched:
            self._watched = None
            watched.watch.close()
            watched.recorder.stop()

    def _reload(self, graph: Graph) -> None:
        self._graphs[graph.id] = graph
        errors = {
            name: player.reload(graph).message
            for name, player in list(self._players.items())
            if _graph_id_of(player) == graph.id
        }
        failures = [{"player": name, "message": text} for name, text in errors.items() if text]
        self._send("reloaded", graph_id=graph.id, count=len(errors), failures=failures[:10])

    def _send(self, kind: str, **fields: Any) -> None:
        if (outbox := self._outbox) and not outbox.put({"type": kind, **fields}):
            self._outbox = None
            self._hand_over(self._part)  # on some systems, the reader does not notice
            self._note(_("Too many messages are waiting."))

    def _note(self, cause: str) -> None:
        if cause != self._last_note and not self._closed.is_set():
            log.warning(_("The live link is closed. {cause}").format(cause=cause))
        self._last_note = cause

    # On the link's own threads

    def _keep_connecting(self, game: str) -> None:
        while not self._closed.is_set():
            try:
                self._connect(game)
            except _Broken as broken:
                self._note(str(broken))
            self._closed.wait(_RETRY_SECONDS)

    def _connect(self, game: str) -> None:
        try:
            address = json.loads(address_file().read_bytes())
            token, port = address["token"], int(address["port"])
            connection = self._socket = socket.create_connection(("127.0.0.1", port))
        except (OSError, ValueError, LookupError, TypeError, OverflowError):
            return  # the workbench is not there, which is usual
        outbox = _Outbox(connection)
        outbox.put({"type": "hello", "protocol": _PROTOCOL, "token": token, "game": game})
        try:
            with suppress(OSError), connection.makefile("rb") as lines:
                while not self._closed.is_set() and (line := lines.readline(_MAX_MESSAGE_BYTES)):
                    self._take(line, outbox)
                    if len(self._errands) > _MAX_WAITING:
                        raise _Broken(_("Too many messages are waiting."))
        finally:
            outbox.close()
            self._errands.clear()
            self._hand_over(self._part)

    def _take(self, line: bytes, outbox: _Outbox) -> None:
        if not line.endswith(b"\n"):
            raise _Broken(_("A message was cut off, or too large."))
        try:
            order = plain_data.read(_Order, json.loads(line))
            graph = _graph_of(order) if order.type == "graph" else None
        except (ValueError, RecursionError, plain_data.Misshapen, FlipgraphError):
            raise _Broken(_("A message could not be read.")) from None
        if graph:
            self._hand_over(partial(self._reload, graph))
        elif order.type == "bye":
            raise _Broken(order.reason)
        elif order.type == "look" and (watched := self._watched):
            watched.watch.look()
        elif order.type != "welcome":
            self._hand_over(partial(self._obey, order))
        elif order.protocol == _PROTOCOL:
            self._hand_over(partial(self._greet, outbox))
        else:
            raise _Broken(_("The workbench speaks another protocol. Export the player again."))

    def _hand_over(self, errand: Callable[[], None]) -> None:
        self._errands.append(errand)
        self._has_errands.set()

    def _keep_reminding(self) -> None:
        """Most ticks take a shortcut past the errands. One player that does not is enough."""
        while self._has_errands.wait() and not self._closed.is_set():
            count = 8
            while self._has_errands.is_set() and not self._closed.is_set():
                for performer in list(self._players.values())[:count]:
                    for player in performer._players:
                        player._at.interrupt()
                count = min(count * 4, len(self._players) + 8)
                time.sleep(0.02)


@dataclass
class _Changes:
    """To the list of players. However many they are, they make two messages at most."""

    removed: list[str] = field(default_factory=list)
    added: dict[str, dict[str, str]] = field(default_factory=dict)

    def messages(self) -> list[dict[str, Any]]:
        lists = {"removed": self.removed, "added": list(self.added.values())}
        return [{"type": kind, "players": players} for kind, players in lists.items() if players]


class _Outbox:
    """Writes on a thread of its own, so that the game never waits for the workbench."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection = connection
        self._queue: SimpleQueue[dict[str, Any] | _Changes | None] = SimpleQueue()
        self._open_changes: _Changes | None = None
        """While they are the last in the queue, more can join them."""
        self._joining = threading.Lock()
        _start_thread(self._write)

    def put(self, message: dict[str, Any]) -> bool:
        """False if too many are waiting, which ends the connection."""
        if has_room := self._queue.qsize() < _MAX_WAITING:
            with self._joining:
                self._open_changes = None
                self._queue.put(message)
        else:
            _shut(self._connection)
        return has_room

    def put_change(self, name: str, listing: dict[str, str] | None) -> None:
        """Without a listing, the player is removed."""
        with self._joining:
            if (changes := self._open_changes) is None:
                changes = self._open_changes = _Changes()
                self._queue.put(changes)
            if listing:
                changes.added[name] = listing
            elif not changes.added.pop(name, None):
                changes.removed.append(name)

    def close(self) -> None:
        _shut(self._connection)
        self._queue.put(None)

    def _write(self) -> None:
        with self._connection, suppress(OSError):
            while item := self._queue.get():
                with self._joining:
                    if item is self._open_changes:
                        self._open_changes = None
                for message in item.messages() if isinstance(item, _Changes) else [item]:
                    self._connection.sendall(json.dumps(message).encode() + b"\n")


def _listing(name: str, player: Player | Character) -> dict[str, str]:
    return {"name": name, "graph_id": _graph_id_of(player)}


def _graph_id_of(player: Player | Character) -> str:
    return player._graph.id if player._graph else ""


def _start_thread(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="flipgraph link", daemon=True).start()


def address_file() -> Path:
    return Path(os.environ.get("FLIPGRAPH_LINK") or Path.home() / ".flipgraph" / "link.json")


def _graph_of(order: _Order) -> Graph:
    """The pages come in the bundle's order, so its file names are not looked at."""
    pages = deque(base64.b64decode(page, validate=True) for page in order.pages)
    return load_bundle(
        json.loads(order.bundle), Path("link"), lambda _file: pages.popleft() if pages else b""
    )


def _shut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
