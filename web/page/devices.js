import { el } from "./dom.js";

/** @import {Match} from "./match.js" */
/** @import {Point} from "./decoder.js" */

const mouseKeys = ["MouseLeft", "MouseMiddle", "MouseRight"];
// biome-ignore format: the standard gamepad's buttons, in order
const padKeys = ["PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadBack", "PadStart", "PadLS", "PadRS", "PadUp", "PadDown", "PadLeft", "PadRight"];
const deadZone = 0.2;
/** Pixels that make a press a drag, and that tilt a thumb's stick fully. */
const [dragStart, thumbReach] = [6, 48];
const longPress = 450;

/**
 * @typedef {{at: Point, start: Point, button: number, moved: boolean, timer: number, thumb?: "left" | "right", ring?: HTMLElement}} Touch
 */

/**
 * Turns keyboard, mouse, touch and gamepad into keys, sticks and a pointer.
 * It emits the match's "key" for each press, and moves the camera with
 * whatever the key map leaves free.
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
  /** @type {Map<number, Touch>} */
  #touches = new Map();
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    const { canvas, signal } = match;
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.set(event.code, false), options);
    // A hidden page has no frames, so only a release would change its input.
    addEventListener("blur", () => [...this.down].map((key) => this.set(key, false)), options);
    canvas.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    canvas.addEventListener("pointermove", (event) => this.#pointerMove(event), options);
    canvas.addEventListener("pointerup", (event) => this.#pointerUp(event), options);
    canvas.addEventListener("pointercancel", (event) => this.#pointerUp(event), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    addEventListener("contextmenu", (event) => event.target instanceof HTMLInputElement || event.preventDefault(), options);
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
    const pad = navigator.getGamepads?.().find((pad) => pad?.connected);
    if (!pad) return;
    const { covered } = this.#match.app;
    const stick = (x = 0, y = 0) => (!covered && Math.hypot(x, y) > deadZone ? atMostOne(x, y) : undefined);
    if (this.#touches.size === 0) this.sticks = { left: stick(pad.axes[0], pad.axes[1]), right: stick(pad.axes[2], pad.axes[3]) };
    this.padInUse ||= !!(this.#touches.size === 0 && this.sticks.left) || pad.buttons.some(({ pressed }) => pressed);
    for (const [i, key] of padKeys.entries()) this.set(key, !covered && !!pad.buttons[i]?.pressed);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { target, code } = event;
    const typing = target instanceof Element && target.matches("input:not([type=range]), select, textarea");
    const pressing = target instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
    if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey || this.#match.app.covered) return;
    if (this.taken.keys.has(code) || code.startsWith("Arrow") || code === "Space") event.preventDefault();
    this.set(code, true);
    if (this.#match.app.covered) event.preventDefault(); // or the key would also act on the sheet that it opened
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const at = { x: event.offsetX, y: event.offsetY };
    /** @type {Touch} */
    const touch = { at, start: at, button: event.button, moved: false, timer: 0 };
    this.#match.canvas.setPointerCapture(event.pointerId);
    this.#touches.set(event.pointerId, touch);
    if (event.pointerType === "mouse") {
      this.pointer = at;
      this.#holdButtons(event.buttons);
    } else if (this.taken.left && at.x < this.#match.camera.width / 2) this.#startThumb(touch, "left");
    else if (this.taken.right) this.#startThumb(touch, "right");
    else if (this.#touches.size > 1) for (const other of this.#touches.values()) other.moved = true;
    else {
      this.pointer = at;
      this.#holdButtons(1);
      touch.timer = setTimeout(() => this.#click(touch, "MouseRight"), longPress);
    }
  }

  /** Mouse buttons that the key map holds act at once; the others click on release, or drag. @param {number} buttons */
  #holdButtons(buttons) {
    for (const [i, bit] of [1, 4, 2].entries()) {
      if (this.taken.keys.has(mouseKeys[i])) this.set(mouseKeys[i], (buttons & bit) !== 0);
    }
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
    if (thumb === "right") this.#holdButtons(1);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const [touch, at] = [this.#touches.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    this.padInUse = false;
    if (!touch?.thumb) this.pointer = at;
    if (!touch) return;
    if (event.pointerType === "mouse") this.#holdButtons(event.buttons);
    const [x, y] = [at.x - touch.start.x, at.y - touch.start.y];
    touch.moved ||= Math.hypot(x, y) > dragStart;
    if (!touch.moved) return;
    if (touch.thumb) {
      const tilt = atMostOne(x / thumbReach, y / thumbReach);
      this.sticks[touch.thumb] = tilt;
      touch.ring?.style.setProperty("--tilt", `${tilt.x * thumbReach}px ${tilt.y * thumbReach}px`);
    } else if (this.#touches.size > 1 || !this.taken.keys.has(mouseKeys[touch.button])) this.#drag(touch, at);
    touch.at = at;
  }

  /** Pans, and with a second finger zooms. @param {Touch} touch @param {Point} to */
  #drag(touch, to) {
    const { camera } = this.#match;
    const other = [...this.#touches.values()].find((other) => other !== touch && !other.thumb)?.at;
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
    if (touch.thumb !== "left") this.#holdButtons(0);
    if (event.type === "pointerup" && mouseKeys[touch.button]) {
      this.pointer = touch.thumb && touch.moved ? this.pointer : touch.at;
      this.#click(touch, mouseKeys[touch.button]);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1); // Ctrl is a trackpad's pinch
    this.#match.camera.zoomBy(Math.exp(-pixels / 400), this.taken.left ? undefined : { x: event.offsetX, y: event.offsetY });
  }
}

/** @param {number} x @param {number} y */
export function atMostOne(x, y) {
  const length = Math.max(Math.hypot(x, y), 1);
  return { x: x / length, y: y / length };
}
