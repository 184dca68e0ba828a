"""Look-ups over a graph's records. Ids may repeat and edges may loop: the first record wins."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from flipgraph.model.flows import Edge, Flow, Node
from flipgraph.model.memo import by_identity


class Identified(Protocol):
    @property
    def id(self) -> str: ...


_Record = TypeVar("_Record", bound=Identified)


@by_identity(64)
def by_id(records: tuple[_Record, ...]) -> Mapping[str, _Record]:
    """In the order of the file."""
    found = {record.id: record for record in records}
    if len(found) < len(records):
        found.update({record.id: record for record in reversed(records)})
    return found


@by_identity(4)
def exits(edges: tuple[Edge, ...]) -> Mapping[str, Sequence[Edge]]:
    """The edges that leave each node. A sound graph has at most one."""
    found: dict[str, list[Edge]] = {}
    for edge in edges:
        found.setdefault(edge.from_node_id, []).append(edge)
    return found


@by_identity(4)
def nodes_by_clip(nodes: tuple[Node, ...]) -> Mapping[str | None, Sequence[Node]]:
    found: dict[str | None, list[Node]] = {}
    for node in nodes:
        found.setdefault(node.clip_id, []).append(node)
    return found


@by_identity(4)
def flows_by_entry(flows: tuple[Flow, ...]) -> Mapping[str, Flow]:
    return {flow.entry_node_id: flow for flow in reversed(flows)}


def walk(edges: tuple[Edge, ...], node_id: str) -> Iterator[str]:
    """The node's id and those that follow it, each once."""
    leaving = exits(edges)
    seen = set()
    while node_id not in seen:
        yield node_id
        seen.add(node_id)
        if node_id not in leaving:
            return
        node_id = leaving[node_id][0].to_node_id


@by_identity(4)
def flows_by_node(flows: tuple[Flow, ...], edges: tuple[Edge, ...]) -> Mapping[str, Sequence[Flow]]:
    """The flows that reach each node."""
    found: dict[str, list[Flow]] = {}
    for flow in flows:
        for node_id in walk(edges, flow.entry_node_id):
            found.setdefault(node_id, []).append(flow)
    return found
