"""`flipgraph render --replay` shows what the game showed."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import flipgraph
from flipgraph.preview.replay import Replay, read_recording
from tests.builders import color, write_export


class Screen:
    def set_sprite(self, sprite):
        self.colour = tuple(sprite.rgba()[:4])

    def set_visible(self, visible):
        pass


@pytest.fixture
def graph(tmp_path, flipgraph_command):
    path = tmp_path / "hero.flipgraph"
    flipgraph_command("import", path, write_export(tmp_path, {"walk": (0, 2), "hurt": (3, 4)}))
    return path


@pytest.fixture
def recording(graph, tmp_path):
    """It walks for 150 ms, in ticks of 50, and is then hurt for 300."""
    player = flipgraph.Player(flipgraph.load(graph), Screen())
    player.play("walk")
    recorder = flipgraph.Recorder(player)
    for tick in range(9):
        if tick == 3:
            player.play("hurt")
        player.update(0.05)
    recorder.stop()
    player.play("walk")
    recorder.save(path := tmp_path / "bug.fliprec")
    return path


@pytest.fixture
def replayed(graph, recording, flipgraph_command, tmp_path):
    def render(*options):
        out = tmp_path / "bug.apng"
        result = flipgraph_command("render", graph, "--replay", recording, "-o", out, *options)
        if result.exit_code:
            return result.output
        with Image.open(out) as file:
            frames = ImageSequence.Iterator(file)
            return [(it.convert("RGBA").getpixel((0, 0)), it.info["duration"]) for it in frames]

    return render


def test_each_picture_lasts_as_long_as_it_did_in_the_game(replayed):
    assert replayed() == [(color(0), 100), (color(1), 50), (color(3), 100), (color(4), 200)]
    assert replayed("--from", 0.125, "--seconds", 0.075) == [(color(1), 25), (color(3), 50)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recording_that_went_through_an_editor_is_the_same(replayed, recording, encoding):
    before = replayed()
    text = json.dumps(json.loads(recording.read_text()), indent=2).replace("\n", "\r\n")
    recording.write_bytes(text.encode(encoding))
    assert replayed() == before


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda data: data.update(graph_id="other"), "other-graph"),
        (lambda data: data.update(format_version=2), "newer-format"),
        (lambda data: data.update(parts=[]), "bad-file"),
        (lambda data: data["parts"][0]["start"].update(playable_id="gone"), "changed-graph"),
        (lambda data: data["parts"][0]["calls"][0].update(repeats=10**12), "bad-file"),
        (lambda data: data["parts"][0]["calls"][0].update(call="update", number=1e308), "bad-file"),
        (lambda data: data["parts"][0]["calls"][0].update(call="stop", text="?"), "bad-file"),
    ],
)
def test_one_that_does_not_fit_is_refused(replayed, recording, change, code):
    change(data := json.loads(recording.read_text()))
    recording.write_text(json.dumps(data))
    assert f"[{code}]" in replayed()


def test_it_takes_an_id_or_a_recording(replayed, graph, flipgraph_command):
    assert "give no ID" in replayed("walk")
    assert "Give an ID" in flipgraph_command("render", graph, "-o", "out.gif").output


def test_a_recording_of_version_1_still_replays():
    frozen = Path(__file__).parents[2] / "frozen/v2/export"
    path = frozen / "fall.fliprec"
    replay = Replay(flipgraph.load(frozen / "character.json"), read_recording(path), path)
    assert sum(replay.ticks()) == pytest.approx(1.5)
    assert (replay.difference, replay.performer.layer("body").current_clip_id) == (
        None,
        "fall_left",
    )
