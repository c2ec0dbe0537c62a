// The player and the carts that the page carries.

import { textOf } from "./dom.js";
import { unpack } from "./unpack.js";

/**
 * @typedef {object} Player
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} carts
 */

/** @returns {Promise<Player>} */
export async function loadPlayer() {
  const [bytes, carts] = await Promise.all([
    unpack(textOf("player-file")),
    unpack(textOf("carts-file")),
  ]);
  return { bytes, carts, module: await WebAssembly.compile(bytes) };
}
