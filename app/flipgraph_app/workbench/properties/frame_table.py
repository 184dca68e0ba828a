"""A clip's frame table, with the tools and keys that edit a manual clip."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QVBoxLayout, QWidget

from flipgraph.edits import frames
from flipgraph.i18n import _
from flipgraph.model import Clip, Document, Frame
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.commands.frames import add_sprites, paste_frames, replace_sprite
from flipgraph_app.workbench.properties import frame_model as columns
from flipgraph_app.workbench.properties.frame_model import ROW_HEIGHT, FrameModel
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.picture_loading import on_arrival
from flipgraph_app.workbench.widgets.fields import duration_field, icon_button, in_a_row
from flipgraph_app.workbench.widgets.keys import bind_keys
from flipgraph_app.workbench.widgets.text import Label, tooltip

_ROWS_SHOWN = 100
"""Up to here the table is whole, and only the panel scrolls."""


class FrameEditor(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._model = FrameModel(editor)
        self._copied: tuple[Path, list[Frame]] = (Path(), [])
        """With the folder that their textures are relative to."""
        self.table = self._make_table()
        on_arrival(self, self.table.viewport().update)
        self.duration = duration_field()
        self.duration.setToolTip(tooltip(_("How long the selected frames last")))
        self.duration.edited.connect(self._retime)
        self._reset = icon_button(
            "restore", _("Use the Source's Frame Duration"), self._reset_timing
        )
        self._arranging = in_a_row(
            icon_button("image-edit-outline", _("Replace Sprite…"), self._replace),
            icon_button("content-duplicate", _("Duplicate Frames"), self._duplicate),
            icon_button("arrow-up", _("Move Frames Up"), lambda: self._move(-1)),
            icon_button("arrow-down", _("Move Frames Down"), lambda: self._move(1)),
            icon_button("trash-can-outline", _("Delete Frames"), self._remove),
            spacing=1,
        )
        self._row_tools = in_a_row(self.duration, self._reset, self._arranging, spacing=1)
        empty = Frame(duration_ms=frames.DEFAULT_DURATION_MS)
        self._adding = in_a_row(
            icon_button("image-plus", _("Add Frames…"), self._add),
            icon_button(
                "checkbox-blank-off-outline", _("Add Empty Frame"), lambda: self._insert([empty])
            ),
            spacing=1,
        )
        self._tools = in_a_row(self._adding, None, self._row_tools, spacing=1)
        self._locked = Label(tone="muted", wraps=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget in (self._tools, self.table, self._locked):
            layout.addWidget(widget)
        keys = {
            "Del": self._remove,
            "Backspace": self._remove,
            "Ctrl+A": self.table.selectAll,
            "Ctrl+C": self._copy,
            "Ctrl+D": self._duplicate,
            "Ctrl+V": self._paste,
            "Ctrl+X": self._cut,
            "F2": self._type_duration,
        }
        bind_keys(self.table, keys)

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setModel(self._model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(columns.NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in {
            columns.NUMBER: 34,
            columns.SPRITE: 50,
            columns.DURATION: 50,
            columns.SOURCE_INDEX: 50,
        }.items():
            table.setColumnWidth(column, width)
        table.doubleClicked.connect(self._on_double_click)
        table.selectionModel().currentRowChanged.connect(self._show_on_stage)
        table.selectionModel().selectionChanged.connect(self._follow_rows)
        return table

    def show_value(self, clip: Clip) -> None:
        self._model.show_clip(clip)
        is_untimed = bool(clip.import_info and clip.import_info.untimed)
        self._tools.setVisible(self._is_manual or is_untimed)
        self._reset.setVisible(is_untimed)
        for tools in (self._adding, self._arranging):
            tools.setVisible(self._is_manual)
        if clip.derived:
            self._locked.setText(
                _("Its frames are those of “{id}”.").format(id=clip.derived.clip_id)
            )
        elif is_untimed:
            self._locked.setText(_("Select frames to retime them. A refresh keeps that."))
        else:
            self._locked.setText(_("Imported frames are read-only."))
        self._locked.setVisible(not self._is_manual)
        rows = min(max(len(self._model.frames), 1), _ROWS_SHOWN)
        header = self.table.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(header + rows * ROW_HEIGHT)
        self._follow_rows()

    @property
    def _clip(self) -> Clip:
        return self._model.clip

    @property
    def _is_manual(self) -> bool:
        return not (self._clip.import_info or self._clip.derived)

    @property
    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    @property
    def _insertion_row(self) -> int:
        return max(self._rows, default=len(self._clip.frames) - 1) + 1

    def _follow_rows(self, *_changes: object) -> None:
        self._row_tools.setEnabled(bool(rows := self._rows))
        if rows:
            self.duration.show_value(self._model.frames[rows[0]].frame.duration_ms)

    def _edit(
        self, step: str, edit: Callable[..., Document], *arguments: Any, **options: Any
    ) -> bool:
        return self._editor.edit(step, edit, self._clip.id, *arguments, **options)

    def _select(self, rows: Sequence[int]) -> None:
        flag = QItemSelectionModel.SelectionFlag
        self.table.clearSelection()
        for row in rows:
            index = self._model.index(row, columns.DURATION)
            self.table.selectionModel().setCurrentIndex(index, flag.Select | flag.Rows)

    def _type_duration(self) -> None:
        if self.duration.isVisible():
            self.duration.setFocus()
            self.duration.selectAll()

    def _retime(self, duration: int) -> None:
        step, rows = _("Change frame duration"), self._rows
        self._edit(
            step, frames.change_frames, rows, duration_ms=duration, gesture=(self._clip.id, rows)
        )

    def _reset_timing(self) -> None:
        self._edit(_("Change frame duration"), frames.reset_timing, self._rows)

    def _add(self) -> None:
        row = self._insertion_row
        self._select(range(row, row + (add_sprites(self._editor, self._clip.id, row) or 0)))

    def _insert(self, new: Sequence[Frame]) -> None:
        row = self._insertion_row
        if self._edit(_("Add frames"), frames.insert_frames, row, new):
            self._select(range(row, row + len(new)))

    def _copy(self) -> None:
        copied = [self._model.frames[row].frame for row in self._rows]
        self._copied = (self._editor.document.folder, copied)

    def _cut(self) -> None:
        self._copy()
        self._remove()

    def _paste(self) -> None:
        (folder, copied), row = self._copied, self._insertion_row
        if copied and paste_frames(self._editor, self._clip.id, row, copied, folder):
            self._select(range(row, row + len(copied)))

    def _replace(self) -> None:
        replace_sprite(self._editor, self._clip.id, self._rows)

    def _duplicate(self) -> None:
        if (rows := self._rows) and self._edit(
            _("Duplicate frames"), frames.duplicate_frames, rows
        ):
            self._select(range(rows[-1] + 1, rows[-1] + 1 + len(rows)))

    def _move(self, step: int) -> None:
        rows = self._rows
        to = min(max(rows[0] + step, 0), len(self._clip.frames) - len(rows))
        if self._edit(_("Move frames"), frames.move_frames, rows, to):
            self._select(range(to, to + len(rows)))

    def _remove(self) -> None:
        rows = self._rows
        if (
            rows
            and self._edit(_("Delete frames"), frames.remove_frames, rows)
            and self._clip.frames
        ):
            self._select([min(rows[0], len(self._clip.frames) - 1)])

    def _on_double_click(self, index: QModelIndex) -> None:
        if index.column() in (columns.SPRITE, columns.NAME) and self._is_manual:
            self._replace()
        else:
            self._type_duration()

    def _show_on_stage(self, index: QModelIndex, _previous: QModelIndex) -> None:
        playback = self._editor.playback
        is_on_stage = playback.subject == Subject(Kind.CLIP, self._clip.id)
        if playback.preview and is_on_stage and index.isValid():
            playback.step(index.row() - playback.preview.frame_number)
