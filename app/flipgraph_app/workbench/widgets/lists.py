"""A list of rows in columns, for the areas that show many objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from flipgraph_app.workbench.widgets.signals import PAYLOAD
from flipgraph_app.workbench.widgets.text import tooltip
from flipgraph_app.workbench.widgets.theme import color, icon

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_MEASURED = 50
_Role = Qt.ItemDataRole


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]
    payload: Any = None
    icon: tuple[str, str] | None = None
    """Name and tone."""
    tip: str = ""
    is_heading: bool = False
    shorter: tuple[str, ...] = ()
    """Ever shorter forms of the first cell."""


class RowModel(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], numeric: Sequence[int]) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.header_icons: Mapping[int, str] = {}
        self._titles = titles
        self._numeric = numeric

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        name = self.header_icons.get(section)
        if name and role == _Role.DecorationRole:
            return icon(name, "muted")
        worded = (_Role.ToolTipRole if name else _Role.DisplayRole, _Role.AccessibleTextRole)
        return self._titles[section] if role in worded else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        flag = Qt.AlignmentFlag
        return flag.AlignVCenter | (flag.AlignRight if column in self._numeric else flag.AlignLeft)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid() or self.rows[index.row()].is_heading:
            return flag.ItemIsEnabled
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        match role:
            case _Role.DisplayRole if column < len(row.cells):
                return row.cells[column]
            case _Role.DecorationRole if row.icon and not column:
                return icon(*row.icon)
            case _Role.ToolTipRole:
                return tooltip(row.tip)
            case _Role.TextAlignmentRole:
                return self._alignment(column)
            case _Role.ForegroundRole if row.is_heading or column in self._numeric:
                return color("muted")
            case _Role.FontRole if row.is_heading:
                font = QFont()
                font.setWeight(QFont.Weight.DemiBold)
                return font
        return None


class RowList(QTreeView):
    """`picked` has the payload of the row that the user went to, by mouse or by key."""

    picked = Signal(PAYLOAD)
    opened = Signal(PAYLOAD)
    widest_column = 280

    def __init__(self, titles: Sequence[str], stretch: int, numeric: Sequence[int] = ()) -> None:
        super().__init__()
        self.empty_text = ""
        self._model = RowModel(titles, numeric)
        self._is_following = False
        self.setModel(self._model)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(24)
        header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
        self.stretched_column = stretch
        self._fit_columns()
        self.selectionModel().selectionChanged.connect(self._on_selection)
        self.doubleClicked.connect(self._on_double_click)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    def head_with_icons(self, names: Mapping[int, str]) -> None:
        """For columns whose titles are wider than their numbers. The titles become tooltips."""
        self._model.header_icons = names

    def chosen(self) -> list[Any]:
        return [self.rows[index.row()].payload for index in self.selectionModel().selectedRows()]

    def show_rows(self, rows: list[Row]) -> None:
        if rows == self.rows:
            return
        chosen, scrolled = self.chosen(), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        for place, row in enumerate(rows):
            if row.is_heading:
                self.setFirstColumnSpanned(place, ROOT, True)
        self._fit_columns()
        self.choose(chosen, scroll=False)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _fit_columns(self) -> None:
        """By the longest texts, since Qt would ask Python about every role of every cell."""
        rows = [row for row in self.rows if not row.is_heading]
        for column in set(range(self._model.columnCount())) - {self.stretched_column}:
            longest = nlargest(_MEASURED, {row.cells[column] for row in rows}, key=len)
            width = max(map(self.fontMetrics().horizontalAdvance, longest), default=0)
            width += 12 if column else 44
            self.setColumnWidth(
                column, max(min(width, self.widest_column), self.header().sectionSizeHint(column))
            )

    def choose(self, payloads: Sequence[Any], *, scroll: bool = True) -> None:
        """Select rows without `picked`."""
        if self.chosen() == list(payloads):
            return
        flag = self.selectionModel().SelectionFlag
        self._is_following = True
        self.clearSelection()
        for place, row in enumerate(self.rows if payloads else ()):
            if not row.is_heading and row.payload in payloads:
                self.setAutoScroll(scroll)
                index = self._model.index(place, 0)
                self.selectionModel().setCurrentIndex(index, flag.Select | flag.Rows)
        self.setAutoScroll(True)
        self._is_following = False

    def scroll_to_chosen(self) -> None:
        if chosen := self.selectionModel().selectedRows():
            self.scrollTo(chosen[-1])

    def _on_selection(self) -> None:
        if not self._is_following and (chosen := self.chosen()):
            self.picked.emit(chosen[-1])

    def _on_double_click(self, index: QModelIndex) -> None:
        if not (row := self.rows[index.row()]).is_heading:
            self.opened.emit(row.payload)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            painter = QPainter(self.viewport())
            painter.setPen(color("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(
                self.viewport().rect().adjusted(16, 8, -16, -8), flags, self.empty_text
            )
