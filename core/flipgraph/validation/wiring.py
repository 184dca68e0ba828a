"""The problems of nodes, edges and flows."""

from collections.abc import Iterator

from flipgraph.i18n import _
from flipgraph.model import Clip, Document, Edge, Node, index
from flipgraph.model.flows import ALWAYS, CLIP_NODE, DEFAULT_EXIT
from flipgraph.model.subjects import edge_subject, subject_of
from flipgraph.problems import Problem, Severity, errors_in
from flipgraph.runtime.cursor import MAX_MS
from flipgraph.validation.clips import frame_problems, speed_problems


def wiring_problems(document: Document) -> Iterator[Problem]:
    broken = set()  # the nodes that a flow cannot get past
    unplayable = {clip.id for clip in document.clips if any(frame_problems(clip))}
    for node in document.graph.nodes:
        problems = list(_node_problems(document, node))
        runs_backwards = node.speed_with(document.clip(node.clip_id)) < 0
        if errors_in(problems) or node.clip_id in unplayable or runs_backwards:
            broken.add(node.id)
        yield from problems
    for edge in document.graph.edges:
        for problem in _edge_problems(document, edge):
            broken.add(edge.from_node_id)
            yield problem
    for edge in _closing_edges(document):
        broken.add(edge.from_node_id)
        is_self = edge.from_node_id == edge.to_node_id
        yield Problem(
            "self-connection" if is_self else "cycle",
            edge_subject(document, edge),
            _("A node cannot lead to itself.") if is_self else _("It closes a circle of nodes."),
            _("Delete it. To play forever, set the last node's end behaviour to Loop."),
        )
    yield from _flow_problems(document, broken)
    yield from _unused_nodes(document)


def _node_problems(document: Document, node: Node) -> Iterator[Problem]:
    subject = subject_of(node)
    if node.type != CLIP_NODE:
        yield Problem(
            "unknown-node-type",
            subject,
            _("This version cannot play a node of the type “{type}”.").format(type=node.type),
            _("Update Flipgraph, or keep the node out of every flow."),
            Severity.WARNING,
        )
        return
    yield from speed_problems(node.speed, subject)
    if isinstance(node.repeat, int) and not 1 <= node.repeat <= MAX_MS:
        cause = _("It repeats {count} times.").format(count=node.repeat)
        yield Problem(
            "bad-repeat",
            subject,
            cause,
            _("Give it a count of 1 or more, or let it play until released."),
        )
    exits = index.exits(document.graph.edges).get(node.id, ())
    if len(exits) > 1:
        cause = _("It leads to {count} nodes at once.").format(count=len(exits))
        yield Problem("several-exits", subject, cause, _("Keep one outgoing connection."))
    if exits and node.end_behavior:
        yield Problem(
            "end-with-exit",
            subject,
            _("An end behaviour makes a node the last one, but this one leads on."),
            _("Reset its end behaviour, or delete its outgoing connection."),
        )
    if clip := document.clip(node.clip_id):
        yield from _clip_use_problems(node, clip)
    else:
        cause = _("The graph has no clip “{id}”.").format(id=node.clip_id or "")
        yield Problem("unknown-clip", subject, cause, _("Give it another clip, or delete it."))


def _clip_use_problems(node: Node, clip: Clip) -> Iterator[Problem]:
    subject = subject_of(node)
    if clip.is_missing:
        yield Problem(
            "missing-clip",
            subject,
            _("Its clip “{id}” is missing from its source, so it cannot play.").format(id=clip.id),
            _("Bring the tag back and refresh, relink the clip, or give the node another."),
        )
    for event in node.events:
        if not 0 <= event.frame < len(clip.frames):
            yield Problem(
                "bad-event",
                subject,
                _("The event “{name}” is on frame {frame}, which its clip does not have.").format(
                    name=event.name, frame=event.frame
                ),
                _("Move the event to another frame, or delete it."),
            )
        if not event.name.strip():
            cause = _("The event on frame {frame} has no name.").format(frame=event.frame)
            yield Problem("bad-event", subject, cause, _("Name it."), Severity.WARNING)


def _edge_problems(document: Document, edge: Edge) -> Iterator[Problem]:
    if not (document.node(edge.from_node_id) and document.node(edge.to_node_id)):
        yield Problem(
            "dangling-edge",
            edge_subject(document, edge),
            _("A node at its end does not exist."),
            _("Delete it."),
        )
    if edge.exit_name != DEFAULT_EXIT or edge.condition.type != ALWAYS:
        yield Problem(
            "unknown-edge-type",
            edge_subject(document, edge),
            _("This version cannot follow the exit “{exit}” on the condition “{when}”.").format(
                exit=edge.exit_name, when=edge.condition.type
            ),
            _("Update Flipgraph, or connect the nodes again."),
            Severity.WARNING,
        )


def _closing_edges(document: Document) -> Iterator[Edge]:
    """An edge of each circle, in one pass over the edges."""
    exits = index.exits(document.graph.edges)
    done: set[str] = set()
    for start in exits:
        path = {start}
        waiting = [] if start in done else [(start, iter(exits[start]))]
        while waiting:
            node_id, edges = waiting[-1]
            if (edge := next(edges, None)) is None:
                waiting.pop()
                path.remove(node_id)
                done.add(node_id)
            elif edge.to_node_id in path:
                yield edge
            elif edge.to_node_id not in done:
                path.add(edge.to_node_id)
                waiting.append((edge.to_node_id, iter(exits.get(edge.to_node_id, ()))))


def _flow_problems(document: Document, broken: set[str]) -> Iterator[Problem]:
    for flow in document.graph.flows:
        subject = subject_of(flow)
        if document.node(flow.entry_node_id) is None:
            cause = _("Its entry node does not exist.")
            yield Problem("no-entry", subject, cause, _("Give it another entry, or remove it."))
            continue
        if (first := document.flow_entering(flow.entry_node_id)) and first is not flow:
            cause = _("It starts at the same node as the flow “{flow}”.").format(flow=first.id)
            yield Problem("shared-entry", subject, cause, _("Give one of them another entry."))
        chain = document.chain(flow)
        if stop := next((n for n in chain if n.id in broken or n.type != CLIP_NODE), None):
            cause = _("It cannot get past the node “{node}”.").format(node=stop.label)
            yield Problem("broken-flow", subject, cause, _("Mend that node or its connection."))


def _unused_nodes(document: Document) -> Iterator[Problem]:
    for node in document.graph.nodes:
        if not document.flows_through(node.id):
            yield Problem(
                "unused-node",
                subject_of(node),
                _("No flow reaches it, so the game never plays it."),
                _("Connect it to a flow, start a flow there, or delete it."),
                Severity.INFO,
            )
