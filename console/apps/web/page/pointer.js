// The mouse, a pen or a finger on the screen, as the cart's one pointer.

import { listen } from "./dom.js";
import { SCREEN_SIZE } from "./layout.js";

const BUTTON_BITS = 7;
const PIXELS_PER_NOTCH = 50;

/**
 * @param {HTMLElement} screen
 * @param {import("./run.js").Send} send
 */
export function watchPointer(screen, send) {
  /** @type {number | undefined} the one that has pressed; a second finger is ignored */
  let pressing;

  /**
   * @param {number} place
   * @param {number} start
   * @param {number} length
   */
  const toPixel = (place, start, length) =>
    Math.max(0, Math.min(SCREEN_SIZE - 1, Math.floor(((place - start) / length) * SCREEN_SIZE)));

  listen(screen, ["pointerdown", "pointermove", "pointerup"], (event) => {
    if (event.type === "pointerdown" && pressing === undefined) {
      pressing = event.pointerId;
      screen.setPointerCapture(pressing);
    }
    if ((pressing ?? event.pointerId) !== event.pointerId) return;
    // A drag that began outside the screen is none of the cart's.
    const buttons = pressing === undefined ? 0 : event.buttons & BUTTON_BITS;
    const box = screen.getBoundingClientRect();
    const x = toPixel(event.clientX, box.left, box.width);
    send("controls_point", [true, x, toPixel(event.clientY, box.top, box.height), buttons]);
    if (event.type === "pointerup") pressing = undefined;
  });

  listen(screen, ["pointerleave", "pointercancel"], (event) => {
    if ((pressing ?? event.pointerId) !== event.pointerId) return;
    pressing = undefined;
    send("controls_point", [false, 0, 0, 0]);
  });

  let scrolled = 0;
  listen(screen, ["wheel"], (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    // A mouse gives a notch at a time, and a touchpad a stream of small moves.
    const isNotch = event.deltaMode !== 0 || Math.abs(event.deltaY) >= PIXELS_PER_NOTCH;
    scrolled += isNotch ? Math.sign(event.deltaY) : event.deltaY / PIXELS_PER_NOTCH;
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches) send("controls_wheel", [-notches]);
  });
}
