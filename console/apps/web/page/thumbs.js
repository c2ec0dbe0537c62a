// The case's pad and buttons. They go by where each thumb is now, so a thumb can slide across them.

import { element, listen } from "./dom.js";

/** In the order of btn(). */
const NAMES = ["left", "right", "up", "down", "o", "x", "pause"];
const [LEFT, RIGHT, UP, DOWN, O, X, PAUSE] = NAMES.map((_, i) => 1 << i);

/** These are in radii of the control. A thumb between O and X is on both. */
const PAD_REACH = 1.35;
const PAD_DEAD_ZONE = 0.16;
const BUTTON_REACH = 1.45;
/** A diagonal takes 36 degrees, so the four straight ways are easier to hold. */
const DIAGONAL_SLOPE = Math.tan((27 * Math.PI) / 180);

/**
 * Where the thumb is from the middle of an element, in its radii.
 * @param {PointerEvent} thumb
 * @param {string} id
 */
function offsetFrom(thumb, id) {
  const { left, top, width, height } = element(id).getBoundingClientRect();
  const x = (2 * (thumb.clientX - left)) / width - 1;
  const y = (2 * (thumb.clientY - top)) / height - 1;
  return { x, y, distance: Math.hypot(x, y) };
}

/** @param {{x: number, y: number, distance: number}} offset */
function directionsOf({ x, y, distance }) {
  if (distance < PAD_DEAD_ZONE) return 0;
  const across = Math.abs(x) > Math.abs(y) * DIAGONAL_SLOPE ? (x < 0 ? LEFT : RIGHT) : 0;
  const along = Math.abs(y) > Math.abs(x) * DIAGONAL_SLOPE ? (y < 0 ? UP : DOWN) : 0;
  return across | along;
}

/**
 * @param {PointerEvent} thumb
 * @param {number} before what it held at its last event
 */
function buttonsUnder(thumb, before) {
  const round =
    (offsetFrom(thumb, "o").distance < BUTTON_REACH ? O : 0) |
    (offsetFrom(thumb, "x").distance < BUTTON_REACH ? X : 0);
  if (round) return round;
  // A thumb that only slides onto Pause does not mean it.
  const mayPause = thumb.type === "pointerdown" || before === PAUSE;
  if (mayPause && offsetFrom(thumb, "pause").distance < BUTTON_REACH) return PAUSE;
  // One that overshoots the pad goes on steering.
  const pad = offsetFrom(thumb, "pad");
  return pad.distance < PAD_REACH || before & (LEFT | RIGHT | UP | DOWN) ? directionsOf(pad) : 0;
}

/** @param {import("./run.js").Send} send */
export function watchThumbs(send) {
  const shell = element("shell");
  /** @type {Map<number, number>} the buttons under each thumb */
  const thumbs = new Map();
  let held = 0;

  function update() {
    const now = [...thumbs.values()].reduce((all, buttons) => all | buttons, 0);
    if (now === held) return;
    held = now;
    shell.dataset.held = NAMES.filter((_, i) => held & (1 << i)).join(" ");
    send("controls_touch", [held]);
  }

  listen(shell, ["pointerdown", "pointermove"], (event) => {
    // Any touch makes the case's buttons the ones that a cart's prompts name.
    if (event.type === "pointerdown" && event.pointerType === "touch")
      send("controls_touch", [held]);
    const isOnCase = !(event.target instanceof Element && event.target.closest("#screen, button"));
    if (event.type === "pointerdown" ? !isOnCase : !thumbs.has(event.pointerId)) return;
    thumbs.set(event.pointerId, buttonsUnder(event, thumbs.get(event.pointerId) ?? 0));
    update();
  });
  listen(window, ["pointerup", "pointercancel", "blur"], (event) => {
    if ("pointerId" in event) thumbs.delete(event.pointerId);
    else thumbs.clear();
    update();
  });
}
