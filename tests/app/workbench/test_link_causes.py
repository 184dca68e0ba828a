"""The log says why a player has moved."""

from functools import partialmethod
from itertools import pairwise

import pytest

import flipgraph
from flipgraph.compile.graphs import playable_graph
from flipgraph.preview.reports import Frames, Journal, Report
from flipgraph.runtime.character import NoTarget
from flipgraph.runtime.watch import Watch
from flipgraph_app.workbench.link.causes import changes_between
from tests.logic_graphs import RANDOM, chance, hero_document, logic_document, marks

HERO = hero_document(slash=marks(swing=1))
GAMBLER = logic_document(("a", "dice"), ("dice", "b", chance()), nodes={"dice": RANDOM})


def log_of(document, *calls, is_live=False, make=lambda graph: flipgraph.Player(graph, NoTarget())):
    """A number is an update, in milliseconds."""
    player, journal = make(playable_graph(document)), Journal()
    player.play("main")

    def hear(kind, **fields):
        journal.add_frames(Frames(**fields).frames)
        if kind == "report":
            journal.add(Report(**fields))

    watch = Watch(player, hear, gathers_frames=is_live)
    for call in calls:
        player.update(call / 1000) if isinstance(call, int) else getattr(player, call[0])(*call[1:])
    watch.hold()
    reports = [moment.report for moment in journal.moments]
    return [
        change.text for pair in pairwise(reports) for change in changes_between(document, *pair)
    ]


@pytest.mark.parametrize(
    ("calls", "lines"),
    [
        ([150] * 6, []),
        (
            [("set", "speed", 2.0), 10, ("set", "speed", 3.0), 150, ("set", "speed", 0.05), 10],
            ["“idle” to “run”: “speed” became 2", "“run” to “idle”: “speed” became 0.05"],
        ),
        (
            [("trigger", "attack"), 10, ("set", "speed", 1.0), 100, 100],
            [
                "“idle” to “slash”: “attack” was triggered",
                "Event “swing”",
                "“slash” to “run”: it ended, “speed” is 1",
            ],
        ),
        (
            [("play", "hurt"), ("queue", "run"), ("pause",), ("resume",), 100, 100, ("stop",)],
            [
                "“idle” to “hurt”: the game played “hurt”",
                "The game paused it",
                "The game resumed it",
                "“hurt” to “run”: it ended, “run” was queued",
                "“run” to a stop: the game stopped it",
            ],
        ),
    ],
)
def test_of_a_hero(calls, lines):
    assert log_of(HERO, *calls) == lines


def test_a_number_that_is_told_late_does_not_hide_that_a_node_ended():
    calls = [("trigger", "hurt"), 100, ("set", "speed", 1.0), 20, 80, ("set", "speed", 0.0), 20]
    assert log_of(HERO, *calls, is_live=True)[1:] == [
        "“hurt” to “run”: it ended, “speed” became 1",
        "“run” to “idle”: “speed” became 0",
    ]


def test_a_play_that_only_goes_on_is_no_cause():
    class Steered(flipgraph.Character):
        steer = partialmethod(flipgraph.Character.play, restart=False)

    calls = [("set", "grounded", False), ("steer", "main"), ("steer", "run")]
    assert log_of(HERO, *calls, make=Steered) == [
        "“idle” to “fall”: “grounded” became false",
        "“fall” to “run”: the game played “run”",
    ]


def test_of_dice_and_an_end():
    assert log_of(GAMBLER, 100, 100, 100, 100) == [
        "“a” to “b”: it ended, by chance (100%)",
        "“b” to a stop: it ended",
    ]
