// Runs the cart, away from the page, so that even an endless loop leaves the page alive.

import { Wasm } from "./wasm.js";

/** @import { FromWorker, Opening, ToWorker, Turn } from "./run.js" */

/** As View in wasm/game.c. */
const VIEW_WORDS = 9;
const PICTURE_BYTES = 128 * 128 * 4;
/** A cart too slow for its rate is shown at every frame, rather than fall further behind. */
const TURN_MS_MAX = 2000 / 60;

/** @type {Wasm} */
let wasm;
/** @type {Opening} */
let opening;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
function tell(message, transfer = []) {
  postMessage(message, { transfer });
}

/** @type {import("./wasm.js").Imports} */
const imports = {
  seconds: () => performance.now() / 1000,
  fail: (text) => tell({ kind: "failed", text: wasm.text(text) }),
  notify: (text) => tell({ kind: "notice", text: wasm.text(text) }),
  log: (address, size) => console.log(wasm.text(address, size)),
  send_sound: (address, size) => {
    const request = wasm.bytes(address, size).slice();
    opening.mixer.postMessage(request, [request.buffer]);
  },
  read_stored: (address) => {
    const name = wasm.text(address);
    wasm.give(opening.stored.get(name) ?? "");
    tell({ kind: "read", name });
  },
  store: (address, bytes, size) => {
    const name = wasm.text(address);
    const text = wasm.text(bytes, size);
    opening.stored.set(name, text);
    tell({ kind: "store", name, text });
  },
};

/** @param {Opening} message */
async function open(message) {
  opening = message;
  wasm = await Wasm.load(opening.module, imports);
  opening.mixer.onmessage = ({ data }) => wasm.give(data).hearing_take_answer();
  wasm.give(opening.languages).game_set_languages();
  if (opening.replay) wasm.give(opening.replay).game_set_replay();
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  const now = new Date();
  if (wasm.give(opening.carts).game_open(seed, now.getTime() / 1000, -now.getTimezoneOffset())) {
    tell({ kind: "ready" });
  }
}

/** @param {Turn} turn */
function play({ events, frames }) {
  for (const { call, numbers, text } of events) wasm.give(text)[call](...numbers);
  const endMs = performance.now() + TURN_MS_MAX;
  do wasm.call.game_play();
  while (--frames > 0 && performance.now() < endMs);

  const address = wasm.call.game_view();
  const [isOver, isPaused, wantsFullscreen, volume, body, buttons, trim, isCaseHidden, isTyping] =
    new Uint32Array(wasm.memory.buffer, address, VIEW_WORDS);
  const rgba = wasm.bytes(address + 4 * VIEW_WORDS, PICTURE_BYTES).slice().buffer;
  tell({
    kind: "view",
    rgba,
    volume,
    isOver: !!isOver,
    isPaused: !!isPaused,
    isTyping: !!isTyping,
    wantsFullscreen: !!wantsFullscreen,
    caseStyle: { colours: [body, buttons, trim], isHidden: !!isCaseHidden },
  }, [rgba]);
}

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "open") await open(data);
    else if (data.kind === "turn") play(data);
    else opening.stored.set(data.name, data.text);
  } catch (error) {
    tell({ kind: "failed", text: String(error) });
  }
};
