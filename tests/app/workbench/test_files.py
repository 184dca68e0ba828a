"""Saving, leaving, outside changes, recovery, exports and the project view."""

import json
import subprocess
import sys
import time

import pytest
from PIL import Image
from PySide6.QtWidgets import QLineEdit

from flipgraph.edits.graph import rename_graph
from flipgraph.model import Document
from flipgraph.storage.documents import Store, load_document
from flipgraph_app.workbench.canvas import items
from flipgraph_app.workbench.commands import wiring
from tests.app.workbench.conftest import TAGS
from tests.app.workbench.user import button_in, type_into
from tests.builders import write_export


def rename_here(user, name="Mine"):
    type_into(user.field("Name", QLineEdit), name)


def rename_outside(path, name="Theirs"):
    draft = path.with_suffix(".pulled")
    draft.write_text(json.dumps(json.loads(path.read_text()) | {"display_name": name}))
    draft.replace(path)


def name_on_disk(path):
    return load_document(path).graph.display_name


@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_leaving_unsaved_work_asks_first(user, keys):
    rename_here(user)
    user.will_click("Cancel")
    user.press(keys)
    assert (user.graph.display_name, user.window.isVisible()) == ("Mine", True)


@pytest.mark.parametrize(("answer", "kept"), [("Save", "Mine"), ("Discard", "hero")])
def test_closing_a_graph_saves_or_discards_as_told(user, hero, answer, kept):
    rename_here(user)
    user.will_click(answer)
    user.press("Ctrl+W")
    assert (user.editor.has_graph, name_on_disk(hero)) == (False, kept)
    user.will_type(hero)
    user.press("Ctrl+O")
    assert user.graph.display_name == kept


def test_a_graph_that_cannot_open_leaves_the_open_one(user, tmp_path):
    (future := tmp_path / "future.flipgraph").write_text('{"format_version": 99}')
    user.will_click("Close")
    user.drop_files(future)
    assert "newer-format" in user.read[0]
    assert user.graph.id == "hero"


def test_save_as_keeps_paths_right_through_undo_and_makes_no_second_slicer(user, tmp_path):
    (tmp_path / "copies").mkdir()
    rename_here(user)
    copy = tmp_path / "copies" / "twin_v1.2.flipgraph"
    user.will_type(copy.with_suffix(""))
    user.will_click("Save")
    user.press("Ctrl+Shift+S")
    (source,) = load_document(copy).graph.sources
    assert (source.texture, source.manages_slicing) == ("../hero.png", False)
    assert not user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert not user.graph.sources[0].manages_slicing
    assert (user.document.path, user.graph.display_name) == (copy, "twin_v1.2")
    assert not user.item("wake").preview.pixmap().isNull()


def test_a_copy_exports_beside_its_original_even_after_undo(user, tmp_path):
    (tmp_path / "flipgraph.toml").write_text('[[export]]\nto = "web"\noutput = "out"\n')
    user.press("Ctrl+E")
    original = (tmp_path / "out" / "hero.json").read_bytes()
    rename_here(user)
    user.will_type(tmp_path / "goblin.flipgraph")
    user.will_click("Save")
    user.press("Ctrl+Shift+S")
    assert "“goblin”" in user.notice
    user.press("Ctrl+E", "Ctrl+Z", "Ctrl+E")
    assert (tmp_path / "out" / "hero.json").read_bytes() == original
    assert json.loads((tmp_path / "out" / "goblin.json").read_text())["id"] == "goblin"


@pytest.mark.parametrize(
    ("name", "graph_id"),
    [("old/hero", "hero_2"), ("Boss", "Boss_2"), ("other_game/hero", "hero"), ("ogre", "boss")],
)
def test_a_copy_has_an_id_that_is_free_or_that_of_the_graph_it_replaces(
    user, tmp_path, name, graph_id
):
    for folder in ("old", "other_game/.git", ".git"):
        (tmp_path / folder).mkdir(parents=True)
    Store().save_as(rename_graph(Document.new(tmp_path / "ogre.flipgraph"), "boss"))
    user.will_type(copy := tmp_path / f"{name}.flipgraph")
    if copy.exists():
        user.will_click("Yes")
    user.will_click("Save")
    user.press("Ctrl+Shift+S")
    assert load_document(copy).graph.id == graph_id


def test_a_graph_whose_file_is_gone_keeps_its_id_under_another_name(user, hero, qtbot):
    hero.unlink()
    qtbot.waitUntil(user.window.isWindowModified)
    user.will_type(moved := hero.with_stem("knight"))
    user.press("Ctrl+Shift+S")
    assert load_document(moved).graph.id == "hero"


def test_a_clean_window_reloads_an_outside_change(user, hero, qtbot):
    for name in ("Theirs", "Theirs again"):
        rename_outside(hero, name)
        qtbot.waitUntil(lambda name=name: user.graph.display_name == name)
    assert not user.window.isWindowModified()


