import { el } from "./dom.js";
import { keysOf, needsTap } from "./keymap.js";

/** @import {KeyMap} from "./keymap.js" */

/** @typedef {{label: string, keys: string[], touch?: string}} Tip What does something, and what does it on a touch screen. */

/** @type {Record<string, string>} */
// biome-ignore format: a table
const keyNames = {
  MouseLeft: "Click", MouseRight: "Right click", MouseMiddle: "Middle click", Escape: "Esc",
  ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→", Minus: "−", Equal: "+",
  BracketLeft: "[", BracketRight: "]", Comma: ",", Period: ".", ShiftLeft: "Shift", ShiftRight: "Right shift",
};

/** @param {string} key */
const nameOf = (key) => keyNames[key] ?? key.replace(/^(Key|Digit)/, "").replace(/^Pad/, "Pad ");

export const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** @param {KeyMap} map @returns {Tip[]} */
export function tipsOf(map) {
  const { Sticks, Aim, Buttons, Commands } = map;
  const sticks = (Sticks ?? []).map((stick, i) => {
    const cross = keysOf(stick).filter((keys) => keys.length > 0);
    const sets = (cross[0] ?? []).map((_, n) => cross.map((keys) => nameOf(keys[n] ?? "")).join(" "));
    return { label: stick.Label, keys: i === 0 ? [...sets, "PadLeft stick"] : sets, touch: i === 0 ? "Left thumb" : undefined };
  });
  const thumb = Aim?.Angle ? "Right thumb" : "Tap";
  const aims = Aim ? [{ label: Aim.Label, keys: ["Mouse", "PadRight stick"], touch: thumb }] : [];
  const presses = [...(Buttons ?? []), ...(Commands ?? [])].map((control) => ({
    label: control.Label,
    keys: control.Keys ?? [],
    touch: control.Keys?.includes("MouseLeft") ? thumb : needsTap(control, map) ? "Button, then tap" : "Button",
  }));
  return [...sticks, ...aims, ...presses];
}

/** Lists the tips that suit this device. @param {Tip[]} tips */
export function tipList(tips) {
  const withPad = navigator.getGamepads?.().some(Boolean);
  const list = el("dl", "tips");
  for (const { label, keys, touch } of tips) {
    const shown = onTouchScreen() ? (touch ? [touch] : []) : keys.filter((key) => withPad || !key.startsWith("Pad")).map(nameOf);
    if (shown.length > 0)
      list.append(el("div", {}, el("dt", {}, label), el("dd", {}, ...shown.map((name) => el("kbd", {}, name)))));
  }
  return list;
}
