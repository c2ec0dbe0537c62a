// A touch screen shows its keyboard only for a text field, so a cart that asks for text gets one.

import { element, listen } from "./dom.js";

/** A cart takes 16 characters in an update, and may have two frames to an update. */
const CHARACTERS_PER_FRAME = 8;

export class Typing {
  #button = element("typing");
  #field = /** @type {HTMLInputElement} */ (element("typing-field"));
  /** @type {string[]} the field's characters when it last changed */
  #seen = [];
  /** @type {string[]} */
  #unsent = [];

  constructor() {
    listen(this.#field, ["input"], () => this.#noteChange());
    listen(this.#field, ["keydown"], ({ key, isComposing }) => {
      if (isComposing) return;
      if (key === "Backspace" && !this.#seen.length) this.#unsent.push("\b");
      if (key !== "Enter") return;
      this.#unsent.push("\r");
      this.#clear();
    });
  }

  /** A phone's keyboard names no keys, and may replace a whole word, so the text is compared. */
  #noteChange() {
    const text = [...this.#field.value];
    let same = 0;
    while (same < text.length && text[same] === this.#seen[same]) same++;
    this.#unsent.push(...this.#seen.slice(same).fill("\b"), ...text.slice(same));
    this.#seen = text;
  }

  #clear() {
    this.#field.value = "";
    this.#seen = [];
  }

  /** Returns the next frame's share of what has been typed. */
  take() {
    return this.#unsent.splice(0, CHARACTERS_PER_FRAME).join("");
  }

  /** @param {boolean} isWanted */
  offer(isWanted) {
    if (isWanted !== this.#button.hidden) return;
    if (document.activeElement === this.#field) element("screen").focus({ preventScroll: true });
    this.#button.hidden = !isWanted;
    this.#unsent = [];
    this.#clear();
  }
}
