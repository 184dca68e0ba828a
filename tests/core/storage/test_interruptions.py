"""A save that fails or is killed at any step leaves all files old, or all new."""

import errno
import io
import itertools
import os
import random
import shutil
import time
from contextlib import contextmanager, suppress

import pytest

from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import Store, load_document
from flipgraph.storage.files import write_file
from flipgraph.validation.project import project_problems
from tests.core.storage.studio import GRAPH, change_json, edition, files_of, opened, start_python

_STEPS = ("mkdir", "chmod", "fsync", "replace", "unlink")


@contextmanager
def at_each_step(action):
    """Calls `action` with the step's number before each call that changes the disk."""
    numbers = itertools.count()
    acting = []

    def step():
        if not acting:
            acting.append(True)
            try:
                action(next(numbers))
            finally:
                acting.clear()

    def watched(call):
        return lambda *arguments, **options: step() or call(*arguments, **options)

    class Halting(io.FileIO):
        def write(self, data):
            half = super().write(data[: len(data) // 2])
            step()
            return half + super().write(data[half:])

    def opening(path, mode="r", *arguments, real=io.open, **options):
        if mode == "wb" and not acting:
            return watched(Halting)(path, "w")
        return real(path, mode, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        for name in _STEPS:
            patch.setattr(os, name, watched(getattr(os, name)))
        patch.setattr(io, "open", opening)
        yield numbers


@pytest.fixture
def editions(tmp_path):
    for number in (0, 1):
        Store().save(edition(tmp_path / f"edition {number}", number))
    return [files_of(tmp_path / f"edition {number}") for number in (0, 1)]


def steps_of_a_save(folder):
    store, _ = opened(folder)
    with at_each_step(lambda _step: None) as numbers:
        store.save(edition(folder, 1))
    return range(next(numbers))


def failing(*steps):
    def action(step):
        if step in steps:
            raise OSError(errno.ENOSPC, "No space left on device")

    return at_each_step(action)


def left_by_kills(tmp_path):
    """A copy of the folder at each step: what a kill there would leave."""
    store, _ = opened(folder := tmp_path / "game")
    copies = []

    with at_each_step(lambda step: copies.append(shutil.copytree(folder, tmp_path / str(step)))):
        store.save(edition(folder, 1))
    return copies


@pytest.mark.parametrize("is_first_save", [False, True])
def test_a_failure_at_any_step_changes_nothing_and_leaves_nothing(
    tmp_path, editions, is_first_save
):
    refusals = []
    for step in steps_of_a_save(tmp_path / "count"):
        folder = tmp_path / str(step)
        store = Store() if is_first_save else opened(folder)[0]
        try:
            with failing(step):
                store.save(edition(folder, 1))
        except FlipgraphError as error:
            refusals.append(error)
            assert files_of(folder) == ({} if is_first_save else editions[0])
            store.save(edition(folder, 1))
        load_document(folder / GRAPH)
        assert files_of(folder) == editions[1]
    assert len(refusals) >= 4 * 4  # each file's opening, writing, syncing and renaming
    assert all("No space left" in str(error) for error in refusals)


def test_a_disk_that_fails_for_good_is_put_right_at_the_next_load(tmp_path, editions):
    for step in steps_of_a_save(tmp_path / "count"):
        store, _ = opened(folder := tmp_path / str(step))
        with failing(*range(step, 1000)), suppress(FlipgraphError):
            store.save(edition(folder, 1))
        load_document(folder / GRAPH)
        assert files_of(folder) in editions


def test_a_save_cut_off_at_any_step_is_settled_at_the_next_load(tmp_path, editions):
    outcomes = []
    for folder in left_by_kills(tmp_path):
        files = files_of(folder)
        assert all(files[name] in (editions[0][name], editions[1][name]) for name in editions[0])
        load_document(folder / GRAPH)
        outcomes.append(editions.index(files_of(folder)))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


def test_completing_a_save_does_not_overwrite_a_later_pull(tmp_path, editions):
    folder = next(
        folder
        for folder in reversed(left_by_kills(tmp_path))
        if files_of(folder)[GRAPH] == editions[0][GRAPH]
    )
    change_json(folder / GRAPH, id="pulled")
    document = load_document(folder / GRAPH)
    assert document.graph.id == "pulled"
    assert files_of(folder)[f"{GRAPH}.unsaved"] == editions[1][GRAPH]
    assert [problem.code for problem in project_problems(document)] == ["save-set-aside"]


def test_one_file_is_whole_after_a_failure_at_any_step(tmp_path):
    path = tmp_path / "atlas.png"
    outcomes = set()
    for step in range(8):
        path.write_bytes(b"old")
        with failing(step), suppress(FlipgraphError):
            write_file(path, b"new")
        assert list(files_of(tmp_path)) == [path.name]
        outcomes.add(path.read_bytes())
    assert outcomes == {b"old", b"new"}


def test_a_real_process_killed_while_saving_leaves_one_edition(tmp_path, editions):
    code = """
import itertools, pathlib, sys
from tests.core.storage.studio import *
folder = pathlib.Path(sys.argv[1])
store, both = opened(folder)[0], [edition(folder, 0), edition(folder, 1)]
print(flush=True)
for document in itertools.cycle(both):
    store.save(document)
"""
    delays = random.Random(6)
    for attempt in range(5):
        with start_python(code, folder := tmp_path / str(attempt)) as saver:
            saver.stdout.readline()
            time.sleep(delays.uniform(0.01, 0.05))
            assert saver.poll() is None
            saver.kill()
        load_document(folder / GRAPH)
        assert files_of(folder) in editions
