"""Where nodes are on the canvas, and where there is room for more."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from flipgraph.edits.wiring.folding import comments_of, folded_into
from flipgraph.edits.wiring.nodes import Point, add_nodes, move_nodes
from flipgraph.edits.wiring.shapes import FOLDED_SIZE, LEAST_BOX, is_conditional, sizes_of
from flipgraph.model import Comment, Document, Node, NodeLook, index
from flipgraph.model.memo import by_identity

COLUMN = 250
ROW = 260
SNAP = 10
GAP_BELOW = 28
"""Room for the flags of the next node down."""
ROWS_IN_ONE_STACK = 6
FLAGS_HEIGHT = 24
_LABELLED_GAP = 140
_LONGEST_LONE_ROW = 4


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def of_box(cls, comment: Comment) -> "Rect":
        """As it is when it is open."""
        width, height = map(max, (comment.width, comment.height), LEAST_BOX)
        return cls(comment.x, comment.y, comment.x + width, comment.y + height)

    @classmethod
    def of_comment(cls, comment: Comment) -> "Rect":
        x, y, (width, height) = comment.x, comment.y, FOLDED_SIZE
        return cls(x, y, x + width, y + height) if comment.folded else cls.of_box(comment)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def has(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom

    def covers(self, other: "Rect") -> bool:
        """Some of it. To touch is not enough."""
        is_across = self.left < other.right and other.left < self.right
        return is_across and self.top < other.bottom and other.top < self.bottom

    def shifted(self, x: float, y: float) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)


def node_places(document: Document) -> Mapping[str, NodeLook]:
    """Where each node is drawn. Those that the file gives no place line up below the others."""
    return _with_unplaced(document.graph.nodes, document.graph.editor.nodes)


@by_identity(4)
def _with_unplaced(nodes: tuple[Node, ...], looks: dict[str, NodeLook]) -> Mapping[str, NodeLook]:
    ids = index.by_id(nodes)
    if ids.keys() <= looks.keys():
        return looks
    unplaced = [node_id for node_id in ids if node_id not in looks]
    x = min((look.x for look in looks.values()), default=0)
    y = max((look.y + ROW for look in looks.values()), default=0)
    across = max(ROWS_IN_ONE_STACK, math.isqrt(len(unplaced)))
    return looks | {
        node_id: NodeLook(x=x + place % across * COLUMN, y=y + place // across * ROW)
        for place, node_id in enumerate(unplaced)
    }


def snapped_up(length: float) -> int:
    return math.ceil(length / SNAP) * SNAP


def free_row(document: Document) -> Point:
    """The start of an empty row below every node."""
    rects = item_rects(document).values()
    bottom = max((rect.bottom + GAP_BELOW for rect in rects), default=0)
    return min((rect.left for rect in rects), default=0), bottom


def add_in_a_block(document: Document, nodes: Sequence[Node], corner: Point) -> Document:
    """In reading order, somewhat wider than tall, and clear of the others."""
    across = max(_LONGEST_LONE_ROW, math.ceil(math.sqrt(1.5 * len(nodes))))
    places = {
        node.id: (corner[0] + place % across * COLUMN, corner[1] + place // across * ROW)
        for place, node in enumerate(nodes)
    }
    return move_clear(add_nodes(document, nodes, places), places, or_up=True)


def corners_of(document: Document, item_ids: Iterable[str]) -> dict[str, Point]:
    """Of nodes and comments, which together are *items*."""
    looks, comments = node_places(document), comments_of(document)
    return {key: ((it := comments.get(key) or looks[key]).x, it.y) for key in item_ids}


def move_items(document: Document, places: Mapping[str, Point]) -> Document:
    """A comment moves alone, unless its contents are named too."""
    boxes, editor = comments_of(document), document.graph.editor
    if not boxes.keys().isdisjoint(places):
        comments = tuple(
            it.but(x=float(round(at[0])), y=float(round(at[1])))
            if (at := places.get(it.id))
            else it
            for it in editor.comments
        )
        document = document.with_graph(editor=editor.but(comments=comments))
    return move_nodes(document, {key: at for key, at in places.items() if key not in boxes})


def move_clear(document: Document, places: Mapping[str, Point], *, or_up: bool = False) -> Document:
    """Move the items there, all lowered as far as it takes to cover no other card or flag.

    With `or_up` they are raised instead, if that is less than half as far. A box keeps clear of
    other boxes too, but for one in which it starts.
    """
    document = move_items(document, places)
    boxes = {key for key, comment in comments_of(document).items() if not comment.folded}
    hidden = folded_into(comments_of(document))
    rects = {
        key: rect if key in boxes else rect._replace(top=rect.top - FLAGS_HEIGHT)
        for key, rect in item_rects(document).items()
        if key not in hidden
    }
    staying = rects.keys() - places.keys()
    cards: defaultdict[tuple[int, int], list[Rect]] = defaultdict(list)
    for key in staying - boxes:
        for cell in _cells(rects[key]):
            cards[cell].append(rects[key])

    def in_the_way(key: str, rect: Rect) -> Iterator[Rect]:
        if key in boxes:
            return (rects[it] for it in staying if it not in boxes or not rects[it].has(*rect[:2]))
        return (other for cell in _cells(rect) for other in cards.get(cell, ()))

    def overlaps(drop: float, way: int) -> Iterator[float]:
        for key in rects.keys() - staying:
            rect = rects[key].shifted(0, drop)
            for it in in_the_way(key, rect):
                if rect.covers(it):
                    yield it.bottom - rect.top if way > 0 else rect.bottom - it.top

    drop = _shift_clear(overlaps, 1)
    if or_up and -2 * (rise := _shift_clear(overlaps, -1)) < drop:
        drop = rise
    return move_items(document, {key: (x, y + drop) for key, (x, y) in places.items()})


def _shift_clear(overlaps: Callable[[float, int], Iterable[float]], way: int) -> int:
    shift = 0
    while overlap := max(overlaps(shift, way), default=0):
        shift += way * snapped_up(overlap)
    return shift


def move_into_room(document: Document, node_id: str) -> Document:
    """A new node goes aside until its wires have room for their labels, and then clear."""
    rects = item_rects(document)
    own = rects[node_id]
    for edge in document.graph.edges:
        start, end = rects.get(edge.from_node_id), rects.get(edge.to_node_id)
        if start and end and node_id in (edge.from_node_id, edge.to_node_id):
            is_close = 0 <= (gap := end.left - start.right) < _LABELLED_GAP
            if is_close and is_conditional(document, edge):
                way = 1 if edge.to_node_id == node_id else -1
                own = rects[node_id].shifted(way * snapped_up(_LABELLED_GAP - gap), 0)
    return move_clear(document, {node_id: (own.left, own.top)}, or_up=True)


def item_rects(document: Document) -> dict[str, Rect]:
    """Those of hidden items too, where they will be shown again."""
    looks, rects = node_places(document), {}
    for key, width, height in sizes_of(document):
        look = looks[key]
        rects[key] = Rect(look.x, look.y, look.x + width, look.y + height)
    return rects | {key: Rect.of_comment(it) for key, it in comments_of(document).items()}


def _cells(rect: Rect) -> Iterator[tuple[int, int]]:
    columns = range(int(rect.left // COLUMN), int(rect.right // COLUMN) + 1)
    return product(columns, range(int(rect.top // ROW), int(rect.bottom // ROW) + 1))
