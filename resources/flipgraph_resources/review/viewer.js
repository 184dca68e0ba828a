// The large stage, which plays one clip or flow as the game would, and its controls.
const BACKDROPS = ["checks", "dark", "light"];
const EVENTS_SHOWN = 4;

class Viewer {
  #character = null;
  #projection = null;
  #chain = [];
  #described = "";
  #listed = null;

  constructor() {
    const clicks = {
      restart: () => this.#projection.restart(),
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      play: () => this.#toggle(),
      release: () => this.#release(),
      replay: () => byId("replay").setAttribute("aria-pressed", !this.#replays),
      copy: () => copy(byId("id"), byId("copy")),
      backdrop: () => {
        const { dataset } = document.body;
        dataset.backdrop = BACKDROPS[(BACKDROPS.indexOf(dataset.backdrop) + 1) % BACKDROPS.length];
      },
    };
    for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
    byId("speed").onchange = () => this.#player.setSpeed(Number(byId("speed").value));
    addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#projection?.fit()).observe(byId("stage"));
  }

  get #player() {
    return this.#projection.player;
  }

  get #replays() {
    return byId("replay").getAttribute("aria-pressed") === "true";
  }

  show(character, playable) {
    byId("viewer").hidden = !playable;
    if (!playable) return void (this.#projection = null);
    this.#character = character;
    this.#chain = character.chain(playable.id);
    this.#described = "";
    this.#listed = null;
    byId("name").textContent = byId("name").title = playable.name;
    byId("id").textContent = playable.id;
    byId("facts").textContent = playable.facts;
    byId("controls").disabled = playable.missing;
    byId("release").hidden = !this.#chain.some((node) => node.until_released);
    for (const id of ["events", "frames", "position"]) byId(id).replaceChildren();
    fill(byId("chain"), this.#chain.map((node, place) => this.#chip(node, place)));
    this.#projection = new Projection(character, playable.id, byId("picture"));
    this.#player.onEvent((event) => this.#announce(event));
    this.#player.setSpeed(Number(byId("speed").value));
    this.#projection.restart();
  }

  update(seconds) {
    if (!this.#projection) return;
    const wasPlaying = this.#player.state === "playing";
    this.#player.update(seconds);
    if (wasPlaying && this.#player.state === "stopped" && this.#replays) this.#projection.restart();
    this.#projection.draw();
    const { state, awaitsRelease, currentNodeId, currentFrameIndex } = this.#player;
    const described = [state, awaitsRelease, currentNodeId, currentFrameIndex].join();
    if (described !== this.#described) this.#describe();
    this.#described = described;
  }

  #press(event) {
    const keys = { " ": "play", ArrowLeft: "previous", ArrowRight: "next", r: "release", c: "copy" };
    const id = keys[event.key] ?? keys[event.key.toLowerCase()];
    const isTyping = event.target.matches?.("input, select");
    if (!id || isTyping || !this.#projection || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    byId(id).click();
  }

  #toggle() {
    if (this.#player.state === "stopped") this.#projection.restart();
    else if (this.#player.state === "paused") this.#player.resume();
    else this.#player.pause();
  }

  #release() {
    this.#player.release();
    this.#player.resume();
  }

  /** A player that has ended counts as being on its last frame. */
  #step(frames) {
    if (this.#player.state === "stopped") this.#goTo(frames - 1);
    else this.#player.step(frames);
  }

  #goTo(frameNumber) {
    this.#projection.restart();
    byId("events").replaceChildren();
    this.#player.step(frameNumber);
  }

  /** The node, clip and frame that are up, or that it ended on. */
  #place() {
    const { state, currentNodeId, currentFrameIndex } = this.#player;
    const { nodesById, clipsById } = this.#character;
    const node = nodesById.get(currentNodeId) ?? this.#chain.at(-1);
    const clip = clipsById.get(node?.clip_id ?? this.#projection.playableId);
    return { node, clip, frame: state === "stopped" ? clip.frames.length - 1 : currentFrameIndex };
  }

  #describe() {
    const isPlaying = this.#player.state === "playing";
    label(byId("play"), isPlaying ? words.pause : words.play).classList.toggle("playing", isPlaying);
    byId("release").disabled = !this.#player.awaitsRelease;
    const { node, clip, frame } = this.#place();
    if (frame < 0) return;
    if (this.#listed !== (node ?? clip)) this.#listFrames(node, clip);
    const [strip, current] = [byId("frames"), byId("frames").children[frame]];
    markCurrent(strip, current);
    strip.scrollLeft = current.offsetLeft - strip.offsetLeft - strip.clientWidth / 2;
    markCurrent(byId("chain"), byId("chain").children[this.#chain.indexOf(node)]?.firstChild);
    byId("position").textContent = this.#frameText(clip, frame);
  }

  #frameText(clip, frame) {
    return words.frame.replace("{frame}", frame).replace("{ms}", clip.frames[frame].duration_ms);
  }

  #listFrames(node, clip) {
    this.#listed = node ?? clip;
    const frames = clip.frames.map(({ duration_ms }, frame) => {
      const names = (node?.events ?? []).filter((e) => e.frame === frame).map(({ name }) => name);
      const goThere = () => this.#step(frame - this.#place().frame);
      const control = button(names.length ? "event" : "", goThere, frame);
      control.style.flexGrow = duration_ms;
      return label(control, [this.#frameText(clip, frame), ...names].join(" · "));
    });
    fill(byId("frames"), frames);
  }

  #chip(node, place) {
    const { clipsById, node_names: names } = this.#character;
    const count = (sum, each) => sum + clipsById.get(each.clip_id).frames.length * each.repeat;
    const playFromThere = () => {
      this.#goTo(this.#chain.slice(0, place).reduce(count, 0));
      this.#player.resume();
    };
    const repeats = node.until_released ? words.waits : node.repeat > 1 ? `×${node.repeat}` : "";
    const parts = [element("strong", "", names[node.id]), element("small", "", repeats)];
    return element("li", "", button("", playFromThere, ...parts));
  }

  #announce({ name, value }) {
    const list = byId("events");
    list.append(element("li", "", value ? `${name}: ${value}` : name));
    list.lastChild.onanimationend = ({ target }) => target.remove();
    if (list.children.length > EVENTS_SHOWN) list.firstChild.remove();
  }
}
