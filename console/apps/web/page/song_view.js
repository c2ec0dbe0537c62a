// Draws a song's scopes and rows.

/** @import { Wasm } from "./wasm.js" */
/** @typedef {{name: string, firstStep: number, rows: number}} Place */

export const CHANNEL_COLOURS = ["#29adff", "#ff77a8", "#00e436", "#ffa300"];
/** As in wasm/song.c and song.css. */
const SCOPE_FRAMES = 2048;
const GUTTER = 30;
const ROW_HEIGHT = 19;

/**
 * Clears a canvas at the display's own resolution, to be drawn in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const across = Math.round(width * devicePixelRatio);
  const down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}

/**
 * Where the wave rises through zero on its way to its highest peak, so that a held note stands
 * still.
 * @param {Float32Array} samples
 */
function trigger(samples) {
  let peak = SCOPE_FRAMES / 4;
  for (let i = peak; i < (3 * SCOPE_FRAMES) / 4; i++) if (samples[i] > samples[peak]) peak = i;
  while (peak > SCOPE_FRAMES / 4 && samples[peak] > 0) peak--;
  return peak;
}

/** @type {number[]} each channel's loudest sample so far, which fills its scope */
const peaks = CHANNEL_COLOURS.map(() => 0.05);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Wasm} wasm
 * @param {number} channel
 */
export function drawScope(canvas, wasm, channel) {
  const { pen, width, height } = prepare(canvas);
  const samples = new Float32Array(wasm.memory.buffer, wasm.call.deck_scope(channel), SCOPE_FRAMES);
  const start = trigger(samples) - SCOPE_FRAMES / 4;
  const shown = samples.subarray(start, start + SCOPE_FRAMES / 2);
  peaks[channel] = shown.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), peaks[channel]);
  pen.beginPath();
  shown.forEach((sample, i) =>
    pen.lineTo((i * width) / shown.length, height * (0.5 - (0.44 * sample) / peaks[channel])),
  );
  pen.strokeStyle = CHANNEL_COLOURS[channel];
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  pen.stroke();
}

/**
 * The note in its channel's colour, and as many more of the cell's words as fit.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} cell
 * @param {{x: number, y: number, width: number, colour: string}} place
 */
function drawCell(pen, cell, { x, y, width, colour }) {
  const letter = pen.measureText("0").width;
  let column = 0;
  cell.split(" ").forEach((word, i) => {
    const room = Math.floor(width / letter) - column;
    pen.fillStyle = word === "." ? "#3a4670" : [colour, "#c2c9e0", "#8b98c0"][i] ?? "#ffec27";
    if (word.length <= room || i === 1) {
      pen.fillText(word === "." ? "·" : word.slice(0, Math.max(room, 0)), x + column * letter, y);
    }
    column += Math.max(word.length, i ? 1 : 3) + 1;
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Wasm} wasm
 * @param {Place[]} places
 * @param {{step: number, muted: number}} now
 */
export function drawRows(canvas, wasm, places, { step, muted }) {
  const { pen, width, height } = prepare(canvas);
  const columnWidth = (width - GUTTER) / CHANNEL_COLOURS.length;
  const reach = Math.ceil(height / ROW_HEIGHT / 2);
  pen.font = `12px ${getComputedStyle(canvas).getPropertyValue("--mono")}`;
  pen.textBaseline = "middle";
  for (let away = -reach; away <= reach; away++) {
    const shown = Math.floor(step) + away;
    const place = places.findIndex(({ firstStep, rows }) => shown < firstStep + rows);
    if (shown < 0 || place < 0) continue;
    const row = shown - places[place].firstStep;
    const y = Math.round(height / 2) + away * ROW_HEIGHT;
    const fade = Math.min(1, 2.5 * (1 - Math.abs(away) / (reach + 0.5)));
    pen.globalAlpha = fade;
    pen.fillStyle = away ? "#121a33" : "#2b3d73";
    if (!away || row % wasm.call.deck_rows_per_beat(place) === 0) {
      pen.fillRect(0, y - ROW_HEIGHT / 2 - 1, width - 4, ROW_HEIGHT);
    }
    pen.fillStyle = away ? "#66739e" : "#fff1e8";
    pen.fillText(String(row + 1).padStart(3), 2, y);
    CHANNEL_COLOURS.forEach((colour, channel) => {
      pen.globalAlpha = muted & (1 << channel) ? fade / 4 : fade;
      const x = GUTTER + channel * columnWidth + 8;
      const cell = wasm.text(wasm.call.deck_cell(place, row, channel));
      drawCell(pen, cell, { x, y, width: columnWidth - 14, colour });
    });
  }
  pen.globalAlpha = 1;
}
