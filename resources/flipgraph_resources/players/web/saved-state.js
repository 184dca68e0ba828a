// A player's state as plain data, and the way back from it.
import { END } from "./bundle.js";
import { EPSILON_MS, MAX_MS } from "./clips.js";
import { Evaluator } from "./evaluator.js";
import { reachedFrom } from "./linking.js";
import { currentState } from "./migrations.js";
import { Parameters } from "./parameters.js";
import { NO_FRAME } from "./position.js";
import { PlayRequest } from "./requests.js";
import { PLAYBACK_STATES, Unplayable, errorOf, isSpeed } from "./results.js";
import { FLAG, Misshapen, NUMBER, TEXT, WHOLE } from "./shapes.js";
import { listOf, oneOf, optional, recordOf } from "./shapes.js";

export const STATE_VERSION = 2;
const SAVED_DICE = /^[0-9a-f]{8}$/;

const SAVED_PARAMETER = recordOf({ id: TEXT, value: optional(NUMBER), choice: optional(TEXT) });
const SAVED_EXIT = recordOf({ nodeId: TEXT, id: TEXT, count: optional(WHOLE) });
const SAVED_REQUEST = recordOf({ playableId: TEXT, endBehavior: optional(END) });

const SAVED_STATE = recordOf({
  version: WHOLE,
  graphId: TEXT,
  state: oneOf(...PLAYBACK_STATES),
  speed: NUMBER,
  visible: FLAG,
  playableId: TEXT,
  endBehavior: END, // the one that the request asked for
  nodeId: TEXT,
  clipId: TEXT, // the clip that shows, also while it is stopped or at a Wait
  frameIndex: WHOLE,
  clipMs: NUMBER,
  lap: WHOLE,
  released: FLAG,
  jumpedToId: optional(TEXT),
  drawn: optional(WHOLE), // the laps of a node with `repeat_max`, or the milliseconds of a Wait
  hasEnded: optional(FLAG),
  dice: optional(TEXT), // every state of version 2 has them
  parameters: optional(listOf(SAVED_PARAMETER)),
  cases: optional(listOf(SAVED_EXIT)),
  counts: optional(listOf(SAVED_EXIT)),
  queued: optional(listOf(SAVED_REQUEST)),
});

/** The current one, and then those that are queued. */
export function requestsOf(saved) {
  return [saved, ...saved.queued].map((each) => new PlayRequest(each.playableId, each.endBehavior));
}

export function stateOf(evaluator, linked, state, speed, requests) {
  const { at, chooser } = evaluator;
  const [current = SAVED_REQUEST.with({}), ...queued] = requests;
  const saved = {
    version: 1,
    graphId: linked?.records.id ?? "",
    state,
    speed,
    visible: at.visible,
    playableId: current.playableId,
    endBehavior: current.endBehavior,
    nodeId: at.node?.id ?? "",
    clipId: at.clip?.id ?? "",
    frameIndex: at.frame,
    clipMs: at.ms,
    lap: at.lap,
    released: chooser.released,
  };
  if (!linked || !(linked.hasLogic || queued.length)) return saved;
  const flowId = evaluator.flow?.id ?? "";
  return Object.assign(saved, {
    version: STATE_VERSION,
    jumpedToId: flowId === current.playableId ? "" : flowId,
    drawn: drawnOf(evaluator),
    hasEnded: at.hasEnded,
    dice: chooser.dice.toString(16).padStart(8, "0"),
    parameters: savedParameters(evaluator),
    cases: chooser.cases.map((running) => savedExit(running, 0)),
    counts: Array.from(chooser.counts, ([exit, count]) => savedExit(exit, count)),
    queued,
  });
}

export function writtenState(saved) {
  return SAVED_STATE.write(saved);
}

function savedExit(exit, count) {
  return { nodeId: exit.start.id, id: exit.record.id, count };
}

function drawnOf({ at }) {
  if (!at.node || at.hasEnded) return 0;
  if (!at.node.clip) return at.lengthMs;
  return at.node.record.repeatMax ? at.laps : 0;
}

/** By name, as parameters and choices may be put in another order. */
function savedParameters(evaluator) {
  const { parameters } = evaluator.chooser;
  return parameters.declarations.parameters.map(({ id, type }, index) => {
    if (type === "choice") return { id, choice: String(parameters.get(id)) };
    if (type === "trigger") return { id, value: Number(evaluator.hasTrigger(index)) };
    return { id, value: parameters.numbers[index] };
  });
}

