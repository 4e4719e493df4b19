// A game's keys are places on the keyboard, so that WASD is a cross on every layout, and the help
// shows what is printed there. The page's own shortcuts are characters, wherever a layout has them.

import { el } from "./dom.js";

/** @typedef {{ctrlKey: boolean, metaKey: boolean, altKey: boolean, shiftKey: boolean}} Modifiers */

/** The codes of the symbols that are shortcuts, on a US keyboard. @type {Record<string, string>} */
// biome-ignore format: a table
const symbols = {
  "[": "BracketLeft", "]": "BracketRight", "-": "Minus", "=": "Equal", "+": "Equal", ",": "Comma", ".": "Period", "/": "Slash", "`": "Backquote",
};

/** @type {Record<string, string>} */
// biome-ignore format: a table
const labels = {
  MouseLeft: "Click", MouseRight: "Right click", MouseMiddle: "Middle click", Escape: "Esc",
  ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]",
  Comma: ",", Period: ".", Slash: "/", Backslash: "\\", Semicolon: ";", Quote: "'", Backquote: "`", ShiftLeft: "Shift", ShiftRight: "Right shift",
};

/** The letters that AZERTY and QWERTZ keyboards move. Any one of them gives the layout away. */
const families = [
  { KeyQ: "a", KeyW: "z", KeyA: "q", KeyZ: "w", Semicolon: "m", KeyM: "," },
  { KeyY: "z", KeyZ: "y" },
].map((family) => Object.entries(family));

/** What each place types, as far as that is known. @type {Map<string, string>} */
const layout = new Map();

/** Digits are left out, since they are printed on their keys even where they need Shift. @param {string} code @param {string} typed */
function learn(code, typed) {
  if (!/^(Key.|Minus|Equal|Bracket.*|Comma|Period|Slash|Backslash|Semicolon|Quote|Backquote)$/.test(code)) return;
  if (layout.get(code) === typed || !/^[\p{Script=Latin}\p{P}\p{S}\p{No}]$/u.test(typed)) return;
  layout.set(code, typed);
  for (const kbd of document.querySelectorAll("kbd")) if (kbd.dataset.keys) kbd.textContent = labelOf(kbd.dataset.keys);
}

// Only some browsers tell the layout, and only to a secure page. The others show it key by key.
/** @type {any} */ (navigator).keyboard?.getLayoutMap().then(
  (/** @type {Map<string, string>} */ known) => {
    for (const [code, typed] of known) learn(code, typed);
  },
  () => {},
);
addEventListener(
  "keydown",
  (event) => {
    if (!event.key || event.shiftKey || event.altKey || event.getModifierState("AltGraph")) return;
    const typed = event.key.toLowerCase();
    const family = layout.get(event.code) !== typed && families.find((f) => f.some(([c, t]) => c === event.code && t === typed));
    for (const [code, letter] of [...(family || []), [event.code, typed]]) learn(code, letter);
  },
  { capture: true },
);

/** Returns what is printed on some keys, which are separated by spaces and may have modifiers. @param {string} keys */
export function labelOf(keys) {
  return keys.replace(/\w+/g, (key) => {
    const typed = layout.get(key);
    if (typed) return typed.toUpperCase().length === 1 ? typed.toUpperCase() : typed;
    return labels[key] ?? key.replace(/^(Key|Digit)(?=.$)/, "");
  });
}

/** Returns an element that names some keys, and follows the layout. @param {string} keys */
export function keyCap(keys) {
  const kbd = el("kbd", {}, labelOf(keys));
  kbd.dataset.keys = keys;
  return kbd;
}

/** Returns the code that a character has on a US keyboard, if it is a letter or a shortcut. @param {string} typed */
export const codeOf = (typed) => (/^[a-z]$/i.test(typed) ? `Key${typed.toUpperCase()}` : symbols[typed]);

/** Reports whether a character can be a shortcut beside a game's keys. @param {string} typed @param {Set<string>} taken */
export const isFree = (typed, taken) =>
  !taken.has(codeOf(typed)) && ![...layout].some(([code, there]) => there === typed.toLowerCase() && taken.has(code));

/** Reports whether AltGr, or a Mac's Option key, served to type a symbol. @param {KeyboardEvent} event */
export const isThirdLevel = (event) =>
  event.getModifierState("AltGraph") || (event.altKey && event.key in symbols && symbols[event.key] !== event.code);

/** The twin of Go's KeyMap.Chord. @param {string} key @param {Modifiers} held @param {string[]} chords the map's names with modifiers */
export function chordOf(key, held, chords) {
  /** @type {Record<string, boolean>} */
  const down = { Ctrl: held.ctrlKey || held.metaKey, Alt: held.altKey, Shift: held.shiftKey };
  let best = [key];
  for (const parts of chords.map((name) => name.split("+"))) {
    if (parts.length > best.length && parts.at(-1) === key && parts.slice(0, -1).every((part) => down[part])) best = parts;
  }
  return best.join("+");
}
