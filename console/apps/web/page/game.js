// The game's page: it waits on the label, plays, and shows why a run has ended.

import { Case } from "./case.js";
import { contextOf, element, showFailure } from "./dom.js";
import { SCREEN_SIZE } from "./layout.js";
import { Pads } from "./pads.js";
import { panel, setFullscreen } from "./panel.js";
import { Run } from "./run.js";
import { SaveFiles } from "./save_files.js";
import { Shelf } from "./shelf.js";
import { Speaker } from "./speaker.js";
import { Typing } from "./typing.js";

/** @import { Player } from "./player.js" */
/** @import { FromWorker, Send, View } from "./run.js" */

const VOLUME_MAX = 10;
/** Far longer than any frame should take. */
const STUCK_MS = 2000;

/** @param {string} text */
function toast(text) {
  const band = element("toast");
  band.textContent = text;
  // Long enough to read.
  band.animate({ opacity: [1, 1, 0], offset: [0, 0.95] }, 2000 + 60 * text.length);
}

export class Game {
  case = new Case();
  isPlaying = false;
  isPaused = false;
  #shelf = new Shelf((name, text) => this.#run?.noteStored({ kind: "store", name, text }));
  saves = new SaveFiles(this.#shelf);
  #pads = new Pads();
  #typing = new Typing();
  #picture = contextOf("picture");
  #wantedFullscreen = false;
  #wasMute = false;
  #hasWarnedOfStorage = false;
  /** @type {{player: Player, speaker: Speaker} | undefined} */
  #loaded;
  /** @type {Run | undefined} */
  #run;

  /** @param {Player} player */
  load(player) {
    this.#loaded = { player, speaker: new Speaker(player) };
    this.#prepare();
  }

  /** @type {Send} */
  send = (call, numbers, text) => {
    if (this.isPlaying) this.#run?.send(call, numbers, text);
  };

  get isStuck() {
    return (this.#run?.busyMs ?? 0) > STUCK_MS;
  }

  /**
   * Ends any run and gets the next one ready, so that a tap has nothing to wait for.
   * @param {string} [replay]
   */
  #prepare(replay) {
    if (!this.#loaded) return;
    const { player: { module, carts }, speaker } = this.#loaded;
    const languages = navigator.languages.join(",");
    const stored = this.#shelf.texts;
    this.#run?.end();
    this.#wantedFullscreen = this.#wasMute = false;
    this.#run = new Run(
      { kind: "open", module, carts, stored, languages, replay, mixer: speaker.connect() },
      (message) => this.#hear(message),
    );
  }

  /** Call within a tap or a press, since only that may start the sound. */
  start() {
    if (this.isPlaying) return;
    if (!this.#run) this.#prepare();
    this.isPlaying = element("failure").hidden = true;
    element("screen").focus({ preventScroll: true });
    this.tick(performance.now());
  }

  /** @param {string} [replay] to play in place of the player's input */
  restart(replay) {
    this.isPlaying = false;
    this.#prepare(replay);
    this.start();
  }

  /** @param {string} [failure] */
  stop(failure) {
    this.isPlaying = false;
    this.#run?.end();
    this.#run = undefined;
    this.#typing.offer(false);
    // Left until the next frame, the bar would take a press that is meant for the button under it.
    element("busy").hidden = true;
    element("cover").hidden = failure !== undefined;
    if (failure !== undefined) showFailure(failure);
  }

  /** @param {File[]} files */
  async restore(files) {
    if (!this.#loaded || !files.length) return;
    try {
      await this.saves.restore(files, this.#loaded.player.module);
      panel.close();
      this.restart();
      toast("The save is restored.");
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      element("save-fault").textContent = text;
      if (!panel.open) toast(text);
    }
  }

  noteFullscreen() {
    this.#run?.send("game_set_fullscreen", [!!document.fullscreenElement]);
  }

  /** @param {number} nowMs */
  tick(nowMs) {
    const goesOn = this.isPlaying && !panel.open && !document.hidden;
    const speaker = this.#loaded?.speaker;
    speaker?.want(goesOn);
    if (this.#pads.poll(this.send) && !panel.open && !element("cover").hidden) this.start();
    element("busy").hidden = !this.isStuck;
    if (!goesOn || !speaker) return;
    if (speaker.isMute !== this.#wasMute) {
      this.#wasMute = speaker.isMute;
      this.send("hearing_set_mute", [this.#wasMute]);
    }
    this.#run?.advance(nowMs);
  }

  /** @param {View} view */
  #show(view) {
    const pixels = new ImageData(new Uint8ClampedArray(view.rgba), SCREEN_SIZE);
    this.#picture.putImageData(pixels, 0, 0);
    element("cover").hidden = true;
    this.isPaused = view.isPaused;
    this.#typing.offer(view.isTyping && !view.isPaused && this.case.hasTouch);
    const typed = this.#typing.take();
    if (typed) this.send("controls_type", [], typed);
    this.case.setStyle(view.caseStyle);
    this.#loaded?.speaker.setVolume(view.volume / VOLUME_MAX);
    if (view.wantsFullscreen !== this.#wantedFullscreen) {
      this.#wantedFullscreen = view.wantsFullscreen;
      setFullscreen(view.wantsFullscreen).then(() => this.noteFullscreen());
    }
    if (view.isOver) this.stop();
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "view") this.#show(message);
    else if (message.kind === "ready") this.noteFullscreen();
    else if (message.kind === "failed") this.stop(message.text);
    else if (message.kind === "notice") toast(message.text);
    else if (message.kind === "read") this.saves.note(message.name);
    else if (message.kind === "store") this.#store(message.name, message.text);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #store(name, text) {
    if (this.#shelf.store(name, text) || name === "settings" || this.#hasWarnedOfStorage) return;
    this.#hasWarnedOfStorage = true;
    element("storage-warning").hidden = false;
    toast("This browser is not keeping saves, so they will not last. The menu can download one.");
  }
}
