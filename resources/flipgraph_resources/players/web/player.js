// Plays the clips and flows of a graph on one target.
import { Cursor } from "./cursor.js";
import { Display } from "./display.js";
import { EPSILON_MS, compilers } from "./graph.js";
import { Notices, PlayRequest, callSafely } from "./handles.js";
import { END_BEHAVIORS, NO_ERROR, STOP_MODES, Unplayable } from "./results.js";
import { badSpeed, checkChoice, isSpeed } from "./results.js";
import { SAVE_VERSION, readSavedState } from "./saved-state.js";

export class Player {
  #graph;
  #display;
  #speed;
  #playOnEnable;
  #enabled = false;
  #closed = false;
  #paused = false;
  #cursor = null;
  #request = null;
  #listeners = new Set();
  #notices = new Notices();

  constructor(graph, target, { speed = 1, playOnEnable = false, enabled = true } = {}) {
    this.#graph = graph;
    this.#display = new Display(target);
    this.#speed = speed;
    this.#playOnEnable = playOnEnable;
    if (enabled) this.enable();
  }

  get state() {
    if (!this.#cursor) return "stopped";
    return this.#paused ? "paused" : "playing";
  }

  get currentPlayableId() {
    return this.#request?.playableId ?? "";
  }

  get currentClipId() {
    return this.#cursor?.step.reel.clipId ?? "";
  }

  get currentNodeId() {
    return this.#cursor?.step.nodeId ?? "";
  }

  get currentFrameIndex() {
    return this.#cursor?.frame ?? -1;
  }

  get speed() {
    return this.#speed;
  }

  get isEnabled() {
    return this.#enabled;
  }

  get awaitsRelease() {
    return this.#cursor?.awaitsRelease ?? false;
  }

  play(playableId, options) {
    return this.playAsync(playableId, options).handle;
  }

  playAsync(playableId, { endBehavior } = {}) {
    if (endBehavior) checkChoice(endBehavior, END_BEHAVIORS);
    const request = new PlayRequest(playableId ?? this.#graph?.defaultPlayableId ?? "");
    const route = this.#attempt(request, () => {
      if (!String(request.playableId).trim()) {
        const message = "The id is empty, or none was given and the graph has no default.";
        throw new Unplayable("playable_id_empty", message);
      }
      if (!isSpeed(this.#speed)) throw badSpeed(this.#speed);
      return compilers.get(this.#graph).route(request.playableId);
    });
    if (route) {
      this.#begin(new Cursor(route, endBehavior || ""), request);
      this.#display.setVisible(true);
      this.#follow(this.#cursor.runTo(0));
    }
    return request.waiting.face;
  }

  update(seconds) {
    const cursor = this.#cursor;
    if (!cursor || this.#paused || !(seconds > 0 && seconds < Infinity)) return;
    const ms = cursor.ms + seconds * (this.#speed * cursor.step.speed * 1000);
    if (ms < cursor.step.reel.endsMs[cursor.frame] - EPSILON_MS) cursor.ms = ms;
    else this.#follow(cursor.runTo(ms));
  }

  pause() {
    this.#paused = true;
  }

  resume() {
    this.#paused = false;
  }

  setSpeed(speed) {
    if (!isSpeed(speed)) {
      const { error } = badSpeed(speed);
      console.warn(error.message);
      return error;
    }
    this.#speed = speed;
    return NO_ERROR;
  }

  stop(mode = "hold") {
    checkChoice(mode, STOP_MODES);
    if (this.#closed) return;
    this.#end("stopped");
    this.#leave(mode);
    this.#announce();
  }

  release() {
    if (this.#cursor) this.#cursor.released = true;
  }

  skip() {
    if (this.#cursor) this.#follow(this.#cursor.skip());
  }

  /** Private, for the review page: pause, and move by whole frames without firing events. */
  step(frames) {
    if (!Number.isInteger(frames)) throw new RangeError(`${frames} is not a number of frames.`);
    if (!this.#cursor) return;
    this.#paused = true;
    this.#cursor.stepBy(frames);
    this.#follow([]);
  }

  onEvent(callback) {
    const listener = (event) => callback(event); // its own object, even if given twice
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  enable() {
    if (this.#enabled || this.#closed) return null;
    this.#enabled = true;
    return this.#playOnEnable ? this.play() : null;
  }

  disable() {
    this.#enabled = false;
    this.stop();
  }

  close() {
    this.#enabled = false;
    this.#closed = true;
    this.#end("stopped");
    this.#announce();
  }

  saveState() {
    return {
      version: SAVE_VERSION,
      graph_id: this.#graph?.id ?? "",
      state: this.state,
      speed: this.#speed,
      visible: this.#display.visible,
      playable_id: this.currentPlayableId,
      end_behavior: this.#cursor?.requestedEnd ?? "",
      node_id: this.currentNodeId,
      clip_id: this.#display.reel?.clipId ?? "",
      frame_index: this.#display.frame,
      clip_ms: this.#cursor?.ms ?? 0,
      lap: this.#cursor?.lap ?? 0,
      released: this.#cursor?.released ?? false,
    };
  }

  restoreState(saved) {
    const request = new PlayRequest("");
    const found = this.#attempt(request, () => readSavedState(saved, this.#graph));
    if (!found) return request.handle;
    request.playableId = saved.playable_id;
    this.#speed = saved.speed;
    this.#display.setVisible(saved.visible);
    if (found.cursor) {
      this.#begin(found.cursor, request);
      this.#paused = saved.state === "paused";
      this.#follow([]);
    } else {
      this.#end("replaced");
      request.end(this.#notices, "completed");
      this.#display.show(found.reel, saved.frame_index);
      this.#announce();
    }
    return request.handle;
  }

  /** What `prepare` gives, or null after failing the request. */
  #attempt(request, prepare) {
    try {
      if (!this.#enabled) {
        throw new Unplayable("player_not_ready", "The player is disabled or closed.");
      }
      if (!compilers.has(this.#graph)) {
        throw new Unplayable("graph_missing", "The player has no graph.");
      }
      if (!this.#display.target) {
        const message = "The player has no target with setSprite and setVisible.";
        throw new Unplayable("target_missing", message);
      }
      return prepare();
    } catch (refusal) {
      if (!(refusal instanceof Unplayable)) throw refusal;
      request.end(this.#notices, "failed", refusal.error);
      this.#notices.deliver();
      return null;
    }
  }

  #begin(cursor, request) {
    this.#end("replaced");
    this.#cursor = cursor;
    this.#request = request;
    this.#paused = false;
  }

  /** Catch up with a cursor that has moved. */
  #follow(events) {
    const cursor = this.#cursor;
    for (const event of events) {
      this.#notices.add(() => [...this.#listeners].forEach((call) => callSafely(call, event)));
    }
    this.#display.show(cursor.step.reel, cursor.frame);
    if (cursor.finished) {
      this.#end("completed");
      this.#leave(cursor.end);
    } else if (cursor.inFinalLoop && (cursor.route.asyncCompletion !== "first_lap" || cursor.lap)) {
      this.#request.stopWaiting(this.#notices, null);
    }
    this.#announce();
  }

  #leave(how) {
    if (how === "clear") this.#display.show(null);
    else if (how === "hide") this.#display.setVisible(false);
  }

  #end(reason) {
    this.#request?.end(this.#notices, reason);
    this.#cursor = this.#request = null;
  }

  #announce() {
    this.#display.flush();
    this.#notices.deliver();
  }
}
