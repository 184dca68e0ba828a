"""The gestures that draw, redirect, reorder and cut wires."""

from PySide6.QtCore import QLineF, QPointF

from flipgraph.edits.records import require_node
from flipgraph.edits.wiring.edges import connection_refusal, could_loop_back
from flipgraph.edits.wiring.shapes import ROW_HEIGHT, Outlet, cases_of, shape_of, usual_outlet
from flipgraph.i18n import _
from flipgraph.model import Edge
from flipgraph.model.edges import Always
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.canvas.geometry import INLET, geometry_of
from flipgraph_app.workbench.canvas.gestures import Gesture, kept_with
from flipgraph_app.workbench.canvas.routes import curve
from flipgraph_app.workbench.canvas.sockets import SOCKET_REACH, edges_under, outlet_point, row_at
from flipgraph_app.workbench.canvas.viewer import Viewer
from flipgraph_app.workbench.commands import adding, connecting, wiring
from flipgraph_app.workbench.widgets.theme import color

_SLIP = 24
"""A wire pulled fewer screen pixels than this was only meant to be clicked."""


class _Pull(Gesture):
    """A wire from a socket to anywhere on another node, or to empty canvas for a new one."""

    def __init__(self, viewer: Viewer, point: QPointF, node_id: str) -> None:
        super().__init__(viewer, point)
        self._node_id = node_id

    def _wire_to(self, other_id: str, point: QPointF) -> tuple[str, Outlet | None, str]:
        """Its start, outlet and end."""
        raise NotImplementedError

    def _loose_ends(self, point: QPointF) -> tuple[QPointF, QPointF]:
        raise NotImplementedError

    def _drop_on_nothing(self, point: QPointF) -> None:
        raise NotImplementedError

    def _node_at(self, point: QPointF) -> str | None:
        item_id = geometry_of(self.editor.document).item_at(point, SOCKET_REACH)
        return item_id if item_id is not None and self.editor.document.node(item_id) else None

    def click(self) -> None:
        self.editor.selection.select(Subject(Kind.NODE, self._node_id))

    def drag(self, point: QPointF) -> None:
        document, tone = self.editor.document, "accent"
        if (other_id := self._node_at(point)) is not None:
            start, outlet, end = self._wire_to(other_id, point)
            is_refused = connection_refusal(document, start, end, outlet.kind if outlet else Always)
            tone = "error" if is_refused and not could_loop_back(document, start, end) else "good"
        pipe = self.viewer._LIVE_PIPE
        pipe.show()
        pipe._idx_pointer.hide()
        pipe._dir_pointer.hide()
        pipe.set_pipe_styling(color(tone).getRgb(), 2, pipe.style)
        pipe.setPath(curve(*self._loose_ends(point)))

    def drop(self, point: QPointF) -> None:
        self.cancel()
        other_id = self._node_at(point)
        is_slip = QLineF(self.origin, point).length() * self.viewer.zoom < _SLIP
        if is_slip and other_id in (None, self._node_id):
            self.click()
        elif other_id is not None:
            connecting.connect_nodes(self.editor, *self._wire_to(other_id, point))
        elif geometry_of(self.editor.document).item_at(point) is not None:
            self.editor.refused.emit(_("Unfold the comment box to connect to a node in it."))
        else:
            self._drop_on_nothing(point)
            self.viewer.widen_to([self._node_id, *self.viewer.selected_place])

    def cancel(self) -> None:
        self.viewer.end_live_connection()


class PullFromOutlet(_Pull):
    def __init__(self, viewer: Viewer, point: QPointF, node_id: str, outlet: Outlet) -> None:
        super().__init__(viewer, point, node_id)
        self._outlet = outlet

    def _wire_to(self, other_id: str, point: QPointF) -> tuple[str, Outlet | None, str]:
        return self._node_id, self._outlet, other_id

    def _loose_ends(self, point: QPointF) -> tuple[QPointF, QPointF]:
        return outlet_point(self.editor.document, self._node_id, self._outlet), point

    def _drop_on_nothing(self, point: QPointF) -> None:
        corner = point - INLET
        adding.add_after(self.editor, self._node_id, self._outlet, (corner.x(), corner.y()))


class PullFromInlet(_Pull):
    def _wire_to(self, other_id: str, point: QPointF) -> tuple[str, Outlet | None, str]:
        document = self.editor.document
        usual = usual_outlet(document, require_node(document, other_id))
        return other_id, row_at(self.viewer, other_id, point) or usual, self._node_id

    def _loose_ends(self, point: QPointF) -> tuple[QPointF, QPointF]:
        return point, geometry_of(self.editor.document).corner(self._node_id) + INLET

    def _drop_on_nothing(self, point: QPointF) -> None:
        corner = point - INLET
        adding.add_before(self.editor, self._node_id, (corner.x(), corner.y()))


class PullWire(PullFromOutlet):
    """A wire is picked with a click, and its end pulled to another node or off."""

    def __init__(self, viewer: Viewer, point: QPointF, edge: Edge, is_adding: bool) -> None:
        document = viewer.editor.document
        outlets = shape_of(document, require_node(document, edge.from_node_id)).outlets
        y = next((it.y for it in outlets if it.edge is edge), INLET.y())
        super().__init__(viewer, point, edge.from_node_id, Outlet(y, type(edge.condition), edge))
        self._edge, self._kept = edge, kept_with(viewer, is_adding)

    def click(self) -> None:
        self.editor.selection.select(*self._kept, Subject(Kind.EDGE, self._edge.id))

    def _drop_on_nothing(self, point: QPointF) -> None:
        wiring.delete_from_canvas(self.editor, [], [self._edge.id])


class Reorder(Gesture):
    """A case is picked by its row, and dragged up or down among the others."""

    def __init__(self, viewer: Viewer, point: QPointF, edge: Edge, is_adding: bool) -> None:
        super().__init__(viewer, point)
        self._edge_id = edge.id
        cases = cases_of(self.editor.document, edge.from_node_id)
        self._place = cases.index(edge) if edge in cases else len(cases)
        self.editor.selection.select(*kept_with(viewer, is_adding), Subject(Kind.EDGE, edge.id))

    def drag(self, point: QPointF) -> None:
        rows = round((point.y() - self.origin.y()) / ROW_HEIGHT)
        connecting.move_case(self.editor, self._edge_id, self._place + rows, gesture=self)

    def cancel(self) -> None:
        self.drag(self.origin)


class Slice(Gesture):
    """Cuts the wires under a line."""

    def drag(self, point: QPointF) -> None:
        self.viewer._SLICER_PIPE.draw_path(self.origin, point)
        self.viewer._SLICER_PIPE.show()

    def drop(self, point: QPointF) -> None:
        self.cancel()
        if edges := edges_under(self.viewer, self.viewer._SLICER_PIPE.path()):
            wiring.delete_from_canvas(self.editor, [], [edge.id for edge in edges])

    def cancel(self) -> None:
        self.viewer._SLICER_PIPE.hide()
