// Sizes the screen to a whole number of the display's own pixels, and the case around it.

export const SCREEN_SIZE = 128;

/** In CSS pixels: the least that the case needs beside, above and below the screen. */
const UPRIGHT_MARGINS = { across: 34, down: 264 };
const SIDEWAYS_MARGINS = { across: 330, down: 30 };
/** A pad wider than this is too much for a thumb, however large the device. */
const PAD_SIZE_MAX = 176;

/** @param {boolean} hasCase */
export function layOut(hasCase) {
  const root = document.documentElement;
  const { width, height } = root.getBoundingClientRect();
  const roomWith = (/** @type {typeof UPRIGHT_MARGINS} */ { across, down }) =>
    Math.min(width - across, height - down);
  const isUpright = roomWith(UPRIGHT_MARGINS) >= roomWith(SIDEWAYS_MARGINS);
  const margins = isUpright ? UPRIGHT_MARGINS : SIDEWAYS_MARGINS;
  const room = hasCase ? roomWith(margins) : Math.min(width, height);
  // The small excess forgives a display whose ratio has been rounded.
  const scale = Math.max(1, Math.floor((room * devicePixelRatio) / SCREEN_SIZE + 0.001));
  const side = (scale * SCREEN_SIZE) / devicePixelRatio;
  const padRoom = isUpright
    ? Math.min(width * 0.41, (height - side) * 0.46)
    : Math.min((width - side) * 0.34, height * 0.46);
  root.style.setProperty("--screen", `${side}px`);
  root.style.setProperty("--pad", `${Math.min(padRoom, PAD_SIZE_MAX)}px`);
  root.dataset.layout = !hasCase ? "bare" : isUpright ? "upright" : "sideways";
}
