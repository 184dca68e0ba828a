// Compiles a bundle into routes: clips and flows as the evaluator reads them.
import { Unplayable, badSpeed, isSpeed } from "./results.js";

const BUNDLE_VERSION = 1;

// Sixty ticks of 1/60 s sum to just under a second: without this, frames would change a tick late.
export const EPSILON_MS = 1e-6;

/** The frames of a clip. */
class Reel {
  constructor(clip, sprites) {
    this.clipId = clip.id;
    this.sprites = clip.frames.map((frame) => sprites[frame.sprite] ?? null);
    this.lengthMs = 0;
    this.endsMs = clip.frames.map((frame) => (this.lengthMs += frame.duration_ms));
  }

  startMs(frame) {
    return frame ? this.endsMs[frame - 1] : 0;
  }

  frameAt(ms) {
    let low = 0;
    let high = this.endsMs.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ms + EPSILON_MS < this.endsMs[middle]) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** Compiles each thing when it is first asked for, and keeps it. */
class Compiler {
  #reels = new Map();
  #routes = new Map();

  constructor(bundle, sprites) {
    this.sprites = sprites;
    this.clips = firstById(bundle.clips);
    this.nodes = firstById(bundle.nodes);
    this.flows = firstById(bundle.flows);
    this.idCounts = new Map();
    for (const { id } of [...bundle.clips, ...bundle.flows]) {
      this.idCounts.set(id, (this.idCounts.get(id) ?? 0) + 1);
    }
  }

  route(id) {
    if (!this.#routes.has(id)) this.#routes.set(id, this.#compileRoute(id));
    return this.#routes.get(id);
  }

  reel(id) {
    if (!this.#reels.has(id)) {
      const clip = this.clips.get(id);
      if (!clip) throw invalidData(`The graph has no clip "${id}".`);
      if (!clip.frames.length) throw invalidData(`The clip "${id}" has no frames.`);
      if (!clip.frames.every((frame) => frame.duration_ms > 0)) {
        throw invalidData(`The clip "${id}" has a frame that lasts no time.`);
      }
      this.#reels.set(id, new Reel(clip, this.sprites));
    }
    return this.#reels.get(id);
  }

  #compileRoute(id) {
    if (!this.idCounts.has(id)) {
      throw new Unplayable("playable_not_found", `The graph has no clip or flow "${id}".`);
    }
    if (this.idCounts.get(id) > 1) throw invalidData(`Several clips or flows have the id "${id}".`);
    const clip = this.clips.get(id);
    if (clip) {
      const alone = { id: "", clip_id: id, speed: clip.speed, repeat: 1, events: [] };
      const steps = [this.#step(alone)];
      return { steps, nodeEnd: "", defaultEnd: clip.end_behavior, asyncCompletion: "first_lap" };
    }
    const flow = this.flows.get(id);
    const chain = this.#chain(flow);
    const last = chain[chain.length - 1];
    return {
      steps: chain.map((node) => this.#step(node)),
      nodeEnd: last.end_behavior,
      defaultEnd: flow.end_behavior || this.clips.get(last.clip_id).end_behavior,
      asyncCompletion: flow.async_completion,
    };
  }

  #chain(flow) {
    const chain = new Set();
    let id = flow.entry_node_id;
    do {
      const node = this.nodes.get(id);
      if (!node || chain.has(node) || (node.end_behavior && node.next_node_id)) {
        throw invalidData(`The flow "${flow.id}" cannot get past the node ${id}.`);
      }
      chain.add(node);
      id = node.next_node_id;
    } while (id);
    return [...chain];
  }

  #step(node) {
    const reel = this.reel(node.clip_id);
    if (!(node.repeat >= 1)) throw invalidData(`The node ${node.id} never plays.`);
    if (!node.events.every(({ frame }) => frame in reel.endsMs)) {
      throw invalidData(`The node ${node.id} has an event on a frame that its clip does not have.`);
    }
    if (!isSpeed(node.speed)) throw badSpeed(node.speed);
    const events = node.events.map(({ name, value, frame }) =>
      Object.freeze({ name, value, nodeId: node.id, clipId: node.clip_id, frameIndex: frame }),
    );
    return {
      reel,
      speed: node.speed,
      nodeId: node.id,
      laps: node.repeat,
      untilReleased: node.until_released === true,
      events: events.sort((one, other) => one.frameIndex - other.frameIndex),
    };
  }
}

function firstById(records) {
  return new Map(records.map((record) => [record.id, record]).reverse());
}

function invalidData(message) {
  return new Unplayable("invalid_playable_data", message);
}

function spriteOf({ id, page, x, y, width, height, ...place }) {
  return Object.freeze({
    id,
    page,
    x,
    y,
    width,
    height,
    offsetX: place.offset_x,
    offsetY: place.offset_y,
    canvasWidth: place.canvas_width,
    canvasHeight: place.canvas_height,
    pivotX: place.pivot_x,
    pivotY: place.pivot_y,
  });
}

/** The compiler of each graph, kept out of a game's sight. */
export const compilers = new WeakMap();

export class Graph {
  constructor(bundle) {
    if (bundle?.format !== "flipgraph-bundle") {
      throw new Error("This is not a Flipgraph bundle. Export the graph with --to web.");
    }
    if (bundle.format_version > BUNDLE_VERSION) {
      throw new Error("This bundle is newer than the player. Use the player exported with it.");
    }
    this.id = bundle.id;
    this.defaultPlayableId = bundle.default_playable_id;
    this.pages = bundle.pages;
    this.sprites = bundle.sprites.map(spriteOf);
    compilers.set(this, new Compiler(bundle, this.sprites));
    this.playableIds = [...compilers.get(this).idCounts.keys()];
  }

  clipDurationMs(id) {
    const clip = compilers.get(this).clips.get(id);
    return clip ? clip.frames.reduce((sum, frame) => sum + frame.duration_ms, 0) : null;
  }
}
