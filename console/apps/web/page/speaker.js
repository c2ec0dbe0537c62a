// The sound device, and the mixer that feeds it.

import { listen, textOf } from "./dom.js";
import { Mixer } from "./mixer.js";
import { Wasm } from "./wasm.js";

/** @import { Player } from "./player.js" */

const FALLBACK_BLOCK_FRAMES = 2048;
const VOLUME_GLIDE_SECONDS = 0.01;
/** A device takes a moment to start, and what plays meanwhile should not be lost. */
const START_GRACE_MS = 1000;

export class Speaker {
  context = new AudioContext();
  #gain = new GainNode(this.context);
  #isWanted = false;
  #wantedAtMs = 0;
  #volume = 1;
  /** @type {Promise<(port: MessagePort) => void>} */
  #connectPort;

  /** @param {Player} player */
  constructor(player) {
    this.#gain.connect(this.context.destination);
    // A browser that allows sound without a tap would start at once.
    this.context.suspend();
    this.#connectPort = this.#startWorklet(player).catch(() => this.#startOnMainThread(player));
    // An iPhone's ring switch silences a page that does not ask for this.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    // A phone stops the sound for a call or another app, and starts it again only within a tap.
    listen(window, ["pointerup", "touchend", "keydown", "focus"], () => {
      if (this.#isWanted) this.#apply();
    });
  }

  /** @param {Player} player */
  async #startWorklet({ bytes, carts }) {
    // A page from disk may not load a worklet from a blob.
    const source = encodeURIComponent(textOf("mixer-worklet"));
    await this.context.audioWorklet.addModule(`data:text/javascript,${source}`);
    const node = new AudioWorkletNode(this.context, "mixer", {
      numberOfInputs: 0,
      outputChannelCount: [2],
      processorOptions: { player: bytes, carts },
    });
    node.connect(this.#gain);
    return (/** @type {MessagePort} */ port) => node.port.postMessage(port, [port]);
  }

  /**
   * A page served over plain HTTP, as on a home network, is given no worklets. The cart is still
   * on another thread, so a slow frame leaves no gap here either.
   * @param {Player} player
   */
  async #startOnMainThread({ module, carts }) {
    const mixer = new Mixer();
    mixer.start(await Wasm.load(module, mixer.imports), carts, this.context.sampleRate);
    const node = this.context.createScriptProcessor(FALLBACK_BLOCK_FRAMES, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) =>
      mixer.render(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
    node.connect(this.#gain);
    return (/** @type {MessagePort} */ port) => mixer.obey(port);
  }

  /** Settles once the mixer is there, with the sound held until it is wanted. */
  get ready() {
    return this.#connectPort;
  }

  /** Returns a new port to the mixer. The last one goes dead. */
  connect() {
    const { port1, port2 } = new MessageChannel();
    this.#connectPort.then((connectPort) => connectPort(port2));
    return port1;
  }

  #apply() {
    if (this.#isWanted) this.context.resume();
    else this.context.suspend();
  }

  /** @param {boolean} isWanted whether the sound goes on, or holds where it is */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#wantedAtMs = performance.now();
    this.#apply();
  }

  /** Whether the device should be running by now, and is not. */
  get isMute() {
    const isOverdue = performance.now() - this.#wantedAtMs > START_GRACE_MS;
    return this.context.state !== "running" && isOverdue;
  }

  /** @param {number} share from 0 to 1. It is squared, so that the steps sound about equal. */
  setVolume(share) {
    if (share === this.#volume) return;
    this.#volume = share;
    this.#gain.gain.setTargetAtTime(share * share, this.context.currentTime, VOLUME_GLIDE_SECONDS);
  }
}
