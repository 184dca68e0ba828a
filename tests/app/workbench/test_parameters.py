"""The Parameters panel, and the previews that it steers."""

import json

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QKeySequenceEdit,
    QPushButton,
    QSlider,
)

from flipgraph.edits.parameters import rename_parameter
from flipgraph.edits.records import with_clip
from flipgraph.model import ImportInfo
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.state import findings
from flipgraph_app.workbench.widgets.theme import color
from tests.app.workbench.user import LEFT, PLAIN, SHIFT, button_in, words_in
from tests.logic_graphs import (
    RANDOM,
    chance,
    change,
    event,
    hero_document,
    jump,
    logic_document,
    marks,
    wait,
    when,
)


def use(user, document):
    """Its logic, with blank frames."""
    graph = document.graph
    clips = tuple(
        it.but(frames=tuple(frame.but(texture=None, sprite=None) for frame in it.frames))
        for it in graph.clips
    )
    user.editor.history.push("", user.document.but(graph=graph.but(clips=clips)))
    user.settle()


@pytest.fixture
def user(user):
    user.playback._timer.blockSignals(True)
    use(user, hero_document())
    return user


def control(user, name, kind):
    rows = user.window.parameters.list
    place = [row.cells[0] for row in rows.rows].index(name)
    return rows.indexWidget(rows.model().index(place, 1)).findChild(kind)


def pick(user, name):
    user.click_row(user.window.parameters.list, lambda row: row.cells[0] == name)


def playing(user, ms=10):
    user.playback.advance(ms)
    return user.playback.preview.clip_id


def test_controls_steer_the_flow_follow_scrubbing_and_leave_the_graph_alone(user):
    graph = user.graph
    user.press("F6")
    assert playing(user, 250) == "idle"
    control(user, "speed", QSlider).setValue(50)
    assert playing(user, 150) == "run"
    user.click(control(user, "grounded", QCheckBox))
    assert playing(user, 150) == "fall"
    user.click(control(user, "hurt", QPushButton))
    assert playing(user) == "hurt"
    QTest.mouseClick(user.window.preview.run_strip, LEFT, pos=QPoint(3, 30))
    assert control(user, "grounded", QCheckBox).isChecked()
    user.press("Ctrl+Return")
    assert (playing(user), user.graph) == ("fall", graph)
    user.click(user.window.parameters.reset)
    assert playing(user) == "land"


def test_a_held_key_steers_through_a_rename(user):
    def bind(dialog):
        QTest.keyClick(dialog.findChild(QKeySequenceEdit), Qt.Key.Key_A)
        QTest.mouseClick(button_in(dialog, "Bind"), LEFT)

    pick(user, "speed")
    user.will(bind)
    user.click(button_in(user.page, "Bind a Key"))
    user.press("F6")
    user.will_click("Rename", "pace")
    user.press("F2")
    user.activate()
    user.canvas.setFocus()
    QTest.keyPress(user.canvas, Qt.Key.Key_A)
    assert (playing(user), user.selected) == ("run", ["pace"])
    assert user.window.parameters.list.columnWidth(2) > 0
    user.editor.edit("", rename_parameter, "pace", "v")
    assert playing(user) == "run"
    QTest.keyRelease(user.canvas, Qt.Key.Key_A)
    assert playing(user) == "idle"


def bind_key(user, parameter, key, modifiers):
    """Returns what the dialog showed."""
    shown = []

    def bind(dialog):
        QTest.keyClick(field := dialog.findChild(QKeySequenceEdit), key, modifiers)
        shown.append(field.keySequence().toString())
        QTest.mouseClick(button_in(dialog, "Bind"), LEFT)

    pick(user, parameter)
    user.will(bind)
    user.click(button_in(user.page, "Bind a Key"))
    return shown[0]


def test_a_sign_that_takes_shift_steers_and_lets_go_though_shift_is_released_first(user):
    def send(kind, key, modifiers):
        QApplication.sendEvent(user.canvas, QKeyEvent(kind, key, modifiers, 10, 0, 0))

    assert bind_key(user, "speed", Qt.Key.Key_Exclam, SHIFT) == "!"
    user.press("F6")
    user.canvas.setFocus()
    send(QEvent.Type.KeyPress, Qt.Key.Key_Exclam, SHIFT)
    assert playing(user) == "run"
    send(QEvent.Type.KeyRelease, Qt.Key.Key_1, PLAIN)
    assert playing(user) == "idle"


def test_a_chord_is_shown_as_the_key_that_is_bound_and_keeps_its_command(user):
    assert bind_key(user, "hurt", Qt.Key.Key_Space, SHIFT) == "Space"
    user.press("F6", "Space")
    assert playing(user) == "hurt"
    user.press("Shift+Space")
    assert not user.playback.runs_flow


def test_a_tool_has_the_arrow_keys_back_while_it_has_paused_the_flow(user):
    bind_key(user, "speed", Qt.Key.Key_Right, PLAIN)
    user.press("F6", "Shift+B")
    stage = user.window.preview.stage
    QTest.mouseClick(stage, LEFT)
    before = stage.tool.marks["point"]
    user.press("Right")
    assert stage.tool.marks["point"].x == before.x + 1
    user.press("F6")
    QTest.keyPress(stage, Qt.Key.Key_Right)
    assert playing(user) == "run"
    QTest.keyRelease(stage, Qt.Key.Key_Right)


