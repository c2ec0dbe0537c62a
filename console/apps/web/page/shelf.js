// What the browser keeps: saves under their carts' ids, whatever the page's address, and settings.

import { listen } from "./dom.js";

const PREFIX = "sprat/";

export class Shelf {
  /** @type {Map<string, string>} all of it, which serves alone where storage is blocked */
  texts = new Map();

  /** @param {(name: string, text: string) => void} onChange by another tab */
  constructor(onChange) {
    try {
      for (const [key, text] of Object.entries(localStorage)) {
        if (key.startsWith(PREFIX)) this.texts.set(key.slice(PREFIX.length), text);
      }
    } catch {
      // store() tells the player, if the game ever saves.
    }
    listen(window, ["storage"], ({ key, newValue }) => {
      if (!key?.startsWith(PREFIX)) return;
      this.texts.set(key.slice(PREFIX.length), newValue ?? "");
      onChange(key.slice(PREFIX.length), newValue ?? "");
    });
  }

  /**
   * Returns false if it will last only until the page closes.
   * @param {string} name
   * @param {string} text
   */
  store(name, text) {
    this.texts.set(name, text);
    try {
      localStorage.setItem(PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  }
}
