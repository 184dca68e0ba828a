"""Unsaved work comes back after a crash."""

import pytest

from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import load_document
from flipgraph.storage.recovery import Recovery, abandoned_snapshots
from tests.core.storage.studio import GRAPH, change_json, edition, files_of, opened, start_python

WINDOW = """
import pathlib, sys
from flipgraph.storage.recovery import Recovery
from tests.core.storage.studio import *
game, snapshots = map(pathlib.Path, sys.argv[1:3])
store, _ = opened(game)
recovery = Recovery(snapshots)
recovery.write(edition(game, 1), store.baseline)
exec(sys.argv[3])
print(flush=True)
input()
"""


@pytest.fixture
def game(tmp_path):
    return tmp_path / "游戏"


def crash(game, snapshots, last_act=""):
    with start_python(WINDOW, game, snapshots, last_act) as window:
        assert window.stdout.readline()
        assert abandoned_snapshots(snapshots) == []
        window.kill()
    return abandoned_snapshots(snapshots)


def test_a_killed_windows_edits_come_back_and_can_be_saved(game, user_folder):
    (snapshot,) = crash(game, user_folder)
    assert snapshot.path == game / GRAPH
    recovery = Recovery(user_folder)
    document, store = recovery.restore(snapshot)
    assert document == edition(game, 1)
    assert abandoned_snapshots(user_folder) == store.changed_outside() == []
    with pytest.raises(FlipgraphError, match="bad-snapshot"):
        Recovery(user_folder).restore(snapshot)
    store.save(document)
    assert load_document(game / GRAPH) == document
    recovery.close()
    assert files_of(user_folder) == {}


def test_a_restored_document_still_notices_a_pull(game, user_folder):
    (snapshot,) = crash(game, user_folder)
    change_json(game / GRAPH, id="pulled")
    document, store = Recovery(user_folder).restore(snapshot)
    assert store.changed_outside() == [game / GRAPH]
    with pytest.raises(FlipgraphError, match="changed-outside"):
        store.save(document)


def test_a_windows_own_last_save_is_no_outside_change(game, user_folder):
    (snapshot,) = crash(game, user_folder, "store.save(edition(game, 1))")
    assert Recovery(user_folder).restore(snapshot)[1].changed_outside() == []


def test_a_second_crash_loses_nothing(game, user_folder):
    (snapshot,) = crash(game, user_folder)
    code = """
import os, pathlib, sys
from flipgraph.storage.recovery import *
folder = pathlib.Path(sys.argv[1])
(recovery := Recovery(folder)).restore(*abandoned_snapshots(folder))
os._exit(1)
"""
    start_python(code, user_folder).communicate(timeout=60)
    (again,) = abandoned_snapshots(user_folder)
    assert again.folder != snapshot.folder
    assert Recovery(user_folder).restore(again)[0] == edition(game, 1)


def test_a_declined_snapshot_is_gone(game, user_folder):
    crash(game, user_folder)[0].discard()
    assert files_of(user_folder) == {}


def test_a_window_that_crashed_with_all_saved_leaves_nothing(game, user_folder):
    assert crash(game, user_folder, "recovery.discard()") == []
    assert files_of(user_folder) == {}


def test_an_edit_writes_only_what_it_changed(game, user_folder):
    store, document = opened(game)
    recovery = Recovery(user_folder)

    def files_after(name):
        recovery.write(document.with_graph(id=name), store.baseline)
        return {(path.name, path.stat().st_mtime_ns) for path in user_folder.glob("*/*")}

    first, second = files_after("a"), files_after("b")
    assert len(first) == len(second)
    assert len({name for name, _time in second - first} - {"snapshot.json"}) == 1
    assert abandoned_snapshots(user_folder) == []


def test_a_write_that_arrives_after_closing_does_nothing(game, user_folder):
    recovery = Recovery(user_folder)
    recovery.close()
    recovery.write(edition(game), {})
    assert files_of(user_folder) == {}
