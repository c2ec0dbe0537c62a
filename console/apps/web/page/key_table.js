// Each key by its place: the browser's name for it, its USB code, and SDL's name, which the
// settings use.

/** @type {Map<string, {usbCode: number, name: string}>} */
export const KEYS = new Map();

/**
 * @param {number} usbCode of the first; the others follow on
 * @param {string[]} keys as "Code" or "Code:Name"
 */
function add(usbCode, keys) {
  for (const key of keys) {
    const [code, name = code] = key.split(":");
    KEYS.set(code, { usbCode: usbCode++, name });
  }
}

add(4, [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}:${letter}`));
add(30, [..."1234567890"].map((digit) => `Digit${digit}:${digit}`));
add(40, ["Enter:Return", "Escape", "Backspace", "Tab", "Space", "Minus:-", "Equal:="]);
add(47, ["BracketLeft:[", "BracketRight:]", "Backslash:\\"]);
add(51, ["Semicolon:;", "Quote:'", "Backquote:`", "Comma:,", "Period:.", "Slash:/", "CapsLock"]);
add(58, Array.from({ length: 12 }, (_, i) => `F${i + 1}`));
add(73, ["Insert", "Home", "PageUp", "Delete", "End", "PageDown"]);
add(79, ["ArrowRight:Right", "ArrowLeft:Left", "ArrowDown:Down", "ArrowUp:Up"]);
add(84, ["NumpadDivide:Keypad /", "NumpadMultiply:Keypad *", "NumpadSubtract:Keypad -"]);
add(87, ["NumpadAdd:Keypad +", "NumpadEnter:Keypad Enter"]);
add(89, [..."1234567890"].map((digit) => `Numpad${digit}:Keypad ${digit}`));
add(99, ["NumpadDecimal:Keypad .", "IntlBackslash:<"]);
add(224, ["ControlLeft:Left Ctrl", "ShiftLeft:Left Shift", "AltLeft:Left Alt"]);
add(228, ["ControlRight:Right Ctrl", "ShiftRight:Right Shift", "AltRight:Right Alt"]);
