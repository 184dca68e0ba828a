"""Source options, refreshing, the import diff and watching."""

import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit

from flipgraph.problems import Kind
from flipgraph_app.workbench.commands import sources
from tests.app.workbench.conftest import TAGS
from tests.app.workbench.user import LEFT, button_in, type_into, words_in
from tests.builders import color, write_export

REPAINTED = [11, *range(1, 10)]


def difference(user):
    return [row.cells[0] for row in user.window.drawer.difference.list.rows]


def first_color(user, label):
    return user.item(label).preview.pixmap().toImage().pixelColor(0, 0).getRgb()


def pick_source(user):
    user.pick(Kind.SOURCE, user.graph.sources[0].id)


def test_a_refresh_confirms_slicing_lists_its_changes_and_is_one_step(user, tmp_path):
    tags = {"wake": (0, 2), "idle": (3, 4), "talk": (5, 8), "jump": (10, 10)}
    write_export(tmp_path, tags, [*REPAINTED, 12])
    user.will_click("Cancel")
    user.press("F5")
    assert user.stack.count() == 0
    user.will_click("Refresh")
    user.press("F5")
    assert "repainted (1): hero 0.aseprite" in user.read[1]
    assert difference(user) == [
        *("Missing (1)", "wave", "New (1)", "jump", "Updated (1)", "wake"),
        *("Unchanged (2)", "idle", "talk"),
    ]
    assert (first_color(user, "wake"), user.chain("intro")) == (color(11), ["wake", "idle"])
    user.press("Ctrl+Z")
    assert (first_color(user, "wake"), user.stack.isClean()) == (color(0), True)


def test_the_difference_alone_changes_nothing_and_plays_before_beside_after(user, tmp_path):
    write_export(tmp_path, TAGS, [*range(9), 15])
    user.command("Show What Would Change")
    panel = user.window.drawer.difference
    assert panel.isVisible()
    user.click_row(panel.list, lambda row: row.cells[0] == "wave")
    QApplication.processEvents()
    shown = [each.grab().toImage().pixelColor(each.rect().center()) for each in panel.stages]
    assert [each.getRgb() for each in shown] == [color(9), color(15)]
    assert (user.selected, user.stack.count()) == (["wave"], 0)
    user.will_click("Refresh")
    user.click(panel.apply)
    assert user.stack.undoText() == "Refresh hero.json"
    assert not panel.apply.isVisible()
    user.press("Ctrl+Z")
    assert panel.apply.isVisible()
    user.press("Ctrl+Y")
    assert not panel.apply.isVisible()


def test_a_renamed_tag_is_relinked_with_one_click(user, tmp_path):
    write_export(
        tmp_path, {"rise" if name == "wake" else name: span for name, span in TAGS.items()}
    )
    user.press("F5")
    assert "broken-flow" in user.problem_codes()
    user.click(user.window.drawer.difference.relink)
    assert user.document.clip("wake").import_info.tag == "rise"
    assert user.document.clip("rise") is None
    assert user.problem_codes() == ["no-default"]


def test_a_relinked_clip_is_not_listed_as_missing_after_a_refresh_that_changed_nothing(
    user, tmp_path
):
    write_export(tmp_path, {name.replace("wake", "rise"): span for name, span in TAGS.items()})
    user.press("F5", "F5")
    assert "Missing (1)" in difference(user)
    user.click(user.window.drawer.difference.relink)
    assert difference(user) == ["Updated (1)", "wake", "Unchanged (3)", "idle", "talk", "wave"]


def test_a_clip_that_was_renamed_like_its_tag_is_relinked_from_the_blocked_diff(user, tmp_path):
    user.pick(Kind.CLIP, "wave")
    user.will_click("Rename", typed="greet")
    user.press("F2")
    write_export(tmp_path, {name.replace("wave", "greet"): span for name, span in TAGS.items()})
    user.press("F5")
    user.click(user.window.drawer.difference.relink)
    assert user.document.clip("greet").import_info.tag == "greet"


def test_the_errors_of_a_blocked_refresh_come_into_view_above_its_warnings(user, tmp_path):
    def export(tags):
        path = write_export(tmp_path, tags, range(10))
        path.write_text(path.read_text().replace("hero.png", "other.png"))
        user.press("F5")
        QApplication.processEvents()

    rows = user.window.drawer.difference.list
    export(many := TAGS | {f"take_{n}": (0, 1) for n in range(20)})
    rows.scrollToBottom()
    assert rows.verticalScrollBar().value() > 0
    export(many | {"intro": (0, 1)})
    assert "Warnings (1)" in difference(user)
    assert (difference(user)[0], rows.verticalScrollBar().value()) == ("Errors (1)", 0)


