"""What only the browser's side of the live link has. tests/link holds it to the protocol."""

import base64
import json
from contextlib import closing
from pathlib import Path

import pytest

from flipgraph.compile.graphs import playable_graph
from flipgraph.export.bundle import encode_json, pack_bundle
from flipgraph.preview.replay import Replay, recording_from
from flipgraph.progress import unwatched
from flipgraph_app.operations.exporting import export
from tests.browser.actor import FRAME_MS, documented_lines, write_page
from tests.browser.chromium import Page
from tests.browser.reactor import knight_graph
from tests.link.hero import BLUE, coloured_hero
from tests.link.stand_in import TOKEN
from tests.link.web_stand_in import WebStandIn

pytestmark = pytest.mark.web_engines

RETRY_MS = 1000
OPENING = """
    import * as flipgraph from "./hero/flipgraph.js";
    Object.assign(globalThis, flipgraph, { notes: [], sockets: [] });
    console.warn = (note) => notes.push(note);
    globalThis.WebSocket = class extends WebSocket {
      constructor(url) { super(url); sockets.push(this); }
    };
    globalThis.art = await load("hero/hero.json");
    globalThis.hero = new Character(art.graph);
    animate(document.querySelector("canvas"), (_context, seconds) => hero.update(seconds));
    globalThis.connect = (await import("./hero/flipgraph-link.js")).connect;
"""


@pytest.fixture
def workbench():
    with closing(WebStandIn()) as stand_in:
        yield stand_in


@pytest.fixture
def knight(tmp_path):
    return knight_graph(tmp_path / "art")


@pytest.fixture
def open_game(page, site, address, knight):
    def opened(fragment="", script="globalThis.link = connect({ hero });"):
        export(knight, "web", site / "hero")
        write_page(site, f"{OPENING}{script}globalThis.isOpen = true;", "<canvas></canvas>")
        page.load(address + fragment)
        page.wait_until("globalThis.isOpen")
        return page

    return opened


@pytest.fixture
def game(open_game, workbench):
    page = open_game(f"#flipgraph={workbench.key}")
    assert workbench.welcome() == [{"name": "hero", "graph_id": "hero"}]
    yield page
    page.evaluate("link.close()")


def await_retry(page):
    page.wait_until("sockets.at(-1).readyState >= WebSocket.CLOSING && !link.isConnected")
    count = page.evaluate("sockets.length")
    page.wait_until(f"sockets.length > {count}", tick_ms=RETRY_MS)


def test_without_a_key_it_does_nothing_until_one_is_put_in_the_address(open_game, workbench):
    page = open_game()
    page.run_for(3 * RETRY_MS)
    assert page.evaluate("[sockets.length, notes, link.isConnected]") == [0, [], False]
    page.evaluate("location.hash = 'flipgraph=80@example.org-x'")
    page.wait_until("notes.length")
    page.run_for(3 * RETRY_MS)
    (note,) = page.evaluate("notes")
    assert "key" in note
    assert page.evaluate("sockets.length") == 0
    page.evaluate(f"location.hash = 'flipgraph={workbench.key}'")
    assert workbench.accept()["token"] == TOKEN


def test_the_key_leaves_the_address_and_outlasts_a_refresh(open_game, workbench, address):
    page = open_game(f"#level=2&flipgraph={workbench.key}")
    assert workbench.accept()["token"] == TOKEN
    assert page.url() == f"{address}#level=2"
    page.load(address)
    assert workbench.accept()["token"] == TOKEN


def test_a_given_key_and_name_count_and_the_key_is_not_kept(open_game, workbench):
    options = {"key": f"#flipgraph={workbench.key}", "game": "<骑士>"}
    page = open_game(script=f"connect({{ hero }}, {json.dumps(options)});")
    assert workbench.accept()["game"] == "<骑士>"
    assert page.evaluate("sessionStorage.length") == 0


def test_the_manuals_lines_link_a_game_and_a_release_runs_without_the_file(
    open_game, workbench, site, address
):
    lines = documented_lines("live-link.md", "The browser")
    page = open_game(f"#flipgraph={workbench.key}", f"const isDevelopment = true;{lines}")
    assert [it["name"] for it in workbench.welcome()] == ["hero"]
    (site / "hero/flipgraph-link.js").unlink()
    release = OPENING.rpartition("globalThis.connect")[0] + "const isDevelopment = false;"
    write_page(site, f"{release}{lines}globalThis.isOpen = true;", "<canvas></canvas>")
    page.load(f"{address}index.html")
    page.wait_until("globalThis.isOpen")
    assert page.evaluate("[hero.pieces.length, sockets.length]") == [2, 0]


def test_the_review_page_has_no_link(knight, site):
    export(knight, "review", site)
    (page,) = site.glob("*.html")
    assert "WebSocket" not in page.read_text("utf-8")


