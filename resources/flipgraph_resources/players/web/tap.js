// Lets a recorder or a debugger hear the calls that a game makes on a player or a character.
import { END_BEHAVIORS, checkChoice } from "./behaviors.js";
import { callOn } from "./calls.js";
import { Graph } from "./graph.js";
import { Recorder } from "./recorder.js";
import { EMPTY, asText } from "./results.js";

/**
 * While it has listeners, no tick takes a shortcut, and the evaluators leave a trail.
 *
 * A listener has `hear(call)`, for one that is about to be made, and `catchUp()`, for when that has
 * had all its effects. The `layerId` of a call is null unless it is made on a character's layer.
 */
export class Tap {
  #notices;
  #lookInside;
  #listeners = EMPTY;
  holdsTime = false;
  onClose = null;
  /** Called in the middle of a reload with a graph of another id. */
  onOtherGraph = null;
  // The performer's, as of its last reload.
  linked;
  parameters;
  layers;
  /** For the link. Each export folder has a player of its own, which takes no other's graph. */
  classes = { Graph, Recorder };

  /** `lookInside` gives the performer's present `linked`, `parameters` and `layers`. */
  constructor(performer, notices, lookInside) {
    this.performer = performer;
    this.#notices = notices;
    this.#lookInside = lookInside;
    this.attach();
  }

  get graphId() {
    return this.linked?.records.id ?? "";
  }

  add(listener) {
    this.catchUp();
    this.#listeners = [...this.#listeners, listener];
    this.attach();
  }

  remove(listener) {
    this.#listeners = this.#listeners.filter((other) => other !== listener);
    this.attach();
  }

  /** To each layer; again after a reload, which may bring new ones. */
  attach() {
    const earlierId = this.graphId;
    Object.assign(this, this.#lookInside());
    if (this.graphId !== earlierId) this.onOtherGraph?.();
    for (const { evaluator } of this.layers) {
      evaluator.trail = this.#listeners.length ? (evaluator.trail ?? []) : null;
      evaluator.planShortcuts();
    }
  }

  catchUp() {
    for (const listener of this.#listeners) listener.catchUp();
    for (const { evaluator } of this.layers) if (evaluator.trail?.length) evaluator.trail = [];
  }

  note(layerId, call, fields) {
    if (!this.#isListening) return;
    this.catchUp();
    this.#tell(callOn(layerId, call, fields));
  }

  noteRequest(layerId, call, playableId, { endBehavior, keepFrame, restart = true } = {}) {
    if (endBehavior) checkChoice(endBehavior, END_BEHAVIORS);
    const options = { text: endBehavior || "", keepFrame: Boolean(keepFrame), goesOn: !restart };
    this.note(layerId, call, { id: asText(playableId), ...options });
  }

  /** Games give the same value on every tick, which changes nothing. */
  noteValue(id, value) {
    if (!this.#isListening) return;
    if (!this.parameters.accepts(id, value) || this.parameters.get(id) === value) return;
    const fields = typeof value === "string" ? { id, text: value } : { id, number: Number(value) };
    this.note(null, "set", fields);
  }

  noteTrigger(call, name) {
    this.note(null, call, { id: asText(name) });
  }

  /** Notes an update, unless time is held. */
  letsPass(layerId, seconds) {
    if (!this.#isListening) return true;
    this.catchUp();
    if (this.holdsTime) return false;
    const number = seconds > 0 && seconds < Infinity ? Number(seconds) : 0;
    this.#tell(callOn(layerId, "update", { number }));
    return true;
  }

  /** What a character asks of its layers is no call of the game's. */
  get #isListening() {
    return this.#listeners.length > 0 && this.#notices.holds === 0;
  }

  #tell(call) {
    for (const listener of this.#listeners) listener.hear(call);
  }
}
