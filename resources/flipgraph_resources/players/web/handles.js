// Ways to wait for a request, and the order in which a game's callbacks run.
import { NO_ERROR } from "./results.js";

let lastRequestId = 0;

/** A fault in the game's code is logged, so that the other callbacks still run. */
export function callSafely(callback, value) {
  try {
    callback(value);
  } catch (error) {
    console.error(error);
  }
}

/** Something that is settled once. A game sees only its `face`. */
class Outcome {
  #callbacks = [];
  isSettled = false;
  value = null;

  constructor(face) {
    const onCompleted = (callback) => {
      if (this.isSettled) callSafely(callback, this.value);
      else this.#callbacks.push(callback);
    };
    this.face = Object.defineProperties(face, {
      isCompleted: { enumerable: true, get: () => this.isSettled },
      onCompleted: { value: onCompleted },
      then: { value: (...reactions) => new Promise(onCompleted).then(...reactions) },
    });
  }

  settle(value) {
    this.value = value;
    this.isSettled = true;
  }

  notify() {
    for (const callback of this.#callbacks.splice(0)) callSafely(callback, this.value);
  }
}

export class PlayRequest {
  constructor(playableId) {
    this.id = ++lastRequestId;
    this.playableId = playableId;
    this.ending = new Outcome({ requestId: this.id });
    this.handle = Object.defineProperty(this.ending.face, "result", {
      enumerable: true,
      get: () => this.ending.value,
    });
    this.waiting = new Outcome({ handle: this.handle });
  }

  end(notices, reason, error = NO_ERROR) {
    const result = Object.freeze({ requestId: this.id, playableId: this.playableId, reason, error });
    this.ending.settle(result);
    notices.add(() => this.ending.notify());
    this.stopWaiting(notices, result);
  }

  stopWaiting(notices, result) {
    if (this.waiting.isSettled) return;
    this.waiting.settle(result);
    notices.add(() => this.waiting.notify());
  }
}

/** What a callback causes is delivered after what was already waiting. */
export class Notices {
  #waiting = [];
  #delivering = false;

  add(notice) {
    this.#waiting.push(notice);
  }

  deliver() {
    if (this.#delivering || !this.#waiting.length) return;
    this.#delivering = true;
    for (const notice of this.#waiting) notice(); // it grows meanwhile
    this.#waiting.length = 0;
    this.#delivering = false;
  }
}
