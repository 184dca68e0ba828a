"""The link of one window: whether it is on, whom it watches, and what it pushes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from flipgraph.i18n import _, ngettext
from flipgraph.preview.reports import Frames, Journal, Report
from flipgraph.problems import FlipgraphError
from flipgraph.runtime.evaluator import Step
from flipgraph_app.workbench.link.game import Game
from flipgraph_app.workbench.link.messages import (
    Added,
    FromGame,
    Hello,
    Recorded,
    Reloaded,
    Removed,
)
from flipgraph_app.workbench.link.pushing import Pusher
from flipgraph_app.workbench.link.server import Server
from flipgraph_app.workbench.widgets.captions import advice

if TYPE_CHECKING:
    from flipgraph_app.workbench.state.editor import Editor

_TELLING_MS = 50


class LiveLink(QObject):
    def __init__(self, editor: "Editor") -> None:
        """Raises `FlipgraphError` if it cannot listen."""
        super().__init__(editor)
        self._editor, self._view = editor, editor.game_view
        self.server = Server(self)
        try:
            self.server.open()
        except FlipgraphError:
            self.server.close()
            raise
        self.watched: tuple[Game, str] | None = None
        self.wanted: tuple[str, str] | None = None
        """The names of the game and the player to watch. They outlast the connection."""
        self._take_recording: Callable[[dict[str, Any]], object] | None = None
        self._news: tuple[str, bool] | None = None
        self._refusals: dict[tuple[Game, str], str] = {}
        """Why a game has not taken up the last push, by the graph's id."""
        self._telling = QTimer(self, singleShot=True, interval=_TELLING_MS)
        self._telling.timeout.connect(self._tell)
        self._pusher = Pusher(self, self.server, editor.tabs)
        self._pusher.packer.failed.connect(self._note_failure)
        self.server.said.connect(self._hear)
        self.server.ended.connect(self._part)
        self._links = [
            editor.tabs.edited.connect(self.push_changes),
            editor.opened.connect(self.push_changes),
            editor.opened.connect(self._give_breakpoints),
            editor.breakpoints_changed.connect(self._give_breakpoints),
        ]

    def watch(self, game: Game, name: str) -> None:
        if self.watched != (game, name):
            self.stop_watching()
            self.watched, self.wanted = (game, name), (game.name, name)
            self._view.begin(name, Journal(), game.send)
            self._give_breakpoints()
        self._view.come_back()
        self._editor.link_changed.emit()

    def stop_watching(self) -> None:
        self.wanted = None
        if self.watched:
            (game, _name), self.watched = self.watched, None
            game.send("watch")
            self._view.begin("", Journal())
            self._editor.link_changed.emit()

    def ask_for_recording(self, take: Callable[[dict[str, Any]], object]) -> None:
        if self.watched:
            self._take_recording = take
            self.watched[0].send("record")

    def push(self) -> None:
        if not self._pusher.push(document := self._editor.document):
            text = _("No connected game plays the graph “{id}”.")
            self._editor.refused.emit(text.format(id=document.graph.id))

    def push_changes(self) -> None:
        if self._editor.preferences.pushes_changes:
            self._pusher.push_changes_soon()

    def close(self) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self.stop_watching()
        self._pusher.close()
        self.server.close()
        self._telling.stop()
        self._editor.link_noted.emit("", False)
        self.deleteLater()

    def _give_breakpoints(self) -> None:
        if self.watched:
            game, name = self.watched
            steps = self._breakpoints_of(game.players.get(name))
            game.send("watch", player=name, breakpoints=[it._asdict() for it in steps])

    def _breakpoints_of(self, graph_id: str | None) -> list[Step]:
        editor = self._editor
        if (document := editor.tabs.documents_by_id().get(graph_id or "")) is None:
            return []
        if document is editor.document:
            return editor.workspace.breakpoints
        return editor.preferences.workspace(document.path).breakpoints

    def _hear(self, game: Game, message: FromGame) -> None:
        match message:
            case Hello():
                self._note(_("“{game}” has connected.").format(game=game.name))
            case Added() | Removed():
                self._follow_players(game)
            case Report() if self.watched == (game, message.player):
                self._view.hear(message)
                if message.breakpoint and not self._editor.playback.remote:
                    self._editor.panel_asked.emit("game")  # nothing else in view would tell
            case Frames() if self.watched == (game, message.player):
                self._view.hear(message)
            case Reloaded():
                self._note_reload(game, message)
            case Recorded() if self._take_recording and self.watched and self.watched[0] is game:
                take, self._take_recording = self._take_recording, None
                QTimer.singleShot(0, self, partial(take, message.recording))  # it opens a dialog

    def _follow_players(self, game: Game) -> None:
        wanted = None if self.watched else self.wanted
        if wanted and wanted[0] == game.name and wanted[1] in game.players:
            self.watch(game, wanted[1])
        elif self.watched and self.watched[0] is game:
            self._follow_watched(*self.watched)
        self.push_changes()
        self._tell_soon()

    def _follow_watched(self, game: Game, name: str) -> None:
        """The game goes on to watch whichever player gets that name."""
        if name not in game.players and self._view.can_be_steered:
            self._view.lose_the_game()
        elif name in game.players and not self._view.can_be_steered:
            self._view.find_the_game(game.send)
            self._give_breakpoints()

    def _part(self, game: Game, reason: str) -> None:
        if self.watched and self.watched[0] is game:
            self.watched = None
            self._view.lose_the_game()
        self._refusals = {key: it for key, it in self._refusals.items() if key[0] is not game}
        words: dict[str, Any] = {"game": game.name, "cause": reason}
        if game.is_welcome and not reason:
            self._note(_("“{game}” has gone.").format(**words))
        elif game.is_welcome:
            self._note(_("The link to “{game}” is closed. {cause}").format(**words), is_bad=True)
        elif reason:
            self._note(_("A connection was refused. {cause}").format(**words), is_bad=True)

    def _note_reload(self, game: Game, message: Reloaded) -> None:
        words = {"game": game.name, "id": message.graph_id, "count": message.count}
        self._refusals.pop(key := (game, message.graph_id), None)
        if message.failures:
            text = _("In “{game}”, “{player}” plays on in the old graph. {cause}")
            failure = message.failures[0]
            self._refusals[key] = text.format(player=failure.player, cause=failure.message, **words)
        if self._refusals:  # good news from one game must not hide another's
            self._note(next(reversed(self._refusals.values())), is_bad=True)
        else:
            text = ngettext(
                "“{game}” has the latest “{id}” in {count} player.",
                "“{game}” has the latest “{id}” in {count} players.",
                message.count,
            )
            self._note(text.format(**words))

    def _note_failure(self, error: FlipgraphError) -> None:
        problem = error.problems[0]
        text = _("Nothing was pushed. {cause}")
        self._note(text.format(cause=f"{problem.subject}: {advice(problem)}"), is_bad=True)

    def _note(self, text: str, *, is_bad: bool = False) -> None:
        self._news = (text, is_bad)
        self._tell_soon()

    def _tell_soon(self) -> None:
        """A game may say a great deal at once."""
        if not self._telling.isActive():
            self._telling.start()

    def _tell(self) -> None:
        if news := self._news:
            self._news = None
            self._editor.link_noted.emit(*news)
        self._editor.link_changed.emit()
