// Plays all the layers of a graph together.
import { Notices, callEach, logged } from "./callbacks.js";
import { TAP } from "./calls.js";
import { firstDiceState } from "./dice.js";
import { artOf, layersOfGraphs, linkedBundles } from "./graph.js";
import { heirsIn } from "./heirs.js";
import { Parameters } from "./parameters.js";
import { Player, asLayer } from "./player.js";
import { carriedValues } from "./reloading.js";
import { PlayRequest } from "./requests.js";
import { EMPTY, NO_ERROR, badSpeed, errorOf, isSpeed } from "./results.js";
import { STATE_VERSION, misfit, unreadableState } from "./saved-state.js";
import { isRecord } from "./shapes.js";
import { Tap } from "./tap.js";

/** How often in one instant the layers hear what each other's Set nodes have changed. */
const MAX_PASSES = 100;

/** A game draws `pieces` instead. */
const NO_TARGET = { setSprite() {}, setVisible() {} };

/** Listens to the parameters for the character as a whole. */
class News {
  hasCome = true;

  wake() {
    this.hasCome = true;
  }

  setTrigger() {}

  hasTrigger() {
    return false;
  }
}

/** A player for each layer, with shared parameters. It starts each layer's default. */
export class Character {
  #notices = new Notices();
  #news = new News();
  #clocks;
  #clocked;
  #paused = false;
  #tap = null;
  #linked;
  #layers;
  #parameters;
  #players;
  #positions;
  #wanted = EMPTY;
  #places = EMPTY;
  #placed = EMPTY;
  #pieces = EMPTY;
  /** For each callback of `onEvent`, the function that ends it on each player. */
  #subscriptions = EMPTY;
  #reloadListeners = EMPTY;

  constructor(graph, { speed = 1, seed } = {}) {
    if (!linkedBundles.has(graph)) throw new TypeError("A character needs a Graph.");
    this.#takeGraph(graph, new Parameters(linkedBundles.get(graph).declarations));
    const newLayer = (_record, index) => this.#newLayer(graph, index, speed, seed);
    this.#takePlayers(this.#layers.records.map(newLayer));
    this.#asOne(() => this.#startDefaults(this.#clocked));
  }

  #takeGraph(graph, parameters) {
    this.#linked = linkedBundles.get(graph);
    this.#layers = layersOfGraphs.get(graph);
    this.#parameters = parameters;
    this.#wanted = this.#places = this.#placed = this.#pieces = EMPTY;
    parameters.addReader(this.#news);
    this.#news.wake();
  }

  #newLayer(graph, index, speed, seed) {
    const player = new Player(graph, NO_TARGET, { speed });
    const record = this.#layers.records[index];
    asLayer.join(player, record, this.#parameters, this.#notices, firstDiceState(seed, index));
    asLayer.setTap(player, this.#tap);
    for (const { callback, ends } of this.#subscriptions)
      ends.set(player, player.onEvent(callback));
    return player;
  }

  #takePlayers(players) {
    const { records } = this.#layers;
    this.#players = players;
    this.#positions = players.map(asLayer.positionOf);
    this.#clocked = players.filter((_player, index) => !records[index].isFollower);
    this.#clocks = this.#clocked.map(asLayer.positionOf);
  }

  #startDefaults(players) {
    for (const [index, { defaultPlayableId }] of this.#layers.records.entries()) {
      const player = this.#players[index];
      if (defaultPlayableId && players.includes(player)) player.play(defaultPlayableId);
    }
  }

  get pieces() {
    this.#place();
    return this.#pieces;
  }

  layer(layerId) {
    return this.#players[this.#layers.indices.get(layerId)] ?? null;
  }

