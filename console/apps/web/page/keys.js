// The keyboard.

import { listen } from "./dom.js";
import { KEYS } from "./key_table.js";

/** @type {Record<string, string | undefined>} */
const TYPED_BY_NAME = { Backspace: "\b", Tab: "\t", Enter: "\r" };

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  // Windows reports AltGr as Ctrl with Alt.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  return isCommand && !event.getModifierState("AltGraph") && !/^(Control|Alt)/.test(event.code);
}

/**
 * @param {import("./run.js").Send} send
 * @param {(event: KeyboardEvent) => boolean} isCarts whether the cart is to have that press
 */
export function watchKeys(send, isCarts) {
  /** @type {Set<string>} */
  const held = new Set();

  /**
   * @param {string} code
   * @param {boolean} isDown
   */
  function change(code, isDown) {
    const key = KEYS.get(code);
    if (!key || held.has(code) === isDown) return;
    held[isDown ? "add" : "delete"](code);
    send("controls_key", [key.usbCode, isDown], key.name);
  }

  listen(window, ["keydown"], (event) => {
    if (!isCarts(event) || isShortcut(event)) return;
    // Even a repeat of an arrow or of Space would scroll the page around a frame.
    if (!/^F\d/.test(event.code)) event.preventDefault();
    change(event.code, true);
    const text = [...event.key].length === 1 ? event.key : TYPED_BY_NAME[event.key];
    if (text) send("controls_type", [], text);
  });

  const releaseAll = () => held.forEach((code) => change(code, false));
  // A Mac reports no key that comes up while Command is down.
  listen(window, ["keyup"], (event) => {
    if (event.key === "Meta") releaseAll();
    else change(event.code, false);
  });
  listen(window, ["blur"], releaseAll);
}
