"""Clip properties, manual frames, shared clips, renaming and removing."""

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QListView,
    QTableView,
)

from flipgraph.pixels.pictures import picture_of
from flipgraph.problems import Kind
from flipgraph_app.workbench.properties.frame_table import FrameEditor
from tests.app.workbench.user import LEFT, button_in, double_click, type_into, words_in
from tests.builders import color


@pytest.fixture
def copier(user):
    """With "mine", a manual copy of "wake", selected."""
    user.pick(Kind.CLIP, "wake")
    user.will_click("Create", typed="mine")
    user.click(button_in(user.page, "Copy as Manual Clip"))
    return user


def drawings(user, clip_id="mine"):
    numbers = {color(number): number for number in range(20)}
    pictures = (picture_of(user.document, frame) for frame in user.document.clip(clip_id).frames)
    return [picture and numbers[picture.getpixel((0, 0))] for picture in pictures]


def click_cell(user, row, column=1, *, twice=False):
    table = user.page.findChild(QTableView)
    point = table.visualRect(table.model().index(row, column)).center()
    user.activate()
    QTest.mouseClick(table.viewport(), LEFT, pos=point)
    if twice:
        double_click(table.viewport(), point)
    return table


def choosing_sprite(row):
    def answer(dialog):
        view = dialog.findChild(QListView)
        QTest.mouseClick(
            view.viewport(), LEFT, pos=view.visualRect(view.model().index(row)).center()
        )
        QTest.mouseClick(button_in(dialog, "Choose"), LEFT)

    return answer


def test_typing_and_spinning_are_one_step_each_and_reach_the_other_areas(user):
    user.pick(Kind.CLIP, "wake")
    type_into(user.field("Name", QLineEdit), "Good morning")
    user.click(user.field("Speed", QDoubleSpinBox))
    user.press("Up", "Up", "Up")
    user.choose(user.field("At its end", QComboBox), "Hide")
    steps = [user.stack.text(step) for step in range(user.stack.count())]
    assert steps == ["Change the clip's name", "Change speed", "Change end behaviour"]
    assert "wake (Good morning)" in user.listed()
    assert user.item("wake").card.lines[1].remark == "1.3×"
    user.click(user.field("Name", QLineEdit))
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.field("Name", QLineEdit).text() == "wake"


def test_a_value_spun_back_leaves_no_step(user):
    user.pick(Kind.CLIP, "wake")
    user.click(user.field("Speed", QDoubleSpinBox))
    user.press("Up", "Down")
    assert user.stack.count() == 0


def test_imported_frames_are_read_only_and_lead_to_their_source(user):
    user.pick(Kind.CLIP, "wake")
    assert "hero.json, tag “wake”" in words_in(user.page)
    click_cell(user, 0, 2, twice=True)
    assert not user.page.findChild(FrameEditor).duration.isVisible()
    user.press("Del")
    assert "come from a source" in user.notice
    user.click(button_in(user.page, "Go to Source"))
    assert user.selected == [user.graph.sources[0].id]


def test_a_manual_copy_leaves_the_original_and_its_nodes_alone(copier):
    original, copy = copier.document.clip("wake"), copier.document.clip("mine")
    assert (copy.frames, copy.import_info) == (original.frames, None)
    assert original.import_info
    assert copier.node("wake").clip_id == "wake"


def test_manual_frames_are_added_copied_moved_retimed_replaced_and_deleted(copier):
    user = copier
    click_cell(user, 0)
    user.press("Ctrl+D")
    assert drawings(user) == [0, 0, 1, 2]
    user.click(button_in(user.page, "Move Frames Down"))
    user.click(button_in(user.page, "Add Empty Frame"))
    assert drawings(user) == [0, 1, 0, None, 2]
    user.will(choosing_sprite(7))
    user.click(button_in(user.page, "Add Frames"))
    user.will(choosing_sprite(9))
    click_cell(user, 1, twice=True)
    click_cell(user, 0)
    user.press("Del")
    assert drawings(user) == [9, 0, None, 7, 2]
    click_cell(user, 2, 2, twice=True)
    QTest.keyClicks(user.window.focusWidget(), "250")
    assert user.document.clip("mine").duration_ms == 650  # at once, so that a save has it