/** Throws `Unplayable` unless `restore` will succeed with it. */
export function readState(data, linked) {
  let saved;
  try {
    saved = SAVED_STATE.read(currentState(data));
  } catch (error) {
    throw error instanceof Misshapen ? unreadableState() : error;
  }
  const isCount = (count) => count >= 0 && count <= MAX_MS;
  const isSound =
    (saved.version === 1 || (saved.version === STATE_VERSION && SAVED_DICE.test(saved.dice))) &&
    isSpeed(saved.speed) &&
    [saved.lap, saved.drawn, ...saved.counts.map(({ count }) => count)].every(isCount) &&
    saved.parameters.every(({ value }) => Number.isFinite(value));
  if (!isSound) throw unreadableState();
  try {
    if (saved.graphId !== linked.records.id) {
      throw misfit(`It belongs to the graph "${saved.graphId}".`);
    }
    restore(new Evaluator(new Parameters(linked.declarations), 0, 0), linked, saved); // a rehearsal
  } catch (refusal) {
    throw misfit(`The saved state does not fit the graph. ${errorOf(refusal).message}`);
  }
  return saved;
}

export function restore(evaluator, linked, saved) {
  const { at, chooser } = evaluator;
  evaluator.stop();
  at.clip = shownClip(linked, saved);
  at.frame = at.clip ? saved.frameIndex : NO_FRAME;
  at.visible = saved.visible;
  restoreParameters(evaluator, saved);
  if (saved.state !== "stopped") restoreRequest(evaluator, linked, saved);
  const found = saved.counts.map((each) => [linked.exit(each.nodeId, each.id), each.count]);
  chooser.counts = new Map(found.filter(([counted]) => counted));
  if (saved.dice) chooser.dice = Number.parseInt(saved.dice, 16);
  evaluator.wake();
}

function shownClip(linked, saved) {
  if (!saved.clipId) return null;
  if (saved.state === "stopped") linked.playable(saved.clipId);
  const clip = linked.clip(saved.clipId);
  if (!clip || !(saved.frameIndex in clip.frames)) throw changed(saved.playableId || saved.clipId);
  return clip;
}

/** One that the state lacks gets its default, and one that the graph has lost is passed over. */
function restoreParameters(evaluator, saved) {
  const { parameters } = evaluator.chooser;
  const given = new Map(saved.parameters.map((each) => [each.id, each]));
  for (const [index, { id, type, choices }] of parameters.declarations.parameters.entries()) {
    let number = parameters.declarations.defaults[index];
    if (given.has(id)) {
      const { value, choice } = given.get(id);
      const isChoice = type === "choice";
      const isFlag = type === "bool" || type === "trigger";
      if (isChoice && choices.includes(choice)) number = choices.indexOf(choice);
      else if (isChoice || choice || (isFlag && value !== 0 && value !== 1)) throw changed(id);
      else number = value;
    }
    if (type === "trigger") evaluator.setTrigger(index, number !== 0);
    else parameters.store(index, number);
  }
}

function restoreRequest(evaluator, linked, saved) {
  const { at, chooser } = evaluator;
  for (const request of saved.queued) linked.playable(request.playableId);
  evaluator.beginRequest(linked.playable(saved.playableId), saved.endBehavior);
  evaluator.flow = linked.playable(saved.jumpedToId || saved.playableId);
  const reached = reachedFrom(evaluator.flow.entry);
  const node = [...reached].find((each) => each.id === saved.nodeId && each.takesTime);
  const cases = saved.cases.map(({ nodeId, id }) => linked.exit(nodeId, id));
  const isCase = (exit) => exit?.start.type === "switch" && reached.has(exit.start);
  if (!node || !cases.every(isCase)) throw changed(saved.playableId);
  chooser.cases = cases;
  chooser.released = saved.released;
  at.beAt(node);
  at.ms = saved.clipMs;
  at.lap = saved.lap;
  at.hasEnded = saved.hasEnded;
  at.laps = lapsOf(node, saved.drawn);
  at.lengthMs = saved.drawn;
  evaluator.takeUpPosition();
  if (!isWithinNode(evaluator, node)) throw changed(saved.playableId);
}

function lapsOf({ record }, drawn) {
  return Math.max(record.repeat, 1, Math.min(drawn, record.repeatMax));
}

function isWithinNode({ at }, node) {
  if (node.clip && at.clip && !node.clip.variants().includes(at.clip)) return false;
  if (at.rests) return at.ms === 0;
  if (node.clip && at.clip?.frameAt(at.ms) !== at.frame) return false;
  const hasLaps = at.loops || node.record.untilReleased || at.lap < at.laps;
  return hasLaps && at.ms > -1 && at.ms < at.lengthMs - EPSILON_MS;
}

export function unreadableState() {
  return misfit("This is not a state that this version of the player can read.");
}

function changed(id) {
  return misfit(`"${id}" has changed since it was saved.`);
}

export function misfit(message) {
  return new Unplayable("invalid_saved_state", message);
}
