"""Plays a game's recording again, on the runtime's own player."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, Field, ValidationError

from flipgraph.i18n import N_, _
from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.problems import FlipgraphError, Problem, Severity, Subject, refusal
from flipgraph.runtime import recorder
from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.runtime.character import Character, NoTarget
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.player import Player
from flipgraph.runtime.results import CompletionReason, StopMode
from flipgraph.runtime.tap import Call, given_value
from flipgraph.storage.files import read_file
from flipgraph.storage.formats import parse

SUFFIX: Final = ".fliprec"
MAX_CALLS: Final = 200_000
_USE_THE_OLD_GRAPH = N_("Replay it with the graph as it was when the game was built.")


class Part(BaseModel, defer_build=True):
    start: dict[str, Any]
    calls: list[Call]


class GameRecording(BaseModel, defer_build=True):
    """What a `Recorder` gives."""

    format: Literal["flipgraph-recording"]
    format_version: int
    graph_id: str
    is_character: bool = False
    parts: Annotated[list[Part], Field(min_length=1)]
    end: dict[str, Any]

    @property
    def calls(self) -> Iterator[Call]:
        return (call for part in self.parts for call in part.calls)


def read_recording(path: Path) -> GameRecording:
    return recording_from(parse(read_file(path, MAX_JSON_BYTES), path), path)


def recording_from(data: object, path: Path) -> GameRecording:
    """From parsed JSON. `path` only names it in a refusal."""
    version = data.get("format_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > recorder.VERSION:
        cause = _("It has format version {found}; this Flipgraph reads up to {known}.")
        cause = cause.format(found=version, known=recorder.VERSION)
        raise refusal("newer-format", Subject.file(path), cause, _("Update Flipgraph."))
    try:
        recording = GameRecording.model_validate(data)
    except ValidationError:
        raise _unusable(path, _("It is not a recording of a Flipgraph player.")) from None
    if not all(map(_is_sound, recording.calls)):
        raise _unusable(path, _("It is not a recording of a Flipgraph player."))
    if sum(1 + call.repeats for call in recording.calls) > MAX_CALLS:
        raise _unusable(path, _("It has more than {limit:,} calls.").format(limit=MAX_CALLS))
    updates = (call for call in recording.calls if call.call == "update")
    if sum(1000 * it.number * (1 + it.repeats) for it in updates) == math.inf:
        raise _unusable(path, _("It is not a recording of a Flipgraph player."))
    return recording


class Replay:
    def __init__(self, graph: Graph, recording: GameRecording, path: Path) -> None:
        """Raises `FlipgraphError` if the graph cannot be where the recording starts."""
        self._recording, self._path = recording, path
        self.tick_count = sum(1 + it.repeats for it in recording.calls if it.call == "update")
        self.performer = Character(graph) if recording.is_character else Player(graph, NoTarget())
        self.seconds = 0.0
        self.differs_by: float | None = None
        """The first time at which it was found elsewhere than the game had been."""
        if recording.graph_id != graph.id:
            cause = _("It was recorded with the graph “{id}”.").format(id=recording.graph_id)
            raise refusal("other-graph", Subject.file(path), cause, _("Replay it with that graph."))
        if cause := self._restore(recording.parts[0].start):
            raise refusal("changed-graph", Subject.file(path), cause, _(_USE_THE_OLD_GRAPH))

    @property
    def difference(self) -> Problem | None:
        """A warning, if the calls so far have not led where they did in the game."""
        if self.differs_by is None:
            return None
        cause = _("By {seconds:.1f} s the replay differs from the game: the graph has changed.")
        cause, subject = cause.format(seconds=self.differs_by), Subject.file(self._path)
        return Problem("changed-graph", subject, cause, _(_USE_THE_OLD_GRAPH), Severity.WARNING)

    def ticks(self) -> Iterator[float]:
        """Makes every call. Before each update, it gives the seconds that are about to pass."""
        parts = self._recording.parts
        for part, end in zip(
            parts, [*(it.start for it in parts[1:]), self._recording.end], strict=True
        ):
            for call in part.calls:
                for _repeat in range(1 + call.repeats):
                    if call.call == "update":
                        yield call.number
                        self.seconds += call.number
                    self._make(call)
            if not _is_alike(self.performer.save_state(), end):
                was_restored = bool(part.calls) and part.calls[-1].call == "restore"
                has_failed = bool(self._restore(end))
                if self.differs_by is None and (has_failed or not was_restored):
                    self.differs_by = self.seconds

    def _restore(self, state: dict[str, Any]) -> str:
        """Gives the cause of a failure. Only one that is enabled can be restored."""
        disabled = [player for player in self.performer._players if not player.is_enabled]
        for player in disabled:
            player.enable()
        result = self.performer.restore_state(state).result
        for player in disabled:
            player._enabled = False
        return result.error.message if result and result.reason is CompletionReason.FAILED else ""

    def _make(self, call: Call) -> None:
        callee: Player | Character | None = self.performer
        if call.on_layer and isinstance(callee, Character):
            callee = callee.layer(call.layer)
        if callee:
            _make_on_either(callee, call)
        if isinstance(callee, Player):
            _make_on_player(callee, call)


def _make_on_either(callee: Player | Character, call: Call) -> None:
    end = EndBehavior(call.text) if call.text and call.call in ("play", "queue") else None
    match call.call:
        case "update":
            callee.update(call.number)
        case "play":
            restart = not call.goes_on
            callee.play(call.id, end_behavior=end, keep_frame=call.keep_frame, restart=restart)
        case "queue":
            callee.queue(call.id, end_behavior=end)
        case "set":
            kind = callee._parameters.declarations.type_of(call.id)
            callee.set(call.id, given_value(kind, call.number, call.text))
        case "trigger" | "reset_trigger":
            getattr(callee, call.call)(call.id)
        case "set_speed":
            callee.set_speed(call.number)
        case "pause" | "resume" | "release" | "skip":
            getattr(callee, call.call)()


def _make_on_player(player: Player, call: Call) -> None:
    match call.call:
        case "seek":
            player.seek(int(call.number))
        case "stop":
            player.stop(StopMode(call.text))
        case "enable":
            player.enable()
        case "disable":
            player.disable()


def _is_sound(call: Call) -> bool:
    ends = ["", *map(str, EndBehavior)]
    texts = {"play": ends, "queue": ends, "stop": [*map(str, StopMode)]}.get(call.call, [call.text])
    is_timely = call.call != "update" or call.number >= 0
    return call.text in texts and call.repeats >= 0 and math.isfinite(call.number) and is_timely


def _is_alike(ours: Any, theirs: Any) -> bool:
    """Some engines write what is empty, and some round their numbers."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return all(_is_alike(ours.get(key), theirs.get(key)) for key in {*ours, *theirs})
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return all(map(_is_alike, ours, theirs))
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, abs_tol=1e-3)
    return bool(ours == theirs or not (ours or theirs))


def _unusable(path: Path, cause: str) -> FlipgraphError:
    return refusal("bad-file", Subject.file(path), cause, _("Record it again."))
