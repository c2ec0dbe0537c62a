// Small helpers for the page's elements.

import { unpack } from "./unpack.js";

/** @param {string} id of an element that the page has */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function textOf(id) {
  return element(id).textContent ?? "";
}

/** @param {string} id of a canvas */
export function contextOf(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(id));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Calls `listener` for each of the events, and lets it cancel them.
 * @template {keyof WindowEventMap} Type
 * @param {EventTarget} target
 * @param {Type[]} types
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
export function listen(target, types, listener) {
  for (const type of types) {
    target.addEventListener(type, /** @type {EventListener} */ (listener), { passive: false });
  }
}

/** @param {string} text that explains why nothing is playing */
export function showFailure(text) {
  element("failure-text").textContent = text.trimEnd();
  element("failure").hidden = false;
}

/** @param {unknown} error from loading the player */
export function showUnsupported(error) {
  showFailure(
    "This could not start. The page may be incomplete, or the browser too old: it needs " +
      `Chrome 95, Firefox 115, Safari 16.4 or later.\n\n${error}`,
  );
}

/** Fills in the notices when they are first opened. */
export function offerNotices() {
  element("notices").addEventListener("toggle", async () => {
    const bytes = await unpack(textOf("notices-file"));
    element("notices-text").textContent = new TextDecoder().decode(bytes);
  }, { once: true });
}
