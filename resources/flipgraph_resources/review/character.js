// One graph of the page, and a canvas that plays something of it.
class Character {
  #images = null;

  constructor(record) {
    Object.assign(this, record);
    this.graph = new Graph(record.bundle);
    this.playables = [...record.flows, ...record.clips];
    const index = (records) => new Map(records.map((each) => [each.id, each]));
    this.clipsById = index(record.bundle.clips);
    this.nodesById = index(record.bundle.nodes);
    this.flowsById = index(record.bundle.flows);
  }

  /** Decoded when first shown: a project may have hundreds of characters. */
  get images() {
    return (this.#images ??= this.pages.map((png) =>
      Object.assign(new Image(), { src: `data:image/png;base64,${png}` }),
    ));
  }

  get favorite() {
    const playable = this.playables.filter(({ missing }) => !missing);
    return playable.find(({ id }) => id === this.graph.defaultPlayableId) ?? playable[0];
  }

  /** The nodes of a flow; none for a clip. */
  chain(playableId) {
    const nodes = [];
    let node = this.nodesById.get(this.flowsById.get(playableId)?.entry_node_id);
    for (; node; node = this.nodesById.get(node.next_node_id)) nodes.push(node);
    return nodes;
  }

  /** The least box around the pivot that holds every canvas of a playable. */
  bounds(playableId) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const clipIds = new Set([playableId, ...this.chain(playableId).map((node) => node.clip_id)]);
    for (const frame of [...clipIds].flatMap((id) => this.clipsById.get(id)?.frames ?? [])) {
      const sprite = this.graph.sprites[frame.sprite];
      if (!sprite) continue;
      const [left, top] = [Math.round(-sprite.pivotX), Math.round(-sprite.pivotY)];
      box.left = Math.min(box.left, left);
      box.top = Math.min(box.top, top);
      box.right = Math.max(box.right, left + sprite.canvasWidth);
      box.bottom = Math.max(box.bottom, top + sprite.canvasHeight);
    }
    if (box.left === Infinity) return { x: 0, y: 0, width: 1, height: 1 };
    return { x: -box.left, y: -box.top, width: box.right - box.left, height: box.bottom - box.top };
  }
}

/** Plays on a canvas that is as large as its parent allows, in whole pixels if it is enlarged. */
class Projection {
  #drawn;

  /** Art that is larger than `largest` pixels a side is drawn smaller, to save memory. */
  constructor(character, playableId, canvas, largest = Infinity) {
    this.playableId = playableId;
    this.canvas = canvas;
    this.images = character.images;
    this.box = character.bounds(playableId);
    this.scale = Math.min(1, largest / Math.max(this.box.width, this.box.height));
    canvas.width = Math.ceil(this.box.width * this.scale);
    canvas.height = Math.ceil(this.box.height * this.scale);
    this.target = new CanvasTarget(this.images);
    this.player = new Player(character.graph, this.target);
    this.fit();
  }

  restart() {
    this.player.play(this.playableId);
  }

  fit() {
    const { parentElement: frame, style } = this.canvas;
    const { width, height } = this.box;
    const room = Math.min(frame.clientWidth / width, frame.clientHeight / height);
    const dots = room * devicePixelRatio;
    const zoom = (dots < 1 ? dots : Math.floor(dots)) / devicePixelRatio;
    style.width = `${width * zoom}px`;
    style.height = `${height * zoom}px`;
    style.imageRendering = dots < 1 ? "auto" : "pixelated";
  }

  draw() {
    const sprite = this.target.visible ? this.target.sprite : null;
    if (sprite === this.#drawn || (sprite && !this.images[sprite.page].complete)) return;
    this.#drawn = sprite;
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.target.draw(context, this.box.x * this.scale, this.box.y * this.scale, this.scale);
  }
}
