"""Shows a watched player, or a replay, in the place of the main preview."""

import time
from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from flipgraph.model import Document
from flipgraph.model.parameters import Value
from flipgraph.preview.game_clock import GameClock
from flipgraph.preview.reported import ReportedCast, playables_in
from flipgraph.preview.reports import Frames, Journal, Moment, Report
from flipgraph.runtime.evaluator import Step
from flipgraph_app.workbench.state.layer_view import LayerView
from flipgraph_app.workbench.state.playback import Playback
from flipgraph_app.workbench.state.tabs import Tabs

_TICK_MS = 16
_ANSWER_MS = 300
_LOOK_WHILE_HELD_MS = 500


class GameView(QObject):
    """The transport and the parameters' controls reach the game through it."""

    began = Signal()
    """It has another journal."""
    moved = Signal()
    """Another moment shows, or time has started or stopped."""

    def __init__(self, parent: QObject, tabs: Tabs, playback: Playback, layers: LayerView) -> None:
        super().__init__(parent)
        self.journal, self.name = Journal(), ""
        self.order: Callable[..., None] | None = None
        """Sends a message to the watched player's game. Without it, the journal is replayed."""
        self.cast: ReportedCast | None = None
        self.given_values: dict[str, Value] = {}
        """They show until the game has had time to answer. It may well keep its own."""
        self._answer = QTimer(self, singleShot=True, interval=_ANSWER_MS)
        self._answer.timeout.connect(self._take_the_games_word)
        self._tabs, self._playback, self._layers = tabs, playback, layers
        self._number: int | None = None
        self._wants_the_stage = False
        self._seconds, self._clock = 0.0, QElapsedTimer()
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._game_clock: GameClock | None = None
        """While the watched player's time runs."""
        self._foresight = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._foresight.timeout.connect(self._foresee)
        self._held_look = QTimer(self, singleShot=True, interval=_LOOK_WHILE_HELD_MS)
        self._held_look.timeout.connect(self._ask_for_values)
        playback.document_followed.connect(self._follow_document)
        layers.changed.connect(self._show_again)

    @property
    def moment(self) -> Moment | None:
        if not self.journal.moments:
            return None
        return (
            self.journal.moments[-1] if self._number is None else self.journal.moment(self._number)
        )

    @property
    def seconds_ahead(self) -> float:
        """How far a running game has likely come since the last moment."""
        clock, moment = self._game_clock, self.moment
        if not (clock and clock.pace and moment and self.is_present):
            return 0.0
        return max(clock.guess(time.monotonic()) - moment.report.clock, 0.0)

    @property
    def is_present(self) -> bool:
        """It keeps up with a game, and does not look back."""
        return self.order is not None and self._number is None

    @property
    def can_be_steered(self) -> bool:
        return self.order is not None

    @property
    def is_playing(self) -> bool:
        moment = self.moment
        is_running = self.is_present and moment is not None and not moment.report.is_held
        return is_running or self._timer.isActive()

    @property
    def document(self) -> Document | None:
        """The graph that it plays, if that is open."""
        moment = self.moment
        return self._tabs.documents_by_id().get(moment.report.graph_id) if moment else None

    def begin(self, name: str, journal: Journal, order: Callable[..., None] | None = None) -> None:
        self._timer.stop()
        self._game_clock, self.given_values = None, {}
        self.name, self.journal, self.order, self.cast = name, journal, order, None
        self._number, self._wants_the_stage = None if order else 0, True
        self.began.emit()
        if not (journal.moments or order) and self._playback.remote:
            self._playback.resume_policy()
        self._show_again()

    def hear(self, news: Report | Frames) -> None:
        last = self.journal.moments[-1].report if self.journal.moments else None
        self.journal.add_frames(news.frames)
        if isinstance(news, Report):
            if news.is_held or (last and news.clock < last.clock):
                self._game_clock = None
            last = self.journal.add(news).report
            if news.breakpoint:
                self._number, self._wants_the_stage = None, True
                self._take_layer_of(news.breakpoint, news)
        self.journal.forget_the_oldest()
        if self._game_clock:
            self._game_clock.hear(news.clock, time.monotonic())
        elif last and last.is_held:
            self._held_look.start()  # once for each answer, so a game in a debugger is not flooded
        elif last:
            self._game_clock = GameClock(news.clock, time.monotonic())
            self._foresight.start()
        self._show_again()

    def lose_the_game(self) -> None:
        """What it has reported can still be looked through."""
        self.order = self._game_clock = None
        self._show_again()

    def find_the_game(self, order: Callable[..., None]) -> None:
        """A player has taken the name of one that had gone, and the journal goes on."""
        self.order = order
        if self._timer.isActive():
            self._timer.stop()
            self._number = None
        self._show_again()

    def go_to(self, number: int, layer_id: str | None = None) -> None:
        self._timer.stop()
        is_last = number >= self.journal.moments[-1].number
        self._number = None if is_last else self.journal.moment(number).number
        self._wants_the_stage = True
        if layer_id:
            self._layers.take(layer_id)
        self._show_again()

    def toggle(self) -> None:
        if (moment := self.moment) is None:
            return
        if self.order:
            self.order("hold" if self.is_playing else "go_on")
            self._number = None
        elif self._timer.isActive():
            self._timer.stop()
        else:
            start = self.journal.moments[0] if moment is self.journal.moments[-1] else moment
            self._number, self._seconds = start.number, start.seconds
            self._clock.start()
            self._timer.start()
        self._wants_the_stage = True
        self._show_again()

    def step(self, frames: int) -> None:
        """At the present, a step ahead moves the game."""
        if self.order and self.is_present and frames > 0:
            self.order("step")
        elif moment := self.moment:
            for _step in range(abs(frames)):
                moment = self.journal.neighbour(moment, 1 if frames > 0 else -1)
            self.go_to(moment.number)

    def steer(self, parameter_id: str, value: Value | None) -> None:
        if self.order:
            if value is None:
                self.order("trigger", id=parameter_id)
                if self._is_held:
                    self.order("hold")  # its answer shows that the trigger waits
            elif isinstance(value, str):
                self.order("set", id=parameter_id, text=value)
            else:
                self.order("set", id=parameter_id, number=float(value))
            if value is not None:
                self.given_values[parameter_id] = value
                self._answer.start()
            self._number = None
        self._show_again()

    def come_back(self) -> None:
        """Take the stage again, which a local preview has had."""
        self._wants_the_stage = True
        self._show_again()

    def close(self) -> None:
        self._timer.stop()
        self._foresight.stop()
        self._answer.stop()
        self._held_look.stop()

    @property
    def _is_held(self) -> bool:
        return bool(self.journal.moments) and self.journal.moments[-1].report.is_held

    def _ask_for_values(self) -> None:
        """A game tells of its numbers as the player's clock runs, and that stands still."""
        if self.order and self._is_held:
            self.order("look")

    def _take_the_games_word(self) -> None:
        self.given_values = {}
        self._show_again()

    def _foresee(self) -> None:
        """A game tells of plain frames only now and then, and those between are run here."""
        if not (self.order and self._game_clock):
            self._foresight.stop()
            return
        if self._game_clock.must_ask(now := time.monotonic()):
            self.order("look")
        if self._game_clock.gives_up(now):
            self._show_again()
        cast, seconds = self.cast, self.seconds_ahead
        if cast and seconds and self._playback.remote and cast.foresee(seconds):
            self._playback.show_remote(self, cast)
            self.moved.emit()

    def _tick(self) -> None:
        self._seconds += self._clock.restart() / 1000 * self._playback.workspace.speed
        first, last = self._number or 0, self.journal.moment_at(self._seconds)
        passed = map(self.journal.moment, range(first + 1, last.number + 1))
        stop = next((moment for moment in passed if self._breaks_at(moment.report)), None)
        if stop or last is self.journal.moments[-1] or self._playback.remote is None:
            self._timer.stop()
        self._number = (stop or last).number
        if self._number != first or not self._timer.isActive():
            self._show_again()

    def _breaks_at(self, report: Report) -> bool:
        steps = (step for layer in report.layers for step in layer.steps)
        if hit := next((it for it in steps if it in self._playback.workspace.breakpoints), None):
            self._take_layer_of(hit, report)
        return hit is not None

    def _take_layer_of(self, step: Step, report: Report) -> None:
        layer_id = next((layer.id for layer in report.layers if step in layer.steps), "")
        if layer_id and self.document is self._tabs.document:
            self._layers.take(layer_id)

    def _follow_document(self) -> None:
        self.cast = None
        self._show_again()

    def _show_again(self) -> None:
        moment, playback, document = self.moment, self._playback, self._tabs.document
        if moment and self.document is document and (playback.remote or self._wants_the_stage):
            self._wants_the_stage, cast = False, self.cast if playback.remote else None
            layer_id = self._lead_of(moment.report)
            if cast is None or cast.layer_id != layer_id or not cast.can_show(moment):
                known = cast.playable_ids if cast else frozenset()
                cast = ReportedCast(document, known | playables_in(moment), layer_id)
            self.cast = cast
            cast.pose(moment)
            if seconds := self.seconds_ahead:
                cast.foresee(seconds)
            playback.show_remote(self, cast)
        elif moment and playback.remote:  # it has taken up another graph
            playback.resume_policy()
        self.moved.emit()

    def _lead_of(self, report: Report) -> str:
        """The layer that the canvas shows: the one in hand, or else the hindmost in a flow."""
        in_hand = report.layer(self._layers.in_hand or "")
        in_flow = (layer for layer in report.layers if layer.state.node_id)
        return (in_hand or next(in_flow, report.layers[0])).id
