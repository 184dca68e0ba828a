"""The events below the strip's frames, where they are added, dragged and deleted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from flipgraph.edits.events import move_event, remove_event
from flipgraph.i18n import _
from flipgraph.model import Clip, ClipNode, Document, Event
from flipgraph.model.events import EventOwner, is_from_cel
from flipgraph.model.shown import shown_clip
from flipgraph.preview.run import PlayedFrame
from flipgraph_app.workbench.commands import events
from flipgraph_app.workbench.preview.lane_painting import (
    draw_name,
    event_text,
    lane_font,
    name_rects,
)
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.widgets.keys import bind_keys, withhold_keys
from flipgraph_app.workbench.widgets.text import tooltip
from flipgraph_app.workbench.widgets.theme import color


class Span(NamedTuple):
    """A played frame, and where the strip has it."""

    frame: PlayedFrame
    left: float
    width: float


class _Slot(NamedTuple):
    """Finds a stored event, whatever frame it is moved to."""

    is_on_clip: bool
    owner_id: str
    place: int

    def owner(self, document: Document) -> EventOwner | None:
        found = (document.clip if self.is_on_clip else document.node)(self.owner_id)
        if isinstance(found, Clip | ClipNode) and self.place < len(found.events):
            return found
        return None


class _Marker(NamedTuple):
    event: Event
    played: PlayedFrame
    slot: _Slot | None
    """None if a derived clip has it from its original."""
    is_fixed: bool
    rect: QRectF


@dataclass(eq=False)
class _Drag:
    slot: _Slot
    start: PlayedFrame
    offset: float
    """From the pointer to the middle of the event's frame: a long name reaches over others."""


class EventLane(QWidget):
    def __init__(self, strip: QWidget, editor: Editor, spans: Callable[[], list[Span]]) -> None:
        super().__init__(strip)
        self._editor, self._spans = editor, spans
        self._markers: list[_Marker] | None = None
        self._chosen: _Slot | None = None
        self._drag: _Drag | None = None
        self.setFont(lane_font(self))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        bind_keys(self, dict.fromkeys(("Del", "Backspace"), self._delete_chosen))
        withhold_keys(self, lambda _key: self._drag)
        editor.changed.connect(self._follow_document)

    @property
    def markers(self) -> list[_Marker]:
        if self._markers is None:
            self._markers = self._laid_out()
        return self._markers

    def redraw(self) -> None:
        self._markers = None
        self.update()

    def _follow_document(self) -> None:
        """After an undo, another event may have the place of the chosen one."""
        self._chosen = self._drag.slot if self._drag else None

    def _laid_out(self) -> list[_Marker]:
        firing = [(it, list(_fired_on(self._editor.document, it.frame))) for it in self._spans()]
        names = [(it.left, it.width, [each[0].name for each in fired]) for it, fired in firing]
        rects = iter(name_rects(self, names))
        return [
            _Marker(event, span.frame, slot, is_fixed, next(rects))
            for span, fired in firing
            for event, slot, is_fixed in fired
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color("base"))
            for marker in self.markers:
                self._draw(painter, marker)
            if not self.markers and self._spans():
                painter.setPen(color("muted"))
                hint = _("Double-click to add an event")
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, hint)

    def _draw(self, painter: QPainter, marker: _Marker) -> None:
        if marker.slot and marker.slot == self._chosen:
            painter.fillRect(marker.rect, color("border"))
        tone = color("muted" if marker.is_fixed else "warning")
        draw_name(painter, marker.rect, marker.event.name, tone)

    def _marker_at(self, x: float) -> _Marker | None:
        return next((it for it in self.markers if it.rect.left() <= x < it.rect.right()), None)

    def _span_at(self, x: float) -> Span | None:
        return _nearest(self._spans(), x)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        marker = self._marker_at(x)
        span = self._span_at(x)
        self._chosen = marker.slot if marker else None
        if marker and marker.slot and event.button() == Qt.MouseButton.LeftButton:
            span = next(it for it in self._spans() if it.frame == marker.played)
            offset = 0 if span.left <= x < span.left + span.width else _middle(span) - x
            self._drag = _Drag(marker.slot, marker.played, offset)
        if span:
            self._editor.playback.seek(span.frame.start_ms)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, editor = event.position().x(), self._editor
        if (drag := self._drag) is None:
            self.setToolTip(self._tip(self._marker_at(x)))
            return
        stay = [it for it in self._spans() if it.frame[:2] == drag.start[:2]]
        span, owner = _nearest(stay, x + drag.offset), drag.slot.owner(editor.document)
        if span and owner and span.frame.frame_index != owner.events[drag.slot.place].frame:
            arguments = (owner, drag.slot.place, span.frame.frame_index)
            if editor.edit(_("Move event"), move_event, *arguments, gesture=drag):
                editor.playback.seek(span.frame.start_ms)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._marker_at(x) is None and (span := self._span_at(x)):
            events.add(self._editor, span.frame)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._chosen = self._drag = None
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        editor, menu = self._editor, QMenu(self)
        if (span := self._span_at(event.x())) is None:
            return
        if isinstance(editor.document.node(span.frame.node_id), ClipNode):
            menu.addAction(_("Add Event to the Node…"), partial(events.add, editor, span.frame))
        to_clip = partial(events.add, editor, span.frame, to_clip=True)
        menu.addAction(_("Add Event to the Clip…"), to_clip)
        if (marker := self._marker_at(event.x())) and not marker.is_fixed:
            menu.addSeparator()
            menu.addAction(_("Delete Event"), partial(self._delete, marker.slot))
        menu.exec(event.globalPos())
        menu.deleteLater()

    def _delete_chosen(self) -> None:
        if self._drag is None:
            self._delete(self._chosen)

    def _delete(self, slot: _Slot | None) -> None:
        if slot and (owner := slot.owner(self._editor.document)):
            self._editor.edit(_("Delete event"), remove_event, owner, slot.place)

    def _tip(self, marker: _Marker | None) -> str:
        if marker is None:
            return tooltip(_("Double-click to add an event"))
        if marker.slot is None:
            remark = _("It comes from the clip that this one is derived from.")
        elif marker.is_fixed:
            remark = _("It comes from a cel. Change it in the art.")
        elif marker.slot.is_on_clip:
            remark = _("It fires wherever the clip plays. Drag it, or click it and press Del.")
        else:
            remark = _("It fires at this node only. Drag it, or click it and press Del.")
        return tooltip(event_text(marker.event), remark)


def _fired_on(
    document: Document, played: PlayedFrame
) -> Iterator[tuple[Event, _Slot | None, bool]]:
    """In the order of firing, each with whether it cannot be changed here."""
    clip, node = document.clip(played.clip_id), document.node(played.node_id)
    if clip and clip.derived:
        shown = shown_clip(document, clip).events
        inherited = shown[: len(shown) - len(clip.events)]
        yield from ((it, None, True) for it in inherited if it.frame == played.frame_index)
    for owner in (clip, node):
        if isinstance(owner, Clip | ClipNode):
            for place, event in enumerate(owner.events):
                if event.frame == played.frame_index:
                    yield event, _Slot(owner is clip, owner.id, place), is_from_cel(owner, event)


def _middle(span: Span) -> float:
    return span.left + span.width / 2


def _nearest(spans: list[Span], x: float) -> Span | None:
    return min(spans, key=lambda it: abs(_middle(it) - x) - it.width / 2, default=None)
