"""What is particular to the link in Godot: nodes, scenes, the tree's pause, and exports."""

import json
import os
import socket
from contextlib import closing, suppress
from pathlib import Path

import pytest

from flipgraph.compile.graphs import playable_graph
from flipgraph.preview.replay import Replay, recording_from
from flipgraph_app.operations.exporting import export
from tests.conformance.godot import godot_command, run_godot
from tests.godot.cast import doll_document
from tests.link.game import SOURCES, Game, exported_hero
from tests.link.hero import BLUE, coloured_hero, guid
from tests.link.stand_in import StandIn

pytestmark = pytest.mark.engines

HERO, DOLL = {"name": "hero", "graph_id": "stage"}, {"name": "doll", "graph_id": "doll"}
PRESET = """\
[preset.{number}]
name="{name}"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter="{excluded}"
custom_features="{features}"
[preset.{number}.options]
binary_format/embed_pck=false
"""


class CuedGame(Game):
    """It runs `sources/godot_cues.gd`."""

    def __init__(self, *arguments):
        super().__init__(godot_command(*arguments, "--max-fps", 60, "-s", "res://cues.gd"))
        self.await_line("started")

    def cue(self, method):
        """What it returns, as text."""
        draft = Path(os.environ["FLIPGRAPH_LINK"]).with_name("draft")
        draft.write_text(method)
        draft.replace(draft.with_name("cue"))
        return self.await_line(f"{method} gave").split()[-1]

    def end(self):
        """All that it has printed."""
        self.cue("end")
        self._reader.join()
        return "".join(self.printed)


@pytest.fixture(scope="module")
def doll(tmp_path_factory):
    return doll_document(tmp_path_factory.mktemp("doll"))


@pytest.fixture(scope="module")
def project(tmp_path_factory, doll):
    game = exported_hero(tmp_path_factory.mktemp("godot"), "godot")
    (game / "project.godot").write_text("config_version=5\n")
    export(doll, "godot", game)
    (game / "cues.gd").write_bytes((SOURCES / "godot_cues.gd").read_bytes())
    presets = [
        PRESET.format(number=0, name="filtered", excluded="addons/flipgraph/link/*", features=""),
        PRESET.format(number=1, name="release", excluded="", features="release"),
    ]
    (game / "export_presets.cfg").write_text("".join(presets))
    run_godot("--path", game, "--import")
    return game


@pytest.fixture
def linked(project):
    with closing(StandIn()) as workbench, closing(CuedGame("--path", project)) as game:
        assert workbench.welcome() == [HERO, DOLL]
        yield workbench, game
        printed = game.end()
        assert "SCRIPT ERROR" not in printed, printed
        assert "leaked" not in printed, printed


def layers_of(report):
    return {layer["id"]: layer["state"] for layer in report["layers"]}


def test_a_character_is_watched_and_recorded_through_a_push_that_drops_a_layer(linked, doll):
    workbench, _game = linked
    workbench.send("watch", player="doll")
    assert list(layers_of(workbench.expect("report"))) == ["body", "hat", "badge"]
    clips = tuple(clip for clip in doll.graph.clips if clip.id != "hat")
    bareheaded = doll.with_graph(layers=doll.graph.layers[::2], clips=clips)
    workbench.push(bareheaded)
    assert not workbench.expect("reloaded")["failures"]
    workbench.send("set", id="proud", number=1)
    start = workbench.expect("report", lambda it: list(layers_of(it)) == ["body", "badge"])["clock"]
    workbench.await_clock(start + 0.2)
    workbench.send("record")
    recording = recording_from(workbench.expect("recording")["recording"], Path("bug.fliprec"))
    replay = Replay(playable_graph(bareheaded), recording, Path("bug.fliprec"))
    assert sum(replay.ticks()) > 0.2
    assert replay.differs_by is None
    assert replay.performer.get("proud") is True


def test_the_watch_its_breakpoint_and_pushed_art_pass_to_the_next_levels_hero(linked, tmp_path):
    workbench, game = linked
    workbench.send("watch", player="hero", breakpoints=[{"kind": "node", "id": guid("fall")}])
    workbench.push(coloured_hero(tmp_path, BLUE))
    workbench.expect("reloaded")
    game.cue("free_hero")
    assert workbench.expect("removed")["players"] == ["hero"]
    game.cue("next_level")
    assert workbench.expect("added")["players"] == [HERO]
    assert "#" + game.cue("colour") == BLUE
    workbench.send("set", id="grounded")
    assert workbench.expect("report", lambda it: it["is_held"])["hit"]["id"] == guid("fall")


