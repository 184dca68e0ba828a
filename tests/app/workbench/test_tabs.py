"""Several graphs in one window."""

import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTabBar

from flipgraph.edits.wiring.flows import change_flow, flow_color, set_flow_color
from flipgraph.problems import Kind
from flipgraph.runtime.behaviors import EndBehavior
from flipgraph.storage.documents import load_document
from flipgraph_app.demo import demo_copy
from tests.app.workbench.conftest import TAGS
from tests.app.workbench.test_files import name_on_disk, rename_here, rename_outside
from tests.app.workbench.user import LEFT, MIDDLE, type_into
from tests.builders import write_export


@pytest.fixture
def villain(tmp_path, flipgraph_command):
    graph = tmp_path / "cast" / "villain.flipgraph"
    art = write_export(graph.parent, {"lurk": (0, 1), "idle": (2, 2)}, (20, 21, 22), "villain")
    assert flipgraph_command("import", graph, art).exit_code == 0
    return graph


@pytest.fixture
def both(user, villain):
    """The villain is in view."""
    user.drop_files(villain)
    return user


def edit_both(user):
    rename_here(user, "Bad")
    user.go_to("hero")
    rename_here(user, "Good")


def test_each_tab_has_its_own_undo_and_unsaved_mark(both):
    edit_both(both)
    assert both.tabs == ["hero •", "villain •"]
    both.press("Ctrl+Z")
    assert (both.tabs, both.window.isWindowModified()) == (["hero", "villain •"], False)
    both.press("Ctrl+Tab")
    assert (both.graph.display_name, both.window.isWindowModified()) == ("Bad", True)
    assert both.window.drawer.history.model().rowCount() == 2
    both.press("Ctrl+S")
    assert both.tabs == ["hero", "villain"]


@pytest.mark.usefixtures("needs_links")
def test_opening_an_open_graph_shows_its_tab_even_through_a_link(both, hero, tmp_path):
    both.go_to("hero")
    rename_here(both)
    both.go_to("villain")
    (link := tmp_path / "link").symlink_to(tmp_path)
    both.drop_files(link / hero.name)
    assert (both.tabs, both.graph.display_name) == (["hero •", "villain"], "Mine")


def test_the_keys_go_round_in_the_order_that_a_drag_gives(both):
    both.command("Open the Demo")
    bar = both.window.graph_tabs
    both.drag(bar, bar.tabRect(2).center(), bar.tabRect(0).topLeft() + QPoint(-200, 8))
    seen = []
    for keys in ("Ctrl+Tab", "Ctrl+PgDown", "Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+PgUp"):
        both.press(keys)
        seen.append(both.graph.id)
        assert both.tabs[bar.currentIndex()] == both.graph.id
    assert seen == ["hero", "villain", "fox", "villain", "hero"]


def test_a_tab_closes_by_its_button_the_middle_button_or_the_key(both, villain):
    both.command("Open the Demo")
    bar = both.window.graph_tabs
    QTest.mouseClick(bar.tabButton(0, QTabBar.ButtonPosition.RightSide), LEFT)
    assert (both.tabs, both.graph.id) == (["villain", "fox"], "fox")
    QTest.mouseClick(bar, MIDDLE, pos=bar.tabRect(1).center())
    assert (both.document.path, bar.isVisible()) == (villain, False)
    both.press("Ctrl+W")
    assert both.window.welcome.isVisible()


def test_quitting_asks_about_each_graph_and_a_cancel_loses_nothing(both, hero, villain):
    edit_both(both)
    both.will_click("Discard")
    both.will_click("Cancel")
    both.press("Ctrl+Q")
    assert (both.tabs, both.window.isVisible()) == (["hero •", "villain •"], True)
    assert ["hero" in both.read[0], "villain" in both.read[1]] == [True, True]
    both.will_click("Discard")
    both.will_click("Save")
    both.press("Ctrl+Q")
    assert not both.window.isVisible()
    assert (name_on_disk(hero), name_on_disk(villain)) == ("hero", "Bad")


def test_save_all_saves_each_and_stays_on_the_tab(both, hero, villain):
    edit_both(both)
    both.press("Ctrl+Alt+S")
    assert (name_on_disk(hero), name_on_disk(villain), both.graph.id) == ("Good", "Bad", "hero")


def test_the_others_close_from_the_tabs_menu(both):
    rename_here(both)
    both.will_pick("Close Other Graphs")
    both.will_click("Discard")
    both.right_click(bar := both.window.graph_tabs, bar.tabRect(0).center())
    assert (both.tabs, both.graph.id) == (["hero"], "hero")