def test_a_dirty_window_asks_and_never_overwrites_silently(user, hero):
    rename_here(user)
    user.will_click("Keep Mine")
    rename_outside(hero)
    user.settle()
    user.press("Ctrl+Z")
    assert user.window.isWindowModified()
    user.press("Ctrl+Y")
    user.will_click("Cancel")
    user.press("Ctrl+S")
    assert name_on_disk(hero) == "Theirs"
    user.will_click("Replace Them")
    user.press("Ctrl+S")
    assert name_on_disk(hero) == "Mine"


def test_conflict_markers_from_a_pull_are_named_and_the_window_keeps_its_graph(user, hero):
    user.will_click("Close")
    hero.write_text("<<<<<<< HEAD\n" + hero.read_text())
    user.settle()
    assert "line 1" in user.read[0].lower()
    assert user.chain("intro") == ["wake", "idle"]


EDIT_AND_WAIT = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from flipgraph_app.workbench.application import Workbench

application = QApplication([])
workbench = Workbench(application)
workbench.start([Path(sys.argv[1])])
QTest.keyClicks(workbench.window.properties.scroller.findChild(QLineEdit), " at risk")
application.exec()
"""


def test_the_edits_of_a_killed_window_are_offered_back(arrive, hero, user_folder):
    with subprocess.Popen([sys.executable, "-c", EDIT_AND_WAIT, hero]) as process:
        deadline = time.monotonic() + 60
        while not list(user_folder.rglob("snapshot.json")) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.kill()
    user = arrive()
    user.workbench.start([write_export(hero.parent, TAGS, stem="other")])  # it is not asked about
    user = arrive()
    user.will_click("Later")
    user.workbench.start([])
    user.will_click("Recover")
    user.workbench.start([hero])
    assert "at risk" in user.graph.display_name
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    assert "at risk" in name_on_disk(hero)
    arrive().workbench.start([])  # nothing is left to offer


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_dialog_and_leaves_the_graph_savable(
    user, hero, monkeypatch
):
    monkeypatch.setattr(sys, "excepthook", user.workbench.apologise)
    monkeypatch.setattr(wiring.layout, "lay_out", lambda *_: 1 / 0)
    rename_here(user)
    user.will_click("Close")
    user.command("Lay Out")
    user.settle()
    assert "ZeroDivisionError" in user.read[0]
    user.press("Ctrl+S")
    assert name_on_disk(hero) == "Mine"


@pytest.mark.qt_no_exception_capture
def test_a_fault_in_painting_is_reported_once(user, monkeypatch, qtbot):
    monkeypatch.setattr(sys, "excepthook", user.workbench.apologise)
    monkeypatch.setattr(items, "paint_card", lambda *_: 1 / 0)
    user.will_click("Close")
    for label in ("wake", "idle"):
        user.click_node(label)
        qtbot.wait(50)
    assert len(user.read) == 1


@pytest.mark.parametrize(
    ("command", "suffix", "has_notes"),
    [
        ("for Unity", ".cs", False),
        ("for the Web", ".png", False),
        ("Aseprite Sheet", ".json", True),
        ("Review", ".html", False),
    ],
)
def test_each_export_is_in_the_window(user, tmp_path, command, suffix, has_notes):
    (folder := tmp_path / "out").mkdir()
    user.will_type(folder)
    if command == "Aseprite Sheet":
        user.will_click("Export")  # with no prefix
    if has_notes:
        user.will_click("Close")
    user.command(f"Export {command}")
    assert suffix in {path.suffix for path in folder.rglob("*")}


def test_the_flow_on_the_stage_renders_to_an_animation(user, tmp_path):
    user.will_click("Render")
    user.will_type(tmp_path / "intro")
    user.will_click("Close")
    user.command("Render")
    assert Image.open(tmp_path / "intro.gif").n_frames == 5


def test_the_project_view_shows_each_graphs_state_opens_one_and_refreshes_all(
    user, tmp_path, flipgraph_command, qtbot
):
    friend = tmp_path / "cast" / "friend.flipgraph"
    flipgraph_command("import", friend, write_export(friend.parent, TAGS))
    write_export(friend.parent, TAGS, duration=70)
    (tmp_path / "torn.flipgraph").write_text("{")
    user.command("Project")
    rows = user.window.drawer.project.list

    def states():
        return [row.cells[1] for row in rows.rows]

    qtbot.waitUntil(lambda: states() == ["Changed sources", "Up to date", "Errors"])
    user.will_click("Refresh")
    user.will_click("Close")
    user.click(button_in(user.window.drawer.project, "Refresh the Whole Project"))
    assert "Refreshed: 1. Failed: 1." in user.read[1]
    qtbot.waitUntil(lambda: states() == ["Up to date", "Up to date", "Errors"])
    user.click_row(rows, lambda row: row.payload == friend)
    assert user.document.clip("wave").duration_ms == 70
