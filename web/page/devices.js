import { el } from "./dom.js";
import { atMostOne, findPad, PadReader, padKeys } from "./gamepad.js";
import { chordOf, codeOf, isThirdLevel } from "./keyboard.js";

/** @import {Match} from "./match.js" */
/** @import {Modifiers} from "./keyboard.js" */
/** @import {Point} from "./decoder.js" */

/** The keys of a stick that names none, which also look around where a game leaves them free. */
export const usualCross = {
  Up: ["KeyW", "ArrowUp"],
  Left: ["KeyA", "ArrowLeft"],
  Down: ["KeyS", "ArrowDown"],
  Right: ["KeyD", "ArrowRight"],
};
const mouseKeys = ["MouseLeft", "MouseMiddle", "MouseRight"];
/** Pixels that make a press a drag, and that tilt a thumb's stick fully. */
export const [dragStart, thumbReach] = [6, 48];
const longPress = 450;

/**
 * @typedef {{at: Point, start: Point, key: string, moved: boolean, timer: number, thumb?: "left" | "right", ring?: HTMLElement}} Touch
 */

/**
 * Turns keyboard, mouse, touch and gamepad into keys, sticks and a pointer.
 * It emits the match's "key" for each press, and "cancel" when a press turns out to be
 * something else. It moves the camera with whatever the key map leaves free.
 */
