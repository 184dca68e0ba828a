// What a player wants its target to show, and what the target was last told.
import { callSafely } from "./handles.js";

/** Nothing reaches the target before `flush`, so it never sees half a change. */
export class Display {
  #told = undefined;
  #spriteDue = false;
  #visibleDue = false;
  reel = null;
  frame = -1;
  visible = true;

  constructor(target) {
    const fits = typeof target?.setSprite === "function" && typeof target.setVisible === "function";
    this.target = fits ? target : null;
  }

  show(reel, frame) {
    this.reel = reel;
    this.frame = reel ? frame : -1;
    this.#spriteDue = true;
  }

  /** Always passed on: the game may have hidden the target itself. */
  setVisible(visible) {
    this.visible = visible;
    this.#visibleDue = true;
  }

  flush() {
    if (!this.target) return;
    const sprite = this.reel ? this.reel.sprites[this.frame] : null;
    if (this.#spriteDue && sprite !== this.#told) {
      this.#told = sprite;
      callSafely(() => this.target.setSprite(sprite));
    }
    if (this.#visibleDue) {
      this.#visibleDue = false;
      callSafely(() => this.target.setVisible(this.visible));
    }
  }
}
