"""What is particular to Python's side of the link."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import flipgraph
from flipgraph import link
from flipgraph.compile.graphs import playable_graph
from flipgraph.runtime.character import NoTarget
from tests.link.games import exported_hero
from tests.link.hero import BLUE, RED, coloured_hero, guid
from tests.link.stand_in import PATIENCE, StandIn


@pytest.fixture
def graph(tmp_path):
    return playable_graph(coloured_hero(tmp_path / "red", RED))


@pytest.fixture
def workbench():
    with closing(StandIn()) as stand_in:
        yield stand_in


def while_updating(players, work, seconds=1 / 60):
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        while not future.done():
            for player in players:
                player.update(seconds)
            time.sleep(0.001)
        return future.result()


def watch_and_hold(workbench, hero):
    while_updating([hero], workbench.welcome)
    workbench.send("watch", player="hero")
    workbench.send("hold")
    while_updating([hero], lambda: workbench.expect("report", lambda it: it["is_held"]))


def test_orders_come_through_the_one_player_that_is_updated_even_if_it_is_stopped(graph, workbench):
    crowd = {str(number): flipgraph.Player(graph, NoTarget()) for number in range(300)}
    with closing(link.connect(crowd)) as connection:
        assert len(while_updating([crowd["299"]], workbench.welcome)) == 300
        assert connection.is_connected


def test_a_latecomer_gets_the_pushed_art_and_a_closed_player_leaves(graph, workbench, tmp_path):
    first, late = flipgraph.Character(graph), flipgraph.Character(graph)
    with closing(link.connect({"first": first})) as connection:
        while_updating([first], workbench.welcome)
        workbench.send("watch", player="late")
        workbench.push(coloured_hero(tmp_path / "blue", BLUE))
        while_updating([first], lambda: workbench.expect("reloaded"))
        connection.add("late", late)
        assert late.pieces[0].sprite.rgba() == bytes([0, 0, 255, 255])
        assert workbench.expect("report")["player"] == "late"
        late.close()
        assert workbench.expect("removed")["players"] == ["late"]


def test_a_hail_of_bullets_is_no_flood(graph, workbench):
    hero, names = flipgraph.Character(graph), {"hero"}
    with closing(link.connect({"hero": hero})) as connection:
        while_updating([hero], workbench.welcome)
        bullets = [flipgraph.Player(graph, NoTarget()) for _bullet in range(3000)]
        for number, bullet in enumerate(bullets):
            connection.add(str(number % 1000), bullet)
            connection.remove(str(number % 1000 - 1) if number % 2 else "")
        connection.add("last", flipgraph.Character(graph))
        while "last" not in names:
            message = workbench.receive()
            if message["type"] == "added":
                names |= {it["name"] for it in message["players"]}
            else:
                names -= set(message["players"])
    assert names == {"hero", "last", *map(str, range(1, 1000, 2))}


def test_frames_are_told_without_an_update_and_a_new_speed_is_reported(graph, workbench):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})):
        watch_and_hold(workbench, hero)
        hero.play("idle", end_behavior="loop")
        workbench.send("go_on")
        while hero.layer("").current_frame_index == 0:
            hero.update(0.01)
        hero.update(0)
        workbench.send("look")
        (frame,) = workbench.expect("frames")["frames"]
        assert frame["layers"][0]["frame_index"] == 1
        hero.set_speed(0.5)
        hero.update(0.5)
        hero.update(0)
        assert workbench.expect("report")["layers"][0]["state"]["speed"] == 0.5


def test_a_paused_game_tells_a_number_when_it_is_asked(graph, workbench):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})):
        while_updating([hero], workbench.welcome)
        workbench.send("watch", player="hero")
        while_updating([hero], lambda: workbench.expect("report"), seconds=0)
        hero.set("n", 7)
        workbench.send("look")
        report = while_updating([hero], lambda: workbench.expect("report"), seconds=0)
    assert {"id": "n", "value": 7} in report["layers"][0]["state"]["parameters"]


def test_a_new_speed_does_not_part_a_value_from_what_came_of_it(graph, workbench):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})):
        while_updating([hero], workbench.welcome)
        workbench.send("watch", player="hero")
        while_updating([hero], lambda: workbench.expect("report"), seconds=0)
        hero.set("grounded", False)
        hero.set_speed(2)
        report = while_updating([hero], lambda: workbench.expect("report"))
    assert report["layers"][0]["state"]["node_id"] == guid("fall")


def test_a_hold_passes_over_a_characters_play_that_only_goes_on(graph, workbench):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})):
        watch_and_hold(workbench, hero)
        for speed in range(1, 4):
            hero.set("speed", speed)
            assert not hero.play("main", restart=False).is_completed
        assert hero.layer("").current_node_id == guid("idle")
        hero.play("fall", restart=False)
        workbench.send("record")
        answer = while_updating([hero], lambda: workbench.expect("recording"))
    (part,) = answer["recording"]["parts"]
    assert [it["id"] for it in part["calls"] if it["call"] != "update"] == ["speed", "fall"]


def test_a_player_has_only_its_latest_name_and_link(graph, workbench):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"first": hero})) as earlier:
        earlier.add("second", hero)
        assert [it["name"] for it in while_updating([hero], workbench.welcome)] == ["second"]
        later = link.connect({"hero": hero})
        assert workbench.expect("removed")["players"] == ["second"]
    with closing(later):
        assert [it["name"] for it in while_updating([hero], workbench.welcome)] == ["hero"]


def test_a_player_in_another_skin_is_listed_so_and_gets_its_art(graph, workbench, tmp_path):
    def skin(colour):
        return coloured_hero(tmp_path / colour, colour).with_graph(id="skin")

    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})):
        while_updating([hero], workbench.welcome)
        workbench.push(skin(BLUE))
        while_updating([hero], lambda: workbench.expect("reloaded"))
        hero.reload(playable_graph(skin(RED)))
        added = while_updating([hero], lambda: workbench.expect("added"))
    assert added["players"] == [{"name": "hero", "graph_id": "skin"}]
    assert hero.pieces[0].sprite.rgba() == bytes([0, 0, 255, 255])


def test_a_workbench_that_reads_nothing_is_dropped_and_the_game_goes_on(graph, workbench, caplog):
    hero = flipgraph.Character(graph)
    with closing(link.connect({"hero": hero})) as connection:
        while_updating([hero], workbench.welcome)
        workbench.send("watch", player="hero")
        deadline = time.monotonic() + PATIENCE
        while connection.is_connected and time.monotonic() < deadline:
            hero.play("main")
            hero.update(0.1)
        assert not connection.is_connected
    assert "Too many messages are waiting" in caplog.text


def test_a_layer_is_linked_and_recorded_only_with_its_character(graph):
    layer = flipgraph.Character(graph).layer("")
    with pytest.raises(ValueError, match="Give its character"):
        flipgraph.Recorder(layer)


def test_a_release_plays_and_records_without_the_links_file(tmp_path):
    game = exported_hero(tmp_path, "python")
    (game / "flipgraph/link.py").unlink()
    script = (
        "import flipgraph as f; f.Recorder(f.Character(f.load('stage.json'))).save('a.fliprec')"
    )
    subprocess.run([sys.executable, "-S", "-E", "-c", script], cwd=game, check=True)
    assert (game / "a.fliprec").exists()