def test_a_blocked_refresh_shows_every_error_and_changes_nothing(user, tmp_path):
    write_export(tmp_path, {"wake": (0, 99), "intro": (0, 1)}, range(10))
    user.press("F5")
    rows = user.window.drawer.difference.list
    errors = "".join(row.cells[1] for row in rows.rows if not row.is_heading)
    assert "bad-tag-range" in errors
    assert "id-conflict" in errors
    assert user.stack.count() == 0
    user.click_row(rows, lambda row: not row.is_heading and "bad-tag-range" in row.cells[1])
    assert user.selected == [user.graph.sources[0].id]


def test_a_changed_source_gets_a_badge_by_itself_and_nothing_else_happens(user, tmp_path, qtbot):
    write_export(tmp_path, TAGS, REPAINTED)
    qtbot.waitUntil(lambda: user.listed()[0] == "hero.json (4) · changed")
    assert user.tab(2).rows[0].cells == ("hero.json", "4", "changed")
    assert (first_color(user, "wake"), user.stack.count()) == (color(0), 0)


def test_automatic_refresh_follows_each_save_of_the_art(user, tmp_path, qtbot):
    user.command("Refresh Automatically")
    for drawing in (11, 12):
        write_export(tmp_path, TAGS, [drawing, *range(1, 10)])
        qtbot.waitUntil(lambda drawing=drawing: first_color(user, "wake") == color(drawing))
    assert user.stack.count() == 2


def test_source_options_reach_the_clips_at_the_next_refresh(user, tmp_path):
    pick_source(user)
    assert "Clips: 4" in words_in(user.page)
    user.click(button_in(user.page, "Copy Id"))
    assert QApplication.clipboard().text() == user.graph.sources[0].id
    type_into(user.field("Name", QLineEdit), "Body")
    type_into(user.field("Pivot", QDoubleSpinBox), "0.25")
    type_into(user.field("Id prefix", QLineEdit), "b_")
    type_into(user.field("Whole sheet", QLineEdit), "all")
    type_into(user.field("Ignored tags", QPlainTextEdit), "sketch")
    user.choose(user.field("New clips end", QComboBox), "As tagged")
    write_export(tmp_path, {**TAGS, "sketch": (0, 0), "run": (1, 2)})
    assert user.document.sprite(user.document.clip("wake").frames[0]).pivot_x == 2  # at once
    user.click(button_in(user.page, "Refresh Source"))
    user.settle()
    assert user.listed() == ["Body (6)", "wake", "idle", "talk", "wave", "b_run", "b_all"]
    assert user.document.clip("b_run").end_behavior == "loop"
    assert user.document.sprite(user.document.clip("wake").frames[0]).pivot_x == 2


def test_a_second_source_with_the_same_tags_is_offered_a_prefix(user, tmp_path):
    user.will_click("Give Its Clips a Prefix")
    user.will_click("Import")
    user.drop_files(write_export(tmp_path, {"idle": (0, 1)}, stem="face"))
    assert "hero.json" in user.read[0]
    assert user.document.clip("face_idle")


def test_a_texture_that_another_graph_slices_is_imported_read_only(user, tmp_path):
    user.will_type(tmp_path / "twin.flipgraph")
    user.press("Ctrl+N")
    user.will_click("Import Without Slicing")
    user.drop_files(tmp_path / "hero.json")
    assert "hero.flipgraph" in user.read[0]
    assert not user.graph.sources[0].manages_slicing
    assert len(user.document.clips) == len(TAGS)


def test_a_removed_source_leaves_its_clips_as_manual_ones_while_nodes_need_them(user):
    pick_source(user)
    user.will_click("Remove Its Clips Too")
    user.will_click("Close")
    user.press("Del")
    assert "clip-in-use" in user.read[1]
    user.will_click("Keep Its Clips")
    user.press("Del")
    assert user.listed()[0] == "Manual (4)"
    assert first_color(user, "wake") == color(0)


def test_a_slow_refresh_runs_off_the_ui_thread_and_can_be_cancelled(user, monkeypatch):
    threads = []

    def endless(_document, _source_ids, relinks, progress):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.01):
            progress(1, 2)

    monkeypatch.setattr(sources, "plan_refresh", endless)
    user.watches_progress = True
    user.will(lambda dialog: QTest.mouseClick(button_in(dialog, "Cancel"), LEFT, Qt.NoModifier))
    user.press("F5")
    assert threads[0] is not threading.main_thread()
    assert user.window.statusBar().currentMessage() == "Cancelled."


def test_a_disabled_source_is_left_out(user, tmp_path):
    pick_source(user)
    user.click(button_in(user.page, "Enabled"))
    write_export(tmp_path, TAGS, REPAINTED)
    user.press("F5", "F7")
    assert (user.problem_codes(), user.stack.count()) == (["no-default"], 1)


def test_another_file_brings_its_own_sheet(user, tmp_path):
    pick_source(user)
    user.will_type(write_export(tmp_path, TAGS, REPAINTED, stem="hero_v2"))
    user.click(user.field("File").layout().itemAt(1).widget())
    user.will_click("Refresh")
    user.press("F5")
    assert (user.graph.sources[0].texture, first_color(user, "wake")) == ("hero_v2.png", color(11))
