// The mixer, wherever it runs. It obeys whoever holds the other end of its latest port.

/** @import { Wasm } from "./wasm.js" */

export class Mixer {
  /** @type {Wasm | undefined} set once it can play */
  #wasm;
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {Uint8Array | undefined} the request in hand */
  #request;

  imports = {
    // The answer goes back in the request's own memory, which leaves the audio thread no garbage.
    send_sound: (/** @type {number} */ address, /** @type {number} */ size) => {
      const request = this.#request;
      const answer = request && request.length >= size ? request : new Uint8Array(size);
      answer.set(this.#wasm?.bytes(address, size) ?? []);
      this.#port?.postMessage(answer, [answer.buffer]);
    },
  };

  /**
   * @param {Wasm} wasm
   * @param {Uint8Array} carts
   * @param {number} rateHz
   */
  start(wasm, carts, rateHz) {
    if (wasm.give(carts).speaker_start(rateHz)) this.#wasm = wasm;
  }

  /** @param {MessagePort} port */
  obey(port) {
    this.#port?.close();
    this.#port = port;
    port.onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      this.#request = data;
      this.#wasm?.give(data).speaker_obey();
    };
  }

  /**
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  render(left, right) {
    if (!this.#wasm) return;
    const address = this.#wasm.call.speaker_render(left.length);
    const samples = new Float32Array(this.#wasm.memory.buffer, address, 2 * left.length);
    for (let i = 0; i < left.length; i++) {
      left[i] = samples[2 * i];
      right[i] = samples[2 * i + 1];
    }
  }
}
