"""Waiting for a request in Python's own ways, and faults in a game's code."""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import flipgraph
from tests.core.runtime.stage import Screen, stage_graph


@pytest.fixture
def player():
    return flipgraph.Player(stage_graph(), Screen())


def test_a_callback_await_and_the_future_see_one_result(player):
    handle, seen = player.play("wave"), []
    handle.on_completed(seen.append)

    async def wait():
        asyncio.get_running_loop().call_soon(player.update, 1)
        return await asyncio.gather(handle, asyncio.wrap_future(handle.future))

    assert handle.result is None
    seen += asyncio.run(wait())
    assert [result is handle.result for result in seen] == [True] * 3
    assert handle.result.error.code is flipgraph.PlaybackErrorCode.NONE


def test_another_thread_can_wait_for_the_future(player):
    handle = player.play("walk")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(handle.future.result, 10)
        player.close()
    assert waiting.result().reason is flipgraph.CompletionReason.STOPPED


def test_a_waiter_that_gives_up_does_not_spoil_it_for_others(player, caplog):
    handle = player.play("wave")

    async def give_up():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(handle, 0.001)

    asyncio.run(give_up())
    assert not handle.future.cancel()
    player.update(1)
    assert handle.future.result(0) is handle.result
    assert not caplog.records


def test_awaiting_what_is_over_needs_no_event_loop(player):
    with pytest.raises(StopIteration) as over:
        next(player.play("nope").__await__())
    assert over.value.value.reason is flipgraph.CompletionReason.FAILED


def test_each_request_has_a_new_id(player):
    first, second = player.play("wave"), player.play("wave")
    assert first.result.request_id == first.request_id < second.request_id


def test_a_target_that_raises_is_logged_and_playback_goes_on(caplog):
    class Faulty(Screen):
        def set_sprite(self, sprite):
            raise OSError("no screen")

    player = flipgraph.Player(stage_graph(), Faulty())
    handle = player.play("wave")
    for _ in range(3):
        player.update(0.1)
    assert handle.result.reason is flipgraph.CompletionReason.COMPLETED
    assert [str(record.exc_info[1]) for record in caplog.records] == ["no screen"] * 3


def test_a_target_may_call_the_player():
    class Restless(Screen):
        def set_sprite(self, sprite):
            self.sprite = sprite
            if sprite.id == "a1":
                player.play("walk")

    player = flipgraph.Player(stage_graph(), target := Restless())
    player.play("wave")
    player.update(0.1)
    player.update(0.12)
    assert (player.current_playable_id, target.sprite.id) == ("walk", "w1")


def test_an_exit_from_a_callback_passes_through_once_the_others_have_run(player):
    handle, events, results = player.play("steps"), [], []
    for listen, seen in ((player.on_event, events), (handle.on_completed, results)):
        listen(lambda _value: sys.exit())
        listen(seen.append)
    with pytest.raises(SystemExit):
        player.update(60)
    assert events
    assert results == [handle.result]


def test_a_callback_finds_the_future_done_whichever_was_asked_for_first(player):
    handle, seen = player.play("wave"), []
    handle.on_completed(lambda _result: seen.append(future.result(timeout=0)))
    future = handle.future
    player.update(60)
    assert seen == [handle.result]


def test_a_state_whose_whole_numbers_came_back_as_floats_is_restored(player):
    player.play("walk")
    player.update(0.13)
    state = player.save_state()
    floats = {key: float(value) if type(value) is int else value for key, value in state.items()}
    player.stop()
    assert player.restore_state(floats | {"lap": 0.5}).result.reason == "failed"
    assert not player.restore_state(floats).is_completed
    assert json.dumps(player.save_state()) == json.dumps(state)


def test_a_long_chain_of_callbacks_does_not_overflow_the_stack(player):
    left = iter(range(3000))

    def again(_result):
        if next(left, None) is not None:
            player.play("wave").on_completed(again)
            player.skip()

    again(None)
    assert next(left, "all done") == "all done"


def test_an_object_without_the_two_methods_is_no_target():
    result = flipgraph.Player(stage_graph(), object()).play("wave").result
    assert result.error.code is flipgraph.PlaybackErrorCode.TARGET_MISSING


@pytest.mark.parametrize("state", [None, "{}", [], {"version": "1"}])
def test_what_is_no_saved_state_fails(player, state):
    error = player.restore_state(state).result.error
    assert error.code is flipgraph.PlaybackErrorCode.INVALID_SAVED_STATE