def test_adding_moving_retyping_finding_and_removing(user):
    user.will_click("Add", "height")
    user.click(button_in(user.window.parameters, "New Parameter"))
    rows = user.window.parameters.list
    start, end = (
        user.row_spot(rows, lambda row, n=n: row.cells[0] == n) for n in ("height", "hurt")
    )
    user.drag(rows.viewport(), start, end)
    assert [each.id for each in user.graph.parameters[-2:]] == ["height", "hurt"]
    pick(user, "speed")
    user.will_click("Change Type")
    user.choose(user.field("Type", QComboBox), "True or false")
    assert "speed > 0.1  ⇒  speed == true" in user.read[-1]
    user.press("Shift+F12")
    assert user.editor.selection.primary.kind is Kind.EDGE
    user.click_row(user.window.drawer.problems.list, lambda it: it.payload.subject.id == "mood")
    assert rows.chosen() == [Subject(Kind.PARAMETER, "mood")]
    pick(user, "speed")
    user.will_click("Delete")
    user.press("Del")
    assert "unknown-parameter" in user.problem_codes()


def test_waits_sets_jumps_and_failures_show(user):
    nodes = {"set": change("on", "=", True), "wait": wait(300), "jump": jump("b")}
    wires = (("a", "set"), ("set", "wait"), ("wait", "jump"))
    use(user, logic_document(*wires, nodes=nodes, clips={"b": {"end_behavior": "loop"}}))
    panel = user.window.preview
    user.press("F6")
    playing(user, 250)
    assert panel.frame_readout.text == "Wait · 50 of 300 ms"
    assert control(user, "on", QCheckBox).isChecked()
    playing(user, 1000)
    assert panel.stage.caption == "Flow “main” → b"
    assert panel.time_readout.text == "1.25 s / ∞ · lap 0.20 s"
    use(
        user,
        logic_document(
            ("a", "w"), ("w", "w", {"type": "loop_back", "times": "forever"}), nodes={"w": wait(0)}
        ),
    )
    user.press("Ctrl+Return")
    playing(user, 500)
    assert panel.frame_readout.text == "Failed"


def test_the_default_previews_first_and_a_namesake_never_as_the_first(user):
    settings = user.graph.settings.but(default_playable_id="run")
    clips = (*user.graph.clips, user.document.clip("idle").but(speed=2))
    user.editor.history.push("", user.document.with_graph(settings=settings, clips=clips))
    assert user.playback.subject == Subject(Kind.CLIP, "run")
    user.editor.selection.select(Subject(Kind.CLIP, "idle", namesakes_before=1))
    assert user.playback.preview is None


def test_render_and_list_know_what_is_no_chain(user, flipgraph_command):
    use(
        user,
        logic_document(("r", "a", chance()), ("a", "s"), nodes={"r": RANDOM, "s": change("hurt")}),
    )
    user.will(lambda dialog: (user.read.append(words_in(dialog)), dialog.reject()))
    user.editor.actions["render"].trigger()
    assert {"Seed", "Length"} <= set(user.read[-1].splitlines())
    user.press("Ctrl+S")
    listing = json.loads(flipgraph_command("list", user.document.path, "--json").stdout)
    assert listing["flows"] == [
        {"id": "main", "clips": ["a"], "chain": False, "parameters": ["hurt"]}
    ]
    assert (
        "mood: choice (calm, angry, sad) = calm"
        in flipgraph_command("list", user.document.path).stdout
    )


def test_a_renamed_choice_keeps_its_live_value_also_through_undo(user):
    user.choose(control(user, "mood", QComboBox), "sad")
    pick(user, "mood")
    user.click_row(user.page.choices, lambda row: row.payload == "sad")
    user.will_click("Rename", "glum")
    user.click(button_in(user.page, "Rename Choice"))
    assert control(user, "mood", QComboBox).currentText() == "glum"
    user.press("Ctrl+Z")
    assert control(user, "mood", QComboBox).currentText() == "sad"


def test_a_missing_clip_previews(user):
    clip = user.document.clip("run")
    info = ImportInfo(source_id="gone", tag="run", missing=True)
    user.editor.edit("", with_clip, clip, clip.but(import_info=info))
    assert user.document.clip("run").is_missing
    user.pick(Kind.CLIP, "run")
    assert playing(user) == "run"


def test_starting_a_flow_validates_and_its_events_leave_the_status_bar_alone(user, monkeypatch):
    use(user, logic_document(("a", "b"), nodes={"a": marks(step=1)}))
    checked = []
    monkeypatch.setattr(findings, "file_problems", lambda it: checked.append(it) or [])
    user.click(user.window.preview.play)
    user.editor.reported.emit("Saved it")
    playing(user, 150)
    user.settle()
    assert (len(checked), user.window.preview.stage.caption) == (1, "Event: step")
    assert user.window.statusBar().currentMessage() == "Saved it"


def test_the_run_so_far_names_the_events_that_fired(user):
    nodes = {"a": marks(step=1), "hi": event("hi", "there"), "bye": event("bye")}
    use(user, logic_document(("a", "hi", when("hurt")), ("hi", "b"), ("b", "bye"), nodes=nodes))
    strip = user.window.preview.run_strip
    user.press("F6")
    user.playback.advance(150)
    user.click(control(user, "hurt", QPushButton))
    user.playback.advance(900)
    lefts = [cell.left for cell in strip.cells()]
    assert [it.name for it, _rect in strip.markers()] == ["step", "hi", "bye"]
    assert [rect.left() for _event, rect in strip.markers()] == lefts[1:]
    dot = strip.markers()[1][1].topLeft().toPoint() + QPoint(4, 7)
    assert strip.grab().toImage().pixelColor(dot) == color("warning")
    QTest.mouseMove(strip, dot)
    assert "hi = there" in strip.toolTip()
    assert user.playback.preview.is_finished
    QTest.mouseClick(strip, LEFT, pos=dot)
    assert user.playback.preview.clip_id == "b"
