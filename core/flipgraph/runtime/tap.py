"""Lets a recorder or a debugger hear the calls that a game makes on a player or a character."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, Union

from flipgraph.i18n import _
from flipgraph.runtime.behaviors import EndBehavior, ParameterType
from flipgraph.runtime.bundle import optional
from flipgraph.runtime.parameters import Value

if TYPE_CHECKING:
    from flipgraph.runtime.character import Character
    from flipgraph.runtime.player import Player

Performer = Union["Player", "Character"]
CallName = Literal[
    "update",
    "play",
    "queue",
    "set",
    "trigger",
    "reset_trigger",
    "seek",
    "pause",
    "resume",
    "set_speed",
    "stop",
    "release",
    "skip",
    "enable",
    "disable",
    "restore",
    "reload",
]


@dataclass
class Call:
    call: CallName
    id: str = optional("")
    """Of the playable or the parameter."""
    number: float = optional(0.0)
    """The seconds, the speed, the frame, or the value; a bool is 0 or 1."""
    text: str = optional("")
    """The choice, the end behaviour or the stop mode."""
    keep_frame: bool = optional(False)
    goes_on: bool = optional(False)
    """`restart` was false."""
    on_layer: bool = optional(False)
    layer: str = optional("")
    repeats: int = optional(0)
    """In a recording: how many more of the same update followed."""


def given_value(kind: ParameterType | None, number: float, text: str) -> Value:
    """As a call, a message or a saved state carries it."""
    return text or (bool(number) if kind is ParameterType.BOOL else number)


class Listener(Protocol):
    def catch_up(self) -> None:
        """The last call has had all its effects."""

    def hear(self, call: Call) -> None:
        """It is about to be made."""


class Tap:
    """While it has listeners, no tick takes a shortcut, and the evaluators leave a trail."""

    def __init__(self, performer: Performer) -> None:
        self.performer = performer
        self.listeners: tuple[Listener, ...] = ()
        self.holds_time = False
        self.chore: Callable[[], None] | None = None
        """Run at the start of each update that takes no shortcut."""
        self.on_close: Callable[[], None] | None = None
        self.before_reload: Callable[[], object] | None = None

    @staticmethod
    def of(performer: Performer) -> Tap:
        if getattr(performer, "_is_layer", False):
            raise ValueError(_("This player is a layer. Give its character instead."))
        if performer._tap is None:
            performer._tap = Tap(performer)
            performer._tap.attach()
        return performer._tap

    def add(self, listener: Listener) -> None:
        self.catch_up()
        self.listeners += (listener,)
        self.attach()

    def remove(self, listener: Listener) -> None:
        self.listeners = tuple(other for other in self.listeners if other is not listener)
        self.attach()

    def attach(self) -> None:
        """To each layer; again after a reload, which may bring new ones."""
        for player in self.performer._players:
            player._tap, evaluator = self, player._evaluator
            evaluator.trail = (evaluator.trail or []) if self.listeners else None
            evaluator.plan_shortcuts()

    def hand_on(self, heir: Performer) -> None:
        """To another that takes the performer's place. The listeners take that for a restore."""
        self.note(self.performer, "restore")
        self.performer._tap = None
        for player in self.performer._players:
            player._tap = player._evaluator.trail = None
            player._evaluator.plan_shortcuts()
        self.performer, heir._tap = heir, self
        self.attach()

    def catch_up(self) -> None:
        for listener in self.listeners:
            listener.catch_up()
        for player in self.performer._players:
            if player._evaluator.trail:
                player._evaluator.trail.clear()

    def note(self, callee: Performer, name: CallName, **fields: Any) -> None:
        if name == "reload" and self.before_reload:
            self.before_reload()
        if self._is_listening:
            self.catch_up()
            self._tell(callee, Call(name, **fields))

    def note_request(
        self,
        callee: Performer,
        name: CallName,
        playable_id: str,
        end: EndBehavior | None,
        **options: bool,
    ) -> None:
        text = EndBehavior(end).value if end else ""
        self.note(callee, name, id=str(playable_id), text=text, **options)

    def note_value(self, name: str, value: Any) -> None:
        """Games give the same value on every tick, which changes nothing."""
        parameters = self.performer._parameters
        if self.listeners and parameters.accepts(name, value) and parameters.get(name) != value:
            field = {"text": value} if isinstance(value, str) else {"number": float(value)}
            self.note(self.performer, "set", id=name, **field)

    def note_trigger(self, call: CallName, name: str) -> None:
        self.note(self.performer, call, id=str(name))

    def lets_pass(self, callee: Performer, seconds: float) -> bool:
        """Notes an update, unless time is held."""
        if self.chore and not self.performer._notices.holds:
            self.chore()
        if not self._is_listening:
            return True
        self.catch_up()
        if not self.holds_time:
            number = float(seconds) if 0 < seconds < math.inf else 0.0
            self._tell(callee, Call("update", number=number))
        return not self.holds_time

    def close(self, callee: Performer) -> None:
        if callee is self.performer and self.on_close:
            self.on_close()

    @property
    def _is_listening(self) -> bool:
        """What a character asks of its layers is no call of the game's."""
        return bool(self.listeners) and not self.performer._notices.holds

    def _tell(self, callee: Any, call: Call) -> None:
        if callee is not self.performer:
            call.on_layer, call.layer = True, callee._layer_id
        for listener in self.listeners:
            listener.hear(call)
