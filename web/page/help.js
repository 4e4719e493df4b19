import { el } from "./dom.js";
import { findPad, padLabel } from "./gamepad.js";
import { keyCap } from "./keyboard.js";
import { isBox, keysOf, needsTap } from "./keymap.js";

/** @import {Button, Command, KeyMap} from "./keymap.js" */

/** @typedef {{label: string, keys: string[], touch?: string}} Tip What does something, and what does it on a touch screen. */

/** @type {Record<string, string>} */
const drags = { MouseLeft: "Drag", MouseMiddle: "Middle drag", MouseRight: "Right drag" };

export const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** @param {KeyMap} map @returns {Tip[]} */
export function tipsOf(map) {
  const { Sticks, Aim, Buttons, Commands } = map;
  const sticks = (Sticks ?? []).map((stick, i) => {
    const cross = keysOf(stick).filter((keys) => keys.length > 0);
    const sets = (cross[0] ?? []).map((_, n) => cross.map((keys) => keys[n] ?? "").join(" "));
    return { label: stick.Label, keys: i === 0 ? [...sets, "PadLeft stick"] : sets, touch: i === 0 ? "Left thumb" : undefined };
  });
  const thumb = Aim?.Angle ? "Right thumb" : sticks.length > 0 ? "Tap on the right" : "Tap";
  const aims = Aim ? [{ label: Aim.Label, keys: ["Mouse", "PadRight stick"], touch: thumb }] : [];
  /** @param {Button | Command} control */
  const touchOf = (control) => {
    if (control.Keys?.includes("MouseLeft")) return isBox(control) ? "Drag" : thumb;
    return needsTap(control, map) ? `Button, then ${isBox(control) ? "drag" : "tap"}` : "Button";
  };
  const presses = [...(Buttons ?? []), ...(Commands ?? [])].map((control) => ({
    label: control.Label,
    keys: (control.Keys ?? []).map((key) => (isBox(control) ? key.replace(/Mouse\w+/, (button) => drags[button]) : key)),
    touch: touchOf(control),
  }));
  return [...sticks, ...aims, ...presses];
}

/** Lists the tips that suit this device. @param {Tip[]} tips */
export function tipList(tips) {
  const pad = findPad();
  /** @param {string} key */
  const capsOf = (key) => {
    if (!key.startsWith("Pad")) return [keyCap(key)];
    const label = pad && padLabel(key, pad);
    return label ? [el("kbd", {}, label)] : [];
  };
  const list = el("dl", "tips");
  for (const { label, keys, touch } of tips) {
    const shown = onTouchScreen() ? (touch ? [el("kbd", {}, touch)] : []) : keys.flatMap(capsOf);
    if (shown.length > 0) list.append(el("div", {}, el("dt", {}, label), el("dd", {}, ...shown)));
  }
  return list;
}
