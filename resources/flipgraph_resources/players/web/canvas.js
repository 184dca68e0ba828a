// Loads a bundle in a browser, and draws its sprites on a canvas.
import { Graph } from "./graph.js";

export async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} cannot be loaded: status ${response.status}.`);
  const graph = new Graph(await response.json());
  // A file's name may hold "#", "?" or "%".
  const addressOf = (page) => page.file.split("/").map(encodeURIComponent).join("/");
  const images = graph.pages.map((page) => loadPage(new URL(addressOf(page), response.url)));
  return { graph, images: await Promise.all(images) };
}

function loadPage(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.crossOrigin = "anonymous"; // or WebGL could not use a page from another origin
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(`${url} cannot be loaded.`));
    image.src = url;
  });
}

export class CanvasTarget {
  #images;
  sprite = null;
  visible = true;

  constructor(images) {
    this.#images = images;
  }

  setSprite(sprite) {
    this.sprite = sprite;
  }

  setVisible(visible) {
    this.visible = visible;
  }

  draw(context, x, y, scale = 1) {
    const { sprite } = this;
    if (!sprite || !this.visible) return;
    // The canvas is snapped to a pixel, not the trimmed picture, so that frames stay in line.
    const left = Math.round(x - sprite.pivotX * scale) + sprite.offsetX * scale;
    const top = Math.round(y - sprite.pivotY * scale) + sprite.offsetY * scale;
    const smoothed = context.imageSmoothingEnabled;
    context.imageSmoothingEnabled = false;
    const from = [sprite.x, sprite.y, sprite.width, sprite.height];
    const to = [left, top, sprite.width * scale, sprite.height * scale];
    context.drawImage(this.#images[sprite.page], ...from, ...to);
    context.imageSmoothingEnabled = smoothed;
  }
}
