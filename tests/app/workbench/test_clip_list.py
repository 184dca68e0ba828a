"""The list of clips, with a large cast."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from flipgraph.edits.clips import add_manual_clip, change_clip, copy_as_manual, rename_clip
from flipgraph.problems import Kind, Subject
from flipgraph.runtime.behaviors import EndBehavior
from flipgraph_app.workbench.widgets.names import shorter_forms


def fold(user):
    user.click_row(user.tab(0), lambda row: row.is_heading)


def test_a_group_folds_and_stays_so_but_hides_nothing_from_a_search(user, arrive, hero):
    fold(user)
    assert user.listed() == ["hero.json (4)"]
    (user := arrive()).drop_files(hero)
    assert user.listed() == ["hero.json (4)"]
    user.window.browser.search.setText("talk")
    assert len(user.listed()) == 1
    assert user.listed()[0].startswith("talk")


def test_going_to_a_clip_unfolds_its_group(user):
    fold(user)
    user.editor.selection.locate(talk := Subject(Kind.CLIP, "talk"))
    assert user.tab(0).chosen() == [talk]


def test_the_arrow_keys_fold_and_unfold(user):
    user.pick(Kind.CLIP, "talk")
    rows = user.window.browser.lists[0]
    user.press("Left")
    assert len(rows.rows) == 1
    user.press("Right")
    assert len(rows.rows) == 5


def test_a_loop_is_marked(user):
    user.editor.edit("", change_clip, "talk", end_behavior=EndBehavior.LOOP)
    user.editor.edit("", change_clip, "wave", end_behavior=EndBehavior.CLEAR)
    marked = {row.payload.id: "↻" in row.cells[2] for row in user.tab(0).rows[1:]}
    assert (marked["talk"], marked["wave"]) == (True, False)


def test_a_set_of_loops_is_marked(newcomer):
    newcomer.editor.actions["demo_hero"].trigger()
    marked = {row.cells[0]: "↻" in row.cells[2] for row in newcomer.tab(0).rows if row.cells[1:]}
    assert (marked["run · facing"], marked["slash · facing"]) == (True, False)


def test_the_tooltip_has_the_picture_and_keeps_the_id_as_text(user):
    user.editor.edit("", rename_clip, "talk", "<b>talk")
    rows = user.tab(0)
    point = user.row_spot(rows, lambda row: row.payload == Subject(Kind.CLIP, "<b>talk"))
    QApplication.sendEvent(rows.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, QPoint()))
    tip = QToolTip.text()
    QToolTip.hideText()
    assert "base64,iVBOR" in tip
    assert "&lt;b&gt;talk" in tip


@pytest.mark.parametrize(
    ("names", "forms"),
    [
        (["Zombie_big Death 2", "Zombie_big Death 1"], ("…big Death 2", "…Death 2")),
        (["BulletFrog_Idle", "BulletFrog_Up", "Bird_Idle"], ("…Frog_Idle",)),
        (["walk_left", "run_right"], ()),
    ],
)
def test_a_name_gives_up_only_words_that_do_not_tell_it_apart(names, forms):
    assert shorter_forms(names)[names[0]] == forms


def test_a_clip_far_down_comes_into_view_from_another_list_and_at_the_next_start(
    user, arrive, hero
):
    def is_in_view():
        rows = user.window.browser.lists[0]
        (index,) = rows.selectionModel().selectedRows()
        return rows.viewport().rect().contains(rows.visualRect(index).center())

    for number in range(40):
        user.editor.edit("", copy_as_manual, "wave", f"wave_{number}")
    user.editor.edit("", add_manual_clip, "blank")
    user.press("Ctrl+S")
    user.settle()
    user.tab(2)
    user.click_row(user.window.drawer.problems.list, lambda row: row.cells[2] == "empty-clip")
    assert is_in_view()
    (user := arrive()).drop_files(hero)
    assert is_in_view()
