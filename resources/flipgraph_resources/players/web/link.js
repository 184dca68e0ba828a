// The game's side of the live link: its players, and what the workbench asks of them.
import { tapOf } from "./calls.js";
import { Connection } from "./connection.js";
import { addressIn, pageKey } from "./keys.js";
import { ORDER } from "./orders.js";
import { Watch } from "./watch.js";

const RETRY_MS = 1000;
const MAX_FAILURES_SENT = 10;
const WATCH_NONE = ORDER.with({ type: "watch" });

/** Show these players to the workbench by their names, whenever its live link is on. */
export function connect(players = {}, { key, game } = {}) {
  const link = new Link(key, game || globalThis.document?.title || "Browser");
  for (const [name, player] of Object.entries(players)) link.add(name, player);
  return link;
}

/** The workbench's orders are carried out as they come, between the game's frames. */
class Link {
  #game;
  #key = "";
  #connection = null;
  #retry;
  #lastNote = "";
  #isClosed = false;
  #taps = new Map();
  #untoldAdded = new Set();
  #untoldRemoved = [];
  /** The latest of each graph's id, for players that come later. */
  #pushed = new Map();
  #wanted = WATCH_NONE;
  #watched = null;
  /** A key that is pasted into the address of an open page does not load it again. */
  #takePageKey = () => this.#useKey(pageKey() || this.#key);

  constructor(key, game) {
    this.#game = String(game);
    this.#useKey(key ? String(key) : pageKey());
    if (!key) globalThis.addEventListener?.("hashchange", this.#takePageKey);
  }

  get isConnected() {
    return this.#connection?.isWelcome ?? false;
  }

  add(name, player) {
    const tap = tapOf(player);
    if (this.#isClosed) return;
    name = String(name);
    this.remove(name);
    tap.onClose?.(); // it gives up any other name
    tap.onClose = () => this.remove(name);
    tap.onOtherGraph = () => queueMicrotask(() => this.#listAgain(name, tap));
    this.#taps.set(name, tap);
    const pushed = this.#pushed.get(tap.graphId);
    if (pushed) tap.performer.reload(pushed.artFor(tap));
    if (this.#tellChangesSoon()) this.#untoldAdded.add(name);
    if (name === this.#wanted.player) this.#watch(this.#wanted);
  }

  remove(name) {
    name = String(name);
    const tap = this.#taps.get(name);
    if (!tap) return;
    if (this.#watched?.name === name) this.#stopWatching();
    tap.onClose = tap.onOtherGraph = null;
    this.#taps.delete(name);
    if (!this.#untoldAdded.delete(name) && this.#tellChangesSoon()) this.#untoldRemoved.push(name);
  }

  close() {
    this.#isClosed = true;
    globalThis.removeEventListener?.("hashchange", this.#takePageKey);
    this.#useKey("");
    this.#pushed.clear();
    for (const name of this.#taps.keys()) this.remove(name);
  }

  /** A player that has taken up a graph with another id gets the pushes of that one. */
  #listAgain(name, tap) {
    if (this.#taps.get(name) === tap) this.add(name, tap.performer);
  }

  // Keeping a connection

  #useKey(key) {
    if (key === this.#key) return;
    this.#key = key;
    this.#connection?.end();
    clearTimeout(this.#retry);
    if (key) this.#connect();
  }

  #connect() {
    const address = addressIn(this.#key);
    if (!address) {
      this.#note("The key is not one of the workbench's. Copy it again.");
      return;
    }
    const onOrder = (order) => this.#obey(order);
    const onEnd = (cause) => this.#part(cause);
    try {
      this.#connection = new Connection(address, this.#game, { onOrder, onEnd });
    } catch (refusal) {
      this.#note(refusal.message); // the page may have no WebSocket, and that will not change
    }
  }

  #part(cause) {
    this.#connection = null;
    this.#wanted = WATCH_NONE;
    this.#stopWatching();
    if (cause) this.#note(cause);
    this.#retry = setTimeout(() => this.#connect(), RETRY_MS);
  }

  #note(cause) {
    if (cause !== this.#lastNote) console.warn(`The live link is closed. ${cause}`);
    this.#lastNote = cause;
  }

  // Orders

  #obey(order) {
    if (order.type === "welcome") this.#tellAdded(this.#taps.keys());
    else if (order.type === "watch") this.#watch(order);
    else if (order.type === "graph") this.#reload(order.pushed);
    else if (this.#watched) this.#steer(this.#watched, order);
  }

  #steer({ name, tap, watch, recorder }, { type, id, number, text }) {
    const isBool = tap.parameters.declarations.typeOf(id) === "bool";
    const deeds = {
      set: () => {
        tap.performer.set(id, text || (isBool ? number !== 0 : number));
        watch.hurryValues();
      },
      trigger: () => tap.performer.trigger(id),
      hold: () => watch.hold(),
      step: () => watch.step(),
      go_on: () => watch.goOn(),
      look: () => watch.look(),
      record: () => this.#send("recording", { player: name, recording: recorder.data() }),
    };
    deeds[type]();
  }

  #watch(order) {
    const name = order.player;
    const tap = name && this.#taps.get(name);
    this.#wanted = order;
    if (this.#watched?.name !== name) this.#stopWatching();
    if (!tap) return;
    this.#watched ??= {
      name,
      tap,
      watch: new Watch(tap, (type, fields) => this.#send(type, { player: name, ...fields })),
      recorder: new tap.classes.Recorder(tap.performer),
    };
    this.#watched.watch.breakpoints = order.breakpoints;
  }

  #stopWatching() {
    this.#watched?.watch.close();
    this.#watched?.recorder.stop();
    this.#watched = null;
  }

  #reload(pushed) {
    this.#pushed.set(pushed.id, pushed);
    const outcomes = [...this.#taps]
      .filter(([_name, tap]) => tap.graphId === pushed.id)
      .map(([player, tap]) => ({
        player,
        message: tap.performer.reload(pushed.artFor(tap)).message,
      }));
    const failures = outcomes.filter(({ message }) => message).slice(0, MAX_FAILURES_SENT);
    this.#send("reloaded", { graph_id: pushed.id, count: outcomes.length, failures });
  }

  // Messages

  /** False if nobody listens. A message for each of a crowd would look like a flood. */
  #tellChangesSoon() {
    if (!this.isConnected) return false;
    if (!this.#untoldAdded.size && !this.#untoldRemoved.length) {
      queueMicrotask(() => this.#tellChanges());
    }
    return true;
  }

  #tellChanges() {
    if (this.#untoldRemoved.length) {
      this.#connection?.send({ type: "removed", players: this.#untoldRemoved.splice(0) });
    }
    if (this.#untoldAdded.size) this.#tellAdded(this.#untoldAdded);
  }

  #tellAdded(names) {
    const players = Array.from(names, (name) => ({ name, graph_id: this.#taps.get(name).graphId }));
    this.#untoldAdded.clear();
    this.#connection?.send({ type: "added", players });
  }

  #send(type, fields) {
    this.#tellChanges();
    this.#connection?.send({ type, ...fields });
  }
}
