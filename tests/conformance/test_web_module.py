"""What only the web player has: promises, stepping, and its list of names."""

import json
import re

import pytest

from flipgraph_resources.players import web_files
from tests.conformance.ports import node_command, output_of
from tests.conformance.scripts import GRAPHS

OPENING = f"""
import * as flipgraph from "./flipgraph.mjs";
const bundle = {json.dumps(GRAPHS["stage"])};
const graph = new flipgraph.Graph(bundle);
const target = new flipgraph.CanvasTarget([]);
const player = new flipgraph.Player(graph, target);
const seen = [];
"""


@pytest.fixture
def run(tmp_path):
    """Runs JavaScript, and gives what it pushed to `seen`."""

    def seen(script):
        whole = f"{OPENING}{script}; console.log(JSON.stringify(seen));"
        return json.loads(output_of(*node_command(tmp_path, whole)))

    return seen


def test_handles_and_awaitables_can_be_awaited(run):
    script = """
    const waiting = player.playAsync("settle");
    setTimeout(() => player.update(0.3));
    seen.push(await waiting, waiting.handle.isCompleted);
    setTimeout(() => player.stop());
    seen.push((await waiting.handle) === waiting.handle.result, (await waiting.handle).reason)"""
    assert run(script) == [None, False, True, "stopped"]


def test_stepping_pauses_crosses_laps_and_nodes_wraps_and_fires_nothing(run):
    script = """
    player.play("steps");
    player.onEvent((event) => seen.push(event.name));
    for (const frames of [1, 2, 8, 1, -1, 3, -1]) {
      player.step(frames);
      seen.push(target.sprite.id);
    }
    seen.push(player.state);
    player.resume();
    player.update(0.099);
    seen.push(player.state)"""
    assert run(script) == ["a1", "w0", "w2", "b0", "w2", "a0", "b1", "paused", "playing"]


def test_stepping_takes_an_endless_loop_once(run):
    script = (
        "player.play('settle'); player.update(60.1); player.step(3); seen.push(target.sprite.id)"
    )
    assert run(script) == ["a0"]


def test_what_is_no_bundle_or_a_newer_one_is_refused(run):
    script = """
    for (const data of [null, { frames: {} }, { ...bundle, format_version: 2 }]) {
      try { new flipgraph.Graph(data); } catch (error) { seen.push(error.message); }
    }"""
    nothing, other, newer = run(script)
    assert "not a Flipgraph bundle" in nothing
    assert other == nothing
    assert "newer" in newer


def test_a_graph_tells_the_length_of_a_clip(run):
    assert run("seen.push(...['walk', 'tour'].map((id) => graph.clipDurationMs(id)))") == [
        200,
        None,
    ]


def test_the_declarations_name_exactly_what_the_module_has(run):
    script = """
    const namesOf = (object) => [object, Object.getPrototypeOf(object)]
      .flatMap(Object.getOwnPropertyNames).filter((name) => name !== "constructor").sort();
    seen.push(Object.keys(flipgraph).sort(), ...[target, graph, player].map(namesOf))"""
    exports, *members = run(script)
    declarations = web_files()["flipgraph.d.ts"].decode()
    assert exports == sorted(re.findall(r"^export (?:class|function) (\w+)", declarations, re.M))
    for name, present in zip(("CanvasTarget", "Graph", "Player"), members, strict=True):
        body = re.search(rf"^export class {name}\b.*?^}}", declarations, re.M | re.S)[0]
        declared = set(re.findall(r"^  (?:readonly )?(\w+)[(:]", body, re.M)) - {"constructor"}
        private = {"step"} if name == "Player" else set()  # the review page's own
        assert present == sorted(declared | private)
        assert not declared & private