def test_in_the_frame_table_the_usual_keys_are_about_frames(copier):
    click_cell(copier, 0)
    copier.press("Down")
    assert copier.playback.preview.frame_index == 1
    copier.press("Ctrl+X", "Ctrl+V", "Ctrl+V")
    assert drawings(copier) == [0, 2, 1, 1]
    copier.press("Ctrl+A", "F2", "4", "0", "Return")
    assert copier.document.clip("mine").duration_ms == 160
    copier.press("Space")
    assert copier.playback.is_playing


@pytest.mark.parametrize("is_closed", [False, True])
def test_copied_frames_can_be_pasted_in_another_graph(copier, tmp_path, is_closed):
    click_cell(copier, 1)
    copier.press("Ctrl+C", "Ctrl+S", *["Ctrl+W"] * is_closed)
    (tmp_path / "cast").mkdir()
    copier.will_type(tmp_path / "cast" / "friend.flipgraph")
    copier.press("Ctrl+N")
    copier.will_click("Create", typed="mine")
    copier.command("New Manual Clip")
    copier.page.findChild(QTableView).setFocus()
    copier.press("Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Ctrl+S")
    assert drawings(copier) == [1]
    copier.command("Reload")
    assert (drawings(copier), copier.problem_codes()) == ([1], ["no-default"])


def test_a_picture_that_is_not_sliced_yet_can_be_picked_as_a_sprite(copier, tmp_path):
    Image.new("RGBA", (4, 4), color(17)).save(tmp_path / "star.png")
    copier.will_click("From Files")
    copier.will_type(tmp_path / "star.png")
    copier.click(button_in(copier.page, "Add Frames"))
    assert drawings(copier) == [0, 1, 2, 17]


def test_no_command_runs_while_a_frame_is_held(copier):
    strip = copier.window.preview.strip
    copier.activate()
    QTest.mousePress(strip, LEFT, pos=QPoint(strip.width() - 30, 30))
    copier.press("Ctrl+Z")
    QTest.mouseRelease(strip, LEFT, pos=QPoint(strip.width() - 30, 30))
    assert copier.document.clip("mine")


