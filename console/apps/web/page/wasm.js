// One instance of the player. wasm/bridge.h is the other side.

/** @typedef {Record<string, (...numbers: number[]) => unknown>} Imports */

const ERRNO_UNSUPPORTED = 52;

export class Wasm {
  /**
   * @param {WebAssembly.Module} module
   * @param {Imports} imports what this thread's part of the player calls
   * @returns {WebAssembly.Imports}
   */
  static link(module, imports) {
    /** @type {Record<string, Imports>} */
    const linked = {};
    // The C library asks for a few system calls, which the player has no use for.
    /** @type {Imports} */
    const system = {
      environ_sizes_get: () => 0,
      environ_get: () => 0,
      proc_exit: () => {
        throw new Error("the player ran out of memory, or failed a check of its own");
      },
    };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (linked[group] ??= {})[name] = imports[name] ?? system[name] ?? (() => ERRNO_UNSUPPORTED);
    }
    return linked;
  }

  /**
   * The main thread may not instantiate a large module in any other way.
   * @param {WebAssembly.Module} module
   * @param {Imports} imports
   */
  static async load(module, imports) {
    return new Wasm(await WebAssembly.instantiate(module, Wasm.link(module, imports)));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.call = /** @type {Record<string, (...numbers: (number | boolean)[]) => number>} */ (
      instance.exports
    );
    this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.call._initialize();
  }

  /**
   * A view, which lasts until the next call into the module.
   * @param {number} address
   * @param {number} [size]
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /**
   * @param {number} address
   * @param {number} [size] if the text does not end with a zero
   */
  text(address, size) {
    return new TextDecoder().decode(this.bytes(address, size ?? this.bytes(address).indexOf(0)));
  }

  /**
   * Hands in bytes for the next call to read.
   * @param {Uint8Array | string} data
   */
  give(data) {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    this.bytes(this.call.bridge_room(bytes.length), bytes.length).set(bytes);
    return this.call;
  }
}
