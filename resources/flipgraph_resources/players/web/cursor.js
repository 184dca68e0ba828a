// The evaluator: a place on a route, and how time moves it. It follows Python's cursor.py.
import { EPSILON_MS } from "./graph.js";

// How many whole laps of one node fire their events when a single update passes over them.
const MAX_REPLAYED_LAPS = 100;
const MAX_MS = 1e15; // 30,000 years; below it, doubles hold whole milliseconds exactly

/** Starts just before the first frame: `runTo(0)` brings that up, with its events. */
export class Cursor {
  constructor(route, requestedEnd) {
    this.route = route;
    this.requestedEnd = requestedEnd;
    this.end = route.nodeEnd || requestedEnd || route.defaultEnd;
    this.released = false;
    this.finished = false;
    this.enter(0);
  }

  enter(index) {
    this.index = index;
    this.step = this.route.steps[index];
    this.lap = 0; // laps done; where they have no end, it stops counting at 1
    this.ms = 0; // into the lap, in the clip's own time
    this.frame = -1;
  }

  get isLast() {
    return this.index === this.route.steps.length - 1;
  }

  get inFinalLoop() {
    return this.end === "loop" && this.isLast;
  }

  get awaitsRelease() {
    return this.step.untilReleased && !(this.released || this.inFinalLoop);
  }

  /** With the present one. */
  get lapsLeft() {
    if (this.inFinalLoop || this.awaitsRelease) return Infinity;
    return this.step.untilReleased ? 1 : this.step.laps - this.lap;
  }

  /** Move to `ms` from the start of the present lap, and return the events on the way. */
  runTo(ms) {
    const events = [];
    while ((ms = Math.min(ms, MAX_MS)) + EPSILON_MS >= this.step.reel.lengthMs) {
      const { step, lapsLeft } = this;
      const laps = Math.min(Math.floor((ms + EPSILON_MS) / step.reel.lengthMs), lapsLeft);
      this.#comeTo(step.reel.endsMs.length - 1, events);
      for (let lap = Math.min(laps - 1, MAX_REPLAYED_LAPS); lap > 0; lap--) {
        for (const event of step.events) events.push(event);
      }
      ms -= laps * step.reel.lengthMs;
      if (laps < lapsLeft) {
        this.lap = lapsLeft === Infinity ? 1 : this.lap + laps;
        this.frame = -1;
        break;
      }
      if (this.isLast) {
        this.#finish();
        return events;
      }
      if (step.untilReleased) this.released = false;
      this.enter(this.index + 1);
      ms = Math.min(Math.max(ms, 0) / step.speed, MAX_MS) * this.step.speed;
    }
    this.ms = ms;
    this.#comeTo(this.step.reel.frameAt(ms), events);
    return events;
  }

  /** Jump to how the route ends. What is jumped over fires no events. */
  skip() {
    if (this.end !== "loop") {
      this.#finish();
      return [];
    }
    if (!this.isLast) this.enter(this.route.steps.length - 1);
    this.lap = 1; // nobody who skips wants to wait for the first lap
    return this.runTo(this.ms);
  }

  /** Go to the start of another frame, with each endless loop taken once. */
  stepBy(frames) {
    const { steps } = this.route;
    const laps = steps.map((step) => step.laps);
    if (this.end === "loop") laps[steps.length - 1] = 1;
    const counts = steps.map((step, index) => step.reel.endsMs.length * laps[index]);
    const before = (index) => counts.slice(0, index).reduce((sum, count) => sum + count, 0);
    const total = before(steps.length);
    const lap = Math.min(this.lap, laps[this.index] - 1);
    const present = before(this.index) + lap * this.step.reel.endsMs.length + this.frame;
    let number = (((present + frames) % total) + total) % total;
    let index = 0;
    while (number >= counts[index]) number -= counts[index++];
    this.enter(index);
    this.released = false;
    this.lap = Math.floor(number / this.step.reel.endsMs.length);
    this.frame = number % this.step.reel.endsMs.length;
    this.ms = this.step.reel.startMs(this.frame);
  }

  #finish() {
    this.enter(this.route.steps.length - 1);
    this.frame = this.step.reel.endsMs.length - 1;
    this.finished = true;
  }

  #comeTo(frame, events) {
    if (frame === this.frame) return;
    for (const event of this.step.events) {
      if (event.frameIndex > this.frame && event.frameIndex <= frame) events.push(event);
    }
    this.frame = frame;
  }
}
