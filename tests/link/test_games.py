"""The game's side of the link keeps to the protocol, in every engine."""

import json
import math
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from flipgraph.compile.graphs import playable_graph
from flipgraph.preview.replay import Replay, recording_from
from tests.link.games import GAMES, LOOPING_GAMES
from tests.link.hero import BLUE, RED, coloured_hero, guid
from tests.link.stand_in import TOKEN, StandIn

HERO = [{"name": "hero", "graph_id": "stage"}]
NOTE = "The live link is closed."
in_each_game = pytest.mark.parametrize("start_game", GAMES)


@pytest.fixture
def linked(start_game, tmp_path):
    """The workbench's stand-in, and a game that shows the red hero."""
    stand_in = getattr(start_game, "stand_in", StandIn)
    with closing(stand_in()) as workbench, closing(start_game(tmp_path)) as game:
        game.await_line(f"colour {RED}")
        yield workbench, game


def state_of(report):
    return report["layers"][0]["state"]


def value_in(report, name):
    (saved,) = (it for it in state_of(report)["parameters"] if it["id"] == name)
    return saved.get("choice") or saved.get("value", 0)


def is_at(name):
    return lambda report: state_of(report)["node_id"] == guid(name)


def is_held(report):
    return report.get("is_held")


@in_each_game
def test_a_player_is_watched_steered_held_stepped_and_recorded(linked, tmp_path):
    workbench, _game = linked
    hello = workbench.accept()
    assert (hello["type"], hello["protocol"], hello["token"]) == ("hello", 1, TOKEN)
    workbench.send("welcome", protocol=1)
    assert workbench.expect("added")["players"] == HERO
    workbench.send("watch", player="hero")
    assert state_of(workbench.expect("report"))["node_id"] == guid("idle")

    workbench.send("set", id="grounded")
    fallen = workbench.expect("report", is_at("fall"))
    steps = [(step["kind"], step["id"]) for step in fallen["layers"][0]["trail"]]
    assert steps == [("wire", guid("switch>fall")), ("node", guid("fall"))]
    assert (fallen["player"], fallen["call"]["call"]) == ("hero", "update")

    told = workbench.receive()  # unasked, and the laps of a loop have no reports
    assert (told["type"], told["player"], bool(told["frames"])) == ("frames", "hero", True)
    for frame in told["frames"]:
        (layer,) = frame["layers"]
        due_ms = state_of(fallen)["clip_ms"] + 1000 * (frame["clock"] - fallen["clock"])
        assert math.remainder(layer["clip_ms"] - due_ms, 200) == pytest.approx(0, abs=0.01)
        assert layer["frame_index"] == (layer["clip_ms"] + 1e-4) // 100

    stop = {"kind": "event", "id": "step"}
    workbench.send("watch", player="hero", breakpoints=[stop])
    workbench.send("set", id="speed", number=2.5)
    workbench.send("set", id="grounded", number=1)
    held = workbench.expect("report", is_held)
    assert (held["hit"], state_of(held)["node_id"]) == (stop, guid("run"))

    workbench.send("set", id="mood", text="sad")
    still = workbench.expect("report", is_held)
    assert (still["clock"], state_of(still)["clip_ms"]) == (
        held["clock"],
        state_of(held)["clip_ms"],
    )
    assert any(it.get("choice") == "sad" for it in state_of(still)["parameters"])

    workbench.send("look")
    looked = workbench.expect("frames")
    assert (looked["clock"], looked["frames"]) == (held["clock"], [])

    workbench.send("watch", player="hero")
    workbench.send("trigger", id="hurt")
    workbench.send("step")
    assert state_of(workbench.expect("report", is_held))["node_id"] == guid("hurt")
    stop = {"kind": "wire", "id": guid("switch>run")}
    workbench.send("watch", player="hero", breakpoints=[stop])
    workbench.send("go_on")
    assert workbench.expect("report", is_at("run"))["hit"] == stop
    workbench.send("watch", player="hero")
    workbench.send("go_on")
    assert not is_held(workbench.expect("report"))

    workbench.push(coloured_hero(tmp_path / "new", BLUE))  # other pictures keep the recording
    workbench.expect("reloaded")
    workbench.send("record")
    recording = recording_from(workbench.expect("recording")["recording"], Path("bug.fliprec"))
    assert "hurt" in [call.id for call in recording.calls]
    graph = playable_graph(coloured_hero(tmp_path / "art", RED))
    replay = Replay(graph, recording, Path("bug.fliprec"))
    assert sum(replay.ticks()) > 0.3
    assert replay.differs_by is None
    assert replay.performer.get("speed") == 2.5


