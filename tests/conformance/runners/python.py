"""Runs conformance jobs on the Python player, through the documents that games load."""

import json
import logging
import math
from pathlib import Path

import flipgraph
from flipgraph.model import Document, GraphFile, SpriteTable
from flipgraph.playable import playable_graph


def document_of(bundle):
    """The graph that would export as this bundle."""
    sprites, nodes = bundle["sprites"], bundle["nodes"]
    clip_speeds = {clip["id"]: clip["speed"] for clip in bundle["clips"]}

    def frame(sprite, duration_ms):
        picture = {"texture": "page.png", "sprite": sprites[sprite]["id"]} if sprite >= 0 else {}
        return {"duration_ms": duration_ms, **picture}

    def node(fields):
        return fields | {
            "speed": None
            if fields["speed"] == clip_speeds.get(fields["clip_id"])
            else fields["speed"],
            "end_behavior": fields["end_behavior"] or None,
            "repeat": "until_released" if fields["until_released"] else fields["repeat"],
            "events": [event | {"value": event["value"] or None} for event in fields["events"]],
        }

    graph = GraphFile(
        id=bundle["id"],
        settings={"default_playable_id": bundle["default_playable_id"] or None},
        clips=[clip | {"frames": [frame(**f) for f in clip["frames"]]} for clip in bundle["clips"]],
        nodes=map(node, nodes),
        edges=[
            {"id": each["id"], "from_node_id": each["id"], "to_node_id": each["next_node_id"]}
            for each in nodes
            if each["next_node_id"]
        ],
        flows=[flow | {"end_behavior": flow["end_behavior"] or None} for flow in bundle["flows"]],
    )
    named = [sprite | {"name": sprite["id"]} for sprite in sprites]
    table = SpriteTable(texture_width=len(sprites), texture_height=1, sprites=named)
    return Document(Path("stage.flipgraph"), graph, sprite_tables={"page.png": table})


class Run(logging.Handler):
    """One job. It is also the player's target, and counts the faults that are logged."""

    def __init__(self, bundles):
        super().__init__(logging.ERROR)
        self.bundles, self.handles, self.saved = iter(bundles), {}, None
        self.last_event = self.result_playable = self.code = ""
        self.told, self.log, self.faults = [], [], 0

    def emit(self, record):
        self.faults += 1

    def set_sprite(self, sprite):
        self.sprite = sprite.id if sprite else "none"
        self.told.append(self.sprite)

    def set_visible(self, visible):
        self.visible = visible
        self.told.append("show" if visible else "hide")

    def make(self, call):
        own = getattr(self, f"do_{call['call']}", None)
        return own(call) if own else getattr(self.player, call["call"])()

    def do_new_player(self, call):
        bundle = next(self.bundles)
        self.sprite, self.visible = "none", True
        self.player = flipgraph.Player(
            bundle and playable_graph(document_of(bundle)),
            self if call["target"] else None,
            speed=float(call["number"]),
            play_on_enable=call["play_on_enable"],
            enabled=call["enabled"],
        )
        self.player.on_event(self.hear)

    def hear(self, event):
        self.log.append(f"event {event.name}")
        fields = (event.name, event.value, event.node_id, event.clip_id, event.frame_index)
        self.last_event = "|".join(map(str, fields))

    def follow(self, name, handle):
        def completed(result):
            is_its_own = result is handle.result and result.request_id == handle.request_id
            failure = f" {result.error.code}" if result.error.message else ""
            self.log.append(f"{name} {result.reason}{failure}" if is_its_own else "stray result")
            self.result_playable = result.playable_id

        self.handles[name] = handle
        handle.on_completed(completed)

    def do_play(self, call):
        self.follow(call["name"], self.player.play(call["id"], end_behavior=call["end"] or None))

    def do_play_async(self, call):
        awaitable = self.player.play_async(call["id"], end_behavior=call["end"] or None)
        self.follow(call["name"], awaitable.handle)
        words = f"{call['name']} awaited"
        awaitable.on_completed(
            lambda end: self.log.append(f"{words} {end.reason}" if end else words)
        )

    def do_update(self, call):
        update, seconds = self.player.update, float(call["number"])
        for _ in range(call["times"]):
            update(seconds)

    def do_stop(self, call):
        self.player.stop(flipgraph.StopMode(call["mode"]))

    def do_set_speed(self, call):
        self.code = self.player.set_speed(float(call["number"])).code

    def do_save(self, call):
        self.saved = json.loads(json.dumps(self.player.save_state()))

    def do_restore(self, call):
        self.follow(call["name"], self.player.restore_state(call["state"] or self.saved))

    def do_watch(self, call):
        def completed(result):
            self.log.append(f"{call['name']} seen {result.reason}")
            if call["then"]:
                self.make(call["then"])

        self.handles[call["name"]].on_completed(completed)

    def do_listen(self, call):
        def hear(event):
            if event.name == call["name"]:
                unsubscribe()
                self.make(call["then"])

        unsubscribe = self.player.on_event(hear)

    def do_raise(self, call):
        raise RuntimeError("a fault in the game")

    def report(self, call):
        self.told, self.log, self.faults = [], [], 0
        self.make(call)
        player = self.player
        own = (
            "sprite",
            "visible",
            "told",
            "log",
            "faults",
            "last_event",
            "result_playable",
            "code",
        )
        return {
            "state": player.state,
            "playable": player.current_playable_id,
            "clip": player.current_clip_id,
            "node": player.current_node_id,
            "frame": player.current_frame_index,
            "enabled": player.is_enabled,
            "awaits_release": player.awaits_release,
            "speed": player.speed if math.isfinite(player.speed) else None,
            "saved": player.save_state() if math.isfinite(player.speed) else None,
            **{field: getattr(self, field) for field in own},
        }


def run_job(job):
    run, log = Run(job["bundles"]), logging.getLogger("flipgraph")
    log.addHandler(run)
    try:
        return [run.report(call) for call in job["calls"]]
    finally:
        log.removeHandler(run)
