// Counts 60 frames a second, whatever the display's rate.

const FRAME_MS = 1000 / 60;
/** After a longer gap, such as a hidden tab, the game goes on from where it was. */
const CATCH_UP_FRAMES_MAX = 8;
/**
 * One frame is taken for anything this near to one. Without that, a 60 Hz display whose refresh
 * falls on a frame's edge would jitter between none and two.
 */
const SLACK_FRAMES = 0.7;

export class FrameClock {
  #lastMs = NaN;
  #owed = 1;

  /**
   * Returns the time that has passed, without any long gap.
   * @param {number} nowMs
   */
  moveTo(nowMs) {
    const passedMs = nowMs - this.#lastMs;
    this.#lastMs = nowMs;
    if (!(passedMs > 0)) return 0;
    this.#owed += passedMs / FRAME_MS;
    return Math.min(passedMs, CATCH_UP_FRAMES_MAX * FRAME_MS);
  }

  takeFrames() {
    if (this.#owed > CATCH_UP_FRAMES_MAX) this.#owed = 1;
    const frames = Math.abs(this.#owed - 1) <= SLACK_FRAMES ? 1 : Math.round(this.#owed);
    const taken = Math.max(frames, 0);
    this.#owed -= taken;
    return taken;
  }
}
