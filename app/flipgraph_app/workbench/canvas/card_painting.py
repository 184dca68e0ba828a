"""Draws a card."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from flipgraph.edits.wiring.shapes import HEADER_HEIGHT, NODE_WIDTH, PICTURE_BOTTOM, ROW_HEIGHT
from flipgraph_app.workbench.canvas.card_lines import Line
from flipgraph_app.workbench.canvas.cards import Card, Socket
from flipgraph_app.workbench.canvas.geometry import INLET
from flipgraph_app.workbench.canvas.lettering import paint_name, paint_text, text_width
from flipgraph_app.workbench.widgets.backdrops import backdrop_brush
from flipgraph_app.workbench.widgets.theme import SEVERITY_ICONS, color, icon

PREVIEW = QRectF(4, 76, NODE_WIDTH - 8, PICTURE_BOTTOM - 78)
LOOP_TONE = "#e0a3d8"
_MARGIN = 12
_MOST_MARKS = 4
_DETAILS_FROM = 0.56
"""Below this zoom the small print cannot be read, and gives its room to the title."""
ROWS_FROM = 0.3
_OVERHANG_BELOW = 0.38
_ROW_PRINT = (12, 19)
"""It grows as the zoom falls, as far as the row has room."""
_LARGEST_FLAG = 1.9
_OVERHANG = 20


def bounds_of(card: Card) -> QRectF:
    """With its flags and sockets."""
    top = 24 * (_LARGEST_FLAG if card.entry else 1)
    return QRectF(-_OVERHANG, -top, card.width + 2 * _OVERHANG, card.height + top + 3)


def flags_height(zoom: float, *, is_entry: bool) -> float:
    """The most that a card draws above itself."""
    return 23 if zoom >= _DETAILS_FROM else 23 * _LARGEST_FLAG * is_entry


def paint_card(painter: QPainter, card: Card, zoom: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    outline = QPainterPath()
    outline.addRoundedRect(0, 0, card.width, card.height, 7, 7)
    painter.fillPath(outline, color("panel"))
    has_rows = zoom >= ROWS_FROM
    if zoom >= _DETAILS_FROM:
        _paint_header(painter, card, outline)
        for place, line in enumerate(card.lines):
            _paint_line(painter, card, 33 + 19 * place, line)
    _paint_picture_ground(painter, card)
    for socket in card.sockets:
        if socket.text and has_rows:
            _paint_row(painter, card, socket, outline, zoom)
    if zoom < _DETAILS_FROM:
        _paint_large_title(painter, card, outline, zoom)
    is_lit = card.is_active or card.is_in_charge
    tone = "good" if is_lit else "accent" if card.is_selected else "border"
    painter.strokePath(outline, QPen(color(tone), 1 if tone == "border" else 2.5))
    _paint_socket(painter, INLET, "muted", is_filled=False)
    for socket in card.sockets:
        tone = "good" if socket.is_lit else "faint" if socket.is_spare else "muted"
        _paint_socket(painter, QPointF(card.width, socket.y), tone, is_filled=socket.is_wired)
    _paint_breakpoints(painter, card)
    if zoom >= _DETAILS_FROM:
        _paint_flows(painter, card)
    elif card.entry:
        _paint_large_flag(painter, card, *card.entry, zoom)


def _paint_breakpoints(painter: QPainter, card: Card) -> None:
    """On the socket by which the node is entered, or the wire leaves."""
    outlets = [QPointF(card.width, it.y) for it in card.sockets if it.has_breakpoint]
    for at in [INLET] * card.has_breakpoint + outlets:
        icon("octagon", "error").paint(painter, round(at.x()) - 12, round(at.y()) - 12, 24, 24)


def _paint_large_title(painter: QPainter, card: Card, outline: QPainterPath, zoom: float) -> None:
    rows = [it.y - ROW_HEIGHT / 2 for it in card.sockets if it.text and zoom >= ROWS_FROM]
    band = QRectF(
        0, 0, card.width, PREVIEW.top() - 2 if card.backdrop else min([card.height, *rows])
    )
    _fill_band(painter, outline, band, color("selection" if card.is_selected else "raised"))
    if card.icon:
        _fill_band(painter, outline, band, _tinted(card.tone))
    room = band.adjusted(-_OVERHANG, 0, _OVERHANG, 0) if zoom < _OVERHANG_BELOW else band
    paint_name(painter, room, card.title, size=11 if zoom >= _OVERHANG_BELOW else 9)
    if card.severity:  # on the corner, where it hides neither the title nor a row
        icon(*SEVERITY_ICONS[card.severity]).paint(painter, card.width - 24, -22, 28, 28)


def _paint_large_flag(painter: QPainter, card: Card, name: str, tone: str, zoom: float) -> None:
    height = 23 * min(_DETAILS_FROM / zoom, _LARGEST_FLAG)
    room = QRectF(0, -height - 1, card.width + _OVERHANG, height)
    paint_name(painter, room, name, size=min(int(height * zoom), 11), tone=tone, is_heading=True)


def _fill_band(painter: QPainter, outline: QPainterPath, rect: QRectF, fill: QColor) -> None:
    band = QPainterPath()
    band.addRect(rect)
    painter.fillPath(outline & band, fill)


def _tinted(tone: str) -> QColor:
    tint = color(tone)
    tint.setAlpha(46)
    return tint


def _paint_header(painter: QPainter, card: Card, outline: QPainterPath) -> None:
    band, left, right = QRectF(0, 0, card.width, HEADER_HEIGHT), _MARGIN, card.width - _MARGIN
    _fill_band(painter, outline, band, color("selection" if card.is_selected else "raised"))
    if card.icon:
        _fill_band(painter, outline, band, _tinted(card.tone))
        icon(card.icon, card.tone).paint(painter, left - 1, 7, 16, 16)
        left += 20
    badges = [SEVERITY_ICONS[card.severity]] if card.severity else []
    badges += [("play", "good")] * card.is_active + [("eye-outline", "good")] * card.is_in_charge
    for name, tone in badges:
        icon(name, tone).paint(painter, right - 16, 7, 16, 16)
        right -= 19
    room = QRectF(left, 0, right - left, HEADER_HEIGHT)
    paint_text(painter, room, card.title, "text", size=14, is_bold=True)


def _paint_line(painter: QPainter, card: Card, top: int, line: Line) -> None:
    """What the node overrides is bold."""
    tone, remark_tone = ("accent" if own else "muted" for own in (line.is_own, line.is_remark_own))
    icon(line.icon, tone).paint(painter, _MARGIN - 2, top + 2, 14, 14)
    width = text_width(line.remark, is_bold=line.is_remark_own) + 1
    remark = QRectF(card.width - _MARGIN - width, top, width, 18)
    room = QRectF(_MARGIN + 16, top, remark.left() - _MARGIN - 20, 18)
    paint_text(painter, room, line.text, tone, is_bold=line.is_own)
    paint_text(painter, remark, line.remark, remark_tone, is_bold=line.is_remark_own)


def _paint_picture_ground(painter: QPainter, card: Card) -> None:
    if card.backdrop is None:
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(backdrop_brush(card.backdrop))
    painter.setBrushOrigin(PREVIEW.topLeft())
    painter.drawRoundedRect(PREVIEW, 4, 4)
    if card.event_count:
        corner = QRectF(PREVIEW.right() - 34, PREVIEW.top() + 3, 31, 17)
        painter.setBrush(color("panel"))
        painter.drawRoundedRect(corner, 4, 4)
        icon("lightning-bolt", "warning").paint(painter, corner.adjusted(2, 2, -16, -2).toRect())
        paint_text(painter, corner.adjusted(16, 0, 0, 0), str(card.event_count), "text")


def _paint_row(
    painter: QPainter, card: Card, socket: Socket, outline: QPainterPath, zoom: float
) -> None:
    """Its marks stand at the left, and its words by the socket."""
    band = QRectF(0, socket.y - ROW_HEIGHT / 2, card.width, ROW_HEIGHT)
    if socket.is_selected or socket.is_lit:
        fill = color("selection") if socket.is_selected else _tinted("good")
        _fill_band(painter, outline, band, fill)
    elif band.bottom() < card.height:
        painter.setPen(QPen(color("raised"), 1))
        painter.drawLine(QLineF(6, band.bottom(), card.width - 6, band.bottom()))
    marks = [SEVERITY_ICONS[socket.severity]] if socket.severity else []
    marks += [("replay", LOOP_TONE)] * socket.is_loop
    marks += [("check-bold", "good") if it else ("close", "error") for it in socket.outcomes]
    left, size = _MARGIN - 3, min(max(round(8.5 / zoom), _ROW_PRINT[0]), _ROW_PRINT[1])
    for name, tone in marks[:_MOST_MARKS]:
        icon(name, tone).paint(painter, left, int(socket.y) - size // 2 - 1, size + 2, size + 2)
        left += size + 3
    text = f"+ {socket.text}" if socket.is_spare else socket.text
    width = min(text_width(text, size=size) + 1, card.width - _MARGIN - left)
    room = QRectF(card.width - _MARGIN - width, band.top(), width, ROW_HEIGHT)
    paint_text(painter, room, text, "text" if socket.is_wired else "muted", size=size)


def _paint_socket(painter: QPainter, center: QPointF, tone: str, *, is_filled: bool) -> None:
    painter.setPen(QPen(color(tone), 1.5))
    painter.setBrush(color(tone if is_filled else "canvas"))
    painter.drawEllipse(center, 5, 5)


def _paint_flows(painter: QPainter, card: Card) -> None:
    """A flag for the flow that starts here, then a name for each one that passes."""
    x = 0.0
    if card.entry:
        name, tone = card.entry
        width = min(text_width(name, is_bold=True) + 30, card.width - 30 * bool(card.flows))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(tone))
        painter.drawRoundedRect(QRectF(0, -23, width, 19), 5, 5)
        ink = "canvas" if QColor(tone).lightnessF() > 0.45 else "text"
        icon("flag-variant", ink).paint(painter, 5, -20, 13, 13)
        paint_text(painter, QRectF(21, -23, width - 24, 19), name, ink, is_bold=True)
        x = width + 6
    for place, (name, tone) in enumerate(card.flows):
        left_over = len(card.flows) - place
        width, limit = text_width(name) + 18, card.width - 24 * (left_over > 1)
        if x + width > limit and (place or x):
            paint_text(painter, QRectF(x, -23, card.width + 8 - x, 19), f"+{left_over}", "muted")
            return
        width = min(width, limit)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(tone))
        painter.drawEllipse(QPointF(x + 5, -13.5), 3.5, 3.5)
        paint_text(painter, QRectF(x + 12, -23, width - 12, 19), name, "muted")
        x += width
