"""What `flipgraph export` writes plays in the ports as the graph itself does in Python."""

import json

import pytest

import flipgraph
from tests.conformance.scripts import job
from tests.core.runtime.stage import DEMO, Screen


@pytest.mark.parametrize(
    ("language", "to", "file"),
    [("javascript", "web", "fox.json"), ("csharp", "unity", "fox.flipbundle")],
)
def test_the_demo_plays_alike(runner, flipgraph_command, tmp_path, language, to, file):
    assert flipgraph_command("export", DEMO, "--to", to, "-o", tmp_path).exit_code == 0
    graph = flipgraph.load(DEMO / "fox.flipgraph")
    player, script, expected = flipgraph.Player(graph, Screen()), [], []
    for playable_id in graph.playable_ids:
        player.play(playable_id)
        script.append({"call": "play", "id": playable_id})
        expected.append(player.save_state())
        for _ in range(30):
            player.update(1 / 6)
            script.append({"call": "update", "hz": 6})
            expected.append(player.save_state())
    bundle = json.loads((tmp_path / file).read_bytes())
    ((_new_player, *reports),) = runner(language)([job(script, {"stage": bundle})])
    assert [report["saved"] for report in reports] == expected
