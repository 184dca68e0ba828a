// A debugger's view of one player or character: reports of what it does, and breakpoints.
import { CALL } from "./calls.js";

const MAX_STEPS_REPORTED = 200;
/** Between messages of only frames or numbers, which never end. Sending costs more than a tick. */
const PAUSE_SECONDS = 0.5;

/** The messages are those of docs/link-protocol.md. */
export class Watch {
  #tap;
  #send;
  #call = null;
  #clock = 0;
  #toldAt = 0;
  #valuesDueAt = 0;
  #isStepping = false;
  #reported;
  #frames = [];
  breakpoints = [];

  /** `send` takes a message's type and its fields. */
  constructor(tap, send) {
    this.#tap = tap;
    this.#send = send;
    tap.add(this);
    this.#report();
  }

  hold() {
    this.#setPace({ holds: true, steps: false });
  }

  /** Let time pass until another frame or node comes up. */
  step() {
    this.#setPace({ holds: false, steps: true });
  }

  goOn() {
    this.#setPace({ holds: false, steps: false });
  }

  look() {
    this.#tap.catchUp();
    this.hurryValues(); // its clock may be slow
    const standsStill = this.#clock === this.#toldAt;
    if (standsStill && this.#hasOtherValues()) this.#report();
    this.#tell("frames", {});
  }

  /** The next change is reported without a pause. */
  hurryValues() {
    this.#valuesDueAt = -Infinity;
  }

  close() {
    this.#tap.holdsTime = false;
    this.#tap.remove(this);
  }

  hear(call) {
    this.#call = call;
    if (call.call === "update") this.#clock += call.number;
    else if (call.call === "set" && !this.#isNumber(call.id)) this.hurryValues();
  }

  /** A new value waits for the call that acts on it, so that one report has both. */
  catchUp() {
    const tap = this.#tap;
    const name = this.#call?.call;
    const givesValue = name === "set" || name === "trigger" || name === "set_speed";
    if (!name || (givesValue && !tap.holdsTime)) return;
    const { parameters, places } = this.#reported;
    const hasNewFrame = places.some(hasOtherFrame);
    const isOnlyTime = name === "update" && !this.#isStepping;
    const wasReloaded = parameters !== tap.parameters;
    const hasMoved = wasReloaded || !places.every(isStillAt) || (hasNewFrame && !isOnlyTime);
    const hit = hasMoved ? this.#breakpointHit() : undefined;
    if (hit || (this.#isStepping && hasMoved)) {
      tap.holdsTime = true;
      this.#isStepping = false;
    }
    const isDue = this.#clock >= this.#valuesDueAt;
    if (hasMoved || (isDue && this.#hasOtherValues())) this.#report(hit);
    else if (hasNewFrame) this.#frames.push({ clock: this.#clock, layers: places.map(takeFrame) });
    if (this.#frames.length && this.#clock - this.#toldAt >= PAUSE_SECONDS) {
      this.#tell("frames", {});
    }
    this.#call = null;
  }

  #isNumber(id) {
    return this.#tap.parameters.declarations.typeOf(id) === "number";
  }

  #hasOtherValues() {
    const { numbers, places } = this.#reported;
    const now = this.#tap.parameters.numbers;
    for (let index = 0; index < now.length; index++) if (numbers[index] !== now[index]) return true;
    return places.some(hasOtherSpeed);
  }

  #breakpointHit() {
    if (!this.breakpoints.length) return undefined;
    const isBreakpoint = ({ kind, id }) =>
      this.breakpoints.some((it) => it.kind === kind && it.id === id);
    return this.#tap.layers.flatMap(({ evaluator }) => evaluator.trail).find(isBreakpoint);
  }

  #setPace({ holds, steps }) {
    this.#tap.catchUp();
    this.#tap.holdsTime = holds;
    this.#isStepping = steps;
    this.#call = null;
    this.#report();
  }

  #report(hit) {
    const { layers, parameters } = this.#tap;
    const clocked = layers.filter(({ isFollower }) => !isFollower);
    const numbers = parameters.numbers.slice();
    this.#reported = { parameters, numbers, places: clocked.map(placeOf) };
    this.#valuesDueAt = this.#clock + PAUSE_SECONDS;
    this.#tell("report", {
      is_held: this.#tap.holdsTime,
      layers: clocked.map(({ id, player, evaluator }) => {
        return { id, trail: evaluator.trail.slice(-MAX_STEPS_REPORTED), state: player.saveState() };
      }),
      call: this.#call ? CALL.write(this.#call) : undefined,
      hit,
    });
  }

  #tell(type, fields) {
    const frames = this.#frames;
    this.#frames = [];
    this.#toldAt = this.#clock;
    this.#send(type, { clock: this.#clock, frames, ...fields });
  }
}

function placeOf({ player, evaluator }) {
  const { node, clip, frame, lap, visible, hasEnded } = evaluator.at;
  const { state, speed } = player;
  return { player, evaluator, state, speed, node, clip, frame, lap, visible, hasEnded };
}

/** The laps of an endless loop are no news. */
function isStillAt(place) {
  const { at, trail } = place.evaluator;
  const isInLap = at.loops || at.lap === place.lap;
  const isAtNode = at.node === place.node && isInLap && at.hasEnded === place.hasEnded;
  const looksAlike = at.clip === place.clip && at.visible === place.visible;
  return !trail.length && isAtNode && looksAlike && place.player.state === place.state;
}

function hasOtherFrame(place) {
  return place.evaluator.at.frame !== place.frame;
}

function hasOtherSpeed(place) {
  return place.player.speed !== place.speed;
}

function takeFrame(place) {
  const { frame, ms } = place.evaluator.at;
  place.frame = frame;
  return { frame_index: frame, clip_ms: ms };
}
