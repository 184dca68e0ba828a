"""The pixels that the pygame target draws, and the example that uses it."""

import runpy
from pathlib import Path

import pygame
import pytest

import flipgraph
from flipgraph.targets.pygame import SpriteTarget
from tests.core.runtime.stage import GREEN, RED, save_art, square

EXAMPLE = str(Path(__file__).parents[3] / "examples" / "pygame_fox.py")


@pytest.fixture(autouse=True)
def display(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield
    pygame.quit()


@pytest.fixture
def graph(tmp_path):
    return flipgraph.load(save_art(tmp_path))


def drawn(target):
    screen = pygame.display.set_mode((40, 40))
    screen.fill("black")
    pygame.sprite.Group(target).draw(screen)
    pixels = {(x, y): tuple(screen.get_at((x, y))) for x in range(40) for y in range(40)}
    return {place: color for place, color in pixels.items() if any(color[:3])}


def test_trimmed_and_rotated_frames_keep_their_pivots_in_place(graph):
    player = flipgraph.Player(graph, target := SpriteTarget(position=(20, 30), scale=2))
    player.play("act")
    assert drawn(target) == square(RED, 14, 18, 2) | square(GREEN, 16, 18, 2)
    player.update(0.1)
    assert drawn(target) == square(RED, 26, 26, 2) | square(GREEN, 28, 26, 2)
    player.update(0.1)
    assert drawn(target) == {}


def test_it_moves_and_mirrors_about_its_pivot(graph):
    flipgraph.Player(graph, target := SpriteTarget()).play("act")
    target.position += (20, 30)
    target.flip_x = True
    assert drawn(target) == {(21, 24): GREEN, (22, 24): RED}


def test_a_hidden_target_draws_nothing_until_the_next_play(graph):
    player = flipgraph.Player(graph, target := SpriteTarget(position=(20, 30)))
    player.play("act")
    player.stop(flipgraph.StopMode.HIDE_TARGET)
    assert drawn(target) == {}
    player.play("act")
    assert drawn(target) == {(17, 24): RED, (18, 24): GREEN}


def test_targets_share_a_surface_even_before_there_is_a_window(graph):
    one, other = SpriteTarget(), SpriteTarget()
    for target in (one, other):
        flipgraph.Player(graph, target).play("act")
    assert one.image is other.image


def test_the_examples_fox_talks_while_its_line_runs():
    screen, scene = pygame.display.set_mode((640, 400)), runpy.run_path(EXAMPLE)["Scene"]()

    def fox_after(seconds):
        for _ in range(round(seconds * 50)):
            scene.update(0.02)
        scene.draw(screen)
        return pygame.image.tobytes(screen.subsurface(190, 40, 260, 260), "RGB")

    asleep = fox_after(0)
    scene.press(pygame.K_SPACE)
    talking = fox_after(2)
    scene.press(pygame.K_F5)
    assert scene.fox.current_clip_id == "talk"
    assert len({asleep, talking, fox_after(3)}) == 3
    assert scene.fox.current_clip_id != "talk"
    scene.press(pygame.K_F9)
    assert fox_after(0) == talking


def test_the_example_runs_until_its_window_is_closed():
    pygame.display.set_mode((640, 400))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_g))
    pygame.time.set_timer(pygame.QUIT, 300)
    runpy.run_path(EXAMPLE, run_name="__main__")
    assert not pygame.get_init()
