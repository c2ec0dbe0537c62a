// Reads the files that `sprat export` has put in the page.

const BASE = 85;
const GROUP = 4;
const FIRST_DIGIT = "(".charCodeAt(0);
const STAND_IN = "~".charCodeAt(0);
const STOOD_FOR = "<".charCodeAt(0);

/**
 * The reverse of append_base85() in export/share/web_page.c.
 * @param {string} text
 */
function decode(text) {
  const groups = Math.ceil(text.length / (GROUP + 1));
  const numbers = new Uint32Array(groups);
  for (let i = text.length - 1; i >= 0; i--) {
    const code = text.charCodeAt(i);
    const group = (i / (GROUP + 1)) | 0;
    numbers[group] = numbers[group] * BASE + (code === STAND_IN ? STOOD_FOR : code) - FIRST_DIGIT;
  }
  return new Uint8Array(numbers.buffer, 0, text.length - groups);
}

/** @param {string} text of an element that holds a file */
export async function unpack(text) {
  const packed = new Blob([decode(text)]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
