"""Keeps one branch's new nodes from hiding the other's: both find the same free room."""

from pathlib import Path

from flipgraph.edits.wiring.comments import holdings
from flipgraph.edits.wiring.folding import comments_of
from flipgraph.edits.wiring.layout import wired_groups
from flipgraph.edits.wiring.places import corners_of, item_rects, move_clear, move_items
from flipgraph.model import Document, GraphFile


def clear_of_ours(base: GraphFile, ours: GraphFile, theirs: GraphFile) -> GraphFile:
    """Their graph, with each group of new nodes lowered that would cover a new node of ours."""
    was, mine, yours = (Document(Path(), graph) for graph in (base, ours, theirs))
    our_nodes, their_nodes = _new_nodes(mine, was, yours), _new_nodes(yours, was, mine)
    if not (our_nodes and their_nodes):
        return theirs
    both, our_rects = _with_our_items(was, mine, yours), item_rects(mine)
    in_the_way, rects = [our_rects[key] for key in our_nodes], item_rects(yours)
    for group in _groups(was, yours, their_nodes):
        cards = [rects[key] for key in group if key in their_nodes]
        if any(card.covers(other) for card in cards for other in in_the_way):
            both = move_clear(both, corners_of(both, group))
            yours = move_items(yours, corners_of(both, group))
    return yours.graph


def _new_nodes(side: Document, *others: Document) -> dict[str, None]:
    """Those without a place line up below the rest by themselves."""
    placed = (node.id for node in side.graph.nodes if node.id in side.graph.editor.nodes)
    return dict.fromkeys(key for key in placed if not any(it.node(key) for it in others))


def _with_our_items(was: Document, mine: Document, yours: Document) -> Document:
    """Their canvas, with what we have added or moved."""
    before, theirs, ours = was.graph.editor, yours.graph.editor, mine.graph.editor
    moved = {key: look for key, look in ours.nodes.items() if look != before.nodes.get(key)}
    boxes = tuple(it for it in ours.comments if it not in before.comments)
    return yours.with_graph(  # the first record with an id wins
        nodes=yours.graph.nodes + mine.graph.nodes,
        edges=yours.graph.edges + tuple(it for it in mine.graph.edges if not yours.edge(it.id)),
        editor=theirs.but(nodes=theirs.nodes | moved, comments=boxes + theirs.comments),
    )


def _groups(was: Document, side: Document, new_nodes: dict[str, None]) -> list[list[str]]:
    """New nodes stay together where a wire joins them, or a new box holds nothing old."""
    boxes = [key for key in comments_of(side) if key not in comments_of(was)]
    parts = {key: [key] for key in (*new_nodes, *boxes)}
    for key, held in sorted(holdings(side, boxes).items(), key=lambda it: -len(it[1])):
        if key in parts and all(it in parts for it in held):
            parts[key] += [it for inner in dict.fromkeys(held) for it in parts.pop(inner)]
    return [[it for key in group for it in parts[key]] for group in wired_groups(side, parts)]