def test_the_strip_retimes_and_reorders_a_manual_clip(copier):
    strip = copier.window.preview.strip
    third = strip.width() // 3
    copier.drag(strip, QPoint(third // 2, 30), QPoint(strip.width() - 10, 30))
    assert drawings(copier) == [1, 2, 0]
    copier.drag(strip, QPoint(third, 30), QPoint(2 * third, 30))
    assert copier.document.clip("mine").frames[0].duration_ms == pytest.approx(200, abs=3)
    assert copier.stack.count() == 3


def test_loose_pictures_become_a_clip_in_natural_order(user, tmp_path):
    paths = [tmp_path / f"run_{number}.png" for number in (10, 2, 1)]
    for path, number in zip(paths, (10, 2, 1), strict=True):
        Image.new("RGBA", (4, 4), color(number)).save(path)
    user.will_click("Create")
    user.drop_files(*paths, on=user.canvas.viewport())
    assert drawings(user, "run") == [1, 2, 10]
    (folder := tmp_path / "sprint").mkdir()
    for path in paths:
        (folder / path.name).write_bytes(path.read_bytes())
    user.drop_files(folder, on=user.field("Name", QLineEdit))
    assert drawings(user, "sprint") == [1, 2, 10]


def test_a_grid_over_a_sheet_becomes_a_clip(user, tmp_path):
    sheet = Image.new("RGBA", (18, 6))
    for cell in range(3):
        sheet.paste(color(cell + 4), (cell * 6, 0, cell * 6 + 6, 6))
    sheet.save(tmp_path / "coin.png")
    (tmp_path / "coin.json").write_text('{"value": 5}')
    user.will_click("Make One Manual Clip")
    user.will_click("Create")
    user.drop_files(tmp_path / "coin.png")
    assert "3 cells" in user.read[0]
    assert drawings(user, "coin") == [4, 5, 6]


def test_a_new_clip_starts_empty_with_the_graphs_end_behaviour(user):
    user.choose(user.field("New clips end", QComboBox), "Clear")
    user.will_click("Create", typed="blank")
    user.command("New Manual Clip")
    assert user.document.clip("blank").end_behavior == "clear"
    assert "empty-clip" in user.problem_codes()
    assert "no frames" in user.window.preview.stage.message


def test_a_shared_clip_warns_cannot_be_renamed_and_outlives_its_removal(user, hero, tmp_path):
    def share(dialog):
        type_into(dialog.findChild(QLineEdit), "nod")
        for key in (Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Return):
            QTest.keyClick(dialog.focusWidget(), key)

    user.pick(Kind.CLIP, "talk")
    user.will(share)
    user.will_type(tmp_path / "nod.flipclip")
    user.command("Copy as Manual")
    user.press("Ctrl+S")
    user.will_type(tmp_path / "friend.flipgraph")
    user.press("Ctrl+N")
    user.drop_files(tmp_path / "nod.flipclip")
    assert drawings(user, "nod") == [5, 6, 7, 8]
    assert "also reach hero.flipgraph" in words_in(user.page)
    assert not user.editor.actions["rename"].isEnabled()
    user.choose(user.field("At its end", QComboBox), "Loop")
    user.press("Ctrl+S")

    user.drop_files(hero)
    assert user.document.clip("nod").end_behavior == "loop"
    user.pick(Kind.CLIP, "nod")
    user.will_click("Remove")
    user.press("Del", "Ctrl+S")
    assert user.document.clip("nod") is None
    assert (tmp_path / "nod.flipclip").exists()


def test_renaming_a_clip_warns_lists_scripts_and_takes_its_references_along(user, tmp_path):
    script = tmp_path / "scene.cs"
    script.write_text('// wake\nplayer.Play("wake");\n')
    user.pick(Kind.CLIP, "wake")
    user.command("Make Default")
    user.will_click("Rename", typed="rise")
    user.press("F2")
    assert "1 node will follow" in user.read[0]
    assert "will break" in user.read[0]
    assert 'scene.cs:2: player.Play("wake");' in user.read[0]
    assert user.chain("intro") == ["rise", "idle"]
    assert (user.graph.settings.default_playable_id, user.selected) == ("rise", ["rise"])
    assert '"wake"' in script.read_text()


def test_a_flow_and_the_graph_are_renamed_with_the_same_warning(user):
    user.choose(user.field("Default", QComboBox), "intro")
    user.will_click("Rename", typed="knight")
    user.press("F2")
    user.pick(Kind.FLOW, "intro")
    user.will_click("Cancel", typed="idle")
    user.will_click("Rename", typed="opening")
    user.press("F2", "F2")
    assert all("will break" in words for words in user.read)
    assert "is taken" in user.read[1]
    assert (user.graph.id, user.graph.settings.default_playable_id) == ("knight", "opening")


def test_a_clip_in_use_cannot_be_removed_and_its_user_is_shown(user):
    user.pick(Kind.CLIP, "idle")
    user.will_click("Show Me")
    user.press("Del")
    assert user.selected == [user.node("idle").id]
    user.pick(Kind.CLIP, "talk")
    user.command("Make Default")
    user.will_click("Cancel")
    user.press("Del")
    assert "default" in user.read[1]
    user.pick(Kind.CLIP, "wave")
    user.will_click("Remove")
    user.press("Del")
    assert [clip.id for clip in user.document.clips] == ["wake", "idle", "talk"]
