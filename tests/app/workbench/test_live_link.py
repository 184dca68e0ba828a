"""The window watches, steers and feeds a game that runs in this process."""

from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QSlider

import flipgraph
from flipgraph import link
from flipgraph.edits.events import add_event
from flipgraph.edits.wiring import deletion
from flipgraph.edits.wiring.nodes import change_node
from flipgraph.model import Event
from flipgraph.problems import Kind, Subject
from flipgraph_app.demo import demo_copy
from flipgraph_app.workbench.canvas.reasons import reasons_of
from flipgraph_app.workbench.docks import game as game_panel
from flipgraph_app.workbench.parameters.controls import LiveControl
from flipgraph_app.workbench.state import game_view
from flipgraph_app.workbench.widgets.theme import icon
from tests.app.workbench.user import LEFT
from tests.builders import write_export
from tests.link.stand_in import PATIENCE


class Screen:
    sprite = None

    def set_sprite(self, sprite):
        self.sprite = sprite

    def set_visible(self, visible):
        pass


@pytest.fixture
def run_game(qtbot, monkeypatch):
    """Links and updates some players, as a game would."""
    monkeypatch.setattr(link, "_RETRY_SECONDS", 0.02)
    links, timer = [], QTimer(interval=5)
    timer.start()

    def run(**players):
        links.append(link.connect(players, game="Platformer"))
        timer.timeout.connect(lambda: [it.update(1 / 60) for it in players.values()])
        return links[-1]

    run.stand_still = timer.stop
    yield run
    timer.stop()
    for each in links:
        each.close()


@pytest.fixture
def fox_file():
    return demo_copy("hero")


@pytest.fixture
def fox(fox_file):
    return flipgraph.Character(flipgraph.load(fox_file), seed=1)


@pytest.fixture
def debugger(arrive, fox_file, fox, run_game):
    """The user, watching the fox."""
    user = arrive()
    user.drop_files(fox_file)
    user.command("Live Link")
    user.game = run_game(fox=fox)
    until(user, lambda: "has the latest “fox_hero” in 1 player" in panel(user).note.text())
    watch(user, "fox")
    return user


def panel(user):
    return user.window.drawer.game


def until(user, holds):
    user.qtbot.waitUntil(lambda: bool(holds()), timeout=1000 * PATIENCE)


def watch(user, name):
    players = panel(user).players
    until(user, lambda: any(row.cells[0] == name for row in players.rows))
    place = [row.cells[0] for row in players.rows].index(name)
    spot = players.visualRect(players.model().index(place, 0)).center()
    QTest.mouseClick(players.viewport(), LEFT, pos=spot)
    until(user, lambda: user.editor.game_view.moment and panel(user).play.isEnabled())


def lit(user):
    node = user.document.node(reasons_of(user.editor).node_id or "")
    return node and node.label


def log(user):
    return [row.cells[2] for row in panel(user).log.rows]


def playing(user, fox):
    return user.document.node(fox.layer("body").current_node_id).label


def test_the_canvas_and_the_log_follow_the_game_and_its_controls_steer_it(debugger, fox):
    user = debugger
    assert panel(user).players.rows[0].cells == ("fox", "fox_hero", "Platformer")
    fox.set("speed", 1.0)
    until(user, lambda: lit(user) == "run")
    assert user.playback.value_of(user.document.parameter("speed")) == 1
    assert reasons_of(user.editor).switch_ids
    assert user.window.preview.stage.pieces[0].clip_id.startswith("run")
    assert user.window.preview.stage.caption.startswith("In the game: fox")
    user.playback.steer("grounded", False)
    until(user, lambda: "“run” to “fall”: “grounded” became false" in log(user))
    assert (fox.get("grounded"), lit(user)) == (False, "fall")
    assert not user.editor.workspace.values
    assert not user.stack.count()


