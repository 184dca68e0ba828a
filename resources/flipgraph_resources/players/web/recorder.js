// Writes down what a game asks of a player, so that the workbench can play it again.
import { CALL, callOn, tapOf } from "./calls.js";

const RECORDING_VERSION = 1;
const CALLS_IN_A_PART = 600;
const PARTS_KEPT = 60;
/** A browser may ask where to save a file before it reads it. */
const DOWNLOAD_MS = 60_000;

/** Records a player or a character from now on. It keeps the latest 36,000 calls. */
export class Recorder {
  #tap;
  #tape;
  #stopped = null;

  constructor(player) {
    this.#tap = tapOf(player);
    this.#tape = new Tape(this.#tap);
    this.#tap.add(this.#tape);
  }

  data() {
    return this.#stopped ?? this.#tape.data();
  }

  save(fileName = "recording.fliprec") {
    const file = new Blob([JSON.stringify(this.data())], { type: "application/octet-stream" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }

  stop() {
    this.#stopped = this.data();
    this.#tap.remove(this.#tape);
  }
}

/** Each part starts from a saved state, which has the dice, and so can be replayed by itself. */
class Tape {
  #tap;
  #linked;
  #parts = [];
  #callCount = 0;

  constructor(tap) {
    this.#tap = tap;
    this.#linked = tap.linked;
    this.catchUp();
  }

  catchUp() {
    const { linked } = this.#tap;
    if (linked !== this.#linked && rulesOf(linked) !== rulesOf(this.#linked)) this.#parts = [];
    this.#linked = linked;
    const part = this.#parts.at(-1);
    const isOver = this.#callCount >= CALLS_IN_A_PART || part?.calls.at(-1)?.call === "restore";
    if (!part || isOver) this.#beginPart();
  }

  hear(call) {
    const { calls } = this.#parts.at(-1);
    if (this.#tap.holdsTime && replaceUnusedValue(calls, call)) return;
    const last = calls.at(-1);
    this.#callCount++;
    if (last && isSameUpdate(last, call)) last.repeats++;
    else if (call.call !== "reload") calls.push({ ...call });
  }

  data() {
    this.catchUp();
    return {
      format: "flipgraph-recording",
      format_version: RECORDING_VERSION,
      graph_id: this.#tap.graphId,
      is_character: this.#tap.layers[0].isLayer,
      parts: this.#parts.map(({ start, calls }) => ({ start, calls: calls.map(CALL.write) })),
      end: this.#tap.performer.saveState(),
    };
  }

  /** A saved state does not say who is disabled. */
  #beginPart() {
    const disabled = this.#tap.layers.filter(({ player }) => !player.isEnabled);
    const calls = disabled.map(({ id, isLayer }) => callOn(isLayer ? id : null, "disable"));
    this.#parts.push({ start: this.#tap.performer.saveState(), calls });
    if (this.#parts.length > PARTS_KEPT) this.#parts.shift();
    this.#callCount = 0;
  }
}

/** All that a replay depends on. With other pictures alone, the calls so far still hold. */
function rulesOf(linked) {
  const { id, clips, nodes, flows, parameters, clipSets, layers } = linked?.records ?? {};
  return JSON.stringify([id, clips, nodes, flows, parameters, clipSets, layers]);
}

/** Or the values that a game gives to a held player would push out what led to the hold. */
function replaceUnusedValue(calls, call) {
  for (let index = calls.length - 1; index >= 0; index--) {
    const earlier = calls[index];
    if (earlier.call !== "set" && earlier.call !== "set_speed") break;
    if (earlier.call === call.call && earlier.id === call.id && earlier.layer === call.layer) {
      calls[index] = { ...call };
      return true;
    }
  }
  return false;
}

function isSameUpdate(one, other) {
  const areUpdates = one.call === "update" && other.call === "update";
  const haveOneCallee = one.onLayer === other.onLayer && one.layer === other.layer;
  return areUpdates && haveOneCallee && one.number === other.number;
}
