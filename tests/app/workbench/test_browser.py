"""The lists of clips, flows and sources."""

import pytest
from PySide6.QtCore import QPoint

from flipgraph.problems import Kind
from tests.app.workbench.conftest import TAGS
from tests.app.workbench.user import type_into
from tests.builders import write_export


@pytest.fixture
def user(user, tmp_path):
    """With a manual clip, and the tag "wave" missing."""
    user.pick(Kind.CLIP, "idle")
    user.will_click("Create", typed="mine")
    user.command("Copy as Manual")
    write_export(tmp_path, {name: TAGS[name] for name in ("wake", "idle", "talk")}, range(10))
    user.press("F5")
    user.settle()
    return user


def names(user):
    return [row.payload.id for row in user.tab(0).rows if not row.is_heading]


def test_clips_are_grouped_by_source_with_counts_and_badges(user):
    rows = user.tab(0).rows
    assert [row.cells for row in rows] == [
        ("hero.json (4)",),
        ("wake", "3", "0.30 s", "1"),
        ("idle", "2", "0.20 s", "1"),
        ("talk", "4", "0.40 s", "0"),
        ("wave", "1", "missing", "0"),
        ("Manual (1)",),
        ("mine (idle)", "2", "0.20 s", "0"),
    ]
    assert rows[4].icon == ("alert", "warning")
    tabs = user.window.browser.tabs
    assert [tabs.tabText(tab) for tab in range(3)] == ["Clips 5", "Flows 1", "Sources 1"]


def test_search_looks_at_id_name_tag_and_source_and_ignores_groups(user):
    user.pick(Kind.CLIP, "talk")
    user.will_click("Rename", typed="speak")
    user.press("F2", "Ctrl+F")
    search = user.window.browser.search
    assert search.hasFocus()
    for text, found in (("SPE", ["speak"]), ("talk", ["speak"]), ("idle", ["idle", "mine"])):
        type_into(search, text)
        assert [row.payload.id for row in user.window.browser.lists[0].rows] == found
    type_into(search, "hero.json")
    assert len(names(user)) == 4


def test_clips_sort_five_ways_in_a_flat_list(user):
    options = user.window.browser.options
    user.use_menu(options, "Group by Source")
    for order, expected in {
        "Sort by Name": "idle mine talk wake wave",
        "Sort by Frames": "wave idle mine wake talk",
        "Missing First": "wave wake idle talk mine",
        "Sort by Source": "wake idle talk wave mine",
        "Sort by Duration": "wave idle mine wake talk",
        "Reverse Order": "talk wake idle mine wave",
    }.items():
        user.use_menu(options, order)
        assert names(user) == expected.split()


def test_each_filter_hides_its_kind_of_clip(user):
    for switch, left in {
        "Show Manual": "wake idle talk wave",
        "Show Imported": "mine",
        "Show Missing": "wake idle talk mine",
        "Show Present": "wave",
        "Show Unused": "wake idle",
        "Show Used by Nodes": "talk wave mine",
    }.items():
        user.use_menu(user.window.browser.options, switch)
        assert names(user) == left.split()
        user.use_menu(user.window.browser.options, switch)


def test_a_click_selects_the_clip_and_a_double_click_finds_its_nodes(user):
    user.pick(Kind.CLIP, "idle")
    assert user.selected == ["idle"]
    assert not user.item("idle").card.is_selected
    user.pick(Kind.CLIP, "idle", twice=True)
    assert user.item("idle").card.is_selected
    assert user.tab(0).chosen() == []
    user.drag_clip("idle", QPoint(120, 330))
    user.will_type("All of them")
    user.pick(Kind.CLIP, "idle", twice=True)
    assert user.selected == [node.id for node in user.document.nodes_playing("idle")]


def test_locating_an_object_clears_a_search_that_hides_it(user):
    user.click_node("wake")
    type_into(user.window.browser.search, "talk")
    user.click(user.field("Clip").layout().itemAt(1).widget())
    assert [subject.id for subject in user.tab(0).chosen()] == ["wake"]


def test_several_clips_are_removed_in_one_step(user):
    user.pick(Kind.CLIP, "talk")
    user.press("Shift+Down")
    user.will_click("Remove")
    user.press("Del")
    assert names(user) == ["wake", "idle", "mine"]
    assert user.stack.undoText() == "Remove clip “talk, wave”"
