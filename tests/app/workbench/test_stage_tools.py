"""The whole character on the stage, and the tools that edit there."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDoubleSpinBox

from flipgraph.edits.derived_clips import derive_clip
from flipgraph.edits.layers import add_layer, change_layer
from flipgraph.model.shown import shown_clip
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.preview.mark_painting import mark_color
from flipgraph_app.workbench.state.preferences import Zoom
from tests import aseprite_files as art
from tests.app.workbench.user import LEFT, MIDDLE, SHIFT, button_in, type_into, words_in

RED, BLUE = (200, 0, 0, 255), (0, 0, 200, 255)


def write_knight(path, *slices):
    """On 32 by 32: a body from (6, 10) to (14, 28), and a sword that moves right of it."""
    head = [art.layer("body"), art.layer("sword"), art.tags(("run", 0, 2, 0, 0)), *slices]
    frames = (
        art.frame(
            *head * (number == 0),
            art.cel(0, [[(200, number, 0, 255)] * 8] * 18, at=(6, 10)),
            art.cel(1, [[BLUE] * 4] * 10, at=(20 + number, 4)),
        )
        for number in range(3)
    )
    path.write_bytes(art.sprite((32, 32), *frames))
    return path


@pytest.fixture
def meet(arrive, tmp_path, flipgraph_command):
    def open_knight(*slices):
        file, graph = write_knight(tmp_path / "k.aseprite", *slices), tmp_path / "k.flipgraph"
        assert flipgraph_command("import", graph, file, "--split-layers").exit_code == 0
        user = arrive()
        user.drop_files(graph)
        user.stage = user.window.preview.stage
        user.pick(Kind.CLIP, "run")
        user.press("Shift+Space")
        user.canvas.setFocus()
        user.press("E")
        QApplication.processEvents()
        return user

    return open_knight


@pytest.fixture
def user(meet):
    return meet(art.slice_keys((0, 4, 8, 12, 12), name="hit"))


def spot(user, x, y):
    """A place on the canvas of the frame in hand, on the screen."""
    piece = user.stage.piece_in_hand
    sprite = user.stage.frame_of(piece).sprite
    place = QPointF(piece.x + x - sprite.pivot_x, piece.y + y - sprite.pivot_y)
    return user.stage.to_screen.map(place).toPoint()


def drag(user, start, end, **how):
    user.drag(user.stage, spot(user, *start), spot(user, *end), **how)


def seen_at(user, point):
    return user.stage.grab().toImage().pixelColor(point)


def frames(user, clip_id):
    return shown_clip(user.document, user.document.clip(clip_id)).frames


def pivots(user, clip_id):
    return [(it.sprite.pivot_x, it.sprite.pivot_y) for it in frames(user, clip_id)]


def boxes(user, clip_id, name):
    """On the canvas, for each frame."""
    found = ([it for it in shown.boxes if it.name == name] for shown in frames(user, clip_id))
    return [(it[0].x + 16, it[0].y + 16, it[0].width, it[0].height) if it else None for it in found]


def showing(user):
    return [(piece.clip_id, piece.frame_index) for piece in user.stage.pieces]


def select_layer(user, layer_id):
    user.editor.selection.select(Subject(Kind.LAYER, layer_id))


def test_the_stage_draws_all_layers_but_those_that_are_hidden_or_not_soloed(user):
    body, sword, view = spot(user, 10, 25), spot(user, 22, 8), user.editor.layer_view

    def drawn():
        return seen_at(user, body) == QColor(*RED), seen_at(user, sword) == QColor(*BLUE)

    assert (drawn(), user.stage.caption) == ((True, True), "Clip “run” · body")
    view.toggle_hidden("body")
    assert drawn() == (False, True)
    view.toggle_solo("body")
    assert drawn() == (True, False)


def test_a_layer_with_its_own_clock_goes_with_the_transport_and_outlasts_the_preview(user):
    user.editor.edit("", derive_clip, "sword_run", "spin")
    user.editor.edit("", add_layer, "pet")
    user.editor.edit("", change_layer, "pet", default_playable_id="spin")
    spin = user.document.clip("spin").but(speed=0.5, layer="pet")
    clips = tuple(spin if clip.id == "spin" else clip for clip in user.graph.clips)
    user.editor.history.push("", user.document.with_graph(clips=clips))
    user.press(".", ".")
    assert showing(user) == [("run", 2), ("sword_run", 2), ("spin", 1)]
    user.press(",")
    assert showing(user) == [("run", 1), ("sword_run", 1), ("spin", 0)]
    user.press("Ctrl+Return")
    assert showing(user) == [("run", 0), ("sword_run", 0), ("spin", 0)]
    user.playback.advance(420)
    assert (showing(user)[2], user.playback.is_playing) == (("spin", 2), True)
    select_layer(user, "sword")
    assert user.playback.subject.id == "run"
    select_layer(user, "pet")
    assert (user.playback.subject.id, user.stage.piece_in_hand.layer_id) == ("spin", "pet")


def test_dragging_a_layer_by_its_picture_places_it_in_one_step(user):
    user.press("V")
    drag(user, (22, 8), (25.3, 6.2))
    sword = user.document.layer("sword")
    assert (sword.x, sword.y, user.stack.count()) == (3, -2, 1)
    user.press("Left", "Shift+Down")
    assert (user.document.layer("sword").x, user.document.layer("sword").y) == (2, 8)
    QTest.mouseClick(user.stage, LEFT, pos=spot(user, 7, 12))
    assert (user.selected, user.stack.count()) == (["body"], 3)


@pytest.mark.parametrize("zoom", [Zoom.WHOLE, Zoom.FIT, Zoom.MANUAL])
def test_the_pivot_moves_over_a_picture_that_stays_at_any_zoom(user, zoom):
    user.editor.workspace.zoom = zoom
    user.press("P")
    QApplication.processEvents()
    user.drag(user.stage, QPoint(50, 50), QPoint(70, 40), MIDDLE)
    corner = spot(user, 0, 0)
    drag(user, (16, 16), (9, 27))
    assert pivots(user, "run") == pivots(user, "sword_run") == [(9, 27)] * 3
    assert (spot(user, 0, 0) - corner).manhattanLength() <= 2
    assert user.stack.count() == 1
    assert "the clip's" in words_in(user.stage.tool)


def test_a_sources_pivot_shows_at_once_and_is_what_a_refresh_gives(user):
    before = user.document
    user.press("P")
    tool = user.stage.tool
    user.choose(tool.scope, "Source")
    user.use_menu(tool.presets, "Feet")
    assert pivots(user, "run") == pivots(user, "sword_run") == [(10, 28)] * 3
    assert (user.stack.count(), user.document.clip("run")) == (1, before.clip("run"))
    after = user.document
    user.press("F5")
    user.settle()
    assert user.document.sprite_tables == after.sprite_tables
    user.click(tool.reset)
    assert user.document.sprite_tables == before.sprite_tables
    assert not tool.reset.isEnabled()


def test_a_slices_pivot_is_named_and_gives_way_only_to_a_clips_or_a_frames(meet):
    user = meet(art.slice_keys((0, 0, 0, 8, 8, 3, 4), name="anchor"))
    user.press("P", ".")
    tool = user.stage.tool
    assert "from a slice" in words_in(tool)
    user.choose(tool.scope, "Source")
    drag(user, (20, 20), (22, 22))
    assert ("pivot slice" in user.notice, user.stack.count()) == (True, 0)
    user.choose(tool.scope, "Frame")
    user.stage.setFocus()
    user.press("Right")
    type_into(tool.y_field, "7.5\r")
    assert pivots(user, "run") == [(3, 4), (4, 7.5), (3, 4)]
    user.click(tool.reset)
    assert pivots(user, "run") == [(3, 4)] * 3


def test_tools_work_on_a_mirrored_clip_as_it_shows(user):
    user.editor.edit("", derive_clip, "run", "left", mirror=True)
    user.editor.selection.select(Subject(Kind.CLIP, "left"))
    user.press("Shift+Space", "B")
    drag(user, (2.5, 2.5), (5.5, 4.5))
    assert boxes(user, "left", "box")[0] == (2, 2, 4, 3)
    assert boxes(user, "run", "box")[0] == (26, 2, 4, 3)
    user.press("P")
    user.use_menu(user.stage.tool.presets, "Feet")
    assert pivots(user, "left") == pivots(user, "sword_left") == [(22, 28)] * 3
    assert pivots(user, "run") == [(16, 16)] * 3


def test_a_slices_box_shows_in_its_colour_and_is_moved_and_resized_on_one_frame(user):
    assert seen_at(user, spot(user, 4, 15)) == mark_color("hit").toRgb()
    user.press("B", ".")
    drag(user, (10, 14), (12, 13))
    drag(user, (18, 19), (21, 17))
    assert boxes(user, "run", "hit") == [(4, 8, 12, 12), (6, 7, 15, 10), (4, 8, 12, 12)]
    drag(user, (6, 12), (30, 14))
    assert (boxes(user, "run", "hit")[1], user.stack.count()) == ((20, 7, 1, 10), 3)
    user.press("Del")
    assert boxes(user, "run", "hit")[1] is None
    user.press("Del")
    assert user.stack.count() == 4
    user.click(user.stage.tool.reset_button)
    assert not any(frame.is_marked for frame in user.document.clip("run").frames)


def test_a_box_is_drawn_on_a_follower_renamed_copied_and_kept_through_a_refresh(user, tmp_path):
    select_layer(user, "sword")
    user.press("B")
    drag(user, (23.5, 13.5), (20.5, 4.5))
    user.will_click("Rename", typed="blade")
    user.press("F2")
    user.settle()

    def give_range(dialog):
        type_into(dialog.findChildren(QDoubleSpinBox)[1], "1")
        QTest.mouseClick(button_in(dialog, "Copy"), LEFT)

    user.will(give_range)
    user.click(user.stage.tool.copy_button)
    user.settle()
    wanted = [(20, 4, 4, 10), (20, 4, 4, 10), None]
    assert (boxes(user, "sword_run", "blade"), user.stack.count()) == (wanted, 3)
    write_knight(tmp_path / "k.aseprite")
    user.will_click("Refresh")
    user.press("F5")
    user.settle()
    assert (boxes(user, "sword_run", "blade"), boxes(user, "run", "hit")) == (wanted, [None] * 3)
    user.will_click("Delete")
    user.click(user.stage.tool.delete_button)
    user.settle()
    assert boxes(user, "sword_run", "blade") == [None] * 3


def test_shift_draws_inside_a_box_and_a_click_draws_nothing(user):
    user.press("B")
    QTest.mouseClick(user.stage, LEFT, pos=spot(user, 28, 28))
    assert user.stack.count() == 0
    drag(user, (8.5, 12.5), (10.5, 13.5), modifiers=SHIFT)
    assert boxes(user, "run", "box") == [(8, 12, 3, 2), None, None]


def test_a_point_carries_the_layer_that_sits_on_it(user):
    user.editor.edit("", change_layer, "sword", point="hand")
    assert showing(user) == [("run", 0)]
    user.press("Shift+B")
    user.will_pick("New Name")
    user.will_click("Choose", typed="hand")
    user.click(user.stage.tool.names)
    user.settle()
    QTest.mouseClick(user.stage, LEFT, pos=spot(user, 20, 20))
    assert user.stage.pieces[1][3:5] == (4, 4)
    drag(user, (20, 20), (18, 25))
    user.press("Up")
    assert (user.stage.pieces[1][3:5], user.stack.count()) == ((2, 8), 4)


def test_no_command_runs_during_a_drag(user):
    user.press("B")
    QTest.mousePress(user.stage, LEFT, pos=spot(user, 10, 14))
    QTest.mouseMove(user.stage, spot(user, 12, 14))
    user.press(".", "Ctrl+Z", "Del")
    QTest.mouseRelease(user.stage, LEFT, pos=spot(user, 12, 14))
    assert (boxes(user, "run", "hit")[0], showing(user)[0]) == ((6, 8, 12, 12), ("run", 0))


def test_the_enlarged_stage_gives_the_canvas_back(user):
    large = user.stage.size()
    assert not user.canvas.isVisible()
    user.press("P", "Esc")
    assert (user.stage.tool, user.canvas.isVisible()) == (None, False)
    QTest.keyClick(user.stage, Qt.Key.Key_Escape)
    QApplication.processEvents()
    assert user.canvas.isVisible()
    assert 150 < user.stage.height() < large.height()
    assert 1.5 * user.stage.width() < large.width()
    user.press("E", "A")
    assert user.canvas.isVisible()
    user.press("E", "Ctrl+W")
    assert user.window.welcome.isVisible()


def test_the_name_of_a_box_on_the_drawing_stands_clear_of_it(meet):
    user = meet(art.slice_keys((0, 7, 20, 6, 8), name="legs"))
    picture, box_top = user.stage.grab().toImage(), spot(user, 7, 20)
    above = {picture.pixelColor(box_top + QPoint(2, -up)).getRgb() for up in range(2, 12)}
    assert above == {RED}
    assert picture.pixelColor(spot(user, 7, 28) + QPoint(1, 6)) == mark_color("legs").toRgb()


def test_undoing_and_redoing_a_pivot_leaves_the_picture_where_it_is(user):
    user.press("P")
    QApplication.processEvents()
    before = (user.stage.scale, spot(user, 10, 20))
    drag(user, (16, 16), (10, 27))
    for keys in ("Ctrl+Z", "Ctrl+Y"):
        user.press(keys)
        assert (user.stage.scale, spot(user, 10, 20)) == before
    assert pivots(user, "run") == [(10, 27)] * 3
