// Runs the conformance jobs on standard input on the web player, which is beside this file.
import { readFileSync } from "node:fs";
import { Graph, Player } from "./flipgraph.mjs";

class Run {
  handles = new Map();
  saved = null;
  seen = { last_event: "", result_playable: "", code: "" };

  constructor(bundles) {
    this.bundles = bundles;
  }

  setSprite(sprite) {
    this.seen.sprite = sprite ? sprite.id : "none";
    this.seen.told.push(this.seen.sprite);
  }

  setVisible(visible) {
    this.seen.visible = visible;
    this.seen.told.push(visible ? "show" : "hide");
  }

  make(call) {
    if (call.call in this) this[call.call](call);
    else this.player[call.call]();
  }

  new_player(call) {
    const bundle = this.bundles.shift();
    Object.assign(this.seen, { sprite: "none", visible: true });
    this.player = new Player(bundle && new Graph(bundle), call.target ? this : null, {
      speed: Number(call.number),
      playOnEnable: call.play_on_enable,
      enabled: call.enabled,
    });
    this.player.onEvent(({ name, value, nodeId, clipId, frameIndex }) => {
      this.seen.log.push(`event ${name}`);
      this.seen.last_event = [name, value, nodeId, clipId, frameIndex].join("|");
    });
  }

  follow(name, handle) {
    this.handles.set(name, handle);
    handle.onCompleted((result) => {
      const isItsOwn = result === handle.result && result.requestId === handle.requestId;
      const failure = result.error.message ? ` ${result.error.code}` : "";
      this.seen.log.push(isItsOwn ? `${name} ${result.reason}${failure}` : "stray result");
      this.seen.result_playable = result.playableId;
    });
  }

  play({ name, id, end }) {
    this.follow(name, this.player.play(id, { endBehavior: end || undefined }));
  }

  play_async({ name, id, end }) {
    const awaitable = this.player.playAsync(id, { endBehavior: end || undefined });
    this.follow(name, awaitable.handle);
    awaitable.onCompleted((result) => {
      this.seen.log.push(result ? `${name} awaited ${result.reason}` : `${name} awaited`);
    });
  }

  update({ number, times }) {
    for (let tick = 0; tick < times; tick++) this.player.update(Number(number));
  }

  stop({ mode }) {
    this.player.stop(mode);
  }

  set_speed({ number }) {
    this.seen.code = this.player.setSpeed(Number(number)).code;
  }

  save() {
    this.saved = JSON.parse(JSON.stringify(this.player.saveState()));
  }

  restore({ name, state }) {
    this.follow(name, this.player.restoreState(state ?? this.saved));
  }

  watch({ name, then }) {
    this.handles.get(name).onCompleted((result) => {
      this.seen.log.push(`${name} seen ${result.reason}`);
      if (then) this.make(then);
    });
  }

  listen({ name, then }) {
    const unsubscribe = this.player.onEvent((event) => {
      if (event.name !== name) return;
      unsubscribe();
      this.make(then);
    });
  }

  raise() {
    throw new Error("a fault in the game");
  }

  report(call) {
    Object.assign(this.seen, { told: [], log: [], faults: 0 });
    console.error = () => this.seen.faults++;
    this.make(call);
    const { player } = this;
    return {
      state: player.state,
      playable: player.currentPlayableId,
      clip: player.currentClipId,
      node: player.currentNodeId,
      frame: player.currentFrameIndex,
      enabled: player.isEnabled,
      awaits_release: player.awaitsRelease,
      speed: player.speed,
      saved: Number.isFinite(player.speed) ? player.saveState() : null,
      ...this.seen,
    };
  }
}

const reports = JSON.parse(readFileSync(0, "utf8")).map(({ bundles, calls }) => {
  const run = new Run(bundles);
  return calls.map((call) => run.report(call));
});
console.log(JSON.stringify(reports));
