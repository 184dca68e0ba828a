"""What is particular to Unity's side of the link. It runs in Mono, on stand-ins for Unity."""

import base64
import io
import json
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
from PIL import Image

from flipgraph.preview.replay import Replay, recording_from
from tests.conformance.runners.python import graph_of
from tests.link.game import Game
from tests.link.hero import BLUE, RED
from tests.link.stand_in import StandIn
from tests.link.unity_game import unity_command
from tests.logic_graphs import LOOP, bundle_of, hero_document, logic_document

GREEN = "#00ff00"
HERO = hero_document()
NOTE = "warning: The live link is closed."


def dressed(*layer_ids):
    clips = {name: {"layer": name, **LOOP} for name in layer_ids}
    layers = [{"id": name, "default_playable_id": name} for name in layer_ids]
    return logic_document(clips=clips, layers=layers)


def page_of(colour):
    Image.new("RGBA", (1, 1), colour).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def graph_order(document, colour, **changes):
    bundle = json.dumps(bundle_of(document) | changes)
    return {"bundle": bundle, "pages": [base64.b64encode(page_of(colour)).decode()]}


def push(workbench, document, colour, **changes):
    workbench.send("graph", **graph_order(document, colour, **changes))
    return workbench.expect("reloaded")


def names_in(players):
    return [player["name"] for player in players]


class CuedGame(Game):
    def __init__(self, command, folder, document):
        (folder / "stage.0.png").write_bytes(page_of(RED))
        (folder / "stage.flipbundle").write_text(json.dumps(bundle_of(document)))
        super().__init__([*command, folder / "stage.flipbundle"], stdin=subprocess.PIPE)
        self.await_line(f"colour {RED}")

    def cue(self, words):
        print(words, file=self._process.stdin, flush=True)
        return self.await_line("answer ").removeprefix("answer ").strip()

    def notes(self):
        self.cue("textures")  # by its answer, all that came before has been read
        return [line.removeprefix(NOTE).strip() for line in self.printed if line.startswith(NOTE)]

    def close(self):
        self._process.stdin.close()
        super().close()


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    return unity_command(tmp_path_factory.mktemp("unity"))


@pytest.fixture
def workbench():
    with closing(StandIn()) as stand_in:
        yield stand_in


@pytest.fixture
def game(workbench, command, tmp_path):
    with closing(CuedGame(command, tmp_path, HERO)) as started:
        yield started


def test_a_release_compiles_the_call_and_has_none_of_the_link(workbench, command, tmp_path):
    release = unity_command(tmp_path, symbol="RELEASE")
    for word in (b"System.Net.Sockets", b"LiveLink", "link.json".encode("utf-16-le")):
        assert word in command[1].read_bytes()
        assert word not in release[1].read_bytes()
    with closing(CuedGame(release, tmp_path, HERO)) as game:
        assert (game.cue("scripts"), game.cue("runs_in_background")) == ("1", "False")


def test_a_build_with_debug_code_does_not_connect_unless_it_is_for_development(game):
    for cue in ("disconnect", "ship", "connect"):
        game.cue(cue)
    assert game.cue("scripts") == "1"


def test_objects_are_listed_by_their_names_until_they_are_destroyed(workbench, game):
    workbench.welcome()
    workbench.send("watch", player="bat 2")
    game.cue("spawn 3 bat")
    assert names_in(workbench.expect("added")["players"]) == ["bat", "bat 2", "bat 3"]
    assert workbench.expect("report")["player"] == "bat 2"
    game.cue("disable bat")
    stopped = workbench.expect("report", lambda it: it["layers"][0]["state"]["state"] == "stopped")
    assert stopped["call"]["call"] == "stop"
    game.cue("destroy bat")
    assert sorted(workbench.expect("removed")["players"]) == ["bat", "bat 2", "bat 3"]
    game.cue("spawn 2 bat")
    assert workbench.expect("report", lambda it: it["clock"] == 0)["player"] == "bat 2"


def test_the_watch_follows_a_component_that_starts_afresh(workbench, game):
    workbench.welcome()
    workbench.send("watch", player="hero")
    workbench.send("hold")
    workbench.expect("report", lambda it: it["is_held"])
    game.cue("seed hero")
    assert workbench.expect("removed")["players"] == ["hero"]
    assert names_in(workbench.expect("added")["players"]) == ["hero"]
    game.cue("play fall hero")
    report = workbench.expect("report", lambda it: it["layers"][0]["state"]["clip_id"] == "fall")
    assert not report["is_held"]


def test_a_large_scene_comes_and_goes_without_a_flood(workbench, game):
    workbench.welcome()
    game.cue("spawn 3000 bat")
    names = names_in(workbench.expect("added")["players"])
    game.cue("destroy bat")
    game.cue("spawn 1 bat")
    assert set(workbench.expect("removed")["players"]) == set(names)
    assert len(set(names)) == 3000
    assert names_in(workbench.expect("added")["players"]) == ["bat"]
    assert game.notes() == []


def test_pushed_art_reaches_disabled_and_later_objects_and_the_old_is_destroyed(workbench, game):
    workbench.welcome()
    game.cue("spawn 1 asleep")
    game.cue("disable asleep")
    push(workbench, HERO, GREEN)
    assert push(workbench, HERO, BLUE)["count"] == 2
    assert push(workbench, HERO, GREEN, id="other")["count"] == 0
    assert [game.cue(it) for it in ("colours asleep", "spawn 1 late")] == [BLUE, BLUE]
    assert game.cue("has_asset hero") == "True"
    assert game.cue("textures") == "3"  # the asset's, and the newest of each graph


