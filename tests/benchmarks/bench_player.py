"""The cost of one 60 Hz tick of Python's player, in crowds, and the memory of one.

Each player loops eight frames of 100 ms, and is at a place of its own in its second lap, so a sixth
of them change sprite on each tick.

The floor is a bare counter that calls the same target. The rival is arcade's
`TextureAnimationSprite`, in an environment and a process of its own. The sides take turns of 25
ticks, so that a busy machine slows them alike, each turn after six untimed ticks. Times are
processor time. p99 is over all ticks. p50 is that of the round of turns with the median ratio: a
shared machine switches between a fast and a slow state, and a median over all ticks can fall in
one state for one side and in the other for the other.
"""

import gc
import json
import statistics
import subprocess
import tracemalloc
from functools import partial
from itertools import chain, count
from pathlib import Path

import flipgraph
from tests.benchmarks import casts
from tests.benchmarks.harness import Comparison, median_round, rival_python
from tests.benchmarks.player_crowds import DURATIONS_MS, head_start, tick_times
from tests.conformance.runners.python import graph_of

TURNS = 40
CROWD = 10_000
# A steered hero's speed changes on every tick; it stands for a second, and then runs for one.
WAVE = [0.04 + step / 1200 if step < 60 else step / 40 for step in range(120)]


class StoringTarget:
    __slots__ = ("sprite", "visible")

    def set_sprite(self, sprite):
        self.sprite = sprite

    def set_visible(self, visible):
        self.visible = visible


class BareCounter:
    __slots__ = ("frame", "ms", "target")

    def __init__(self):
        self.frame, self.ms, self.target = 0, 0.0, StoringTarget()

    def update(self, seconds):
        self.ms += seconds * 1000
        while self.ms >= DURATIONS_MS[self.frame]:
            self.ms -= DURATIONS_MS[self.frame]
            self.frame = (self.frame + 1) % len(DURATIONS_MS)
            self.target.set_sprite(self.frame)


def spread(crowd):
    for number, each in enumerate(crowd):
        each.update(sum(DURATIONS_MS) / 1000 + head_start(number))
    return crowd


def players(bundle, playable_id, size=CROWD):
    graph = graph_of(bundle)
    crowd = [flipgraph.Player(graph, StoringTarget()) for _ in range(size)]
    for player in crowd:
        player.play(playable_id)
    return spread(crowd)


# A loop for each side, so that Python specialises each call for one class, as in a game.
def tick_players(crowd):
    for player in crowd:
        player.update(1 / 60)


def tick_counters(crowd):
    for counter in crowd:
        counter.update(1 / 60)


def tick_characters(crowd):
    for character in crowd:
        character.update(1 / 60)


def speeds(ticks):
    step = next(ticks) % len(WAVE)
    return (WAVE[step:] + WAVE[:step]) * (CROWD // len(WAVE) + 1)


def steer_by_switch(ticks, heroes):
    for hero, speed in zip(heroes, speeds(ticks), strict=False):
        hero.set("speed", speed)
        hero.update(1 / 60)


def steer_by_hand(ticks, heroes, is_hurt=False, attacks=False, is_grounded=True):
    for hero, speed in zip(heroes, speeds(ticks), strict=False):
        if is_hurt:
            hero.play("hurt", restart=False)
        elif attacks:
            hero.play("slash", restart=False)
        elif not is_grounded:
            hero.play("fall", restart=False)
        elif speed > 0.1:
            hero.play("run", restart=False)
        else:
            hero.play("idle", restart=False)
        hero.update(1 / 60)


def in_turns(*sides, turns=TURNS):
    """Each side is a function that gives the times of one turn."""
    gc.collect()
    return list(zip(*([side() for side in sides] for _ in range(turns)), strict=True))


def p50(our_turns, their_turns):
    medians = (map(statistics.median, turns) for turns in (our_turns, their_turns))
    return median_round(zip(*medians, strict=True))


def p99(*sides):
    return [statistics.quantiles(chain.from_iterable(turns), n=100)[98] for turns in sides]


def loops(size, python):
    crowd, counters = (
        players(casts.walker(), "walk", size),
        spread([BareCounter() for _ in range(size)]),
    )
    command = [python, Path(__file__).with_name("player_crowds.py"), str(size)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as rival:

        def arcade_turn():
            print(file=rival.stdin, flush=True)
            return json.loads(rival.stdout.readline())

        ours = partial(tick_times, tick_players, crowd)
        return in_turns(ours, partial(tick_times, tick_counters, counters), arcade_turn)


def against_loops(tick, crowd, size=CROWD):
    plain = partial(tick_times, tick_players, players(casts.walker(), "walk", size))
    return p50(*in_turns(partial(tick_times, tick, crowd), plain, turns=TURNS // 4))


def logic():
    for idle_loops, how in ((True, "looping"), (False, "handing back")):
        heroes = players(casts.hero(idle_loops=idle_loops), "main")
        name = f"10,000 heroes {how} under a Switch, against plain loops"
        yield Comparison(name, *against_loops(tick_players, heroes), "ms", 1.25)
    hero = casts.hero(idle_loops=True)
    switched = partial(tick_times, partial(steer_by_switch, count()), players(hero, "main"))
    by_hand = partial(tick_times, partial(steer_by_hand, count()), players(hero, "idle"))
    name = "10,000 heroes with speed set on each tick, against a chain of ifs"
    yield Comparison(name, *p50(*in_turns(switched, by_hand, turns=TURNS // 4)), "ms", 2.5)


def characters():
    graph = graph_of(casts.character())
    crowd = spread([flipgraph.Character(graph) for _ in range(2_500)])
    name = "2,500 characters of four layers, against 15,000 plain players"
    yield Comparison(name, *against_loops(tick_characters, crowd, 15_000), "ms", 1)
    pieces = [character.pieces for character in crowd]
    made = sum(it.pieces is not old for it, old in zip(crowd, pieces, strict=True))
    yield Comparison(
        "New `pieces` where nothing has changed, against reads", made, len(crowd), "", 0
    )


def bytes_per_player(size=1_000):
    bundle = casts.walker()
    gc.collect()
    tracemalloc.start()
    tick_players(crowd := players(bundle, "walk", size))
    taken, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return taken / len(crowd)


def measure():
    python, medians = rival_python("arcade", ["arcade==3.3.3"]), {}
    for size in (1_000, CROWD):
        ours, floor, arcade = loops(size, python)
        medians[size] = statistics.median(chain.from_iterable(ours))
        for percentile in (p50, p99):
            name = f"{size:,} players, {percentile.__name__} tick"
            yield Comparison(f"{name}, against the counter", *percentile(ours, floor), "ms", 3)
            yield Comparison(f"{name}, against arcade", *percentile(ours, arcade), "ms", 1 / 4)
    name = "10,000 players, against 10 times 1,000"
    yield Comparison(name, medians[CROWD], 10 * medians[1_000], "ms", 1.5)
    yield Comparison("A player's memory, against 1 KB", bytes_per_player(), 1_000, "B", 1)
    yield from logic()
    yield from characters()
