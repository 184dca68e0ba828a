"""The three tabs, with their search field and the clips' sorting and filters."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from flipgraph.i18n import N_, _
from flipgraph.model import Clip, ClipSet, Document
from flipgraph.problems import Kind, Subject
from flipgraph.validation.structure import structure_of
from flipgraph_app.workbench.browser.clip_list import ClipList
from flipgraph_app.workbench.browser.direction_banner import DirectionBanner
from flipgraph_app.workbench.browser.rows import clip_rows, flow_rows, group_of, source_rows
from flipgraph_app.workbench.commands.menus import NEW_CLIPS, fill, show_context_menu
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.preferences import ClipFilter, ClipOrder
from flipgraph_app.workbench.widgets.fields import add_switch, in_a_row, menu_button
from flipgraph_app.workbench.widgets.keys import bind_keys
from flipgraph_app.workbench.widgets.lists import RowList
from flipgraph_app.workbench.widgets.theme import icon

_CLIPS = 0
_TABS = {Kind.CLIP: _CLIPS, Kind.CLIP_SET: _CLIPS, Kind.FLOW: 1, Kind.SOURCE: 2}
_TITLES = (N_("Clips"), N_("Flows"), N_("Sources"))
_ROWS = (clip_rows, flow_rows, source_rows)
_WHEN_EMPTY = (
    N_("No clips yet.\nDrop an Aseprite file, a sheet, a GIF or a folder on this window."),
    N_("No flows yet.\nSelect a node on the canvas, and choose Create Flow."),
    N_("No sources yet.\nDrop an Aseprite file, a sheet, a GIF or a folder on this window."),
)
_ORDERS = {
    ClipOrder.SOURCE: N_("Sort by Source"),
    ClipOrder.NAME: N_("Sort by Name"),
    ClipOrder.FRAMES: N_("Sort by Frames"),
    ClipOrder.DURATION: N_("Sort by Duration"),
    ClipOrder.MISSING: N_("Missing First"),
}
_FILTERS = {
    ClipFilter.IMPORTED: N_("Show Imported"),
    ClipFilter.MANUAL: N_("Show Manual"),
    ClipFilter.PRESENT: N_("Show Present"),
    ClipFilter.MISSING: N_("Show Missing"),
    ClipFilter.USED: N_("Show Used by Nodes"),
    ClipFilter.UNUSED: N_("Show Unused"),
}


class Browser(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        clips = ClipList(editor)
        clips.folded.connect(partial(self._set, "folded_groups"))
        self.lists = (
            clips,
            RowList([_("Flow"), _("Nodes")], 0, numeric=(1,)),
            RowList([_("Source"), _("Clips"), _("State")], 0, numeric=(1,)),
        )
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        for rows in self.lists:
            self.tabs.addTab("")
            self._pages.addWidget(rows)
            rows.picked.connect(self._select_chosen)
            rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
            rows.opened.connect(self._open)
            bind_keys(rows, {"Ctrl+A": rows.selectAll})
            rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            rows.customContextMenuRequested.connect(partial(self._show_menu, rows))
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.setAcceptDrops(False)
        self.search.addAction(icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.options = menu_button("filter-variant", _("Sort and Filter Clips"), self._fill_options)
        add = menu_button("plus", _("Add Clips"), lambda menu: fill(menu, editor, NEW_CLIPS))
        self.offer = DirectionBanner(editor)
        bar = in_a_row(self.search, self.options, add)
        bar.setContentsMargins(8, 6, 6, 6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for widget in (self.tabs, bar, self.offer, self._pages):
            layout.addWidget(widget)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(partial(self._set, "tab"))
        self.search.textChanged.connect(partial(self._set, "search"))
        self.search.returnPressed.connect(self._pick_first)
        editor.changed.connect(self._follow_document)
        editor.findings.changed.connect(self._show)
        editor.selection.changed.connect(self._follow_selection)
        editor.selection.located.connect(self._reveal)
        editor.opened.connect(self._restore)
        editor.search_asked.connect(self._start_search)

    def sizeHint(self) -> QSize:
        return QSize(310, 400)

    def _set(self, name: str, value: object) -> None:
        setattr(self._editor.workspace, name, value)
        self._show()

    def _restore(self) -> None:
        self.search.setText(self._editor.workspace.search)
        self.tabs.setCurrentIndex(self._editor.workspace.tab)
        self._show()
        self.lists[self.tabs.currentIndex()].scroll_to_chosen()

    def _follow_document(self, before: Document, after: Document) -> None:
        looks = (before.graph.editor.flows, after.graph.editor.flows)
        if structure_of(before) != structure_of(after) or looks[0] is not looks[1]:
            self._show()

    def _show(self) -> None:
        """Only the list in view is kept up to date."""
        editor, tab = self._editor, self.tabs.currentIndex()
        document = editor.document
        counts = [
            len(each) for each in (document.clips, document.graph.flows, document.graph.sources)
        ]
        for place, (title, count) in enumerate(zip(_TITLES, counts, strict=True)):
            if self.tabs.tabText(place) != (text := f"{_(title)} {count}"):
                self.tabs.setTabText(place, text)
        self._pages.setCurrentIndex(tab)
        self.options.setEnabled(tab == _CLIPS)
        self.offer.follow(is_wanted=tab == _CLIPS)
        is_filtered = editor.workspace.hidden_clips
        self.options.setIcon(icon("filter", "accent") if is_filtered else icon("filter-variant"))
        self.lists[tab].empty_text = _("Nothing matches.") if counts[tab] else _(_WHEN_EMPTY[tab])
        self.lists[tab].show_rows(_ROWS[tab](editor))
        self._mark_selection(scroll=False)

    def _mark_selection(self, *, scroll: bool) -> None:
        tab = self.tabs.currentIndex()
        subjects = [each for each in self._editor.selection.subjects if _TABS.get(each.kind) == tab]
        self.lists[tab].choose(subjects, scroll=scroll)

    def _follow_selection(self) -> None:
        primary = self._editor.selection.primary
        if primary and primary.kind in _TABS:
            self.tabs.setCurrentIndex(_TABS[primary.kind])
        self._mark_selection(scroll=True)

    def _reveal(self) -> None:
        """No search, filter or folded group may hide what was asked for."""
        editor = self._editor
        if isinstance(clip := editor.selected, Clip | ClipSet):
            unfolded = {group_of(editor.document, clip)}
            self._set("folded_groups", editor.workspace.folded_groups - unfolded)
        self._follow_selection()
        primary = self._editor.selection.primary
        if primary and primary.kind in _TABS and not self.lists[self.tabs.currentIndex()].chosen():
            self.search.clear()
            self._set("hidden_clips", set())
        self.lists[self.tabs.currentIndex()].scroll_to_chosen()

    def _select_chosen(self, _last: Subject) -> None:
        self._editor.selection.select(*self.lists[self.tabs.currentIndex()].chosen())

    def _open(self, subject: Subject) -> None:
        if _TABS[subject.kind] == _CLIPS:
            self._editor.actions["find_references"].trigger()
        else:
            self._editor.selection.locate(subject)

    def _start_search(self) -> None:
        self._editor.panel_asked.emit("browser")
        self.search.setFocus()
        self.search.selectAll()

    def _pick_first(self) -> None:
        rows = self.lists[self.tabs.currentIndex()]
        if first := next((row for row in rows.rows if not row.is_heading), None):
            self._editor.selection.select(first.payload)
            rows.setFocus()

    def _show_menu(self, rows: RowList, point: QPoint) -> None:
        if rows.indexAt(point).isValid() and (chosen := rows.chosen()):
            show_context_menu(self._editor, chosen[-1].kind, rows.viewport().mapToGlobal(point))

    def _fill_options(self, menu: QMenu) -> None:
        workspace = self._editor.workspace
        for order, caption in _ORDERS.items():
            add_switch(
                menu, _(caption), workspace.order is order, partial(self._set, "order", order)
            )
        menu.addSeparator()
        for name, caption in (
            ("is_descending", _("Reverse Order")),
            ("is_grouped", _("Group by Source")),
        ):
            is_on = getattr(workspace, name)
            add_switch(menu, caption, is_on, partial(self._set, name, not is_on))
        menu.addSeparator()
        for trait, caption in _FILTERS.items():
            toggle = partial(self._set, "hidden_clips", workspace.hidden_clips ^ {trait})
            add_switch(menu, _(caption), trait not in workspace.hidden_clips, toggle)