  update(seconds) {
    // A layer has no target to tell, so a shortcut needs nothing but its position.
    const clocks = this.#clocks;
    let done = 0;
    if (this.#news.hasCome) return this.#updateFrom(done, seconds);
    while (done < clocks.length && clocks[done].takeShortcut(seconds)) done++;
    if (done < clocks.length) this.#updateFrom(done, seconds);
  }

  #updateFrom(first, seconds) {
    if (this.#tap !== null && !this.#tap.letsPass(null, seconds)) return;
    const notices = this.#notices;
    const clocked = this.#clocked;
    notices.holds++;
    try {
      if (this.#news.hasCome && !this.#paused) this.#hearNews();
      for (let index = first; index < clocked.length; index++) clocked[index].update(seconds);
      if (this.#news.hasCome) this.#spreadNews();
    } finally {
      notices.holds--;
    }
    notices.deliver();
  }

  play(playableId, options) {
    return this.#play(playableId, options).handle;
  }

  playAsync(playableId, options) {
    return this.#play(playableId, options).awaitable;
  }

  queue(playableId, options) {
    const endBehavior = options?.endBehavior;
    this.#tap?.noteRequest(null, "queue", this.#idOrDefault(playableId), { endBehavior });
    return this.#asOne(() => this.#playerOf(playableId).queue(playableId, options));
  }

  set(name, value) {
    this.#tap?.noteValue(name, value);
    return this.#parameters.set(name, value);
  }

  get(name) {
    return this.#parameters.get(name);
  }

  trigger(name) {
    this.#tap?.noteTrigger("trigger", name);
    return this.#parameters.trigger(name);
  }

  resetTrigger(name) {
    this.#tap?.noteTrigger("reset_trigger", name);
    return this.#parameters.resetTrigger(name);
  }

  release() {
    for (const player of this.#clocked) player.release();
  }

  skip() {
    this.#tap?.note(null, "skip");
    this.#asOne(() => this.#clocked.forEach((player) => player.skip()));
  }

  pause() {
    this.#setPaused(true);
  }

  resume() {
    this.#setPaused(false);
  }

  setSpeed(speed) {
    if (!isSpeed(speed)) return logged(badSpeed(speed).error);
    for (const player of this.#players) player.setSpeed(speed);
    return NO_ERROR;
  }

  onEvent(callback) {
    // Weak, or a layer that a reload has dropped would keep its graph alive.
    const ends = new WeakMap(this.#clocked.map((player) => [player, player.onEvent(callback)]));
    this.#subscriptions = [...this.#subscriptions, { callback, ends }];
    return () => {
      this.#subscriptions = this.#subscriptions.filter((other) => other.ends !== ends);
      for (const player of this.#players) ends.get(player)?.();
    };
  }

  onReload(callback) {
    const listener = (art) => callback(art); // its own object, even if given twice
    this.#reloadListeners = [...this.#reloadListeners, listener];
    return () => {
      this.#reloadListeners = this.#reloadListeners.filter((other) => other !== listener);
    };
  }

  box(name) {
    for (const { player, x, y } of this.#drawn()) {
      const box = player.box(name);
      if (box) return { ...box, x: x + box.x, y: y + box.y };
    }
    return null;
  }

  point(name) {
    for (const { player, x, y } of this.#drawn()) {
      const point = player.point(name);
      if (point) return { x: x + point.x, y: y + point.y };
    }
    return null;
  }

  close() {
    for (const player of this.#clocked) this.#tap?.note(asLayer.idOf(player), "disable");
    this.#tap?.onClose?.();
    this.#asOne(() => this.#players.forEach((player) => player.close()));
  }

  saveState() {
    const layers = this.#clocked.map((each) => ({
      id: asLayer.idOf(each),
      state: each.saveState(),
    }));
    const head = {
      version: STATE_VERSION,
      graph_id: this.#linked.records.id,
      paused: this.#paused,
    };
    return { ...head, layers };
  }

  restoreState(state) {
    let found;
    try {
      found = this.#read(state);
    } catch (refusal) {
      return new PlayRequest("").fail(errorOf(refusal));
    }
    this.#tap?.note(null, "restore");
    return this.#asOne(() => {
      this.#paused = state.paused;
      const handles = found.map(({ player, saved }) => asLayer.restore(player, saved));
      for (const { player } of found) asLayer.follow(player);
      this.#hearNews();
      return handles[0];
    });
  }

  reload(graphOrArt) {
    const art = artOf(graphOrArt);
    let heirs;
    try {
      heirs = heirsIn(art.graph, this.#players);
    } catch (refusal) {
      return logged(errorOf(refusal));
    }
    this.#tap?.note(null, "reload");
    this.#notices.holds++;
    try {
      this.#reload(art.graph, heirs);
      callEach(this.#reloadListeners, art); // before any callback that might draw it
    } finally {
      this.#notices.holds--;
    }
    this.#notices.deliver();
    return NO_ERROR;
  }

  [TAP]() {
    this.#tap ??= new Tap(this, this.#notices, () => {
      const layers = this.#players.map(asLayer.insideOf);
      return { linked: this.#linked, parameters: this.#parameters, layers };
    });
    for (const player of this.#players) asLayer.setTap(player, this.#tap);
    return this.#tap;
  }

  #reload(graph, heirs) {
    const [hindmost] = this.#players;
    const seed = asLayer.insideOf(hindmost).evaluator.chooser.dice;
    for (const player of this.#players) if (!heirs.includes(player)) player.close();
    this.#takeGraph(graph, carriedValues(this.#parameters, linkedBundles.get(graph)));
    const players = heirs.map((heir, index) => {
      if (heir) asLayer.reload(heir, graph, this.#layers.records[index].id, this.#parameters);
      return heir ?? this.#newLayer(graph, index, hindmost.speed, seed);
    });
    this.#takePlayers(players);
    this.#tap?.attach();
    const newcomers = this.#clocked.filter((player) => !heirs.includes(player));
    this.#startDefaults(newcomers);
    if (this.#paused) for (const player of newcomers) player.pause();
    this.#wanted = this.#layers.wanted(this.#parameters.numbers);
  }

  #setPaused(paused) {
    this.#tap?.note(null, paused ? "pause" : "resume");
    this.#paused = paused;
    for (const player of this.#clocked) asLayer.setPaused(player, paused);
  }

  #read(state) {
    const isReadable =
      state?.version === STATE_VERSION &&
      typeof state.paused === "boolean" &&
      Array.isArray(state.layers) &&
      state.layers.every(isRecord);
    if (!isReadable) throw unreadableState();
    const found = this.#clocked.flatMap((player) => {
      const its = state.layers.filter(({ id }) => id === asLayer.idOf(player));
      return its.map((layer) => ({ player, saved: asLayer.read(player, layer.state) }));
    });
    if (!found.length) throw misfit("The saved state has none of the graph's layers.");
    return found;
  }

  #play(playableId, options) {
    if (this.#tap?.holdsTime && this.#goesOnWith(playableId, options)) {
      return asLayer.play(this.#playerOf(playableId), playableId, options);
    }
    this.#tap?.noteRequest(null, "play", this.#idOrDefault(playableId), options);
    return this.#asOne(() => {
      const request = asLayer.play(this.#playerOf(playableId), playableId, options);
      if (this.#paused && request.handle.result?.reason !== "failed") this.resume();
      return request;
    });
  }

  /** Then `play` is only an update of its layer, which a hold passes over. */
  #goesOnWith(playableId, { restart = true } = {}) {
    const current = this.#playerOf(playableId).currentPlayableId;
    return !restart && !this.#paused && current !== "" && current === this.#idOrDefault(playableId);
  }

  #playerOf(playableId) {
    const layerId = this.#linked.layerIdOf(this.#idOrDefault(playableId));
    return this.#players[this.#layers.indices.get(layerId ?? "") ?? 0];
  }

  #idOrDefault(playableId) {
    return playableId ?? this.#linked.records.defaultPlayableId;
  }

  /** Callbacks wait until every layer has settled. */
  #asOne(work) {
    let answer;
    this.#notices.holds++;
    try {
      answer = work();
      this.#spreadNews();
    } finally {
      this.#notices.holds--;
    }
    this.#notices.deliver();
    return answer;
  }

