// The crowds of `bench_web`. It runs in Node and, for `inPhaser` and `linked`, in a page.
import { Character, Graph, Player } from "./flipgraph.mjs";

const CROWD = 10_000;
const DURATIONS_MS = Array(8).fill(100);
const LAP_SECONDS = 0.8;
const TICK = 1 / 60;
const WARM_TICKS = 300;
const TICKS_IN_A_FRAME = 6;
const TICKS_IN_A_TURN = 24;
/** Each must have all that a watch does only now and then, or the median would pass over it. */
const TICKS_IN_A_LINKED_TURN = 600;
const TURNS = 41;

class StoringTarget {
  sprite = null;
  visible = true;

  setSprite(sprite) {
    this.sprite = sprite;
  }

  setVisible(visible) {
    this.visible = visible;
  }
}

class BareCounter {
  frame = 0;
  ms = 0;
  target = new StoringTarget();

  constructor(sprites) {
    this.sprites = sprites;
  }

  update(seconds) {
    this.ms += seconds * 1000;
    while (this.ms >= DURATIONS_MS[this.frame]) {
      this.ms -= DURATIONS_MS[this.frame];
      this.frame = (this.frame + 1) % DURATIONS_MS.length;
      this.target.setSprite(this.sprites[this.frame]);
    }
  }
}

/** Seconds that spread a crowd evenly over its second lap. */
const headStart = (number) => LAP_SECONDS * (1 + ((number * 0.618034) % 1));

function crowdOf(make, length = CROWD) {
  const crowd = Array.from({ length }, make);
  crowd.forEach((each, number) => each.update(headStart(number)));
  return crowd;
}

function players(graph, playableId, count = CROWD) {
  return crowdOf(() => {
    const player = new Player(graph, new StoringTarget());
    player.play(playableId);
    return player;
  }, count);
}

// A loop for each class, so that each call is compiled for one, as in a game.
function tickPlayers(crowd) {
  for (const player of crowd) player.update(TICK);
}

function tickCounters(crowd) {
  for (const counter of crowd) counter.update(TICK);
}

function tickCharacters(crowd) {
  for (const character of crowd) character.update(TICK);
}

/** Each hero's speed changes on every tick; it stands for a second, and then runs for one. */
const WAVE = Array.from({ length: 120 }, (_, step) => (step < 60 ? 0.04 + step / 1200 : step / 40));

function steerBySwitch(heroes, tick) {
  for (let number = 0; number < heroes.length; number++) {
    heroes[number].set("speed", WAVE[(tick + number) % WAVE.length]);
    heroes[number].update(TICK);
  }
}

function steerByHand(heroes, tick, { isHurt, attacks, isGrounded }) {
  for (let number = 0; number < heroes.length; number++) {
    const hero = heroes[number];
    if (isHurt) hero.play("hurt", { restart: false });
    else if (attacks) hero.play("slash", { restart: false });
    else if (!isGrounded) hero.play("fall", { restart: false });
    else if (WAVE[(tick + number) % WAVE.length] > 0.1) hero.play("run", { restart: false });
    else hero.play("idle", { restart: false });
    hero.update(TICK);
  }
}

/** In Node, processor time, which other programs on the machine do not add to. */
function nowMs() {
  const used = globalThis.process?.cpuUsage();
  return used ? (used.user + used.system) / 1000 : performance.now();
}

/** The milliseconds of a tick on each side, in the round of turns with the median ratio. */
function inTurns(...sides) {
  return inTurnsOf(TICKS_IN_A_TURN, sides);
}

function inTurnsOf(ticksInATurn, sides) {
  const ticks = sides.map(() => 0);
  const run = (side, count) => {
    const start = nowMs();
    for (let left = count; left > 0; left--) sides[side](ticks[side]++);
    return (nowMs() - start) / count;
  };
  for (const side of sides.keys()) run(side, WARM_TICKS);
  const turn = (_, side) => {
    run(side, TICKS_IN_A_FRAME); // the other crowd is still in the processor's caches
    return run(side, ticksInATurn);
  };
  const rounds = Array.from({ length: TURNS }, () => sides.map(turn));
  return rounds.sort((one, other) => one[0] / one[1] - other[0] / other[1])[TURNS >> 1];
}

