// Starts the game's page, and connects the browser's events to it.

import { element, listen, showUnsupported } from "./dom.js";
import { Game } from "./game.js";
import { watchKeys } from "./keys.js";
import { panel, setFullscreen, wirePanel } from "./panel.js";
import { loadPlayer } from "./player.js";
import { watchPointer } from "./pointer.js";
import { watchThumbs } from "./thumbs.js";

const STOPPED = "The game was stopped in a frame that had not ended.";
const STARTING_KEYS = /^(Enter|NumpadEnter|Space|Key[ZXCV]|Arrow\w+)$/;

const game = new Game();
const shell = element("shell");

/** @param {Event} event */
function isOnButton({ target }) {
  return target instanceof Element && !!target.closest("button, #typing, #failure");
}

/** @param {KeyboardEvent} event */
function isCartsKey(event) {
  if (panel.open || event.target === element("typing-field")) return false;
  if (!game.isPlaying) {
    const isOnLabel = !element("cover").hidden && !isOnButton(event);
    if (isOnLabel && STARTING_KEYS.test(event.code) && !event.repeat) {
      event.preventDefault();
      game.start();
    }
    return false;
  }
  if (event.code === "Enter" && event.altKey) setFullscreen(!document.fullscreenElement);
  if (event.code !== "Escape") {
    // Tab is a button in play, so pausing is how a keyboard leaves the game.
    return !game.isPaused || (event.code !== "Tab" && !isOnButton(event));
  }
  if (game.isStuck) game.stop(STOPPED);
  else if (!event.repeat) game.send("game_escape");
  return false;
}

watchKeys(game.send, isCartsKey);
watchPointer(element("picture"), game.send);
watchThumbs(game.send);
wirePanel(game);

// In a frame, keys go to the page around it until a press takes the focus back.
listen(shell, ["pointerdown"], (event) => {
  if (!isOnButton(event)) element("screen").focus({ preventScroll: true });
});
listen(element("tools"), ["mousedown"], (event) => event.preventDefault());
listen(shell, ["pointerup"], (event) => {
  if (!element("cover").hidden && !isOnButton(event)) game.start();
});
// Safari zooms on quick taps and shows its magnifier on long ones, whatever the style sheet says.
listen(shell, ["touchstart", "touchend", "contextmenu", "dragstart", "selectstart"], (event) => {
  if (!isOnButton(event) && event.cancelable) event.preventDefault();
});
listen(element("play"), ["click"], () => game.start());
listen(element("again"), ["click"], () => game.start());
listen(element("stop"), ["click"], () => game.stop(STOPPED));

listen(window, ["dragover", "drop"], async (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (event.type !== "drop" || !files.length) return;
  if (/\.replay$/i.test(files[0].name)) game.restart(await files[0].text());
  else game.restore(files);
});

document.addEventListener("fullscreenchange", () => game.noteFullscreen());
document.addEventListener("visibilitychange", () => game.tick(performance.now()));

/** @param {number} nowMs */
function refresh(nowMs) {
  requestAnimationFrame(refresh);
  game.tick(nowMs);
}

const icon = /** @type {HTMLLinkElement} */ (element("icon"));
element("cover").style.backgroundImage = `url(${icon.href})`;
requestAnimationFrame(refresh);
loadPlayer().then((player) => game.load(player)).catch(showUnsupported);
