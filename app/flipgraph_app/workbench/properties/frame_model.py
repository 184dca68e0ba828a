"""A clip's frames as the rows of a table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from flipgraph.i18n import N_, _
from flipgraph.model import Clip
from flipgraph.model.shown import ShownFrame, shown_clip
from flipgraph_app.workbench.state.drawn_area import DrawnArea, drawn_area, thumbnail_of
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.widgets.lists import ROOT, Index
from flipgraph_app.workbench.widgets.text import tooltip

NUMBER, SPRITE, DURATION, NAME, SOURCE_INDEX = range(5)
ROW_HEIGHT = 26
_TITLES = ("#", N_("Sprite"), N_("ms"), N_("Frame name"), N_("Index"))
_Role = Qt.ItemDataRole


class FrameModel(QAbstractTableModel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.clip = Clip(id="")
        self.frames: tuple[ShownFrame, ...] = ()
        self._editor = editor
        self._area: DrawnArea | None = None

    def show_clip(self, clip: Clip) -> None:
        frames = shown_clip(self._editor.document, clip).frames
        self._area = None
        if frames and clip.id == self.clip.id and len(frames) == len(self.frames):
            self.clip, self.frames = clip, frames
            last = self.index(len(frames) - 1, SOURCE_INDEX)
            self.dataChanged.emit(self.index(0, 0), last, [])
        else:
            self.beginResetModel()
            self.clip, self.frames = clip, frames
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.frames)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _(_TITLES[section]) if is_title else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        shown, column = self.frames[index.row()], index.column()
        frame = shown.frame
        sprite = self._editor.document.sprite(frame)
        sprite_name = sprite.name if sprite else frame.sprite or _("(empty)")
        if role == _Role.DisplayRole:
            name = (frame.name or sprite_name) if frame.sprite else _("(empty)")
            source_index = "" if frame.source_index is None else frame.source_index
            return str((index.row(), "", frame.duration_ms, name, source_index)[column])
        if role == _Role.DecorationRole and column == SPRITE:
            if not (self._area and self._area.is_final):
                self._area = drawn_area(self._editor.document, self.frames)
            return thumbnail_of(self._editor.document, shown, ROW_HEIGHT - 4, self._area)
        if role == _Role.TextAlignmentRole and column != NAME:
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.ToolTipRole:
            return (
                tooltip(frame.name) if column == NAME else tooltip(sprite_name, frame.texture or "")
            )
        return None