function againstLoops(tick, walker, count) {
  const plain = players(new Graph(walker), "walk", count);
  return inTurns(tick, () => tickPlayers(plain));
}

export function loops(walker) {
  const graph = new Graph(walker);
  const [crowd, counters] = [players(graph, "walk"), crowdOf(() => new BareCounter(graph.sprites))];
  return inTurns(
    () => tickPlayers(crowd),
    () => tickCounters(counters),
  );
}

export function resting(hero, walker) {
  const heroes = players(new Graph(hero), "main");
  return againstLoops(() => tickPlayers(heroes), walker);
}

/** `run` measures, once "hero 0" is watched. */
export function linked(hero, link) {
  const graph = new Graph(hero);
  const heroes = players(graph, "main", CROWD + 1);
  heroes.forEach((player, number) => link.add(`hero ${number}`, player));
  const [watched, unwatched, ...others] = heroes;
  const crowds = [watched, unwatched].map((first) => [first, ...others]);
  const run = (isSteered) => {
    const sides = crowds.map((crowd) => (tick) => {
      if (isSteered) crowd[0].set("speed", WAVE[tick % WAVE.length]);
      tickPlayers(crowd);
    });
    return inTurnsOf(TICKS_IN_A_LINKED_TURN, sides);
  };
  const tap = watched[Symbol.for("flipgraph.tap")]();
  return { run, isWatched: () => tap.layers[0].evaluator.trail !== null };
}

export function steered(hero) {
  const graph = new Graph(hero);
  const [switched, byHand] = [players(graph, "main"), players(graph, "idle")];
  const input = { isHurt: false, attacks: false, isGrounded: true };
  return inTurns(
    (tick) => steerBySwitch(switched, tick),
    (tick) => steerByHand(byHand, tick, input),
  );
}

export function characters(character, walker, count, plainCount) {
  const graph = new Graph(character);
  const crowd = crowdOf(() => new Character(graph), count);
  return againstLoops(() => tickCharacters(crowd), walker, plainCount);
}

/** The bytes by which the heap grows while unchanged `pieces` are read, and the number of reads. */
export function piecesGarbage(character) {
  const graph = new Graph(character);
  const crowd = crowdOf(() => new Character(graph));
  let pieces = 0;
  const growth = (rounds) => {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let round = 0; round < rounds; round++) {
      for (let number = 0; number < CROWD; number++) pieces += crowd[number].pieces.length;
    }
    return process.memoryUsage().heapUsed - before;
  };
  // Asking for the heap's size takes some of it, and compiling now and then takes more.
  const least = (rounds) => Math.min(...Array.from({ length: 20 }, () => growth(rounds)));
  const grown = least(1) - least(0);
  if (!pieces) throw new Error("The characters have no pieces.");
  return [Math.max(grown, 0), CROWD];
}

/** `attach` gives the player of an image. Neither side is drawn. */
export function inPhaser(scene, attach) {
  crowdOf(() => {
    const player = attach(scene.add.image(0, 0));
    player.play("walk");
    return player;
  });
  const tickImages = () => scene.events.emit("postupdate", 0, TICK * 1000);
  const frames = [...new Set(scene.children.list.map(({ frame }) => frame))];
  if (frames.length !== DURATIONS_MS.length) throw new Error("The players show too few frames.");
  const keyed = frames.map(({ texture, name }) => ({ key: texture.key, frame: name }));
  scene.anims.create({ key: "walk", frames: keyed, frameRate: 10, repeat: -1 });
  const sprites = Array.from({ length: CROWD }, () => scene.add.sprite(0, 0).play("walk"));
  sprites.forEach((sprite, number) => sprite.anims.update(0, headStart(number) * 1000));
  const { updateList } = scene.sys;
  updateList.update(); // it takes the new sprites in
  const tickSprites = () => updateList.sceneUpdate(0, TICK * 1000);
  if (updateList.length !== CROWD) throw new Error("Phaser does not update its sprites.");
  const times = inTurns(tickImages, tickSprites);
  const showing = new Set(scene.children.list.map(({ frame }) => frame));
  if (showing.size !== frames.length) throw new Error("The crowds do not show the clip's frames.");
  return times;
}