def test_a_long_title_leaves_room_for_the_players_name(debugger, fox_file):
    boss = flipgraph.Character(flipgraph.load(fox_file))
    players = panel(debugger).players
    with closing(link.connect({"Skeleton King": boss}, game="A Long Title " * 4)):
        until(debugger, lambda: boss.update(0) or len(players.rows) == 2)
        assert players.columnWidth(0) > players.fontMetrics().horizontalAdvance("Skeleton King")


def test_a_long_log_shows_its_earlier_lines_when_it_is_scrolled_back(debugger, fox, monkeypatch):
    user, rows = debugger, panel(debugger).log
    monkeypatch.setattr(game_panel, "_ROWS_WHILE_LIVE", 20)
    for tick in range(30):
        fox.set("speed", 1 - tick % 2)
        fox.update(0)
    fox.set("grounded", False)
    until(user, lambda: any("to “fall”" in line for line in log(user)))
    assert len(rows.rows) == 20
    rows.verticalScrollBar().triggerAction(QSlider.SliderAction.SliderToMinimum)
    top = rows.rows[0]
    until(user, lambda: log(user)[0] == "At “idle”")
    assert rows.rows[rows.indexAt(QPoint()).row()] == top


def test_a_control_goes_back_to_the_games_value_if_that_stays(debugger, run_game):
    user = debugger
    run_game.stand_still()
    controls = user.window.parameters.findChildren(LiveControl)
    (box,) = (it.findChild(QCheckBox) for it in controls if it.accessibleName() == "grounded")
    box.click()
    assert not box.isChecked()
    until(user, box.isChecked)


def test_a_breakpoint_holds_that_player_alone_until_it_is_stepped_or_let_go(
    debugger, fox, fox_file
):
    user, other = debugger, flipgraph.Character(flipgraph.load(fox_file))
    user.editor.selection.select(Subject(Kind.NODE, user.node("run").id))
    user.press("F9")
    assert user.playback.remote
    user.game.add("other", other)
    until(user, lambda: len(panel(user).players.rows) == 2)
    user.playback.steer("speed", 1.0)  # which reaches the game after the breakpoint
    until(user, lambda: "Held at a breakpoint: node “run”" in log(user))
    state = fox.save_state()
    fox.update(0.5)
    assert (fox.save_state(), user.playback.is_playing) == (state, False)
    other.update(0.5)
    assert other.layer("body").current_frame_index > 0
    user.press(".")
    until(user, lambda: fox.layer("body").current_frame_index == 1 and not user.playback.is_playing)
    fox.update(0.15)
    assert fox.layer("body").current_frame_index == 1
    user.canvas.setFocus()
    user.press("Space")
    until(user, lambda: fox.layer("body").current_frame_index > 1)


def test_a_breakpoint_on_a_wire_holds_the_player_that_takes_it(debugger, fox):
    user = debugger
    wire = next(it for it in user.document.graph.edges if it.to_node_id == user.node("fall").id)
    user.editor.selection.select(Subject(Kind.EDGE, wire.id))
    user.press("F9")
    user.playback.steer("grounded", False)
    until(user, lambda: log(user) and log(user)[-1].startswith("Held at a breakpoint"))
    assert (lit(user), playing(user, fox), user.playback.is_playing) == ("fall", "fall", False)
    assert user.editor.game_view.moment.report.breakpoint == ("wire", wire.id)


def test_the_stage_runs_the_frames_between_messages_and_the_games_word_counts(
    debugger, fox, run_game, monkeypatch
):
    user, view, body = debugger, debugger.editor.game_view, fox.layer("body")

    def shown():
        return user.window.preview.stage.pieces[0].frame_index

    user.click(panel(user).play)
    until(user, lambda: view.moment.report.is_held)
    run_game.stand_still()
    fox.set("speed", 1.0)
    now = 0.0
    monkeypatch.setattr(game_view, "time", SimpleNamespace(monotonic=lambda: now))
    user.click(panel(user).play)
    until(user, lambda: fox.update(0) or lit(user) == "run")
    first, frame_seconds = view.moment.number, body._at.clip.ends_ms[0] / 1000
    now = 2.5 * frame_seconds
    until(user, lambda: shown() == 2)
    assert view.moment.number == first
    now = 0.7  # it asks, and learns that the game has stood still
    until(user, lambda: shown() == 0)

    while body.current_frame_index < 3:
        fox.update(0.01)
    fox.update(0)
    now = 2.0
    until(user, lambda: shown() == 3)
    moments = [it for it in view.journal.moments if it.number >= first]
    assert [it.report.layer("body").state.frame_index for it in moments] == [0, 1, 2, 3]
    assert all(one.seconds < other.seconds for one, other in pairwise(moments))
    user.click(panel(user).back)
    assert shown() == 2


