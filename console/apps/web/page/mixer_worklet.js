// Runs the mixer on the audio thread, where no slow frame can hold it up.

import { Mixer } from "./mixer.js";
import { Wasm } from "./wasm.js";

class MixerProcessor extends AudioWorkletProcessor {
  #mixer = new Mixer();

  /** @param {{processorOptions: {player: Uint8Array<ArrayBuffer>, carts: Uint8Array}}} options */
  constructor({ processorOptions: { player, carts } }) {
    super();
    // Not every browser can send a compiled module to a worklet.
    const module = new WebAssembly.Module(player);
    const instance = new WebAssembly.Instance(module, Wasm.link(module, this.#mixer.imports));
    this.#mixer.start(new Wasm(instance), carts, sampleRate);
    this.port.onmessage = ({ data }) => this.#mixer.obey(data);
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    this.#mixer.render(outputs[0][0], outputs[0][1]);
    return true;
  }
}

registerProcessor("mixer", MixerProcessor);
