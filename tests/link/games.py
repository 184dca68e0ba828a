"""Starts the same little game in each engine.

It plays the red hero's "main", and links that player as "hero". Each time that the pixel which it
draws changes, it prints "colour #rrggbb". The link's notes are printed too. Where it can, it tries
to connect more often than a real game.

Those with a loop of their own count their ticks in "n" while "on" is true, and turn "sad" at 40.
"""

import os
import sys

from tests.link.browser_game import browser_game
from tests.link.game import SOURCES, Game, exported_hero
from tests.link.godot_game import GODOT_GAME
from tests.link.renpy_game import RENPY_GAME
from tests.link.unity_game import unity_game


def pygame_game(folder):
    game = exported_hero(folder, "python")
    (game / "main.py").write_bytes((SOURCES / "pygame_game.py").read_bytes())
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return Game([sys.executable, "-u", "-X", "utf8", "main.py"], cwd=game, env=environment)


LOOPING_GAMES = [pygame_game, unity_game, GODOT_GAME, browser_game]
GAMES = [*LOOPING_GAMES, RENPY_GAME]
