"""The problem list, and graphs that were broken by hand."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from flipgraph.problems import Kind
from flipgraph_app.workbench.state import findings
from tests.app.workbench.user import button_in, type_into, words_in
from tests.builders import guid


@pytest.fixture
def broken(arrive, hero):
    """With a circle, a dangling edge, repeated ids and a flow without an entry."""
    stored = json.loads(hero.read_text())
    wake, idle = stored["nodes"]
    stored["nodes"].append({**wake, "display_name": "twin"})
    stored["edges"] += [
        {"id": guid("back"), "from_node_id": idle["id"], "to_node_id": wake["id"]},
        {"id": guid("loose"), "from_node_id": guid("nobody"), "to_node_id": wake["id"]},
    ]
    stored["clips"].append(stored["clips"][-1])
    stored["flows"].append({"id": "lost", "entry_node_id": guid("nobody")})
    hero.write_text(json.dumps(stored))
    user = arrive()
    user.drop_files(hero)
    return user


def test_a_click_on_a_problem_selects_its_object_everywhere(broken):
    problems = broken.window.drawer.problems.list
    broken.click_row(problems, lambda row: row.cells[2] == "no-entry")
    assert [subject.id for subject in broken.tab(1).chosen()] == ["lost"]
    assert "entry node does not exist" in words_in(broken.window.properties)
    broken.click_row(problems, lambda row: row.cells[2] == "end-with-exit")
    assert broken.item("idle").card.is_selected
    assert broken.item("idle").card.severity == "error"
    broken.click_row(problems, lambda row: row.cells[2] == "dangling-edge")
    broken.will_click("Delete")
    broken.press("Del")
    assert "dangling-edge" not in broken.problem_codes()


def test_problems_filter_by_level_and_by_kind(broken):
    panel = broken.window.drawer.problems
    broken.choose(panel.kind, "Connection")
    assert sorted(broken.problem_codes()) == ["cycle", "dangling-edge"]
    broken.choose(panel.kind, "All objects")
    broken.click(panel.switches["error"])
    assert broken.problem_codes() == ["no-default"]


def test_errors_stop_the_flow_preview_but_not_saving(broken, hero):
    broken.press("F6")
    assert "“idle”: An end behaviour makes a node the last one" in broken.notice
    assert not broken.playback.is_playing
    type_into(broken.field("Name", QLineEdit), "Hero")
    broken.press("Ctrl+S")
    stored = json.loads(hero.read_text())
    assert (stored["display_name"], len(stored["nodes"]), len(stored["edges"])) == ("Hero", 3, 3)


def test_repair_brings_a_hidden_twin_onto_the_canvas(broken):
    broken.click(button_in(broken.window.drawer.problems, "Repair"))
    assert not {"duplicate-guid", "dangling-edge", "id-conflict"} & set(broken.problem_codes())
    assert broken.item("twin")


def test_each_check_runs_only_when_what_it_looks_at_has_changed(user, monkeypatch):
    runs = []
    for name in ("structure_problems", "source_problems", "file_problems", "project_problems"):
        monkeypatch.setattr(findings, name, lambda *_, name=name, **__: runs.append(name) or [])
    user.drag_on_canvas(user.spot("wake"), user.spot("wake") + QPoint(0, 50))
    user.settle()
    assert runs == []
    user.pick(Kind.CLIP, "idle")
    type_into(user.field("Name", QLineEdit), "at ease")
    user.settle()
    assert runs == ["structure_problems"]
    user.press("F7")
    user.settle()
    assert len(runs) == 5


def test_a_missing_texture_opens_as_a_problem_and_can_be_located(arrive, hero, tmp_path):
    (art := tmp_path / "art").mkdir()
    for name in ("hero.json", "hero.png", "hero.png.flipsprites"):
        (tmp_path / name).rename(art / name)
    user = arrive()
    user.drop_files(hero)
    assert "missing-texture" in user.problem_codes()
    user.press("F6")
    assert "is not there" in user.notice
    user.click_row(user.window.drawer.problems.list, lambda row: row.cells[2] == "missing-texture")
    user.will_type(art / "hero.png")
    user.click(user.window.drawer.problems.locate)
    assert user.problem_codes() == ["no-default"]
    assert user.graph.sources[0].path == "art/hero.json"
    assert not user.item("wake").preview.pixmap().isNull()


def test_on_a_small_screen_each_problem_has_room_for_its_remedy(broken):
    problems = broken.window.drawer.problems.list
    QApplication.processEvents()
    heights = set()
    for place, row in enumerate(problems.rows):
        cell = problems.visualRect(problems.model().index(place, 1))
        needed = problems.fontMetrics().boundingRect(cell, Qt.TextFlag.TextWordWrap, row.cells[1])
        assert row.cells[1].endswith(row.payload.remedy)
        assert needed.height() <= cell.height() <= problems.viewport().height()
        assert row.payload.code in row.tip
        heights.add(needed.height())
    assert max(heights) > 1.5 * problems.fontMetrics().height()


@pytest.mark.parametrize("content", [None, "{"])
def test_a_shared_clip_that_is_gone_or_broken_can_leave_the_graph(
    newcomer, hero, flipgraph_command, content
):
    hero.write_text(json.dumps(json.loads(hero.read_text()) | {"shared_clips": ["nod.flipclip"]}))
    if content:
        hero.with_name("nod.flipclip").write_text(content)
    newcomer.drop_files(hero)
    codes, remove = newcomer.problem_codes(), newcomer.window.drawer.problems.remove
    newcomer.will_click("Remove")
    newcomer.click(remove)
    assert (newcomer.problem_codes(), remove.isVisible()) == (codes[1:], False)
    newcomer.press("Ctrl+S")
    assert flipgraph_command("check", hero).exit_code == 0
    newcomer.press("Ctrl+Z", "Ctrl+S")
    assert newcomer.problem_codes() == codes
    assert not newcomer.window.isWindowModified()
