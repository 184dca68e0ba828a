"""Places and draws the names of events below their frames, for both strips."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from flipgraph.model import Event
from flipgraph.runtime.results import FrameEvent

LANE_HEIGHT = 16
_DOT = 10


def lane_font(strip: QWidget) -> QFont:
    font = strip.font()
    font.setPixelSize(10)
    return font


def event_text(event: Event | FrameEvent) -> str:
    return f"{event.name} = {event.value}" if event.value else event.name


def name_rects(strip: QWidget, frames: Sequence[tuple[float, float, list[str]]]) -> list[QRectF]:
    """For each name of each frame, which is given by its left side, its width and its names.

    Each starts below its frame. The last of a frame may reach up to the next event.
    """
    metrics, rects = QFontMetrics(lane_font(strip)), []
    firing = [frame for frame in frames if frame[2]]
    ends = [*(left for left, _width, _names in firing), strip.width()][1:]
    for (left, width, names), end in zip(firing, ends, strict=True):
        for number, name in enumerate(names, 1):
            room = end - left if number == len(names) else (width - _DOT / 2) / (len(names) - 1)
            length = min(_DOT + metrics.horizontalAdvance(name) + 4, max(room, 1))
            rects.append(QRectF(left, 1, length, LANE_HEIGHT - 2))
            left += length
    return rects


def draw_name(painter: QPainter, rect: QRectF, name: str, tone: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tone)
    painter.drawEllipse(QPointF(rect.left() + 4, rect.center().y()), 3, 3)
    room = rect.adjusted(_DOT, 0, 0, 0)
    name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(room.width()))
    painter.setPen(tone)
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, name)