export class Devices {
  /** @type {Set<string>} */
  down = new Set();
  /** On the screen. @type {Point | undefined} */
  pointer;
  /** From a gamepad or thumbs, each at most 1 long. @type {{left?: Point, right?: Point}} */
  sticks = {};
  /** Whether a gamepad was used more recently than a pointer. The middle of the screen then stands in for one. */
  padInUse = false;
  /** What the key map takes for itself. */
  taken = { keys: /** @type {Set<string>} */ (new Set()), left: false, right: false };
  /** The key map's names with modifiers. @type {string[]} */
  chords = [];
  /** The keys that are known only by their places, because those form a cross. */
  crosses = new Set(Object.values(usualCross).flat());
  /** The name by which each key or mouse button went down. @type {Map<string, string>} */
  #held = new Map();
  /** The mouse buttons that are down, as an event has them. */
  #buttons = 0;
  #pad = new PadReader();
  #padInCharge = false;
  #spent = padKeys;
  /** @type {Map<number, Touch>} */
  #touches = new Map();
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    const { canvas, signal } = match;
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.#keyUp(event), options);
    // A hidden page has no frames, so only a release would change its input.
    addEventListener("blur", () => this.#releaseAll(), options);
    canvas.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    canvas.addEventListener("pointermove", (event) => this.#pointerMove(event), options);
    canvas.addEventListener("pointerup", (event) => this.#pointerUp(event), options);
    canvas.addEventListener("pointercancel", (event) => this.#pointerUp(event), options);
    // Or the browser would follow a tap with a click, on whatever the tap has opened under the finger.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), options);
    canvas.addEventListener("lostpointercapture", (event) => this.#pointerUp(event), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    addEventListener("contextmenu", (event) => event.target instanceof HTMLInputElement || event.preventDefault(), options);
  }

  /** The touches that work no stick. Two of them are a pinch. */
  get #fingers() {
    return [...this.#touches.values()].filter((touch) => !touch.thumb);
  }

  /** Presses or releases a key. @param {string} key @param {boolean} isDown */
  set(key, isDown) {
    if (isDown === this.down.has(key)) return;
    if (isDown) this.down.add(key);
    else this.down.delete(key);
    this.#match.emit(isDown ? "key" : "release", key);
  }

  /** Reads the gamepad, which has no events. */
  poll() {
    const read = this.#pad.read(findPad());
    if (!read) this.#spent = [];
    if (!read && !this.#padInCharge) return;
    this.#padInCharge = !!read; // one that is unplugged lets go of everything
    const { left, right, down } = read && !this.#match.app.covered ? read : { left: undefined, right: undefined, down: [] };
    if (this.#touches.size === 0) this.sticks = { left, right };
    this.padInUse ||= !!(this.#touches.size === 0 && left) || down.length > 0;
    // A button that has closed a menu does nothing more until it is let go.
    this.#spent = this.#match.app.covered ? padKeys : this.#spent.filter((key) => down.includes(key));
    for (const key of padKeys) this.set(key, down.includes(key) && !this.#spent.includes(key));
  }

  /** @param {string} source a key's code, or a mouse button @param {string} name */
  #hold(source, name) {
    this.#held.set(source, name);
    this.set(name, true);
  }

  /** @param {string} source */
  #release(source) {
    const name = this.#held.get(source);
    this.#held.delete(source);
    if (name && ![...this.#held.values()].includes(name)) this.set(name, false);
  }

  #releaseAll() {
    this.#match.emit("cancel");
    this.#held.clear();
    for (const key of [...this.down]) this.set(key, false);
  }

  /** Returns the name that a key goes by, or nothing if it is left to the browser. @param {KeyboardEvent} event */
  #nameOf(event) {
    const { code } = event;
    const typed = codeOf(event.key);
    if (isThirdLevel(event)) return typed;
    const isPlace =
      this.taken.keys.has(code) || this.crosses.has(code) || this.#match.game.module.tips?.some((tip) => tip.keys.includes(code));
    const key = isPlace || !typed || this.crosses.has(typed) ? code : typed;
    const name = [code, key].map((key) => chordOf(key, event, this.chords)).find((name) => name.includes("+")) ?? key;
    const lacks = (/** @type {boolean} */ down, /** @type {string} */ modifier) => down && !name.includes(modifier);
    return lacks(event.ctrlKey || event.metaKey, "Ctrl+") || lacks(event.altKey, "Alt+") ? undefined : name;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { target, code } = event;
    const typing = target instanceof Element && target.matches("input:not([type=range]), select, textarea");
    const pressing = target instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
    if (typing || pressing || this.#match.app.covered) return;
    if (!event.repeat) this.#release(code); // its release may have gone unheard
    const name = this.#held.get(code) ?? this.#nameOf(event);
    if (!name) return;
    if (this.taken.keys.has(name) || code.startsWith("Arrow") || code === "Space") event.preventDefault();
    this.#hold(code, name);
    if (this.#match.app.covered) event.preventDefault(); // or the key would also act on the sheet that it opened
  }

  /** A Mac tells of no other release while Command is down. @param {KeyboardEvent} event */
  #keyUp({ code, key }) {
    for (const [source, name] of this.#held) {
      if (source === code || (key === "Meta" && name.startsWith("Ctrl+"))) this.#release(source);
    }
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const at = { x: event.offsetX, y: event.offsetY };
    /** @type {Touch} */
    const touch = { at, start: at, key: chordOf(mouseKeys[event.button] ?? "", event, this.chords), moved: false, timer: 0 };
    this.padInUse = false;
    this.#match.canvas.setPointerCapture(event.pointerId);
    this.#touches.set(event.pointerId, touch);
    if (event.pointerType === "mouse") {
      this.pointer = at;
      this.#holdButtons(event.buttons, event);
    } else if (this.taken.left && at.x < this.#match.camera.width / 2) this.#startThumb(touch, "left");
    else if (this.taken.right) {
      this.#startThumb(touch, "right");
      this.#holdButtons(1, event);
    } else if (this.#fingers.length > 1) {
      for (const other of this.#fingers) other.moved = true;
      this.#match.emit("cancel");
    } else {
      this.pointer = at;
      this.#holdButtons(1, event);
      touch.timer = setTimeout(() => this.#longPress(touch), longPress);
    }
  }

  /**
   * Mouse buttons that the key map holds act at once; the others click on release, or drag.
   * @param {number} buttons @param {Modifiers} modifiers
   */
  #holdButtons(buttons, modifiers) {
    for (const [i, bit] of [1, 4, 2].entries()) {
      const source = mouseKeys[i];
      const name = chordOf(source, modifiers, this.chords);
      if (!(buttons & bit)) this.#release(source);
      else if (!(this.#buttons & bit) && this.taken.keys.has(name)) this.#hold(source, name);
    }
    this.#buttons = buttons;
  }

  /** @param {Touch} touch */
  #longPress(touch) {
    if (!touch.moved) this.#match.emit("cancel");
    this.#click(touch, "MouseRight");
  }

  /** @param {Touch} touch @param {string} key */
  #click(touch, key) {
    if (touch.moved || this.taken.keys.has(key)) return;
    touch.moved = true;
    this.#match.emit("key", key);
  }

  /** @param {Touch} touch @param {"left" | "right"} thumb */
  #startThumb(touch, thumb) {
    touch.thumb = thumb;
    touch.ring = el("div", "thumb");
    Object.assign(touch.ring.style, { left: `${touch.at.x}px`, top: `${touch.at.y}px` });
    this.#match.panels.append(touch.ring);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const [touch, at] = [this.#touches.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    this.padInUse = false;
    if (!touch?.thumb) this.pointer = at;
    if (!touch) return;
    if (event.pointerType === "mouse") this.#holdButtons(event.buttons, event);
    const [x, y] = [at.x - touch.start.x, at.y - touch.start.y];
    touch.moved ||= Math.hypot(x, y) > dragStart;
    if (!touch.moved) return;
    if (touch.thumb) {
      const tilt = atMostOne(x / thumbReach, y / thumbReach);
      this.sticks[touch.thumb] = tilt;
      touch.ring?.style.setProperty("--tilt", `${tilt.x * thumbReach}px ${tilt.y * thumbReach}px`);
    } else if (this.#fingers.length > 1 || !this.taken.keys.has(touch.key)) this.#drag(touch, at);
    touch.at = at;
  }

  /** Pans, and with a second finger zooms. @param {Touch} touch @param {Point} to */
  #drag(touch, to) {
    const { camera } = this.#match;
    const other = this.#fingers.find((other) => other !== touch)?.at;
    if (!other) return camera.drag(to.x - touch.at.x, to.y - touch.at.y);
    const span = (/** @type {Point} */ p) => Math.max(Math.hypot(p.x - other.x, p.y - other.y), 1);
    camera.drag((to.x - touch.at.x) / 2, (to.y - touch.at.y) / 2);
    camera.zoomBy(span(to) / span(touch.at), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #pointerUp(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!touch) return;
    this.#touches.delete(event.pointerId);
    clearTimeout(touch.timer);
    touch.ring?.remove();
    if (touch.thumb) this.sticks[touch.thumb] = undefined;
    if (event.type !== "pointerup") this.#match.emit("cancel");
    const held = this.taken.keys.has(touch.key);
    if (touch.thumb !== "left") this.#holdButtons(0, event);
    if (event.type === "pointerup" && touch.key) {
      this.pointer = touch.thumb && touch.moved ? this.pointer : touch.at;
      if (!held) this.#click(touch, touch.key);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1); // Ctrl is a trackpad's pinch
    this.#match.camera.zoomBy(Math.exp(-pixels / 400), this.taken.left ? undefined : { x: event.offsetX, y: event.offsetY });
  }
}