@pytest.mark.parametrize("start_game", LOOPING_GAMES)
def test_a_number_that_keeps_changing_waits_but_a_choice_and_the_workbenchs_value_do_not(linked):
    workbench, _game = linked
    workbench.welcome()
    workbench.send("watch", player="hero")
    workbench.send("set", id="grounded")
    workbench.expect("report", is_at("fall"))
    workbench.send("set", id="on", number=1)
    reports = [workbench.expect("report")]
    while value_in(reports[-1], "mood") != "sad":
        reports.append(workbench.expect("report"))
    assert value_in(reports[0], "n") <= 1
    assert value_in(reports.pop(), "n") == 40
    assert all(late["clock"] - early["clock"] > 0.499 for early, late in pairwise(reports))

    assert value_in(workbench.expect("report"), "n") > 40
    workbench.send("set", id="n", number=-1000)
    assert value_in(workbench.expect("report", lambda it: value_in(it, "n") < 0), "n") <= -999


@pytest.mark.parametrize("start_game", LOOPING_GAMES)
def test_a_held_players_numbers_wait_for_a_look_and_do_not_fill_its_recording(linked, tmp_path):
    workbench, _game = linked
    workbench.welcome()
    workbench.send("watch", player="hero")
    workbench.send("hold")
    workbench.send("set", id="on", number=1)
    reports = [workbench.expect("report", lambda it: value_in(it, "on"))]
    while value_in(reports[-1], "mood") != "sad":
        reports.append(workbench.expect("report"))
    assert len(reports) <= 3

    while value_in(reports[-1], "n") <= 40:
        workbench.send("look")
        if (answer := workbench.receive())["type"] == "report":
            reports.append(answer)

    workbench.send("record")
    recording = recording_from(workbench.expect("recording")["recording"], Path("bug.fliprec"))
    assert [call.id for call in recording.calls if call.call == "set"] == ["on", "n", "mood"]
    graph = playable_graph(coloured_hero(tmp_path / "art", RED))
    replay = Replay(graph, recording, Path("bug.fliprec"))
    list(replay.ticks())
    assert replay.differs_by is None


@in_each_game
def test_pushed_art_is_drawn_and_a_graph_without_the_flow_is_refused(linked, tmp_path):
    workbench, game = linked
    workbench.welcome()
    blue = coloured_hero(tmp_path / "new", BLUE)
    workbench.push(replace(blue, graph=blue.graph.model_copy(update={"flows": []})))
    (failure,) = workbench.expect("reloaded")["failures"]
    assert failure["player"] == "hero"
    assert "main" in failure["message"]
    assert not game.has_printed(BLUE)
    workbench.push(blue)
    reloaded = workbench.expect("reloaded")
    assert (reloaded["graph_id"], reloaded["count"]) == ("stage", 1)
    assert not reloaded.get("failures")
    game.await_line(f"colour {BLUE}")


@in_each_game
def test_whatever_the_workbench_does_the_game_plays_on_and_comes_back(linked):
    workbench, game = linked
    workbench.accept()
    workbench.send("bye", reason="The token is wrong.")
    game.await_line("The token is wrong.")
    for rubbish in (
        json.dumps({"type": "welcome", "protocol": 2}),
        "rubbish",
        json.dumps({"type": "run", "code": "1 / 0"}),
        json.dumps({"type": "graph", "bundle": "{}"}),
    ):
        workbench.accept()
        workbench.write(rubbish)
        while workbench.receive():
            pass
    game.await_line(NOTE)

    workbench.welcome()
    workbench.send("watch", player="hero")
    with suppress(OSError):  # a game that cannot keep up hangs up
        for _order in range(5000):
            workbench.send("set", id="n", number=1)

    workbench.welcome()
    workbench.send("watch", player="hero")
    workbench.send("hold")
    workbench.expect("report", is_held)
    workbench.die_while_writing('{"type": "go')

    assert workbench.welcome() == HERO
    workbench.send("watch", player="hero")
    assert not is_held(workbench.expect("report"))
    workbench.await_clock(0)