def test_art_that_one_player_still_shows_is_kept(workbench, game):
    workbench.welcome()
    push(workbench, HERO, GREEN)
    game.cue("spawn 1 runner")
    game.cue("play fall runner")
    (failure,) = push(workbench, logic_document(nodes={"idle": LOOP}), BLUE)["failures"]
    assert failure["player"] == "runner"
    assert [game.cue(f"colours {name}") for name in ("hero", "runner")] == [BLUE, GREEN]
    push(workbench, HERO, BLUE)
    assert (game.cue("colours runner"), game.cue("textures")) == (BLUE, "2")


def test_a_held_character_gains_and_loses_layers_and_is_recorded(workbench, command, tmp_path):
    with closing(CuedGame(command, tmp_path, dressed("body", "hat"))) as game:
        workbench.welcome()
        workbench.send("watch", player="hero")
        workbench.send("hold")
        changed = dressed("cape", "body", "eyes")
        push(workbench, changed, BLUE)
        report = workbench.expect("report", lambda it: len(it["layers"]) == 3)
        assert (report["is_held"], report["call"]) == (True, {"call": "reload"})
        assert game.cue("colours hero") == f"{BLUE} {BLUE} {BLUE}"
        workbench.send("go_on")
        workbench.expect("report", lambda it: not it["is_held"])
        for cue in ("disable hero", "enable hero", "hurry 20"):
            game.cue(cue)
        workbench.send("record")
        recording = recording_from(workbench.expect("recording")["recording"], Path("a.fliprec"))
    replay = Replay(graph_of(bundle_of(changed)), recording, Path("a.fliprec"))
    assert sum(replay.ticks()) > 0.3
    assert replay.differs_by is None


def test_the_link_comes_back_after_play_mode_without_a_domain_reload(workbench, game):
    workbench.welcome()
    push(workbench, HERO, BLUE)
    game.cue("connect")
    assert (game.cue("scripts"), game.cue("runs_in_background")) == ("2", "True")
    game.cue("leave_play_mode")
    assert workbench.receive() is None
    assert game.cue("runs_in_background") == "False"
    assert game.cue("spawn 1 again") == RED
    game.cue("connect")
    assert names_in(workbench.welcome()) == ["again"]


def test_disconnecting_ends_a_hold_and_leaves_no_garbage_behind(workbench, game):
    workbench.welcome()
    game.cue("hurry 100")  # until all is compiled
    assert game.cue("hurry 1000") == "0"
    workbench.send("watch", player="hero")
    workbench.send("hold")
    workbench.expect("report", lambda it: it["is_held"])
    game.cue("disconnect")
    assert workbench.receive() is None
    game.cue("hurry 1")
    assert (game.cue("hurry 1000"), game.cue("scripts")) == ("0", "1")
    game.cue("connect")
    workbench.welcome()
    workbench.send("watch", player="hero")
    assert not workbench.expect("report", lambda it: it["clock"] > 0)["is_held"]


def test_the_game_does_not_wait_for_a_workbench_that_reads_nothing(workbench, game):
    workbench.welcome()
    workbench.send("watch", player="hero")
    workbench.expect("report")
    game.cue("fidget 30000")
    assert game.notes() == ["Too many messages are waiting."]


def test_each_bad_message_closes_the_link_and_its_cause_is_logged_once(workbench, game):
    sound = {"type": "graph", **graph_order(HERO, BLUE)}
    off_the_page = [sprite | {"x": 1} for sprite in bundle_of(HERO)["sprites"]]
    for message in (
        '{"type": "hold", "deep": ' + "[" * 100_000 + "]" * 100_000 + "}",
        "",
        json.dumps(sound | {"pages": []}),
        json.dumps(sound | {"pages": [base64.b64encode(b"no picture").decode()]}),
        json.dumps(sound | graph_order(HERO, BLUE, sprites=off_the_page)),
        " " * 2**26,
    ):
        workbench.welcome()
        with suppress(OSError):
            workbench.write(message)
        assert workbench.receive() is None
    assert game.notes() == [
        "A message could not be read.",
        "A message could not be read. Page 0 is not a picture.",
        "A message could not be read. The sprite hurt0 is on no page. Export the graph again.",
        "A message was cut off, or too large.",
    ]
    assert (game.cue("colours hero"), game.cue("textures")) == (RED, "1")


@pytest.mark.parametrize("address", ["", '{"port": 70000}', '{"port": 1'])
def test_a_workbench_that_comes_late_is_found_without_a_word(
    command, tmp_path, monkeypatch, address
):
    (tmp_path / "link.json").write_text(address)
    monkeypatch.setenv("FLIPGRAPH_LINK", str(tmp_path / "link.json"))
    with closing(CuedGame(command, tmp_path, HERO)) as game, closing(StandIn()) as workbench:
        assert names_in(workbench.welcome()) == ["hero"]
        assert game.notes() == []


def test_waiting_for_the_workbench_makes_no_garbage(command, tmp_path):
    with closing(CuedGame(command, tmp_path, HERO)) as game:
        game.cue("hurry 100")  # until all is compiled
        assert game.cue("hurry 1000") == "0"


def test_a_hold_passes_over_a_characters_play_that_only_goes_on(workbench, command, tmp_path):
    with closing(CuedGame(command, tmp_path, dressed("body", "hat"))) as game:
        workbench.welcome()
        assert workbench.calls_while_held("hero", lambda: game.cue("go_on_with hat hero")) == []
