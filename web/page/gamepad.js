/** @import {Point} from "./decoder.js" */

// biome-ignore format: the standard gamepad's buttons, in order
export const padKeys = ["PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadBack", "PadStart", "PadLS", "PadRS", "PadUp", "PadDown", "PadLeft", "PadRight"];
const deadZone = 0.2;

/** @param {number} x @param {number} y */
export function atMostOne(x, y) {
  const length = Math.max(Math.hypot(x, y), 1);
  return { x: x / length, y: y / length };
}

/** The indices of the gamepads that guests have. @type {Set<number>} */
export const lentPads = new Set();

/** Lists the gamepads, standard ones first. Pedals, and some mice and keyboards, also pass for gamepads, but not for standard ones. */
export function allPads() {
  const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad?.connected ? [pad] : []));
  return pads.sort((a, b) => Number(b.mapping === "standard") - Number(a.mapping === "standard"));
}

/** Returns the gamepad of the page's own player. @returns {Gamepad | undefined} */
export const findPad = () => allPads().find((pad) => !lentPads.has(pad.index));

/** Returns what the help calls a gamepad's button or stick, or nothing if it has none. @param {string} key @param {Gamepad} pad */
export function padLabel(key, pad) {
  if (pad.mapping === "standard" || key === "PadLeft stick") return key.replace(/^Pad/, "Pad ");
  const index = padKeys.indexOf(key);
  return index >= 0 && index < pad.buttons.length ? `Pad button ${index + 1}` : undefined;
}

/**
 * Reads a gamepad. Of one that the browser does not know, only the first two axes are sure to be a stick:
 * the next are often triggers, which rest at one end. Nothing of it counts until it has been seen at rest.
 */
export class PadReader {
  #id = "";
  /** @type {Set<string>} */
  #rested = new Set();

  /** @param {Gamepad | undefined} pad @returns {{left?: Point, right?: Point, down: string[]} | undefined} */
  read(pad) {
    const id = pad ? `${pad.index} ${pad.id}` : "";
    if (id !== this.#id) [this.#id, this.#rested] = [id, new Set()];
    if (!pad) return undefined;
    const standard = pad.mapping === "standard";
    const counts = (/** @type {string} */ part, /** @type {boolean} */ active) => {
      if (!active) this.#rested.add(part);
      return active && (standard || this.#rested.has(part));
    };
    const stick = (/** @type {string} */ part, x = 0, y = 0) =>
      counts(part, Math.hypot(x, y) > deadZone) ? atMostOne(x, y) : undefined;
    return {
      left: stick("left", pad.axes[0], pad.axes[1]),
      right: standard ? stick("right", pad.axes[2], pad.axes[3]) : undefined,
      down: padKeys.filter((key, i) => counts(key, !!pad.buttons[i]?.pressed)),
    };
  }
}
