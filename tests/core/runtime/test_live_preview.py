"""The preview of a flow that reacts: going back, stepping, and edits while it plays."""

from flipgraph.edits.clips import rename_clip
from flipgraph.edits.frames import change_frames
from flipgraph.edits.parameters import set_default_value
from flipgraph.preview.live import MAX_FRAMES_KEPT
from flipgraph.preview.opening import playable_preview
from tests.logic_graphs import (
    RANDOM,
    chance,
    event,
    hero_document,
    logic_document,
    loop_back,
    wait,
    when,
)


def after_edit(old, document):
    new = playable_preview(document, "main")
    new.carry_on_from(old)
    return new


def test_a_value_given_while_paused_counts_for_the_next_step():
    preview = playable_preview(hero_document(), "main")
    preview.advance(450)
    preview.seek(100)
    preview.set("speed", 1.0)
    preview.step(1)
    assert (preview.clip_id, preview.frame_index, len(preview.frames)) == ("run", 0, 2)


def test_a_long_run_keeps_its_time_and_only_its_last_frames():
    preview = playable_preview(hero_document(), "main")
    for _second in range(60):
        preview.advance(1000)
    assert (preview.elapsed_ms, len(preview.frames) <= MAX_FRAMES_KEPT) == (60_000, True)


def test_it_carries_on_through_a_rename_a_retiming_and_a_new_default():
    hero = hero_document()
    preview = playable_preview(hero, "main")
    preview.set("speed", 1.0)
    preview.advance(150)
    edited = change_frames(rename_clip(hero, "run", "dash"), "dash", [0], duration_ms=900)
    new = after_edit(preview, set_default_value(edited, "n", 4))
    assert (new.clip_id, new.frame_index, new.elapsed_ms) == ("dash", 1, 150)
    assert (new.get("speed"), new.get("n")) == (1, 4)


def test_a_resting_node_goes_on_once_it_is_wired_on():
    preview = playable_preview(logic_document(("a", "b", when("hurt"))), "main")
    preview.advance(500)
    assert preview.is_resting
    new = after_edit(preview, logic_document(("a", "b", when("hurt")), ("a", "c")))
    new.advance(150)
    assert new.clip_id == "c"


def test_events_fire_once_and_mark_their_frame():
    document = logic_document(("a", "e"), ("e", "w"), nodes={"e": event("hi"), "w": wait(500)})
    preview = playable_preview(document, "main")
    assert [each.name for each in preview.advance(300)] == ["hi"]
    assert ([len(preview.fired_on(n)) for n in range(3)], preview.is_waiting) == ([0, 0, 1], True)
    assert preview.advance(10) == []


def test_going_back_and_playing_on_draws_the_same_lots_however_time_is_cut():
    wires = [("r", name, chance()) for name in "abw"] + [
        (name, "r", loop_back("forever")) for name in "abw"
    ]
    document = logic_document(*wires, nodes={"r": RANDOM, "w": wait(50, 400)})
    whole, cut = (playable_preview(document, "main", seed=3) for _each in range(2))
    whole.advance(5000)
    cut.advance(4000)
    cut.seek(1000)
    while cut.elapsed_ms < 5000:
        cut.advance(min(16, 5000 - cut.elapsed_ms))
    assert cut.frames == whole.frames
    assert {frame.node_id for frame in whole.frames} == set("abw")
