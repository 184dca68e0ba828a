"""`flipgraph render`, with each file read back."""

import random

import pytest
from PIL import Image

from flipgraph.runtime.behaviors import UNTIL_RELEASED, EndBehavior
from tests.app.export.graphs import (
    contents,
    drawings,
    drawn_graph,
    read_animation,
    save,
    square,
    visible,
    with_clip,
    with_flow,
    with_node,
)
from tests.builders import color

every_format = pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.webp"])


@pytest.fixture
def render(flipgraph_command, out):
    def run(document, playable_id, name="", *options, status=0):
        result = flipgraph_command("render", document.path, playable_id, "-o", out / name, *options)
        assert result.exit_code == status, result.output
        return result.output

    return run


def pictures_in(folder):
    return [Image.open(path).convert("RGBA") for path in sorted(folder.iterdir())]


def noise(colors, side=24):
    dice = random.Random(colors)
    palette = [dice.randbytes(3) + b"\xff" for _ in range(colors)]
    return Image.frombytes("RGBA", (side, side), b"".join((palette * side**2)[: side**2]))


def test_a_folder_gets_a_picture_for_each_frame_played(hero, render, out):
    render(save(with_node(hero, "wake", 0, repeat=2)), "wake")
    assert list(contents(out)) == [f"000{number}.png" for number in range(6)]
    assert drawings(pictures_in(out)) == [0, 1, 0, 1, 2, 3]


def test_each_picture_in_a_folder_has_its_own_untrimmed_canvas(tmp_path, render, out):
    speck = Image.new("RGBA", (9, 5))
    speck.putpixel((7, 1), (10, 20, 30, 40))
    pictures = [speck, square(1), Image.new("RGBA", (3, 3))]
    render(drawn_graph(tmp_path / "art", pictures), "clip")
    assert list(map(visible, pictures_in(out))) == list(map(visible, pictures))


@every_format
def test_an_animation_has_the_frames_and_times_of_the_game(name, hero, render, out):
    document = with_node(with_flow(hero, "chat", "talk", "rise"), "chat", 0, speed=2.0, repeat=2)
    render(save(document), "chat", name)
    pictures, durations, loops = read_animation(out / name)
    assert drawings(pictures) == [4, 5, 4, 5, 0, 1]
    assert durations == [50, 50, 50, 50, 100, 100]
    assert not loops


@every_format
def test_a_looping_clip_loops(name, hero, render, out):
    said = render(save(with_clip(hero, "idle", end_behavior=EndBehavior.LOOP)), "idle", name)
    assert read_animation(out / name)[1:] == ([100, 100], True)
    assert "intro-repeats" not in said


def test_a_clip_that_holds_can_be_made_to_loop(hero, render, out):
    render(hero, "idle", "a.gif", "--loop")
    assert read_animation(out / "a.gif")[2]


@every_format
def test_an_intro_is_followed_by_the_laps_of_its_loop_and_that_is_said(name, hero, render, out):
    assert "intro-repeats" in render(hero, "wake", name, "--laps", 3)
    pictures, _durations, loops = read_animation(out / name)
    assert (drawings(pictures), loops) == ([0, 1, 2, 3, 2, 3, 2, 3], True)


def test_laps_stand_in_for_a_release(hero, render, out):
    document = with_node(with_flow(hero, "chat", "talk", "rise"), "chat", 0, repeat=UNTIL_RELEASED)
    assert "release-flattened" in render(save(document), "chat", "", "--laps", 2)
    assert drawings(pictures_in(out)) == [4, 5, 4, 5, 0, 1]


def test_laps_repeat_the_whole_where_nothing_is_endless(hero, render, out):
    render(hero, "rise", "", "--laps", 2)
    assert drawings(pictures_in(out)) == [0, 1, 0, 1]


def test_a_speed_of_zero_ends_the_render_on_that_frame(hero, render, out):
    assert "stands-still" in render(save(with_node(hero, "wake", 1, speed=0.0)), "wake", "a.apng")
    pictures, _durations, loops = read_animation(out / "a.apng")
    assert (drawings(pictures), loops) == ([0, 1, 2], False)


def test_an_ending_that_hides_is_said_to_be_held(hero, render):
    document = with_clip(hero, "rise", end_behavior=EndBehavior.HIDE_TARGET)
    assert "end-held" in render(save(document), "rise", "a.gif")


@every_format
def test_frames_are_aligned_on_their_pivots_and_leave_no_trail(name, tmp_path, render, out):
    pictures, pivots = [square(0, 4), None, square(1, 2), None], [(2, 4), None, (-2, 0), None]
    render(drawn_graph(tmp_path / "art", pictures, pivots=pivots), "clip", name)
    wanted = [Image.new("RGBA", (6, 6)) for _ in pictures]
    wanted[0].paste(pictures[0], (0, 0))
    wanted[2].paste(pictures[2], (4, 4))
    assert list(map(visible, read_animation(out / name)[0])) == list(map(visible, wanted))


