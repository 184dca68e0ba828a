"""The connected games' players, and the log and the timeline of the one that is watched."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QSlider, QSplitter, QVBoxLayout, QWidget

from flipgraph.i18n import _
from flipgraph.preview.reports import Moment
from flipgraph_app.workbench.commands import game
from flipgraph_app.workbench.link.causes import words_for_step
from flipgraph_app.workbench.link.log import Log, Place
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.widgets.captions import seconds
from flipgraph_app.workbench.widgets.fields import (
    CheckField,
    action_button,
    add_switch,
    icon_button,
    in_a_row,
    menu_button,
)
from flipgraph_app.workbench.widgets.lists import Row, RowList
from flipgraph_app.workbench.widgets.text import Label, Readout, menu_text, tooltip
from flipgraph_app.workbench.widgets.theme import icon

if TYPE_CHECKING:
    from flipgraph_app.workbench.link.game import Game

_REDRAW_MS = 100
_WIDEST_NAME = 160
_ROWS_WHILE_LIVE = 200
"""Until the user scrolls back, since Qt lays out all rows again for each new one."""


class GamePanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._view = editor, editor.game_view
        self._log = Log()
        self._lists_are_stale = True
        self.players = RowList([_("Player"), _("Graph"), _("Game")], stretch=2)
        self.players.widest_column = _WIDEST_NAME
        self.log = RowList(["", "", ""], stretch=2, numeric=[0])
        self.log.setHeaderHidden(True)
        self.note, self.readout = Label(tone="muted", wraps=True), Readout(at_right=True)
        self.timeline = QSlider(Qt.Orientation.Horizontal)
        self.timeline.setAccessibleName(_("Time"))
        self.shows_events = CheckField(_("Events"))
        self.shows_events.setChecked(True)
        self.play = icon_button("play", _("Hold or Continue"), self._view.toggle)
        self.back = icon_button("skip-previous", _("Look Back"), lambda: self._view.step(-1))
        self.ahead = icon_button("skip-next", _("Step"), lambda: self._view.step(1))
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._lay_out()
        self._timer.timeout.connect(self._redraw)
        self.players.picked.connect(self._watch)
        self.players.clicked.connect(
            lambda index: self._watch(self.players.rows[index.row()].payload)
        )
        self.log.picked.connect(self._look_back)
        self.log.verticalScrollBar().actionTriggered.connect(self._redraw_soon)
        self.timeline.valueChanged.connect(self._scrub)
        self.shows_events.edited.connect(self._redraw)
        self._view.began.connect(self._begin_log)
        self._view.moved.connect(self._redraw_soon)
        editor.opened.connect(self._redraw_soon)
        editor.link_changed.connect(self._list_again)
        editor.link_noted.connect(self._show_note)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _lay_out(self) -> None:
        actions = self._editor.actions
        link = action_button(actions["live_link"], with_text=True)
        names = ("push_changes", "push", "copy_browser_key", "stop_watching")
        buttons = in_a_row(link, None, *(action_button(actions[name]) for name in names), spacing=1)
        breakpoints = menu_button("record-circle-outline", _("Breakpoints"), self._fill_breakpoints)
        files = (action_button(actions[name]) for name in ("save_recording", "open_recording"))
        transport = in_a_row(
            *(self.back, self.play, self.ahead, None, self.readout, self.shows_events),
            *(breakpoints, *files),
        )
        halves = QSplitter()
        for top, *rest in ((buttons, self.players), (transport, self.timeline, self.log)):
            halves.addWidget(half := QWidget())
            column = QVBoxLayout(half)
            column.setContentsMargins(0, 2, 0, 0)
            column.setSpacing(2)
            top.setContentsMargins(4, 0, 4, 0)
            for widget in (top, *rest):
                column.addWidget(widget)
        halves.setStretchFactor(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(halves, 1)
        layout.addWidget(self.note)
        self.note.setContentsMargins(8, 2, 8, 2)
        self.note.hide()

    def _fill_breakpoints(self, menu: QMenu) -> None:
        editor = self._editor
        for step in editor.workspace.breakpoints:
            text = menu_text(words_for_step(editor.document, step))
            add_switch(menu, text, True, partial(game.toggle_breakpoints, editor, [step]))
        menu.addSeparator()
        names = ("breakpoint", "event_breakpoint", "clear_breakpoints")
        menu.addActions([editor.actions[name] for name in names])

    def _watch(self, listed: tuple["Game", str]) -> None:
        editor, (playing, name) = self._editor, listed
        if editor.link and playing in editor.link.server.games and name in playing.players:
            if document := editor.tabs.documents_by_id().get(playing.players[name]):
                editor.show(editor.tabs.of(document.path))
            editor.link.watch(playing, name)

    def _look_back(self, place: Place) -> None:
        if document := self._view.document:
            self._editor.show(self._editor.tabs.of(document.path))
        self._view.go_to(place.moment, place.layer_id)
        self._show_time()  # at once, or the slider would take End for no change

    def _scrub(self, milliseconds: int) -> None:
        journal = self._view.journal
        is_at_end = milliseconds == self.timeline.maximum()
        moment = journal.moments[-1] if is_at_end else journal.moment_at(milliseconds / 1000)
        self._view.go_to(moment.number)

    def _show_note(self, text: str, is_bad: bool) -> None:
        self.note.setText(text)
        self.note.setToolTip(tooltip(text))
        self.note.setVisible(bool(text))
        self.note.set_tone("warning" if is_bad else "muted")
        if is_bad and not self.isVisible():
            self._editor.reported.emit(text)

    def _begin_log(self) -> None:
        self._log = Log()

    def _list_again(self) -> None:
        """At once, or a click could land on a player that has gone."""
        self._lists_are_stale = True
        if self.isVisible():
            self._redraw()

    def _redraw_soon(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        if self._lists_are_stale:
            self._lists_are_stale = False
            self._list_players()
        self._show_log()
        self._show_time()

    def _list_players(self) -> None:
        link = self._editor.link
        if link is None:
            text = _("Turn the live link on to watch a running game, and to push changes to it.")
        elif link.server.games:
            text = _("The game has no players at the moment.")
        else:
            text = _("Waiting for a game. One call in its code connects it: see the manual.")
        self.players.empty_text = text
        self.players.show_rows(
            [
                Row((name, graph_id, playing.name), (playing, name))
                for playing in (link.server.games if link else ())
                for name, graph_id in playing.players.items()
            ]
        )
        self.players.choose([link.watched] if link and link.watched else [], scroll=False)
        self.players.viewport().update()

    def _show_log(self) -> None:
        view, document = self._view, self._view.document
        self.log.empty_text = _("Choose a player, or open a recording.")
        if view.moment and document is None:
            text = _("Open the graph “{id}” to see what it does.")
            self.log.empty_text = text.format(id=view.moment.report.graph_id)
        if document:
            self._log.catch_up(document, view.journal)
        rows, bar = (
            self._log.rows(with_events=self.shows_events.isChecked()),
            self.log.verticalScrollBar(),
        )
        if view.is_present and bar.value() == bar.maximum():
            self.log.show_rows(rows[-_ROWS_WHILE_LIVE:])
            self.log.scrollToBottom()
        else:
            self._show_in_place(rows)
        self.log.viewport().update()
        if view.is_present:
            self.log.choose([])
        elif moment := view.moment:
            chosen = self.log.chosen()
            if not (chosen and chosen[0].moment == moment.number):
                self.log.choose(
                    [it.payload for it in rows if it.payload.moment <= moment.number][-1:]
                )

    def _show_in_place(self, rows: list[Row]) -> None:
        """The line at the top stays there, though lines before it come or go."""
        shown, top = self.log.rows, self.log.indexAt(QPoint()).row()
        self.log.show_rows(rows)
        if top >= 0 and shown[top] in rows and (place := rows.index(shown[top])) != top:
            self.log.scrollTo(self.log.model().index(place, 0), RowList.ScrollHint.PositionAtTop)

    def _show_time(self) -> None:
        view, moments = self._view, self._view.journal.moments
        for control in (self.back, self.play, self.ahead, self.timeline):
            control.setEnabled(bool(moments))
        self.play.setIcon(icon("pause" if view.is_playing else "play"))
        if (moment := view.moment) is None:
            self.readout.show_text("")
            return
        if not self.timeline.isSliderDown():
            with QSignalBlocker(self.timeline):
                self.timeline.setRange(_mark(moments[0]), _mark(moments[-1]))
                self.timeline.setPageStep(1000)
                self.timeline.setSingleStep(100)
                self.timeline.setValue(_mark(moment))
        time = seconds(1000 * (moment.seconds + view.seconds_ahead))
        if not view.is_present:
            self.readout.show_text(f"{time} / {seconds(1000 * moments[-1].seconds)}")
        else:
            text = _("Live · {time}") if view.is_playing else _("Held · {time}")
            self.readout.show_text(text.format(time=time))


def _mark(moment: Moment) -> int:
    """On the timeline, whose range is that of a C int."""
    return int(min(max(1000 * moment.seconds, 0), 2**31 - 1))
