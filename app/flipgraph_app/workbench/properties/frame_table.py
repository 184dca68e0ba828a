"""A clip's frames as a table, which a manual clip can edit."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QVBoxLayout, QWidget

from flipgraph.edits import frames
from flipgraph.i18n import N_, _
from flipgraph.model import Clip, Document, Frame
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.commands.frames import add_sprites, replace_sprite
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.pixmaps import thumbnail_of
from flipgraph_app.workbench.widgets.fields import icon_button, in_a_row
from flipgraph_app.workbench.widgets.lists import ROOT, Index
from flipgraph_app.workbench.widgets.text import Label, tooltip

_TITLES = ("#", N_("Sprite"), N_("ms"), N_("Index"))
_SPRITE, _DURATION = 1, 2
_ROW_HEIGHT = 26
_ROWS_SHOWN = 8
_Role = Qt.ItemDataRole


class _FrameModel(QAbstractTableModel):
    def __init__(self, editor: Editor, retime: Callable[[int, int], None]) -> None:
        super().__init__()
        self.clip = Clip(id="")
        self._editor, self._retime = editor, retime

    def show_clip(self, clip: Clip) -> None:
        if clip.id == self.clip.id and len(clip.frames) == len(self.clip.frames):
            self.clip = clip
            self.dataChanged.emit(self.index(0, 0), self.index(len(clip.frames) - 1, 3), [])
        else:
            self.beginResetModel()
            self.clip = clip
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.clip.frames)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _(_TITLES[section]) if is_title else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_editable = index.column() == _DURATION and not self.clip.import_info
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if is_editable else Qt.ItemFlag(0)
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        frame, column = self.clip.frames[index.row()], index.column()
        if role == _Role.DisplayRole:
            name = (frame.name or frame.sprite) if frame.sprite else _("(empty)")
            source_index = "" if frame.source_index is None else frame.source_index
            return str((index.row(), name, frame.duration_ms, source_index)[column])
        if role == _Role.EditRole:
            return min(frame.duration_ms, 2**31 - 1)
        if role == _Role.DecorationRole and column == _SPRITE:
            return thumbnail_of(self._editor.document, frame, _ROW_HEIGHT - 4)
        if role == _Role.TextAlignmentRole and column != _SPRITE:
            return Qt.AlignmentFlag.AlignCenter
        return tooltip(frame.name, frame.texture or "") if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self._retime(index.row(), int(value))
        return True


class FrameEditor(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._model = _FrameModel(editor, self._retime)
        table = self.table = QTableView()
        table.setModel(self._model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        table.horizontalHeader().setHighlightSections(False)
        table.horizontalHeader().setSectionResizeMode(_SPRITE, QHeaderView.ResizeMode.Stretch)
        for column, width in ((0, 34), (_DURATION, 62), (3, 50)):
            table.setColumnWidth(column, width)
        table.doubleClicked.connect(self._on_double_click)
        table.clicked.connect(self._show_on_stage)
        table.selectionModel().selectionChanged.connect(self._enable_buttons)
        self._row_buttons = [
            icon_button("image-edit-outline", _("Replace Sprite…"), self._replace),
            icon_button("content-duplicate", _("Duplicate Frames"), self._duplicate),
            icon_button("arrow-up", _("Move Frames Up"), lambda: self._move(-1)),
            icon_button("arrow-down", _("Move Frames Down"), lambda: self._move(1)),
            icon_button("trash-can-outline", _("Delete Frames"), self._remove),
        ]
        self._tools = in_a_row(
            icon_button("image-plus", _("Add Frames…"), self._add),
            icon_button("checkbox-blank-off-outline", _("Add Empty Frame"), self._add_empty),
            None,
            *self._row_buttons,
            spacing=1,
        )
        self._locked = Label(_("Imported frames are read-only."), "muted", wraps=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget in (self._tools, table, self._locked):
            layout.addWidget(widget)

    def show_value(self, clip: Clip) -> None:
        self._model.show_clip(clip)
        self._tools.setVisible(not clip.import_info)
        self._locked.setVisible(bool(clip.import_info))
        rows = min(max(len(clip.frames), 1), _ROWS_SHOWN)
        header = self.table.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(header + rows * _ROW_HEIGHT)
        self._enable_buttons()

    @property
    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    @property
    def _insertion_row(self) -> int:
        return max(self._rows, default=len(self._model.clip.frames) - 1) + 1

    def _enable_buttons(self, *_changes: object) -> None:
        for button in self._row_buttons:
            button.setEnabled(self.table.selectionModel().hasSelection())

    def _edit(
        self, step: str, edit: Callable[..., Document], *arguments: Any, **changes: Any
    ) -> bool:
        return self._editor.edit(step, edit, self._model.clip.id, *arguments, **changes)

    def _select(self, rows: Sequence[int]) -> None:
        flag = QItemSelectionModel.SelectionFlag
        self.table.clearSelection()
        for row in rows:
            index = self._model.index(row, _DURATION)
            self.table.selectionModel().setCurrentIndex(index, flag.Select | flag.Rows)

    def _retime(self, row: int, duration: int) -> None:
        rows = self._rows if row in self._rows else [row]
        self._edit(_("Change frame duration"), frames.change_frames, rows, duration_ms=duration)

    def _add(self) -> None:
        row = self._insertion_row
        self._select(range(row, row + (add_sprites(self._editor, self._model.clip.id, row) or 0)))

    def _add_empty(self) -> None:
        row, empty = self._insertion_row, Frame(duration_ms=frames.DEFAULT_DURATION_MS)
        if self._edit(_("Add frames"), frames.insert_frames, row, [empty]):
            self._select([row])

    def _replace(self) -> None:
        replace_sprite(self._editor, self._model.clip.id, self._rows)

    def _duplicate(self) -> None:
        rows = self._rows
        if self._edit(_("Duplicate frames"), frames.duplicate_frames, rows):
            self._select(range(rows[-1] + 1, rows[-1] + 1 + len(rows)))

    def _move(self, step: int) -> None:
        rows = self._rows
        to = min(max(rows[0] + step, 0), len(self._model.clip.frames) - len(rows))
        if self._edit(_("Move frames"), frames.move_frames, rows, to):
            self._select(range(to, to + len(rows)))

    def _remove(self) -> None:
        rows = self._rows
        if self._edit(_("Delete frames"), frames.remove_frames, rows) and self._model.clip.frames:
            self._select([min(rows[0], len(self._model.clip.frames) - 1)])

    def _on_double_click(self, index: QModelIndex) -> None:
        if index.column() == _SPRITE and not self._model.clip.import_info:
            self._replace()

    def _show_on_stage(self, index: QModelIndex) -> None:
        playback = self._editor.playback
        if playback.preview and playback.subject == Subject(Kind.CLIP, self._model.clip.id):
            playback.step(index.row() - playback.preview.frame_number)

    def event(self, event: QEvent) -> bool:
        """In the table, Delete and Ctrl+D are about frames and not about the clip."""
        if isinstance(event, QKeyEvent) and self.table.hasFocus():
            is_delete = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            is_duplicate = QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+D")
            if is_delete or is_duplicate:
                if event.type() == QEvent.Type.KeyPress and self._rows:
                    (self._remove if is_delete else self._duplicate)()
                event.accept()
                return True
        return super().event(event)
