import { CanvasTarget, Player, animate, load } from "./flipgraph.js";
import { connect } from "./flipgraph-link.js";

const later = setTimeout;
globalThis.setTimeout = (retry, ms) => later(retry, ms / 50);

const { graph, images } = await load("stage.json");
const target = new CanvasTarget(images);
const hero = new Player(graph, target);
hero.play("main");
connect({ hero });
let drawn;
animate(document.querySelector("canvas"), (context, seconds) => {
  if (hero.get("on")) {
    hero.set("n", hero.get("n") + 1);
    hero.set("mood", hero.get("n") < 40 ? "calm" : "sad");
  }
  hero.update(Math.min(seconds, 0.05)); // or a stall would pass over a whole clip
  target.draw(context, 8, 16);
  const channels = [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
  const colour = channels.map((channel) => channel.toString(16).padStart(2, "0")).join("");
  if (colour !== drawn) console.log(`colour #${(drawn = colour)}`);
});
