"""Turns the mouse, the keys and drops on the canvas into gestures and commands."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from flipgraph.edits.wiring.folding import comments_of
from flipgraph.edits.wiring.shapes import NODE_WIDTH, Outlet
from flipgraph.i18n import _
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.canvas import gestures, wire_gestures
from flipgraph_app.workbench.canvas.boxes import bar_at, rim_at
from flipgraph_app.workbench.canvas.geometry import geometry_of
from flipgraph_app.workbench.canvas.minimap import Minimap
from flipgraph_app.workbench.canvas.sockets import edge_at, row_at, socket_at
from flipgraph_app.workbench.canvas.viewer import Viewer
from flipgraph_app.workbench.commands import adding, wiring
from flipgraph_app.workbench.commands.menus import show_context_menu
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.widgets.captions import advice
from flipgraph_app.workbench.widgets.conditions import words_for_exit
from flipgraph_app.workbench.widgets.dragging import dragged_clip_ids
from flipgraph_app.workbench.widgets.keys import withhold_keys
from flipgraph_app.workbench.widgets.text import tooltip

_Button = Qt.MouseButton
_Modifier = Qt.KeyboardModifier
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_RIM_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}
_SCROLL_SHARE = 0.25
_GRIP = QPointF(NODE_WIDTH / 2, 15)
"""Where the pointer holds a new node."""


class Canvas(Viewer):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._gesture: gestures.Gesture | None = None
        self._is_dragging = False
        self._pressed_at = QPoint()
        self._panned_from: QPointF | None = None
        self._menu_point: QPointF | None = None
        self.viewport().setMouseTracking(True)
        self.viewport().installEventFilter(_Tips(self))
        withhold_keys(self, lambda _key: self._gesture)  # no command may pull a node from under it
        editor.drop_point = self._drop_point
        self.minimap = Minimap(self)

    def _drop_point(self) -> tuple[float, float]:
        pointer = self.viewport().mapFromGlobal(QCursor.pos())
        is_inside = self.viewport().rect().contains(pointer)
        point = self._menu_point or (self.scene_point(pointer) if is_inside else self.center)
        return point.x() - _GRIP.x(), point.y() - _GRIP.y()

    def _socket_at(self, point: QPointF) -> tuple[str, Outlet | None] | None:
        return None if self.is_far else socket_at(self.editor.document, point)

    def _row_at(self, point: QPointF) -> tuple[str, Outlet] | None:
        if (item_id := geometry_of(self.editor.document).item_at(point)) is None:
            return None
        return (item_id, row) if (row := row_at(self, item_id, point)) else None

    def subject_at(self, point: QPointF) -> Subject | None:
        """A case's row stands for its wire."""
        geometry, row = geometry_of(self.editor.document), self._row_at(point)
        edge = row[1].edge if row else None
        if edge is None and (item_id := geometry.item_at(point)) is not None:
            return geometry.subject(item_id)
        edge = edge or edge_at(self, point)
        if edge:
            return Subject(Kind.EDGE, edge.id)
        box_id = bar_at(self.editor.document, point, self.zoom)
        return None if box_id is None else Subject(Kind.COMMENT, box_id)

    def _gesture_at(self, point: QPointF, modifiers: _Modifier) -> gestures.Gesture:
        is_adding = bool(modifiers & (_Modifier.ShiftModifier | _Modifier.ControlModifier))
        if modifiers & _Modifier.AltModifier:
            return wire_gestures.Slice(self, point)
        row = self._row_at(point)
        if socket := self._socket_at(point) or (row if row and not row[1].edge else None):
            node_id, outlet = socket
            if outlet is None:
                return wire_gestures.PullFromInlet(self, point, node_id)
            return wire_gestures.PullFromOutlet(self, point, node_id, outlet)
        if row and row[1].edge:
            return wire_gestures.Reorder(self, point, row[1].edge, is_adding)
        if (item_id := geometry_of(self.editor.document).item_at(point)) is not None:
            return gestures.Move(self, point, item_id, is_adding)
        if edge := edge_at(self, point):
            return wire_gestures.PullWire(self, point, edge, is_adding)
        if rim := rim_at(self.editor.document, point, self.zoom):
            return gestures.Resize(self, point, *rim)
        if (box_id := bar_at(self.editor.document, point, self.zoom)) is not None:
            return gestures.Move(self, point, box_id, is_adding)
        return gestures.Band(self, point, is_adding)

    def _cursor_at(self, point: QPointF) -> Qt.CursorShape:
        row = self._row_at(point)
        if self._socket_at(point) or (row and not row[1].edge):
            return Qt.CursorShape.CrossCursor
        rim = rim_at(self.editor.document, point, self.zoom)
        if rim and geometry_of(self.editor.document).item_at(point) is None:
            return _RIM_CURSORS[abs(rim[1]), rim[2] * (rim[1] or rim[2])]
        is_case = row and row[1].edge and not row[1].edge.is_plain
        return Qt.CursorShape.SizeVerCursor if is_case else Qt.CursorShape.ArrowCursor

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == _Button.LeftButton
        is_alt = event.modifiers() == _Modifier.AltModifier
        if event.button() == _Button.MiddleButton or (is_left and is_alt):
            self._panned_from = event.position()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif is_left:
            self._framed = None
            self._pressed_at, self._is_dragging = event.position().toPoint(), False
            self._gesture = self._gesture_at(self.scene_point(event.position()), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.scene_point(event.position())
        if self._panned_from is not None:
            shift = (self._panned_from - event.position()) / self.zoom
            self._panned_from = event.position()
            self._set_viewer_pan(shift.x(), shift.y())
        elif self._gesture:
            moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
            self._is_dragging |= moved >= QApplication.startDragDistance() / 2
            if self._is_dragging:
                self._end_still()
                self._gesture.drag(point)
                self._scroll_towards(point)
        else:
            self.viewport().setCursor(self._cursor_at(point))

    def _scroll_towards(self, point: QPointF) -> None:
        """A drag that leaves the view takes the view along."""
        view = self.view_rect
        x = point.x() - min(max(point.x(), view.left()), view.right())
        y = point.y() - min(max(point.y(), view.top()), view.bottom())
        if x or y:
            self._set_viewer_pan(x * _SCROLL_SHARE, y * _SCROLL_SHARE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panned_from = None
        self.viewport().unsetCursor()
        if event.button() == _Button.LeftButton and (gesture := self._gesture):
            self._gesture = None
            if self._is_dragging:
                gesture.drop(self.scene_point(event.position()))
            else:
                gesture.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == _Button.LeftButton and not event.modifiers()
        subject = self.subject_at(self.scene_point(event.position()))
        if is_plain and subject is None:
            self.editor.actions["add_node"].trigger()
        elif is_plain and subject and subject.kind is Kind.COMMENT:
            self.editor.selection.select(subject)
            self.editor.actions["fold"].trigger()
        else:
            self.mousePressEvent(event)

    def _cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.cancel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (direction := _ARROWS.get(event.key())) and not self._gesture:
            wiring.nudge(self.editor, *direction)
        elif event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self._gesture:
            self._cancel_gesture()
        else:
            self.editor.selection.select()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._cancel_gesture()
        super().focusOutEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._cancel_gesture()
        self._menu_point = self.scene_point(event.pos())
        subject = self.subject_at(self._menu_point)
        if subject and subject not in self.editor.selection.subjects:
            self.editor.selection.select(subject)
        show_context_menu(self.editor, subject.kind if subject else None, event.globalPos())
        self._menu_point = None

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        """Files are left to the window."""
        event.setAccepted(bool(dragged_clip_ids(event.mimeData())))

    dragEnterEvent = dragMoveEvent

    def dropEvent(self, event: QDropEvent) -> None:
        point, clip_ids = self.scene_point(event.position()), dragged_clip_ids(event.mimeData())
        corner, under = point - _GRIP, self.subject_at(point)
        self._framed = None
        if under and under.kind is Kind.EDGE and len(clip_ids) == 1:
            adding.insert_clip(self.editor, under.id, clip_ids[0], (corner.x(), corner.y()))
        else:
            adding.add_clips(self.editor, clip_ids, (corner.x(), corner.y()))
        added = self.selected_place
        if len(clip_ids) > 1 or geometry_of(self.editor.document).item_at(point) not in added:
            self.widen_to(added)
        event.accept()
        self.setFocus()


class _Tips(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return False
        subject = self._canvas.subject_at(self._canvas.scene_point(event.pos()))
        QToolTip.showText(event.globalPos(), self._tip(subject) if subject else "", self._canvas)
        return True

    def _tip(self, subject: Subject) -> str:
        editor, lines = self._canvas.editor, []
        if subject.kind is Kind.NODE and (node := editor.document.node(subject.id)):
            lines.append(node.label)
            if flows := [flow.id for flow in editor.document.flows_through(node.id)]:
                lines.append(_("Flows: {flows}").format(flows=", ".join(flows)))
        if subject.kind is Kind.EDGE and (edge := editor.document.edge(subject.id)):
            lines.append(words_for_exit(editor.document, edge))
        if subject.kind is Kind.COMMENT:
            lines.append(comments_of(editor.document)[subject.id].text)
        return tooltip(*lines, *map(advice, editor.findings.of(subject)))