def test_a_held_player_shows_new_values_and_looking_back_passes_over_them(debugger, fox):
    user, view = debugger, debugger.editor.game_view
    user.editor.selection.select(Subject(Kind.NODE, user.node("run").id))
    user.press("F9")
    user.playback.steer("speed", 1.0)
    until(user, lambda: view.moment.report.breakpoint)
    hit = view.moment

    def shows(name, value):
        return lambda: user.playback.preview.get(name) == value

    fox.set("speed", 2.0)
    until(user, shows("speed", 2))
    user.playback.steer("attack", None)
    until(user, shows("attack", True))
    user.click(panel(user).back)
    assert view.moment is hit
    user.click(panel(user).ahead)
    assert view.is_present


def test_a_player_that_has_gone_is_not_shown_as_live_until_another_takes_its_name(debugger, fox):
    user, saving = debugger, debugger.editor.actions["save_recording"]
    user.game.remove("fox")
    until(user, lambda: not (panel(user).players.rows or saving.isEnabled()))
    assert not user.playback.is_playing
    assert panel(user).players.empty_text == "The game has no players at the moment."
    user.game.add("fox", fox)
    until(user, saving.isEnabled)
    user.playback.steer("speed", 1.0)
    until(user, lambda: lit(user) == "run")


def test_turning_the_link_off_lets_a_held_player_go_and_on_again_finds_the_game(debugger, fox):
    user = debugger
    user.click(panel(user).play)
    until(user, lambda: user.editor.game_view.moment.report.is_held)
    state = fox.save_state()
    user.command("Live Link")
    until(user, lambda: fox.save_state() != state and not user.game.is_connected)
    assert user.playback.remote is None
    user.command("Live Link")
    watch(user, "fox")


def test_an_unsaved_edit_and_its_undo_reach_the_game_while_it_is_watched(debugger, fox):
    user, speed = debugger, lambda: fox.layer("body")._at.speed
    user.editor.edit("Hurry", change_node, user.node("idle").id, speed=3.0)
    until(user, lambda: speed() == 3)
    assert (lit(user), playing(user, fox)) == ("idle", "idle")
    user.press("Ctrl+Z")
    until(user, lambda: speed() == 1)


def test_without_pushing_every_change_only_the_key_pushes(debugger, fox):
    user = debugger
    user.command("Push Every Change")
    user.editor.edit("Hurry", change_node, user.node("idle").id, speed=3.0)
    assert not user.editor.link._pusher._timer.isActive()
    user.playback.steer("speed", 0.01)
    until(user, lambda: fox.get("speed") == 0.01)
    assert fox.layer("body")._at.speed == 1
    user.press("F8")
    until(user, lambda: fox.layer("body")._at.speed == 3)


def test_saved_art_reaches_the_game_through_the_automatic_refresh(user, hero, run_game, tmp_path):
    player = flipgraph.Player(flipgraph.load(hero), screen := Screen())
    handle = player.play("wave", end_behavior="loop")
    before = screen.sprite.rgba()
    user.command("Live Link")
    user.editor.actions["automatic_refresh"].trigger()
    run_game(hero=player)
    tags = {"wake": (0, 2), "idle": (3, 4), "talk": (5, 8), "wave": (9, 9)}
    write_export(tmp_path, tags, drawings=[*range(9), 40])
    until(user, lambda: screen.sprite.rgba() != before)
    assert not handle.is_completed


