// The choices that a game can make, and why something cannot play.

export const END_BEHAVIORS = ["hold", "loop", "clear", "hide"];
export const STOP_MODES = ["hold", "clear", "hide"];
export const PLAYBACK_STATES = ["stopped", "playing", "paused"];
export const NO_ERROR = Object.freeze({ code: "none", message: "" });

/** A player turns this into a failed result. */
export class Unplayable extends Error {
  constructor(code, message) {
    super(message);
    this.error = Object.freeze({ code, message });
  }
}

export function isSpeed(speed) {
  return Number.isFinite(speed) && speed >= 0;
}

export function badSpeed(speed) {
  return new Unplayable("invalid_speed", `The speed ${speed} is not a finite number of 0 or more.`);
}

export function checkChoice(value, choices) {
  if (!choices.includes(value)) throw new RangeError(`"${value}" is none of ${choices.join(", ")}.`);
}
