"""The animations of one character or object, ready to play."""

from collections.abc import Sequence
from typing import Protocol

from flipgraph.runtime.routes import Reel, Route


class Compiler(Protocol):
    """Turns stored data into routes, and raises `Unplayable` where it cannot."""

    def playable_ids(self) -> Sequence[str]: ...
    def clip_duration_ms(self, clip_id: str) -> int | None: ...
    def reel(self, clip_id: str) -> Reel: ...
    def route(self, playable_id: str) -> Route: ...
    def node_route(self, node_id: str) -> Route: ...


class Graph:
    """What `flipgraph.load` gives. It never changes, so any number of players can share it."""

    __slots__ = ("_compiler", "_default_playable_id", "_id")

    def __init__(self, graph_id: str, default_playable_id: str, compiler: Compiler) -> None:
        self._id = graph_id
        self._default_playable_id = default_playable_id
        self._compiler = compiler

    @property
    def id(self) -> str:
        return self._id

    @property
    def default_playable_id(self) -> str:
        """Empty if the graph has no default."""
        return self._default_playable_id

    @property
    def playable_ids(self) -> tuple[str, ...]:
        """The ids of the clips, then those of the flows."""
        return tuple(self._compiler.playable_ids())

    def clip_duration_ms(self, clip_id: str) -> int | None:
        """The sum of a clip's frame durations, before any speed; None if there is no such clip."""
        return self._compiler.clip_duration_ms(clip_id)

    def __repr__(self) -> str:
        return f"<flipgraph.Graph {self._id!r}>"
