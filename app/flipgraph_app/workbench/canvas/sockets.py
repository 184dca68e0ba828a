"""Finds the socket, row or wire under the pointer."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from flipgraph.edits.wiring.shapes import ROW_HEIGHT, Outlet, is_collapsed, shape_of, usual_outlet
from flipgraph.model import Document, Edge
from flipgraph_app.workbench.canvas.card_painting import ROWS_FROM
from flipgraph_app.workbench.canvas.geometry import INLET, geometry_of
from flipgraph_app.workbench.canvas.viewer import Viewer

SOCKET_REACH = 13


def _outlets(document: Document, item_id: str) -> tuple[Outlet, ...]:
    node = document.node(item_id)
    if node and is_collapsed(document, item_id):  # they all lie in one place
        return (usual,) if (usual := usual_outlet(document, node)) else ()
    return shape_of(document, node).outlets if node else ()


def outlet_point(document: Document, node_id: str, outlet: Outlet) -> QPointF:
    return geometry_of(document).rect(node_id).topRight() + QPointF(0, outlet.y)


def socket_at(document: Document, point: QPointF) -> tuple[str, Outlet | None] | None:
    """A node's id and one of its outlets; None stands for its inlet."""
    geometry = geometry_of(document)
    if (node_id := geometry.item_at(point, SOCKET_REACH)) is None or not document.node(node_id):
        return None
    sockets: list[tuple[Outlet | None, QPointF]] = [(None, geometry.corner(node_id) + INLET)]
    sockets += [(it, outlet_point(document, node_id, it)) for it in _outlets(document, node_id)]
    outlet, center = min(sockets, key=lambda socket: QLineF(point, socket[1]).length())
    return (node_id, outlet) if QLineF(point, center).length() <= SOCKET_REACH else None


def row_at(viewer: Viewer, item_id: str, point: QPointF) -> Outlet | None:
    """Only one that is drawn: further off, the card's name lies there."""
    if viewer.zoom < ROWS_FROM:
        return None
    document = viewer.editor.document
    y = point.y() - geometry_of(document).corner(item_id).y()
    rows = (it for it in _outlets(document, item_id) if it.is_row)
    return next((row for row in rows if abs(row.y - y) <= ROW_HEIGHT / 2), None)


def edge_at(viewer: Viewer, point: QPointF) -> Edge | None:
    wires = viewer.items_in_view.wires.values() if viewer.items_in_view else ()
    dot = QPainterPath(point)
    dot.lineTo(point + QPointF(0.5, 0.5))
    labelled = [wire.edge for wire in wires if wire.is_labelled_at(point)]
    return next(iter(labelled or edges_under(viewer, dot)), None)


def edges_under(viewer: Viewer, path: QPainterPath) -> list[Edge]:
    """Within a few screen pixels. A pipe's own shape would include the area under its curve."""
    stroker = QPainterPathStroker()
    stroker.setWidth(10 / viewer.zoom)
    touched = stroker.createStroke(path)
    stroker.setWidth(1)
    return [
        wire.edge
        for wire in (viewer.items_in_view.wires.values() if viewer.items_in_view else ())
        if wire.boundingRect().intersects(touched.boundingRect())
        and stroker.createStroke(wire.path()).intersects(touched)
    ]
