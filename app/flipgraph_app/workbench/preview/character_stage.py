"""The stage of the main preview: all layers, with onion skin, boxes and points."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from flipgraph.i18n import _
from flipgraph.model.marks import Box, Point
from flipgraph.model.shown import ShownFrame, shown_clip
from flipgraph.preview.cast import CastPiece
from flipgraph.preview.live import LivePreview
from flipgraph.preview.preview import Preview
from flipgraph_app.workbench.preview.mark_painting import (
    paint_box,
    paint_cross,
    paint_outline,
    paint_point,
)
from flipgraph_app.workbench.preview.stage import Stage
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.pixmaps import extent_of

_ONION_TONES = {-1: "error", 1: "accent"}
_FAINT = 0.35


class CharacterStage(Stage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(lambda: editor.workspace)
        self.editor = editor
        editor.layer_view.changed.connect(self.update)

    def show_cast(self) -> None:
        playback = self.editor.playback
        message = playback.obstacle or _("Select a clip, a node or a flow to see it here.")
        self._document = self.editor.document  # first, as the extent is measured in it
        self.show_preview(self._document, playback.preview, self._wanted_extent(), message)

    @property
    def pieces(self) -> list[CastPiece]:
        """From back to front. The layer in hand is there even while a game would leave it out."""
        cast, view, in_hand = self.editor.playback.cast, self.editor.layer_view, self._in_hand
        shown = (piece for piece in (cast.pieces if cast else ()) if view.shows(piece.layer_id))
        return [piece for piece in shown if piece.is_drawn or piece.layer_id == in_hand]

    @property
    def piece_in_hand(self) -> CastPiece | None:
        return next((piece for piece in self.pieces if piece.layer_id == self._in_hand), None)

    def frame_of(self, piece: CastPiece) -> ShownFrame:
        return self.frame(piece.clip_id, piece.frame_index)

    def place_of(self, piece: CastPiece, mark: Box | Point | None = None) -> QRectF:
        """On the screen. That of a point, or without a mark that of the pivot, has no size."""
        size = (mark.width, mark.height) if isinstance(mark, Box) else (0, 0)
        x, y = (mark.x, mark.y) if mark else (0, 0)
        return self.to_screen.mapRect(QRectF(piece.x + x, piece.y + y, *size))

    def bounds_of(self, piece: CastPiece) -> QRectF:
        """Of its trimmed picture, on the screen."""
        if (it := self.frame_of(piece).sprite) is None:
            return QRectF()
        x, y = piece.x + it.offset_x - it.pivot_x, piece.y + it.offset_y - it.pivot_y
        return self.to_screen.mapRect(QRectF(x, y, it.width, it.height))

    @property
    def _in_hand(self) -> str:
        cast = self.editor.playback.cast
        return self.editor.layer_view.in_hand or (cast.layer_id if cast else "")

    @property
    def _has_onion_skin(self) -> bool:
        return self.editor.workspace.has_onion_skin

    @property
    def _shows_marks(self) -> bool:
        return self.editor.workspace.shows_marks

    def _wanted_extent(self) -> QRectF:
        """It stays for as long as the same cast plays, or the picture would swim."""
        document, cast = self.editor.document, self.editor.playback.cast
        if cast is None:
            return extent_of(document, ())
        places, extent = {piece.layer_id: piece for piece in cast.pieces}, QRectF()
        clips = {layer_id: [piece.clip_id] for layer_id, piece in places.items()}
        for layer_id, clip_ids in (clips | {cast.layer_id: cast.preview.clip_ids}).items():
            place = places.get(layer_id, CastPiece(layer_id, "", 0))
            extent |= extent_of(document, map(document.clip, clip_ids)).translated(place.x, place.y)
        return extent

    def _picture_key(self, preview: Preview) -> object:
        return super()._picture_key(preview), self.pieces

    def _paint_preview(self, painter: QPainter, preview: Preview) -> None:
        pieces, in_hand = self.pieces, self.piece_in_hand
        for piece in pieces:
            pivot = QPointF(piece.x, piece.y)
            if piece == in_hand and self._has_onion_skin:
                painter.setOpacity(_FAINT)
                for frame, tone in self._onion_skins(preview, piece):
                    self._paint_frame(painter, frame, pivot, tone)
            painter.setOpacity(1 if piece.is_drawn else _FAINT)
            self._paint_frame(painter, self.frame_of(piece), pivot)
        painter.setOpacity(1)
        if in_hand and len(self.editor.document.graph.layers) > 1:
            paint_outline(painter, self.bounds_of(in_hand))
        for piece in sorted(pieces, key=lambda it: it == in_hand) if self._shows_marks else ():
            painter.setOpacity(1 if piece == in_hand else _FAINT)
            self._paint_marks(painter, piece, is_named=piece == in_hand)
        painter.setOpacity(1)
        if in_hand and self._has_onion_skin:
            paint_cross(painter, self.place_of(in_hand).topLeft(), 5)

    def _onion_skins(self, preview: Preview, piece: CastPiece) -> Iterator[tuple[ShownFrame, str]]:
        """The main preview's neighbours, which may be of other nodes; else those in its clip."""
        document = self.editor.document
        for step, tone in _ONION_TONES.items():
            number = preview.frame_number + step
            if piece.clip_id != preview.clip_id:
                clip = document.clip(piece.clip_id)
                if frames := shown_clip(document, clip).frames if clip else ():
                    yield frames[(piece.frame_index + step) % len(frames)], tone
            elif not isinstance(preview, LivePreview) or 0 <= number < len(preview.frames):
                played = preview.frames[number % len(preview.frames)]
                yield self.frame(played.clip_id, played.frame_index), tone

    def _paint_marks(self, painter: QPainter, piece: CastPiece, *, is_named: bool) -> None:
        shown = self.frame_of(piece)
        art = self.to_screen.mapRect(self._extent)  # of all frames, or names would hop about
        boxes = {box.name: self.place_of(piece, box) for box in shown.boxes}
        for name, box in boxes.items():
            paint_box(painter, box, name, art, is_named=is_named)
        for point in shown.points:
            at = self.place_of(piece, point).topLeft()
            is_in_its_box = point.name in boxes and boxes[point.name].contains(at)
            paint_point(painter, at, point.name, art, is_named=is_named and not is_in_its_box)
