"""Every player records random calls alike, and the workbench replays them exactly."""

import random
from pathlib import Path

import pytest

from flipgraph.preview.replay import Replay, recording_from
from tests.conformance.random_logic import LAYER_IDS, random_call, random_input
from tests.conformance.runners.python import graph_of
from tests.conformance.scripts import job
from tests.conformance.test_logic_agreement import CHARACTERS, LANGUAGES, PLAYERS, start

SEEDS = [*PLAYERS[:60], *CHARACTERS[:30]]
RECORD, RECORDING = {"call": "record"}, {"call": "recording"}
FILE = Path("bug.fliprec")


def script_of(seed, *, records=True):
    """The recording starts in the middle, and some calls go to a layer."""
    dice, layered = random.Random(seed), seed in CHARACTERS
    made, layer = start(dice, seed), LAYER_IDS[-1] if layered else None
    calls = [random_call(dice, layered=layered) for _ in range(45)]
    calls[20:20] = [
        {**random_input(dice), "layer": layer},
        *({"call": name, "layer": layer} for name in ["disable", "enable"] * (seed % 4 == 0)),
        {"call": "update", "hz": 60, "times": 700 if seed % 10 == 0 else 3},
    ]
    marks = [RECORD, RECORDING] if records else [{"call": "save"}] * 2
    return [*made, {"call": "save"}, marks[0], *calls, marks[1]]


@pytest.fixture(scope="module")
def jobs():
    return [job(script_of(seed), {}) for seed in SEEDS]


@pytest.fixture(scope="module")
def python_reports(runner, jobs):
    return runner("python")(jobs)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_port_records_what_python_does(runner, jobs, python_reports, language):
    for seed, ours, theirs in zip(SEEDS, python_reports, runner(language)(jobs), strict=True):
        assert theirs == ours, f"seed {seed}"


def test_being_recorded_changes_nothing(runner, python_reports):
    plain = runner("python")([job(script_of(seed, records=False), {}) for seed in SEEDS])
    for seed, recorded, unrecorded in zip(SEEDS, python_reports, plain, strict=True):
        assert recorded[:-1] == unrecorded[:-1], f"seed {seed}"


def test_a_replay_goes_where_the_game_went(jobs, python_reports):
    names = set()
    for seed, one, reports in zip(SEEDS, jobs, python_reports, strict=True):
        recording = recording_from(reports[-1]["answer"], FILE)
        replay = Replay(graph_of(one["bundles"][1]), recording, FILE)
        assert list(replay.ticks())
        assert replay.differs_by is None, f"seed {seed}"
        assert replay.performer.save_state() == reports[-1]["saved"], f"seed {seed}"
        names |= {call.call for part in recording.parts for call in part.calls}
    assert len(names) == 16


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_long_recording_keeps_its_end_and_only_another_graph_starts_it_afresh(runner, language):
    ticks = {"call": "update", "hz": 64, "times": 40_000}
    script = [RECORD, {"call": "play", "id": "idle"}, ticks, RECORDING]
    for graph in ("stage", "edited"):
        script += [{"call": "reload", "graph": graph}, {"call": "update", "ms": 250}, RECORDING]
    (reports,) = runner(language)([job(script)])
    long, longer, short = (reports[place]["answer"] for place in (4, 7, 10))
    assert len(long["parts"]) == 60
    assert long["parts"][0]["calls"] == [{"call": "update", "number": 1 / 64, "repeats": 599}]
    assert long["end"] == reports[4]["saved"]
    tick = {"call": "update", "number": 0.25}
    assert longer["parts"][:-1] == long["parts"][:-1]
    assert longer["parts"][-1]["calls"] == [*long["parts"][-1]["calls"], tick]
    assert short["parts"] == [{"start": reports[8]["saved"], "calls": [tick]}]
