// A call that a game has made, as recordings and reports carry it. See docs/link-protocol.md.
import { FLAG, NUMBER, TEXT, WHOLE, optional, recordOf } from "./shapes.js";

export const CALL = recordOf({
  call: TEXT,
  id: optional(TEXT), // of the playable or the parameter
  number: optional(NUMBER), // the seconds, the speed, the frame, or the value; a bool is 0 or 1
  text: optional(TEXT), // the choice, the end behaviour or the stop mode
  keepFrame: optional(FLAG),
  goesOn: optional(FLAG), // `restart` was false
  onLayer: optional(FLAG),
  layer: optional(TEXT),
  repeats: optional(WHOLE), // in a recording: how many more of the same update followed
});

/** `layerId` is null unless it is made on a character's layer. */
export function callOn(layerId, call, fields = {}) {
  const { id = "", number = 0, text = "", keepFrame = false, goesOn = false } = fields;
  const onLayer = layerId !== null;
  return { call, id, number, text, keepFrame, goesOn, onLayer, layer: layerId ?? "", repeats: 0 };
}

/** The key of the method that gives a `Tap`. The link is another module, and so it is registered. */
export const TAP = Symbol.for("flipgraph.tap");

/** Of a player or a character, or of the object that shows one in Phaser or PixiJS. */
export function tapOf(given) {
  const performer = given?.[TAP] ? given : (given?.character ?? given?.player);
  if (!performer?.[TAP]) throw new TypeError("This is neither a Player nor a Character.");
  return performer[TAP]();
}