  #spreadNews() {
    for (let pass = 0; pass < MAX_PASSES && !this.#paused && this.#news.hasCome; pass++) {
      this.#hearNews();
      for (const player of this.#clocked) player.update(0);
    }
  }

  #hearNews() {
    this.#news.hasCome = false;
    const wanted = this.#layers.wanted(this.#parameters.numbers);
    if (wanted.every((isWanted, index) => isWanted === this.#wanted[index])) return;
    this.#wanted = wanted;
    this.#placed = EMPTY;
  }

  #place() {
    if (this.#isPlaced()) return;
    this.#places = this.#layers.place(this.#positions, this.#wanted);
    this.#placed = this.#positions.map(({ clip, frame, visible }) => ({ clip, frame, visible }));
    const pieces = [];
    for (const [index, { id }] of this.#layers.records.entries()) {
      const at = this.#positions[index];
      const place = this.#places[index];
      const sprite = place && at.clip.sprites[at.frame];
      if (sprite) pieces.push(Object.freeze({ layerId: id, sprite, x: place.x, y: place.y }));
    }
    this.#pieces = Object.freeze(pieces);
  }

  #isPlaced() {
    for (let index = 0; index < this.#placed.length; index++) {
      const at = this.#positions[index];
      const { clip, frame, visible } = this.#placed[index];
      if (at.frame !== frame || at.clip !== clip || at.visible !== visible) return false;
    }
    return this.#placed.length > 0;
  }

  #drawn() {
    this.#place();
    return this.#players.flatMap((player, index) => {
      return this.#places[index] ? [{ player, ...this.#places[index] }] : [];
    });
  }
}
