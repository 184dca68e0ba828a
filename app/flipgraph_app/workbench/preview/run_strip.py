"""The run so far of a flow that reacts. It keeps one scale, and scrolls as the run grows."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from flipgraph.i18n import _
from flipgraph.preview.live import LivePreview
from flipgraph.preview.run import PlayedFrame
from flipgraph.runtime.results import FrameEvent
from flipgraph_app.workbench.preview.cells import HEIGHT, Cell, draw_playhead, picture_of_cells
from flipgraph_app.workbench.preview.lane_painting import (
    LANE_HEIGHT,
    draw_name,
    event_text,
    lane_font,
    name_rects,
)
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.picture_loading import on_arrival
from flipgraph_app.workbench.widgets.text import tooltip
from flipgraph_app.workbench.widgets.theme import color

_MS_PER_PIXEL = 6
_NARROWEST = 4
_WIDEST = 56  # or one long Wait would push all that led to it out of view


class RunStrip(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._first = 0
        """The number of the leftmost frame in view."""
        self._drawn: object = None
        self._picture = QPixmap()
        self.setFixedHeight(HEIGHT + LANE_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        editor.playback.advanced.connect(self.update)
        editor.playback.changed.connect(self.redraw)
        on_arrival(self, self.redraw)

    def redraw(self) -> None:
        self._drawn = None
        self.update()

    def cells(self) -> list[Cell]:
        """Those in view, which the present frame is among."""
        if not isinstance(preview := self._editor.playback.preview, LivePreview):
            return []
        frames, present = preview.frames, preview.frame_number
        leftmost, room = present, self.width() - _width_of(frames[present])
        while leftmost and (room := room - _width_of(frames[leftmost - 1])) >= 0:
            leftmost -= 1
        is_newest = present == len(frames) - 1
        self._first = leftmost if is_newest else min(max(self._first, leftmost), present)
        cells, left = [], 0
        for number in range(self._first, len(frames)):
            frame = frames[number]
            cells.append(Cell(left, _width_of(frame), *frame[:3], bool(preview.fired_on(number))))
            if (left := left + _width_of(frame)) >= self.width():
                break
        return cells

    def markers(self) -> list[tuple[FrameEvent, QRectF]]:
        """The events that fired on the frames in view, each with its place in the lane."""
        if not isinstance(preview := self._editor.playback.preview, LivePreview):
            return []
        cells = self.cells()
        firing = [(it, preview.fired_on(number)) for number, it in enumerate(cells, self._first)]
        names = [(it.left, it.width, [event.name for event in fired]) for it, fired in firing]
        rects = (rect.translated(0, HEIGHT) for rect in name_rects(self, names))
        return list(zip((it for _cell, fired in firing for it in fired), rects, strict=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, preview = self.cells(), self._editor.playback.preview
        if (cells, self.size()) != self._drawn:
            self._drawn = (cells, self.size())
            self._picture = picture_of_cells(self, self._editor.document, cells)
            self._draw_lane()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if preview and cells:
                cell = cells[preview.frame_number - self._first]
                duration = preview.frames[preview.frame_number].duration_ms
                done = min(preview.frame_elapsed_ms / duration, 1) if duration else 0
                draw_playhead(painter, cell.rect, cell.left + done * (cell.width - 2))

    def _draw_lane(self) -> None:
        with QPainter(self._picture) as painter:
            painter.setFont(lane_font(self))
            for event, rect in self.markers():
                draw_name(painter, rect, event.name, color("warning"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Beyond either end, it goes on frame by frame."""
        preview, x = self._editor.playback.preview, event.position().x()
        if preview and (cells := self.cells()):
            place = sum(cell.left <= x for cell in cells) - 1 + (x >= self.width())
            self._go_to(self._first + place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)
            return
        fired = [event_text(it) for it, rect in self.markers() if rect.contains(event.position())]
        hint = _("The run so far. Drag or turn the wheel to go back in it.")
        self.setToolTip(tooltip(*fired or [hint]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (preview := self._editor.playback.preview) and (turn := event.angleDelta().y()):
            self._go_to(preview.frame_number + (-1 if turn > 0 else 1))

    def _go_to(self, number: int) -> None:
        if preview := self._editor.playback.preview:
            frame = preview.frames[min(max(number, 0), len(preview.frames) - 1)]
            self._editor.playback.seek(frame.start_ms)


def _width_of(frame: PlayedFrame) -> int:
    return round(min(max(frame.duration_ms / _MS_PER_PIXEL, _NARROWEST), _WIDEST))
