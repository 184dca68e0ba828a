"""The one node graph, and the named flows that enter it."""

from typing import Final

from flipgraph.model.clips import Clip
from flipgraph.model.record import Record
from flipgraph.runtime.behaviors import AsyncCompletion, EndBehavior, Repeat

CLIP_NODE: Final = "clip"
DEFAULT_EXIT: Final = "default"
ALWAYS: Final = "always"


class Event(Record):
    """Tells the game that a frame has come up."""

    frame: int
    """An index into the frames of the node's clip."""
    name: str
    value: str | None = None


class Node(Record):
    """One step of a flow."""

    id: str
    """A GUID that never changes."""
    display_name: str = ""
    type: str = CLIP_NODE
    """Only "clip" plays. A node of another type is kept, with its fields."""
    clip_id: str | None = None
    end_behavior: EndBehavior | None = None
    """Makes this node the end of its flows, and overrides every other end behaviour."""
    speed: float | None = None
    """Replaces the clip's speed."""
    repeat: Repeat = 1
    """How many times the clip plays before the flow moves on."""
    events: tuple[Event, ...] = ()

    @property
    def label(self) -> str:
        return self.display_name or self.clip_id or self.type

    def speed_with(self, clip: Clip | None) -> float:
        """Its own speed, else its clip's."""
        if self.speed is not None:
            return self.speed
        return clip.speed if clip else 1.0


class Condition(Record):
    type: str = ALWAYS
    """Only "always" plays. A condition of another type is kept, with its fields."""


class Edge(Record):
    """Leads from a node to the one that plays next."""

    id: str
    """A GUID that never changes."""
    from_node_id: str
    to_node_id: str
    exit_name: str = DEFAULT_EXIT
    condition: Condition = Condition()


class Flow(Record):
    """A name for the chain of nodes that its entry node leads to."""

    id: str
    """What a game plays it by. Clips and flows share one namespace."""
    display_name: str = ""
    entry_node_id: str
    end_behavior: EndBehavior | None = None
    """Replaces the last clip's own end behaviour."""
    async_completion: AsyncCompletion = AsyncCompletion.LOOP_ENTERED