def test_only_the_tab_in_view_plays_and_each_keeps_its_place_but_not_its_panels(both):
    both.go_to("hero")
    both.click_node("idle")
    both.press("F6", "Ctrl+2")
    assert both.playback.is_ticking
    both.press("Ctrl+Tab")
    assert (both.playback.is_ticking, both.selected) == (False, [])
    assert not both.window.drawer.isVisible()
    both.press("Ctrl+Tab")
    assert both.selected == [both.node("idle").id]


@pytest.mark.parametrize("keys", ["Ctrl+Shift+S", "Ctrl+N"])
def test_no_graph_is_written_over_one_that_is_open(both, hero, keys):
    stored = hero.read_bytes()
    both.will_type(hero)
    both.will_click("Yes")
    both.will_click("Close")
    both.press(keys)
    assert "graph-open" in both.read[1]
    assert (hero.read_bytes(), both.tabs) == (stored, ["hero", "villain"])


def test_namesakes_show_their_folders_and_save_as_renames_a_tab(both, tmp_path):
    (folder := tmp_path / "R&D").mkdir()
    both.will_type(folder / "hero.flipgraph")
    both.will_click("Save")
    both.press("Ctrl+Shift+S")
    assert both.tabs == [f"{tmp_path.name}/hero", "R&&D/hero"]


def test_a_tab_out_of_view_catches_up_with_its_file(both, hero, qtbot):
    rename_outside(hero)
    both.go_to("hero")
    qtbot.waitUntil(lambda: both.graph.display_name == "Theirs")
    assert both.tabs == ["hero", "villain"]
    rename_here(both)
    both.go_to("villain")
    rename_outside(hero, "Theirs again")
    both.will_click("Keep Mine")
    both.go_to("hero")
    both.settle()
    assert both.graph.display_name == "Mine"


def test_a_tab_out_of_view_catches_up_with_its_art(both, hero, qtbot):
    both.command("Refresh Automatically")
    write_export(hero.parent, TAGS, duration=70)
    both.go_to("hero")
    qtbot.waitUntil(lambda: both.document.clip("wave").duration_ms == 70)


def test_the_import_diff_is_each_tabs_own(both, hero):
    both.go_to("hero")
    write_export(hero.parent, TAGS, duration=70)
    both.press("F5")
    rows = both.window.drawer.difference.list
    listed = [row.cells for row in rows.rows]
    both.go_to("villain")
    assert (bool(listed), rows.rows) == (True, [])
    both.go_to("hero")
    assert [row.cells for row in rows.rows] == listed


def test_the_language_changes_with_every_tab_and_its_undo(both):
    edit_both(both)
    old = both.window
    both.will(lambda palette: (palette.findChild(QLineEdit).setText("中文"), palette.accept()))
    both.press("Ctrl+K")
    both.qtbot.waitUntil(lambda: both.window is not old)
    both.settle()
    assert (both.tabs, both.graph.display_name) == (["hero •", "villain •"], "Good")
    both.press("Ctrl+Tab", "Ctrl+Z")
    assert both.tabs == ["hero •", "villain"]


def test_a_start_without_files_brings_back_the_tabs_that_still_exist(both, arrive, villain):
    both.command("Open the Demo")
    both.go_to("hero")
    villain.unlink()
    user = arrive()
    user.workbench.start([])
    assert (user.tabs, user.graph.id) == (["hero", "fox"], "hero")


def test_every_unsaved_tab_is_offered_after_a_crash(both, arrive, user_folder, tmp_path, qtbot):
    edit_both(both)
    both.command("Open the Demo")
    rename_here(both)
    qtbot.waitUntil(lambda: len(list(user_folder.rglob("snapshot.json"))) == 3)
    both.will_click("Discard")
    both.press("Ctrl+W")
    snapshots = [file.parent for file in user_folder.rglob("snapshot.json")]
    for folder in snapshots:  # what a crash would leave: folders that no window has locked
        shutil.copytree(folder, folder.with_name(f"{folder.name}-left"))
    user = arrive()
    for _each in snapshots:
        user.will_click("Recover")
    user.workbench.start([])
    assert sorted(user.tabs) == ["hero •", "villain •"]
    user.go_to("villain")
    assert user.graph.display_name == "Bad"


