"""What shows through the transparent parts of a picture."""

from functools import cache

from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from flipgraph_app.workbench.state.preferences import Backdrop

_SQUARE = 8


@cache
def backdrop_brush(backdrop: Backdrop) -> QBrush:
    if backdrop is not Backdrop.CHECKERBOARD:
        return QBrush(QColor("#101114" if backdrop is Backdrop.DARK else "#d9dce3"))
    tile = QImage(2 * _SQUARE, 2 * _SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#3b404c"))
    with QPainter(tile) as painter:
        for corner in (0, _SQUARE):
            painter.fillRect(corner, corner, _SQUARE, _SQUARE, QColor("#434956"))
    return QBrush(tile)
