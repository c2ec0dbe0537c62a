// One run of the cart: its worker, and the turns in which that plays the frames that are due.

import { textOf } from "./dom.js";
import { FrameClock } from "./frame_clock.js";

/** @import { CaseStyle } from "./case.js" */

/**
 * A call of one of the player's functions, which is handed `text` first.
 * @typedef {{call: string, numbers: (number | boolean)[], text: string}} ControlEvent
 * @typedef {(call: string, numbers?: (number | boolean)[], text?: string) => void} Send
 *
 * @typedef {object} Opening
 * @property {"open"} kind
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} carts
 * @property {MessagePort} mixer
 * @property {Map<string, string>} stored
 * @property {string} languages
 * @property {string} [replay]
 *
 * @typedef {object} View
 * @property {"view"} kind
 * @property {ArrayBuffer} rgba
 * @property {number} volume
 * @property {boolean} isOver
 * @property {boolean} isPaused
 * @property {boolean} isTyping
 * @property {boolean} wantsFullscreen
 * @property {CaseStyle} caseStyle
 *
 * @typedef {{kind: "turn", events: ControlEvent[], frames: number}} Turn
 * @typedef {{kind: "store", name: string, text: string}} Store
 * @typedef {Opening | Turn | Store} ToWorker
 * @typedef {View | Store | {kind: "ready"} | {kind: "read", name: string}
 *   | {kind: "failed" | "notice", text: string}} FromWorker
 */

export class Run {
  /** How long the turn in hand has taken while the page was on show. */
  busyMs = 0;
  #worker = new Worker(URL.createObjectURL(new Blob([textOf("game-worker")])));
  #clock = new FrameClock();
  #isReady = false;
  #isBusy = false;
  /** @type {ControlEvent[]} */
  #events = [];

  /**
   * Gets the cart ready, and runs none of its code.
   * @param {Opening} opening
   * @param {(message: FromWorker) => void} hear
   */
  constructor(opening, hear) {
    this.#worker.onerror = (error) => hear({ kind: "failed", text: error.message ?? "no worker" });
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      this.#isReady ||= data.kind === "ready";
      if (data.kind === "view") {
        this.#isBusy = false;
        this.busyMs = 0;
      }
      hear(data);
    };
    this.#worker.postMessage(opening, [opening.mixer]);
  }

  /** @type {Send} */
  send(call, numbers = [], text = "") {
    this.#events.push({ call, numbers, text });
  }

  /** @param {Store} change that another tab has made */
  noteStored(change) {
    if (this.#isReady) this.#worker.postMessage(change);
  }

  /** @param {number} nowMs at a refresh of the display */
  advance(nowMs) {
    const passedMs = this.#clock.moveTo(nowMs);
    if (this.#isBusy) this.busyMs += passedMs;
    if (this.#isBusy || !this.#isReady) return;
    const frames = this.#clock.takeFrames();
    if (!frames) return;
    this.#isBusy = true;
    this.#worker.postMessage({ kind: "turn", events: this.#events.splice(0), frames });
  }

  end() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