def test_a_project_search_sees_unsaved_tabs_and_opens_hits_in_tabs(user, villain, tmp_path, qtbot):
    (tmp_path / "flipgraph.toml").touch()
    user.pick(Kind.CLIP, "talk")
    rename_here(user, "lurking talk")
    user.press("Ctrl+Shift+F")
    search = user.window.drawer.search
    user.click(search.whole_project)
    type_into(search.field, "lurk")
    qtbot.waitUntil(lambda: not search.is_searching)
    user.click_row(search.list, lambda row: row.payload.graph == villain)
    assert (user.tabs, user.selected) == (["hero •", "villain"], ["lurk"])
    qtbot.waitUntil(lambda: not search.is_searching)
    user.click_row(search.list, lambda row: row.payload.name == "talk")
    assert (user.graph.id, user.selected) == ("hero", ["talk"])


def test_a_project_refresh_asks_about_every_tab_and_shows_in_each(both, hero, villain):
    edit_both(both)
    write_export(villain.parent, {"lurk": (0, 1), "idle": (2, 2)}, (20, 21, 22), "villain", 70)
    for answer in ("Discard", "Save", "Refresh"):
        both.will_click(answer)
    both.command("Refresh the Whole Project")
    assert (both.tabs, both.graph.display_name) == (["hero", "villain"], "hero")
    both.go_to("villain")
    assert (both.graph.display_name, both.document.clip("idle").duration_ms) == ("Bad", 70)
    assert load_document(villain).graph == both.graph


def test_a_pasted_node_that_plays_the_graphs_own_clip_brings_none_of_its_sets(user):
    before = {clip.id for clip in user.document.clips}
    user.drop_files(demo_copy("hero"))
    user.click_node("idle")
    user.press("Ctrl+C")
    user.go_to("hero")
    user.press("Ctrl+V")
    assert [node.label for node in user.graph.nodes].count("idle") == 2
    assert {clip.id for clip in user.document.clips} == before


def test_a_pasted_hero_brings_its_sword_and_plays_whole_in_one_undo_step(user):
    before = user.graph
    user.drop_files(demo_copy("hero"))
    user.click_node("slash")
    user.press("Ctrl+C")
    user.go_to("hero")
    user.press("Ctrl+V")
    assert [(it.id, it.parent) for it in user.graph.layers] == [("body", None), ("sword", "body")]
    assert {it.id for it in user.graph.parameters} == {"facing", "armed"}
    shown = [(it.layer_id, it.clip_id) for it in user.window.preview.stage.pieces]
    assert shown == [("body", "slash_right"), ("sword", "sword_slash_right")]
    assert user.document.clip("sword_slash_left").derived.mirror
    assert set(user.problem_codes()) <= {"unused-node", "no-default", "unused-parameter"}
    user.press("Ctrl+Z")
    assert user.graph == before


def test_a_flow_is_pasted_with_its_entry_unless_its_id_is_taken(both, villain):
    user, told = both, []
    user.editor.reported.connect(told.append)
    user.go_to("hero")
    user.editor.edit(
        "", change_flow, "intro", display_name="Opening", end_behavior=EndBehavior.HIDE_TARGET
    )
    user.editor.edit("", set_flow_color, "intro", "#102030")
    user.canvas.setFocus()
    user.press("Ctrl+A", "Ctrl+C")
    user.go_to("villain")
    user.press("Ctrl+V", "Ctrl+S")
    saved = load_document(villain)
    (flow,) = saved.graph.flows
    assert (flow.display_name, flow.end_behavior) == ("Opening", "hide")
    assert (user.chain("intro"), flow_color(saved, "intro")) == (["wake", "idle"], "#102030")
    assert "flows came along: intro" in told[0]
    user.press("Ctrl+V")
    assert (user.graph.flows, len(user.graph.nodes)) == ((flow,), 4)
    assert "their ids are taken: intro" in told[-1]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (user.graph.flows, user.graph.editor.flows) == ((), {})


def test_a_flow_that_is_cut_comes_back_as_the_default_that_it_was(user):
    user.drop_files(demo_copy("hero"))
    before, chain = user.graph, user.chain("move")
    user.will_click("Delete with Flow")
    user.canvas.setFocus()
    user.press("Ctrl+A", "Ctrl+X")
    assert "no default" in user.read[-1]
    assert user.graph.layers != before.layers
    user.press("Ctrl+V")
    assert (user.graph.settings, user.graph.layers) == (before.settings, before.layers)
    assert (user.chain("move"), user.problem_codes()) == (chain, [])