@every_format
def test_scale_and_background(name, tmp_path, render, out):
    speck = Image.new("RGBA", (2, 2))
    speck.putpixel((1, 0), color(3))
    document = drawn_graph(tmp_path / "art", [speck, None])
    render(document, "clip", name, "--scale", 3, "--background", "#102030")
    wanted = [Image.new("RGBA", (6, 6), "#102030") for _ in range(2)]
    wanted[0].paste(color(3), (3, 0, 6, 3))
    assert list(map(visible, read_animation(out / name)[0])) == list(map(visible, wanted))


@pytest.mark.parametrize("name", ["a.apng", "a.webp"])
def test_apng_and_webp_lose_nothing(name, tmp_path, render, out):
    pictures = [noise(500), noise(400)]
    pictures[1].putalpha(Image.linear_gradient("L").resize(pictures[1].size))
    render(drawn_graph(tmp_path / "art", pictures, [33, 17]), "clip", name)
    found, durations, _loops = read_animation(out / name)
    assert (list(map(visible, found)), durations) == (list(map(visible, pictures)), [33, 17])


def test_a_gif_keeps_255_colours_in_each_frame(tmp_path, render, out):
    pictures = [noise(255), noise(254)]
    assert "gif-" not in render(drawn_graph(tmp_path / "art", pictures), "clip", "a.gif")
    assert list(map(visible, read_animation(out / "a.gif")[0])) == list(map(visible, pictures))


def test_a_gif_says_what_it_cannot_hold(tmp_path, render):
    pictures = [noise(300), Image.new("RGBA", (4, 4), (9, 9, 9, 100))]
    said = render(drawn_graph(tmp_path / "art", pictures), "clip", "a.gif")
    assert "gif-colors" in said
    assert "gif-alpha" in said


def test_a_gif_carries_the_remainder_of_each_duration(tmp_path, render, out):
    render(drawn_graph(tmp_path / "art", [*map(square, range(6))], [33] * 6), "clip", "a.gif")
    assert read_animation(out / "a.gif")[1] == [30, 40, 30, 30, 40, 30]


def test_a_gif_leaves_out_a_frame_that_browsers_would_stretch(tmp_path, render, out):
    document = drawn_graph(tmp_path / "art", [*map(square, range(3))], [100, 10, 100])
    assert "frames-dropped" in render(document, "clip", "a.gif")
    pictures, durations, _loops = read_animation(out / "a.gif")
    assert (drawings(pictures), durations) == ([0, 2], [100, 110])


@every_format
def test_very_long_and_equal_frames_keep_the_total_time(name, tmp_path, render, out):
    document = drawn_graph(tmp_path / "art", [*map(square, (0, 0, 1))], [400_010, 400_020, 70_010])
    render(document, "clip", name)
    pictures, durations, _loops = read_animation(out / name)
    timed = list(zip(drawings(pictures), durations, strict=True))
    assert [sum(ms for n, ms in timed if n == drawing) for drawing in (0, 1)] == [800_030, 70_010]


@every_format
@pytest.mark.parametrize("picture", [square(0), None])
def test_a_single_frame_renders_and_can_be_replaced(name, picture, tmp_path, render, out):
    document = drawn_graph(tmp_path / "art", [picture])
    render(document, "clip", name)
    first = contents(out)
    render(document, "clip", name, "--scale", 2)
    with Image.open(out / name) as file:
        assert drawings([file]) == [0 if picture else None]
    assert contents(out) != first
    render(document, "clip", name)
    assert contents(out) == first


@pytest.mark.parametrize("options", [("--scale", 4000), ("--laps", 10**12), ("--scale", 2000)])
def test_a_render_past_the_limits_is_refused(options, hero, render, out):
    assert "too-large" in render(hero, "wake", "a.gif", *options, status=1)
    assert not out.exists()


@pytest.mark.parametrize(("repeat", "code"), [(10**9, "too-large"), (10**30, "bad-repeat")])
def test_a_huge_repeat_count_is_refused(repeat, code, hero, render):
    assert code in render(save(with_node(hero, "wake", 0, repeat=repeat)), "wake", status=1)


def test_an_unknown_id_is_refused(hero, render):
    assert "unknown-playable" in render(hero, "dance", status=1)


@pytest.mark.parametrize(
    "arguments", [("a.mp4",), ("a.gif", "--scale", "1.5"), ("a.gif", "--background", "plaid")]
)
def test_wrong_usage_exits_with_2(arguments, hero, render):
    render(hero, "idle", *arguments, status=2)