def test_the_list_follows_a_new_graph_a_late_character_and_its_end(linked):
    workbench, game = linked
    game.cue("swap_graph")
    assert workbench.expect("removed")["players"] == ["hero"]
    assert workbench.expect("added")["players"] == [HERO | {"graph_id": "doll"}]
    game.cue("add_layer")
    assert game.has_printed("Give its character instead.")
    game.cue("add_bare")
    assert workbench.expect("added")["players"] == [DOLL | {"name": "bare"}]
    game.cue("close_bare")
    assert workbench.expect("removed")["players"] == ["bare"]
    game.cue("add_crowd")
    assert len(workbench.expect("added")["players"]) == 1500
    game.cue("remove_crowd")
    assert len(workbench.expect("removed")["players"]) == 1500


def test_orders_are_carried_out_while_the_tree_is_paused(linked, tmp_path):
    workbench, game = linked
    game.cue("pause_tree")
    ms = float(game.cue("hero_ms"))
    workbench.send("watch", player="hero")
    workbench.push(coloured_hero(tmp_path, BLUE))
    report = workbench.expect("report", lambda it: it.get("call") == {"call": "reload"})
    assert layers_of(report)[""]["clip_ms"] == pytest.approx(ms)
    assert "#" + game.cue("colour") == BLUE


def test_closing_the_link_ends_a_hold(linked):
    workbench, game = linked
    workbench.send("watch", player="hero")
    workbench.send("hold")
    workbench.expect("report", lambda it: it["is_held"])
    assert game.cue("hero_ms") == game.cue("hero_ms")
    game.cue("close_link")
    while workbench.receive():
        pass
    assert game.cue("is_linked") == "false"
    assert len({game.cue("hero_ms") for _look in range(3)}) > 1


def test_pushes_and_watches_leave_nothing_behind(linked, tmp_path):
    workbench, game = linked
    blue, counts = coloured_hero(tmp_path, BLUE), []
    for _round in range(4):
        workbench.send("watch", player="hero")
        workbench.push(blue)
        workbench.send("watch", player="doll")
        workbench.expect("report", lambda it: it["player"] == "doll")
        counts.append(game.cue("objects"))
    assert counts == counts[:1] * 4


def test_a_flood_an_endless_line_and_a_repeated_cause_are_each_noted_once(linked):
    workbench, game = linked
    for text in ('{"type": "go_on"}\n' * 3000, "x" * 2**26, "[]", "[]"):
        workbench.accept()
        with suppress(OSError):
            workbench.write(text)
        assert workbench.receive() is None
    assert workbench.welcome() == [HERO, DOLL]
    assert game.cue("is_linked") == "true"  # by its answer, all that came before has been read
    assert [line.partition("closed. ")[2] for line in game.printed if "closed. " in line] == [
        "Too many messages are waiting.\n",
        "A message was cut off, or too large.\n",
        "A message could not be read.\n",
    ]


def test_an_absent_workbench_is_no_fault(project):
    address = Path(os.environ["FLIPGRAPH_LINK"])
    with closing(CuedGame("--path", project)) as game, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for text in ('{"port": ', json.dumps({"port": deaf.getsockname()[1], "token": "old"})):
            address.write_text(text)
            game.cue("dial")
            while game.cue("is_dialling") == "true":
                pass
        with closing(StandIn()) as workbench:
            assert workbench.welcome() == [HERO, DOLL]
            printed = game.end()
    assert "ERROR" not in printed, printed
    assert "WARNING" not in printed, printed


@pytest.mark.parametrize(("preset", "has_link"), [("filtered", "false"), ("release", "true")])
def test_a_release_plays_and_never_connects(project, tmp_path, preset, has_link):
    """The editor's own program runs the pack, so the preset adds a release template's feature."""
    run_godot("--path", project, "--export-pack", preset, pack := tmp_path / "game.pck")
    with (
        closing(StandIn()) as workbench,
        closing(CuedGame("--path", tmp_path, "--main-pack", pack)) as game,
    ):
        assert game.cue("has_link") == has_link
        assert len({game.cue("hero_ms") for _look in range(3)}) > 1
        assert "ERROR" not in game.end()
        workbench.server.settimeout(0.01)
        with pytest.raises(TimeoutError):
            workbench.accept()


def test_a_hold_passes_over_a_characters_play_that_only_goes_on(linked):
    workbench, game = linked
    assert workbench.calls_while_held("hero", lambda: game.cue("go_on_and_fall")) == ["play"]
