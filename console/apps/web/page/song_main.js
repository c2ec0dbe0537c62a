// The song's page: play and pause, go to any row, and silence channels.

import { element, listen, offerNotices, showFailure, showUnsupported } from "./dom.js";
import { loadPlayer } from "./player.js";
import { CHANNEL_COLOURS, drawRows, drawScope } from "./song_view.js";
import { Speaker } from "./speaker.js";
import { Wasm } from "./wasm.js";

/** @import { Place } from "./song_view.js" */

class Deck {
  #wasm;
  #speaker;
  /** @type {(Place & {button: HTMLElement})[]} */
  #places = [];
  /** @type {HTMLCanvasElement[]} */
  #scopes = [];
  #isPlaying = false;
  #hasEnded = false;
  #muted = 0;
  #step = 0;
  /** By the device's clock. */
  #cueSeconds = 0;

  /**
   * @param {Wasm} wasm
   * @param {Speaker} speaker
   */
  constructor(wasm, speaker) {
    this.#wasm = wasm;
    this.#speaker = speaker;
    element("facts").textContent = wasm.text(wasm.call.deck_description());
    for (let place = 0; place < wasm.call.deck_place_count(); place++) this.#addPlace(place);
    CHANNEL_COLOURS.forEach((colour, channel) => this.#addChannel(channel, colour));
    this.#cue(0);
  }

  /** @param {number} place */
  #addPlace(place) {
    const last = this.#places.at(-1);
    const firstStep = last ? last.firstStep + last.rows : 0;
    const rows = this.#wasm.call.deck_place_rows(place);
    const name = this.#wasm.text(this.#wasm.call.deck_place_name(place));
    const button = element("order").appendChild(document.createElement("button"));
    button.appendChild(document.createElement("span")).textContent = name;
    button.title = button.ariaLabel = name || `Part ${place + 1}`;
    button.style.flex = `${rows} 1 0`;
    listen(button, ["click"], () => {
      this.#cue(firstStep);
      this.play(true);
    });
    this.#places.push({ name, firstStep, rows, button });
  }

  /**
   * @param {number} channel
   * @param {string} colour
   */
  #addChannel(channel, colour) {
    const name = this.#wasm.text(this.#wasm.call.deck_channel_name(channel));
    const button = element("channels").appendChild(document.createElement("button"));
    button.appendChild(document.createElement("span")).textContent = name || String(channel + 1);
    this.#scopes.push(button.appendChild(document.createElement("canvas")));
    button.style.color = colour;
    button.title = "Hear or silence this channel";
    button.ariaPressed = "true";
    listen(button, ["click"], () => {
      this.#wasm.call.deck_mute((this.#muted ^= 1 << channel));
      button.ariaPressed = String(!(this.#muted & (1 << channel)));
    });
  }

  /** @param {number} step */
  #cue(step) {
    this.#wasm.call.deck_cue(step);
    this.#wasm.call.deck_mute(this.#muted);
    this.#cueSeconds = this.#speaker.context.currentTime;
    this.#hasEnded = false;
    this.#step = step;
  }

  play(isPlaying = !this.#isPlaying) {
    if (isPlaying && this.#hasEnded) this.#cue(0);
    this.#isPlaying = isPlaying;
    // After the last row, the device stays on for whatever rings on.
    this.#speaker.want(isPlaying || this.#hasEnded);
    element("play").ariaLabel = isPlaying ? "Pause" : "Play";
  }

  #follow() {
    const { currentTime, baseLatency, outputLatency } = this.#speaker.context;
    const heardSeconds = currentTime - baseLatency - (outputLatency || 0) - this.#cueSeconds;
    const step = this.#wasm.call.deck_follow(Math.max(heardSeconds, 0));
    if (step >= 0) {
      this.#step = step;
    } else if (!this.#hasEnded) {
      this.#hasEnded = true;
      this.play(false);
    }
  }

  draw() {
    this.#follow();
    const step = this.#step;
    const seconds = Math.floor(this.#wasm.call.deck_step_seconds(step));
    element("time").textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    for (const { firstStep, rows, button } of this.#places) {
      const played = (step - firstStep) / rows;
      button.style.setProperty("--played", `${100 * Math.min(Math.max(played, 0), 1)}%`);
      button.ariaCurrent = String(played >= 0 && played < 1);
    }
    this.#scopes.forEach((canvas, channel) => drawScope(canvas, this.#wasm, channel));
    const rows = /** @type {HTMLCanvasElement} */ (element("rows"));
    drawRows(rows, this.#wasm, this.#places, { step, muted: this.#muted });
    requestAnimationFrame(() => this.draw());
  }
}

async function main() {
  const player = await loadPlayer();
  const speaker = new Speaker(player);
  const mixer = speaker.connect();
  /** @type {Wasm} */
  const wasm = await Wasm.load(player.module, {
    fail: (text) => showFailure(wasm.text(text)),
    send_sound: (address, size) => mixer.postMessage(wasm.bytes(address, size).slice()),
  });
  // The rows follow the device's clock, so the mixer's answers are only drained.
  mixer.start();
  if (!wasm.give(player.carts).deck_open()) return;
  await speaker.ready;
  const deck = new Deck(wasm, speaker);
  listen(element("play"), ["click"], () => deck.play());
  listen(window, ["keydown"], (event) => {
    if (event.code !== "Space" || event.target !== document.body) return;
    event.preventDefault();
    if (!event.repeat) deck.play();
  });
  deck.draw();
}

offerNotices();
main().catch(showUnsupported);