def test_picking_a_clip_previews_it_and_the_log_leads_back_to_a_moment(debugger, fox):
    user = debugger
    fox.set("grounded", False)
    until(user, lambda: lit(user) == "fall")
    fox.set("grounded", True)
    until(user, lambda: lit(user) == "idle" and len(log(user)) > 3)
    user.editor.selection.select(Subject(Kind.CLIP, user.document.clips[0].id))
    assert (user.playback.remote, lit(user)) == (None, None)
    rows = panel(user).log
    place = log(user).index("“idle” to “fall”: “grounded” became false")
    rows.setCurrentIndex(rows.model().index(place, 0))
    count = len(moments := user.editor.game_view.journal.moments)
    until(user, lambda: len(moments) > count)
    assert lit(user) == "fall"
    assert user.playback.value_of(user.document.parameter("grounded")) is False
    QTest.keyClick(panel(user).timeline, Qt.Key.Key_End)
    until(user, lambda: lit(user) == "idle" and user.playback.is_playing)


def test_another_tab_leaves_the_watch_alone_and_a_restarted_game_is_watched_again(
    debugger, fox, fox_file, run_game
):
    user = debugger
    user.drop_files(fox_file.with_name("fox.flipgraph"))
    fox.set("speed", 1.0)
    until(user, lambda: any("to “run”" in line for line in log(user)))
    assert user.playback.remote is None
    user.press("Ctrl+Tab")
    assert lit(user) == "run"
    user.game.close()
    until(user, lambda: panel(user).note.text() == "“Platformer” has gone.")
    assert lit(user) == "run"
    run_game(fox=flipgraph.Character(flipgraph.load(fox_file)))
    until(user, lambda: lit(user) == "idle")


def test_a_recording_is_saved_from_the_game_and_replayed_with_breakpoints(debugger, fox, tmp_path):
    user = debugger
    for name, value, node in (("speed", 1.0, "run"), ("grounded", False, "fall")):
        fox.set(name, value)
        until(user, lambda node=node: lit(user) == node)
    user.command("Save Recording")
    user.will_type(path := tmp_path / "bug.fliprec")
    until(user, path.exists)
    user.command("Live Link")
    user.drop_files(path)
    assert lit(user) == "idle"
    until(user, lambda: "“run” to “fall”: “grounded” became false" in log(user))
    user.editor.selection.select(Subject(Kind.NODE, user.node("run").id))
    user.press("F9")
    user.click(panel(user).play)
    until(user, lambda: not user.playback.is_playing)
    assert lit(user) == "run"
    QTest.keyClick(panel(user).timeline, Qt.Key.Key_End)
    assert lit(user) == "fall"
    assert not panel(user).note.isVisible()


def test_a_games_own_recording_outlasts_the_push_on_connecting(arrive, fox_file, fox, run_game):
    recorder, graph = flipgraph.Recorder(fox), fox._graph
    fox.set("speed", 1.0)
    user = arrive()
    user.drop_files(fox_file)
    user.command("Live Link")
    run_game(fox=fox)
    until(user, lambda: fox._graph is not graph)
    assert recorder.data()["parts"][0]["calls"][0]["id"] == "speed"


def test_a_recording_of_a_changed_or_another_graph_says_so(arrive, fox_file, fox, tmp_path):
    recorder = flipgraph.Recorder(fox)
    for _tick in range(17):
        fox.update(1 / 60)
    recorder.save(path := tmp_path / "bug.fliprec")
    user = arrive()
    user.drop_files(fox_file.with_name("fox.flipgraph"))
    user.will_click("Close")
    user.drop_files(path)
    assert "It was recorded with the graph “fox_hero”." in user.read[-1]
    user.drop_files(fox_file)
    user.editor.edit("Hurry", change_node, user.node("idle").id, speed=3.0)
    user.drop_files(path)
    assert "the replay differs from the game" in panel(user).note.text()


