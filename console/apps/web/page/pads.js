// Game pads, which the browser lays out as its "standard" pad where it knows them.

/** SDL's names, in the browser's order. */
const BUTTONS = [
  "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger+", "righttrigger+",
  "back", "start", "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright",
];
const AXES = ["leftx", "lefty", "rightx", "righty"];
const PLAYER_COUNT = 8;
/** The gap keeps a stick that rests near the edge from chattering. */
const AXIS_PRESS = 0.49;
const AXIS_RELEASE = 0.34;

function connectedPads() {
  try {
    return navigator.getGamepads();
  } catch {
    // A frame may be refused them, and a page over plain HTTP may have none.
    return [];
  }
}

/**
 * @param {Gamepad} pad
 * @param {Set<string>} before
 */
function heldOn(pad, before) {
  const held = new Set(BUTTONS.filter((_, i) => pad.buttons[i]?.pressed));
  AXES.forEach((axis, i) => {
    const push = pad.axes[i] ?? 0;
    const name = axis + (push < 0 ? "-" : "+");
    if (Math.abs(push) > (before.has(name) ? AXIS_RELEASE : AXIS_PRESS)) held.add(name);
  });
  return held;
}

export class Pads {
  /** Each pad takes the first place that is free, so unplugging one moves no other player. */
  #places = Array.from({ length: PLAYER_COUNT }, () => ({
    index: -1,
    held: /** @type {Set<string>} */ (new Set()),
  }));

  /**
   * Sends what has changed, and returns whether anything was pressed.
   * @param {import("./run.js").Send} send
   */
  poll(send) {
    const pads = connectedPads();
    for (const pad of pads) {
      if (!pad || this.#places.some((place) => place.index === pad.index)) continue;
      const free = this.#places.find((place) => place.index < 0);
      if (free) free.index = pad.index;
    }
    let hasPress = false;
    this.#places.forEach((place, player) => {
      if (place.index < 0) return;
      const pad = pads[place.index];
      const held = pad ? heldOn(pad, place.held) : new Set();
      for (const name of new Set([...place.held, ...held])) {
        if (held.has(name) === place.held.has(name)) continue;
        hasPress ||= held.has(name);
        send("controls_pad", [player, held.has(name)], name);
      }
      place.held = held;
      if (!pad) place.index = -1;
    });
    return hasPress;
  }
}
