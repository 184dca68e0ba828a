// The way back from a player's state as plain data.
import { Cursor } from "./cursor.js";
import { EPSILON_MS, compilers } from "./graph.js";
import { END_BEHAVIORS, PLAYBACK_STATES, Unplayable, isSpeed } from "./results.js";

export const SAVE_VERSION = 1;

/** The cursor of a saved state, unless it was stopped, and the reel that it showed a frame of. */
export function readSavedState(saved, graph) {
  if (!isReadable(saved)) {
    const message = "This is not a state that this version of the player can read.";
    throw new Unplayable("invalid_saved_state", message);
  }
  try {
    if (saved.graph_id !== graph.id) throw misfit(`It belongs to the graph "${saved.graph_id}".`);
    const compiler = compilers.get(graph);
    const cursor = saved.state === "stopped" ? null : savedCursor(saved, compiler);
    const reel = saved.clip_id ? compiler.reel(saved.clip_id) : null;
    if (reel && !(saved.frame_index in reel.endsMs)) throw changedSince(saved);
    return { cursor, reel };
  } catch (error) {
    if (!(error instanceof Unplayable)) throw error;
    throw misfit(`The saved state does not fit the graph. ${error.message}`);
  }
}

function isReadable(saved) {
  return (
    saved?.version === SAVE_VERSION &&
    PLAYBACK_STATES.includes(saved.state) &&
    ["", ...END_BEHAVIORS].includes(saved.end_behavior) &&
    isSpeed(saved.speed) &&
    Number.isFinite(saved.clip_ms) &&
    [saved.frame_index, saved.lap].every(Number.isInteger) &&
    [saved.visible, saved.released].every((flag) => typeof flag === "boolean") &&
    [saved.playable_id, saved.node_id, saved.clip_id].every((id) => typeof id === "string")
  );
}

function savedCursor(saved, compiler) {
  const route = compiler.route(saved.playable_id);
  const index = route.steps.findIndex((step) => step.nodeId === saved.node_id);
  if (index < 0) throw changedSince(saved);
  const cursor = new Cursor(route, saved.end_behavior);
  cursor.enter(index);
  cursor.lap = saved.lap;
  cursor.ms = saved.clip_ms;
  cursor.frame = saved.frame_index;
  cursor.released = saved.released;
  const { reel } = cursor.step;
  const fits =
    reel.clipId === saved.clip_id &&
    cursor.ms > -1 &&
    cursor.ms < reel.lengthMs - EPSILON_MS &&
    reel.frameAt(cursor.ms) === cursor.frame &&
    cursor.lap >= 0 &&
    cursor.lapsLeft > 0;
  if (!fits) throw changedSince(saved);
  return cursor;
}

function changedSince(saved) {
  return misfit(`"${saved.playable_id || saved.clip_id}" has changed since it was saved.`);
}

function misfit(message) {
  return new Unplayable("invalid_saved_state", message);
}
