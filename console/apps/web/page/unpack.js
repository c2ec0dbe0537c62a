// Reads the files that `sprat export` has put in the page.

const BASE = 91;
const PAIR_BITS = 13;
const DIGIT_BITS = 6;
const FIRST_DIGIT = "#".charCodeAt(0);
const STAND_IN = "~".charCodeAt(0);
const STOOD_FOR = "<".charCodeAt(0);

/** @param {number} code */
function digitOf(code) {
  return (code === STAND_IN ? STOOD_FOR : code) - FIRST_DIGIT;
}

/**
 * The reverse of append_base91() in export/share/web_page.c.
 * @param {string} text
 */
function decode(text) {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0, bits = 0, count = 0; i < text.length; i += 2) {
    const isPair = i + 1 < text.length;
    const high = isPair ? digitOf(text.charCodeAt(i + 1)) : 0;
    bits |= (digitOf(text.charCodeAt(i)) + BASE * high) << count;
    for (count += isPair ? PAIR_BITS : DIGIT_BITS; count >= 8; count -= 8, bits >>= 8) {
      bytes[size++] = bits;
    }
  }
  return bytes.subarray(0, size);
}

/** @param {string} text of an element that holds a file */
export async function unpack(text) {
  const packed = new Blob([decode(text)]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
