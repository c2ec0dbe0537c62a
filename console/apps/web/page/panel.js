// The page's own menu: fullscreen, the case, saves and notices. The game holds while it is open.

import { element, listen, offerNotices } from "./dom.js";

/** @import { Game } from "./game.js" */

/** @param {boolean} isWanted */
export function setFullscreen(isWanted) {
  if (!document.fullscreenEnabled || isWanted === !!document.fullscreenElement) {
    return Promise.resolve();
  }
  const change = isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  // The browser may refuse, as it does for a press on a pad.
  return change.catch(() => {});
}

export const panel = /** @type {HTMLDialogElement} */ (element("panel"));

/**
 * @param {string} id
 * @param {() => void} action
 */
function closingButton(id, action) {
  listen(element(id), ["click"], () => {
    panel.close();
    action();
  });
}

/** @param {Game} game */
export function wirePanel(game) {
  const { saves } = game;
  const chooser = /** @type {HTMLInputElement} */ (element("save-chooser"));
  const toggleFullscreen = () => setFullscreen(!document.fullscreenElement);

  for (const id of ["menu", "tool-menu"]) {
    listen(element(id), ["click"], () => {
      element("show-case").ariaPressed = String(game.case.isShown);
      element("fullscreen").ariaPressed = String(!!document.fullscreenElement);
      element("saves").hidden = !saves.areUsed;
      element("download").toggleAttribute("disabled", !saves.saved.length);
      element("undo").hidden = !saves.canUndo;
      element("save-fault").textContent = "";
      panel.showModal();
    });
  }
  // Otherwise the next Space or Enter in the game would press the button again.
  listen(panel, ["close"], () => element("screen").focus({ preventScroll: true }));
  listen(panel, ["click"], (event) => event.target === panel && panel.close());

  element("fullscreen").hidden = element("tool-fullscreen").hidden = !document.fullscreenEnabled;
  listen(element("tool-fullscreen"), ["click"], toggleFullscreen);
  listen(element("tool-pause"), ["click"], () => game.send("game_escape"));
  closingButton("back", () => {});
  closingButton("fullscreen", toggleFullscreen);
  closingButton("show-case", () => game.case.toggle());
  closingButton("undo", () => {
    saves.undo();
    game.restart();
  });
  listen(element("download"), ["click"], () => saves.download());
  listen(element("restore"), ["click"], () => chooser.click());
  listen(chooser, ["change"], async () => {
    await game.restore([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  offerNotices();
}