def test_a_character_is_reported_without_its_followers_and_held_as_one(game, workbench):
    workbench.send("watch", player="hero")
    assert [layer["id"] for layer in workbench.expect("report")["layers"]] == ["body", "hat"]
    workbench.send("set", id="on", number=1)
    workbench.send("hold")
    workbench.expect("report")
    game.run_for(FRAME_MS * 3 // 2)
    frame = "hero.layer('body').currentFrameIndex"
    assert game.evaluate(f"[{frame}, hero.get('on')]") == [0, True]
    workbench.send("step")
    workbench.expect("report")
    game.run_for(FRAME_MS * 5 // 2)
    assert workbench.expect("report", lambda report: report["is_held"])["clock"] < 0.2
    assert game.evaluate(f"[{frame}, hero.pieces.length]") == [1, 3]
    game.evaluate("link.close()")
    game.run_for(FRAME_MS)
    assert game.evaluate(frame) == 0


def test_a_crowd_comes_in_one_message_and_goes_in_one(game, workbench, knight):
    workbench.send("watch", player="7")
    workbench.push(knight)
    workbench.expect("reloaded")
    game.evaluate("""globalThis.crowd = Array.from({ length: 2000 }, (_, number) => {
        const each = new Character(art.graph);
        link.add(number + 1000, each);
        return each;
    }), link.remove(1001), link.add("7", hero), null""")
    assert workbench.receive() == {"type": "removed", "players": ["hero"]}
    assert len(workbench.receive()["players"]) == 2000
    assert workbench.receive()["player"] == "7"
    assert game.evaluate("crowd[0].pieces[0].sprite === hero.pieces[0].sprite")
    assert not game.evaluate("art.graph.sprites.includes(hero.pieces[0].sprite)")
    game.evaluate("hero.close(), crowd.forEach((each) => each.close())")
    removed = workbench.expect("removed")["players"]
    assert (removed[:3], len(removed)) == (["7", "1000", "1002"], 2000)


def test_players_of_two_export_folders_share_a_link(game, workbench, site, tmp_path):
    boss = coloured_hero(tmp_path / "boss", BLUE)
    export(boss, "web", site / "boss")
    game.evaluate("""import("./boss/flipgraph.js").then(async ({ Character, load }) => {
        link.add("boss", new Character((await load("boss/stage.json")).graph));
    })""")
    workbench.push(boss)
    reloaded = workbench.expect("reloaded")
    assert (reloaded["graph_id"], reloaded["count"], reloaded["failures"]) == ("stage", 1, [])


def test_a_player_in_another_skin_is_listed_so(game, workbench, site, knight):
    export(knight.with_graph(id="skin"), "web", site / "hero")
    game.evaluate("load('hero/skin.json').then(({ graph }) => void hero.reload(graph))")
    assert workbench.expect("added")["players"] == [{"name": "hero", "graph_id": "skin"}]


def test_an_order_waits_for_the_pages_that_came_before_it(game, workbench, knight):
    workbench.push(knight)
    workbench.send("watch", player="hero")
    assert [workbench.receive()["type"] for _message in range(2)] == ["reloaded", "report"]


def test_bad_pages_and_binary_messages_close_the_link_with_one_note(
    game, workbench, knight, tmp_path
):
    def packed(document):
        whole = pack_bundle(document, "hero", unwatched)
        return encode_json(whole.data).decode(), [
            base64.b64encode(page).decode() for page in whole.pages.values()
        ]

    bundle, _pages = packed(knight)
    _bundle, of_another_size = packed(coloured_hero(tmp_path / "other", BLUE))
    for pages in ([], ["cnViYmlzaA=="], ["not Base64"], of_another_size, None):
        if pages is None:
            workbench.write_bytes(b'{"type": "hold"}')
        else:
            workbench.send("graph", bundle=bundle, pages=pages)
        assert workbench.receive() is None
        await_retry(game)
        workbench.welcome()
    assert game.evaluate("notes") == ["The live link is closed. A message could not be read."]
    assert game.evaluate("art.graph.sprites.includes(hero.pieces[0].sprite)")


def test_a_huge_message_and_a_flood_behind_slow_pages_close_the_link(game, workbench, knight):
    workbench.send("hold", reason="x" * 64 * 2**20)
    assert workbench.receive() is None
    await_retry(game)
    workbench.welcome()
    game.evaluate("void (globalThis.Image = class NeverLoading {})")
    workbench.push(knight)
    for _order in range(1000):
        workbench.send("hold")
    assert workbench.receive() is None
    huge, flood = game.evaluate("notes")
    assert "too large" in huge
    assert "Too many" in flood


def test_a_page_that_is_refused_for_its_host_is_told_so(open_game, workbench, driver, address):
    open_game()
    page, other_name = Page(driver), address.replace("127.0.0.1", "game.localhost")
    page.open([other_name, f"blob:{other_name}"])
    page.load(f"{other_name}#flipgraph={workbench.key}")
    workbench.server.accept()[0].close()
    page.wait_until("globalThis.notes?.length")
    assert "must come from localhost" in page.evaluate("notes[0]")
    page.open([])  # the browser has logged the refusal as an error


def test_a_layer_or_a_stranger_cannot_be_linked_or_recorded(open_game):
    page = open_game()
    messages = page.evaluate("""[hero.layer("hat"), null].flatMap((given) => {
        return [() => link.add("it", given), () => new Recorder(given)].map((call) => {
          try { call(); } catch (error) { return error.message; }
        });
    })""")
    assert ["is a layer" in it for it in messages] == [True, True, False, False]


def test_the_manuals_recording_is_downloaded_and_replayed(open_game, knight):
    start, end = documented_lines("live-link.md", "The browser", 1).split("// ...")
    page = open_game(script=f"{start}globalThis.save = () => {{ {end} }};")
    page.run_for(FRAME_MS)
    page.evaluate("hero.set('on', true), void hero.play('crown')")
    page.run_for(FRAME_MS)
    name, text = page.download("save()")
    recording = recording_from(json.loads(text), Path(name))
    replay = Replay(playable_graph(knight), recording, Path(name))
    assert sum(replay.ticks()) == pytest.approx(2 * FRAME_MS / 1000, abs=0.02)
    assert (name, replay.differs_by, replay.performer.get("on")) == ("stuck.fliprec", None, True)


def test_a_hold_passes_over_a_characters_play_that_only_goes_on(game, workbench):
    script = """{
      const id = hero.saveState().layers[0].state.playable_id;
      for (const restart of [true, false]) void hero.play(id, { restart });
    }"""
    assert workbench.calls_while_held("hero", lambda: game.evaluate(script)) == ["play"]
