"""The frames of a preview side by side, each as wide as it lasts."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from flipgraph.edits.frames import change_frames, move_frames
from flipgraph.i18n import _
from flipgraph.model import Clip, Document
from flipgraph.model.shown import shown_clip
from flipgraph.preview.preview import Preview
from flipgraph.preview.run import PlayedFrame
from flipgraph.problems import Kind
from flipgraph_app.workbench.node_types import kind_of
from flipgraph_app.workbench.preview.cells import (
    HEIGHT,
    NARROWEST,
    RULER,
    Cell,
    draw_playhead,
    picture_of_cells,
)
from flipgraph_app.workbench.preview.event_lane import EventLane, Span
from flipgraph_app.workbench.preview.lane_painting import LANE_HEIGHT
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.picture_loading import on_arrival
from flipgraph_app.workbench.widgets.keys import withhold_keys
from flipgraph_app.workbench.widgets.text import tooltip
from flipgraph_app.workbench.widgets.theme import color

_GRIP = 4


@dataclass(eq=False)
class _Drag:
    """A manual clip's frame is being moved, or its right edge pulled."""

    clip_id: str
    row: int
    retimes: bool
    start_ms: float
    ms_per_pixel: float


class FrameStrip(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._drag: _Drag | None = None
        self._picture: QPixmap | None = None
        self._frames: object = None
        self.lane = EventLane(self, editor, self._spans)
        self.setFixedHeight(HEIGHT + LANE_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        withhold_keys(self, lambda _key: self._drag)  # no command may pull a frame from under it
        editor.playback.advanced.connect(self._follow_time)
        editor.playback.changed.connect(self.redraw)
        on_arrival(self, self.redraw)

    @property
    def _preview(self) -> Preview | None:
        preview = self._editor.playback.preview
        return preview if preview and 0 < preview.length_ms < math.inf else None

    @property
    def _manual_clip(self) -> Clip | None:
        subject = self._editor.playback.subject
        clip = self._editor.document.clip(
            subject.id if subject and subject.kind is Kind.CLIP else None
        )
        return clip if clip and not (clip.import_info or clip.derived) else None

    def _ms_per_pixel(self, preview: Preview) -> float:
        """Fixed during a drag, so that the edge stays under the pointer."""
        return self._drag.ms_per_pixel if self._drag else preview.length_ms / self.width()

    def _number_at(self, preview: Preview, x: float) -> int:
        time = x * self._ms_per_pixel(preview)
        return max(bisect_right(preview.frames, time, key=lambda frame: frame.start_ms) - 1, 0)

    def _cell(self, preview: Preview, frame: PlayedFrame) -> QRectF:
        step = self._ms_per_pixel(preview)
        return QRectF(frame.start_ms / step, RULER, frame.duration_ms / step, HEIGHT - RULER)

    def _drawn_frames(self, preview: Preview) -> Iterator[PlayedFrame]:
        """No more than there is room for, however many there are."""
        stride = max(len(preview.frames) * NARROWEST // self.width(), 1)
        return (preview.frames[number] for number in range(0, len(preview.frames), stride))

    def _spans(self) -> list[Span]:
        if (preview := self._preview) is None:
            return []
        step = self._ms_per_pixel(preview)
        frames = self._drawn_frames(preview)
        return [Span(it, it.start_ms / step, it.duration_ms / step) for it in frames]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lane.setGeometry(0, HEIGHT, self.width(), LANE_HEIGHT)
        self.lane.redraw()

    def _follow_time(self) -> None:
        """Another variant of a set has other frames."""
        preview = self._editor.playback.preview
        if (preview and preview.frames) is not self._frames:
            self.redraw()
        self.update(0, 0, self.width(), HEIGHT)

    def redraw(self) -> None:
        self._frames = (preview := self._editor.playback.preview) and preview.frames
        self._picture = None
        self.lane.redraw()
        hint = _("Drag to scrub.")
        if self._manual_clip:
            hint = _("Drag the ruler to scrub, a frame to move it, or its right edge to retime it.")
        self.setToolTip(tooltip(hint))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color("base"))
            if (preview := self._preview) is None:
                return
            if (
                self._picture is None
                or self._picture.deviceIndependentSize().toSize() != self.size()
            ):
                self._picture = self._draw_frames(preview)
            painter.drawPixmap(0, 0, self._picture)
            x = min(preview.position_ms / self._ms_per_pixel(preview), self.width() - 2)
            draw_playhead(painter, self._cell(preview, preview.frames[preview.frame_number]), x)

    def _draw_frames(self, preview: Preview) -> QPixmap:
        document, step = self._editor.document, self._ms_per_pixel(preview)
        cells = (
            Cell(it.start_ms / step, it.duration_ms / step, *it[:3], _has_event(document, it))
            for it in self._drawn_frames(preview)
        )
        return picture_of_cells(self, document, cells)

    def _drag_at(self, preview: Preview, point: QPointF) -> _Drag | None:
        if (clip := self._manual_clip) is None or point.y() < RULER:
            return None
        row = self._number_at(preview, point.x() - _GRIP)
        frame = preview.frames[row]
        retimes = abs(self._cell(preview, frame).right() - point.x()) <= _GRIP
        row = row if retimes else self._number_at(preview, point.x())
        return _Drag(clip.id, row, retimes, frame.start_ms, self._ms_per_pixel(preview))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if preview := self._preview:
            self._drag = self._drag_at(preview, event.position())
            if not (self._drag and self._drag.retimes):
                self._editor.playback.seek(event.position().x() * self._ms_per_pixel(preview))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (preview := self._preview) is None:
            return
        if not event.buttons():
            drag, shape = self._drag_at(preview, event.position()), Qt.CursorShape
            self.setCursor(shape.SplitHCursor if drag and drag.retimes else shape.ArrowCursor)
        elif self._drag is None:
            x = min(event.position().x(), self.width() - 1)
            self._editor.playback.seek(x * self._ms_per_pixel(preview))
        elif clip := self._manual_clip:
            self._continue_drag(preview, clip, self._drag, event.position().x())

    def _continue_drag(self, preview: Preview, clip: Clip, drag: _Drag, x: float) -> None:
        editor = self._editor
        if drag.retimes:
            duration = max(round((x * drag.ms_per_pixel - drag.start_ms) * clip.speed), 1)
            name = _("Change frame duration")
            editor.edit(
                name, change_frames, clip.id, [drag.row], duration_ms=duration, gesture=drag
            )
            return
        # Past the other frame's middle, or frames of unequal length would swap back and forth.
        row = self._number_at(preview, x)
        middle = self._cell(preview, preview.frames[row]).center().x()
        if row != drag.row and (x > middle) == (row > drag.row):
            old, drag.row = drag.row, row
            editor.edit(_("Move frames"), move_frames, clip.id, [old], row, gesture=drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self.redraw()


def _has_event(document: Document, frame: PlayedFrame) -> bool:
    clip, node = document.clip(frame.clip_id), document.node(frame.node_id)
    events = kind_of(node).frame_events(node) if node else ()
    events += shown_clip(document, clip).events if clip else ()
    return any(event.frame == frame.frame_index for event in events)
