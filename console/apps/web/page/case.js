// The case's colours, and whether it is on show.

import { listen } from "./dom.js";
import { layOut } from "./layout.js";

/** @typedef {{colours: number[], isHidden: boolean}} CaseStyle */

const PARTS = ["body", "buttons", "trim"];

/** @param {number} rgb */
function isPale(rgb) {
  return 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255) > 150;
}

export class Case {
  hasTouch = matchMedia("(pointer: coarse)").matches;
  /** @type {boolean | undefined} what the player has asked for, which overrules the cart */
  #choice;
  #isHidden = false;
  #applied = "";

  constructor() {
    const words = (document.documentElement.dataset.case ?? "").split(" ");
    const colours = PARTS.map((_, i) => parseInt(words[i].slice(1), 16));
    this.setStyle({ colours, isHidden: words.includes("hidden") });
    listen(window, ["resize"], () => layOut(this.isShown));
    // A laptop's screen may be touched too. The case waits until the finger has lifted.
    listen(window, ["pointerup"], (event) => {
      if (event.pointerType !== "touch" || this.hasTouch) return;
      this.hasTouch = true;
      setTimeout(() => layOut(this.isShown));
    });
  }

  get isShown() {
    return this.#choice ?? (this.hasTouch && !this.#isHidden);
  }

  toggle() {
    this.#choice = !this.isShown;
    layOut(this.isShown);
  }

  /** @param {CaseStyle} style */
  setStyle({ colours, isHidden }) {
    if (this.#applied === `${colours} ${isHidden}`) return;
    this.#applied = `${colours} ${isHidden}`;
    this.#isHidden = isHidden;
    const { style } = document.documentElement;
    PARTS.forEach((part, i) => {
      style.setProperty(`--${part}`, `#${colours[i].toString(16).padStart(6, "0")}`);
      style.setProperty(`--on-${part}`, isPale(colours[i]) ? "#111d35" : "#fff1e8");
    });
    layOut(this.isShown);
  }
}