def test_the_stage_still_shows_a_player_whose_flow_is_broken_here(debugger, fox):
    user = debugger
    user.editor.edit("Delete", deletion.delete, [user.node("idle").id], [])
    until(user, lambda: "plays on in the old graph" in panel(user).note.text())
    assert user.window.preview.frame_readout.text.startswith("Frame")
    assert user.window.preview.stage.pieces[0].clip_id == "idle_right"
    fox.set("speed", 1.0)
    until(user, lambda: user.window.preview.stage.pieces[0].clip_id == "run_right")


def test_one_games_refusal_is_not_hidden_by_another_that_takes_the_graph(
    debugger, fox_file, run_game
):
    user, notes = debugger, []
    user.editor.edit("Delete", deletion.delete, [user.node("idle").id], [])
    until(user, lambda: "plays on in the old graph" in panel(user).note.text())
    user.editor.link.server.said.connect(lambda _game, message: notes.append(message.type))
    run_game(statue=flipgraph.Player(flipgraph.load(fox_file), Screen()))
    until(user, lambda: "reloaded" in notes and not user.editor.link._telling.isActive())
    assert "“fox” plays on in the old graph" in panel(user).note.text()
    user.press("Ctrl+Z")
    until(user, lambda: "has the latest" in panel(user).note.text())


def test_closing_the_graph_lets_its_held_player_go(debugger, fox):
    user = debugger
    user.click(panel(user).play)
    until(user, lambda: user.editor.game_view.moment.report.is_held)
    state = fox.save_state()
    user.press("Ctrl+W")
    until(user, lambda: fox.save_state() != state)


def test_the_watch_goes_on_in_another_language(debugger, fox):
    user, old = debugger, debugger.window
    user.editor.actions["language_zh"].trigger()
    until(user, lambda: user.window is not old)
    fox.set("speed", 1.0)
    until(user, lambda: lit(user) == "run")


def test_play_flow_does_not_offer_to_pause_a_game(debugger):
    assert debugger.playback.is_playing
    assert debugger.editor.actions["play_flow"].icon().cacheKey() == icon("play").cacheKey()


def test_a_replay_cannot_be_steered_and_stop_watching_puts_it_away(arrive, fox_file, fox, tmp_path):
    recorder = flipgraph.Recorder(fox)
    fox.update(0.5)
    recorder.save(path := tmp_path / "bug.fliprec")
    user = arrive()
    user.drop_files(fox_file)
    user.drop_files(path)
    controls = user.window.parameters.findChildren(LiveControl)
    assert [it.isEnabled() for it in controls] == [False] * 7
    user.command("Stop Watching")
    assert all(it.isEnabled() for it in controls)
    user.drop_files(fox_file.with_name("fox.flipgraph"))
    user.go_to("fox_hero")
    assert user.playback.remote is None


def test_a_breakpoint_behind_another_tab_outlasts_a_restart_and_the_log_leads_there(
    debugger, fox_file, run_game
):
    user = debugger
    user.editor.selection.select(Subject(Kind.NODE, user.node("run").id))
    user.press("F9")
    user.drop_files(fox_file.with_name("fox.flipgraph"))
    user.game.close()
    until(user, lambda: not user.editor.link.watched)
    run_game(fox=(fox := flipgraph.Character(flipgraph.load(fox_file))))
    until(user, lambda: user.editor.game_view.is_present and user.editor.game_view.moment)
    user.command("Undo History")
    fox.set("speed", 1.0)
    until(user, lambda: "Held at a breakpoint: node “run”" in log(user))
    user.click_row(panel(user).log, lambda row: row.cells[2].startswith("Held"))
    assert lit(user) == "run"


def test_a_breakpoint_follows_a_renamed_event(debugger, fox):
    user = debugger
    user.editor.edit("Add", add_event, user.node("run"), Event(frame=1, name="dust"))
    user.will_type("dust")
    user.editor.actions["event_breakpoint"].trigger()
    user.will_type("dust")
    user.will_click("Rename", "puff")
    user.editor.actions["rename_event"].trigger()
    until(user, lambda: "puff" in repr(fox._graph._linked.records.nodes))
    fox.set("speed", 1.0)
    until(user, lambda: "Held at a breakpoint: Event “puff”" in log(user))
