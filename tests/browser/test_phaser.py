"""Both exports in real Phaser, through the lines of the manual."""

import shutil
from pathlib import Path

import pytest

from flipgraph_app.exporting import export
from tests.app.export.graphs import with_node
from tests.browser.actor import FRAME_MS, actor_graph, documented_lines, watch, write_page

PHASER = Path(__file__).parent / "node_modules/phaser/dist/phaser.min.js"
PLACE = ((160, 200), 4)

every_renderer = pytest.mark.parametrize("renderer", ["CANVAS", "WEBGL"])


def start(page, site, address, lines, renderer):
    """`lines` define the class `Stage`."""
    shutil.copy(PHASER, site)
    # Not `pixelArt`, with which the canvas renderer draws each sprite half a pixel too large.
    settings = "width: 320, height: 240, antialias: false, audio: { noAudio: true }, scene: Stage"
    script = (
        f"{lines}\nglobalThis.game = new Phaser.Game({{ type: Phaser.{renderer}, {settings} }});"
    )
    write_page(site, script, '<script src="phaser.min.js"></script>')
    page.load(address)
    page.wait_until("globalThis.game?.scene.scenes[0]?.children?.length", tick_ms=16)


@every_renderer
def test_a_flattened_flow_plays_through_create_from_aseprite(
    renderer, page, site, address, tmp_path
):
    document = with_node(actor_graph(tmp_path / "art"), "wake", 0, speed=0.5)
    export(document, "aseprite-json", site / "hero")
    start(page, site, address, documented_lines("exporting.md", "Aseprite JSON"), renderer)
    assert watch(page, 8, *PLACE) == [0, 0, 1, 1, 2, 3, 2, 3]
    page.evaluate("void game.scene.scenes[0].children.first.play('talk')")
    assert watch(page, 2, *PLACE) == [4, None]
    durations = "game.anims.get('wake').frames.map((frame) => frame.duration)"
    assert page.evaluate(durations) == [2 * FRAME_MS, 2 * FRAME_MS, FRAME_MS, FRAME_MS]
