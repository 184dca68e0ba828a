"""Writes down what a game asks of a player, so that the workbench can play it again."""

from __future__ import annotations

import json
import os
from collections import deque
from pathlib import Path
from typing import Any, Final, NamedTuple

from flipgraph.runtime import plain_data
from flipgraph.runtime.character import Character
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.player import Player
from flipgraph.runtime.tap import Call, Tap

FORMAT: Final = "flipgraph-recording"
VERSION: Final = 1
CALLS_IN_A_PART: Final = 600
PARTS_KEPT: Final = 60


class _Part(NamedTuple):
    start: dict[str, Any]
    calls: list[Call]


class Recorder:
    """Records a player or a character from now on. It keeps the latest 36,000 calls."""

    def __init__(self, player: Player | Character) -> None:
        self._tap = Tap.of(player)
        self._tape = _Tape(self._tap)
        self._stopped: dict[str, Any] | None = None
        self._tap.add(self._tape)

    def data(self) -> dict[str, Any]:
        """Plain JSON data: all that there is so far."""
        return self._stopped or self._tape.data()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Name it `.fliprec`."""
        Path(path).write_text(json.dumps(self.data(), separators=(",", ":")), encoding="utf-8")

    def stop(self) -> None:
        """What it has recorded can still be saved."""
        self._stopped = self.data()
        self._tap.remove(self._tape)


class _Tape:
    """Each part starts from a saved state, which has the dice, and so can be replayed by itself."""

    def __init__(self, tap: Tap) -> None:
        self._tap, self._graph = tap, tap.performer._graph
        self._parts: deque[_Part] = deque(maxlen=PARTS_KEPT)
        self._begin_part()

    def catch_up(self) -> None:
        if self._tap.performer._graph is not self._graph:
            earlier, self._graph = self._graph, self._tap.performer._graph
            if _rules_of(earlier) != _rules_of(self._graph):
                self._parts.clear()
                self._begin_part()
        calls = self._parts[-1].calls
        if self._call_count >= CALLS_IN_A_PART or (calls and calls[-1].call == "restore"):
            self._begin_part()

    def hear(self, call: Call) -> None:
        calls = self._parts[-1].calls
        if self._tap.holds_time and _replace_unused_value(calls, call):
            return
        self._call_count += 1
        if calls and _is_same_update(calls[-1], call):
            calls[-1].repeats += 1
        elif call.call != "reload":
            calls.append(Call(**vars(call)))  # each tape counts its own repeats

    def data(self) -> dict[str, Any]:
        self.catch_up()
        return {
            "format": FORMAT,
            "format_version": VERSION,
            "graph_id": self._graph.id if self._graph else "",
            "is_character": isinstance(self._tap.performer, Character),
            "parts": [
                {"start": part.start, "calls": plain_data.written(part.calls)}
                for part in self._parts
            ],
            "end": self._tap.performer.save_state(),
        }

    def _begin_part(self) -> None:
        """A saved state does not say who is disabled."""
        disabled = (it for it in self._tap.performer._players if not it.is_enabled)
        calls = [Call("disable", on_layer=it._is_layer, layer=it._layer_id) for it in disabled]
        self._parts.append(_Part(self._tap.performer.save_state(), calls))
        self._call_count = 0


def _rules_of(graph: Graph | None) -> object:
    """All that a replay depends on. With other pictures alone, the calls so far still hold."""
    if graph is None:
        return None
    it = graph._linked.records
    rules = [it.id, it.clips, it.nodes, it.flows, it.parameters, it.clip_sets, it.layers]
    return plain_data.written(rules)


def _replace_unused_value(calls: list[Call], call: Call) -> bool:
    """Or the values that a game gives to a held player would push out what led to the hold."""
    for earlier in reversed(calls):
        if earlier.call not in ("set", "set_speed"):
            break
        if (earlier.call, earlier.id, earlier.layer) == (call.call, call.id, call.layer):
            earlier.number, earlier.text = call.number, call.text
            return True
    return False


def _is_same_update(one: Call, other: Call) -> bool:
    if not one.call == other.call == "update":
        return False
    return (one.number, one.on_layer, one.layer) == (other.number, other.on_layer, other.layer)
