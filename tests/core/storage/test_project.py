"""Scans of a project: its graphs, who shares what, and its scripts."""

import os

import pytest

from flipgraph.edits.locations import moved_to, without_slicing
from flipgraph.storage.documents import Store
from flipgraph.storage.project import clip_sharers, graphs_in, project_root, slicing_owners
from flipgraph.storage.scripts import lines_holding
from flipgraph.validation.project import project_problems
from tests.builders import guid
from tests.core.storage.studio import CLIP, GRAPH, SHEET, opened


def put(folder, name, text="", encoding="utf-8"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize("mark", ["flipgraph.toml", ".git", ".git/HEAD"])
def test_the_project_is_the_nearest_marked_folder(tmp_path, mark):
    graph = tmp_path / "game" / "cast" / GRAPH
    assert project_root(graph) == graph.parent
    put(tmp_path, "flipgraph.toml")
    put(tmp_path / "game", mark)
    assert project_root(graph) == tmp_path / "game"


def test_a_scan_skips_what_tools_keep_but_not_an_artists_library(tmp_path):
    for folder in (".git", "web/node_modules/x", "Library", "unity/Library", "venv"):
        put(tmp_path / folder, GRAPH)
    put(tmp_path, "venv/pyvenv.cfg")
    put(tmp_path, f"._{GRAPH}")
    names = ["a2.flipgraph", "a10.FLIPGRAPH", f"unity/Assets/Library/{GRAPH}"]
    wanted = [put(tmp_path, name) for name in names]
    assert graphs_in(tmp_path) == wanted


if os.name == "posix":

    def test_linked_folders_are_scanned_once(tmp_path):
        game = tmp_path / "game"
        inside, _ = put(game, f"z/{GRAPH}"), put(tmp_path, f"art/{GRAPH}")
        for name, target in (("again", game / "z"), ("art", tmp_path / "art"), ("loop", game)):
            (game / name).symlink_to(target)
        assert graphs_in(game) == [game / "art" / GRAPH, inside]


def test_owners_and_sharers_follow_the_files_on_disk(tmp_path):
    put(tmp_path, "flipgraph.toml")
    put(tmp_path, "broken.flipgraph", "{")
    _, hero = opened(tmp_path)
    assert clip_sharers(hero, CLIP) == project_problems(hero) == []
    store, ada = Store(), moved_to(hero, tmp_path / "cast" / "ada.flipgraph")
    store.save(ada)
    assert clip_sharers(hero, CLIP) == [ada.path]
    assert [owner.graph for owner in slicing_owners(hero, SHEET)] == [hero.path, ada.path]
    (problem,) = project_problems(hero)
    assert problem.code == "slicing-conflict"
    assert "cast/ada.flipgraph" in problem.cause
    read_only = without_slicing(ada, [guid("source")])
    assert project_problems(read_only) == []
    store.save(read_only)
    assert project_problems(hero) == []


def test_two_owners_in_one_graph_conflict(tmp_path):
    _, hero = opened(tmp_path)
    (source,) = hero.graph.sources
    twin = source.but(id=guid("twin"), texture=f"./{SHEET}")
    assert len(project_problems(hero.with_graph(sources=(source, twin)))) == 2


def test_script_lines_that_hold_an_id_as_a_string_are_listed(tmp_path):
    put(tmp_path, "Hero.cs", '// wake\r\n  Play("wake");\r\nPlay("wake_up");', "utf-16")
    put(tmp_path, "hero.gd", 'play(&"wake")', "utf-8-sig")
    put(tmp_path, "hero.js", "\f\nplay(`wake`)")
    put(tmp_path, "hero.py", "# 醒来\nplay('wake')", "gbk")
    put(tmp_path, "hero.rpy", "e \"Please wake up.\"\n$ play('wake')")
    put(tmp_path, "hero.ts", "x;" * 9000 + 'play("wake");' + "y;" * 9000)
    put(tmp_path, "hero.yarn", "Ada: wake up\n<<play Ada wake>>")
    put(tmp_path, "notes.txt", '"wake"')
    put(tmp_path, "node_modules/x.js", '"wake"')
    lines = lines_holding(tmp_path, "wake")
    assert {line.path.suffix: line.number for line in lines} == {
        ".cs": 2, ".gd": 1, ".js": 2, ".py": 2, ".rpy": 2, ".ts": 1, ".yarn": 2
    }  # fmt: skip
    assert len(lines) == 7
    assert lines[0].text == 'Play("wake");'
    assert all("wake" in line.text and len(line.text) <= 200 for line in lines)


def test_an_id_is_found_as_text_and_in_its_escaped_spelling(tmp_path):
    put(tmp_path, "a.py", 'play("醒.*")\nplay("\\u9192.*")\nplay("醒来")')
    assert [line.number for line in lines_holding(tmp_path, "醒.*")] == [1, 2]
