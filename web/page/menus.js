// Lets a gamepad, and a second finger, work the page's buttons.
import { allPads, PadReader } from "./gamepad.js";

/** @import {App} from "./app.js" */

/** Milliseconds between looks at the gamepads, until a held direction repeats, and between repeats. */
const [pollInterval, firstRepeat, laterRepeats] = [30, 400, 120];

/** @type {Record<string, [number, number]>} */
const ways = { PadUp: [0, -1], PadDown: [0, 1], PadLeft: [-1, 0], PadRight: [1, 0] };

/** Has any gamepad move the focus in a sheet, change values, press with A, and go back with B. @param {App} app @param {HTMLElement} screen */
export function steerByGamepad(app, screen) {
  /** @type {PadReader[]} */
  const readers = [];
  /** When each key that is down acts next. @type {Map<string, number>} */
  const held = new Map();
  let open = false;
  setInterval(() => {
    const down = allPads().flatMap((pad) => {
      readers[pad.index] ??= new PadReader();
      const { left: { x, y } = { x: 0, y: 0 }, down = [] } = readers[pad.index].read(pad) ?? {};
      if (Math.hypot(x, y) < 0.6) return down;
      return [...down, Math.abs(x) > Math.abs(y) ? (x < 0 ? "PadLeft" : "PadRight") : y < 0 ? "PadUp" : "PadDown"];
    });
    const wasOpen = open;
    open = app.covered && !screen.inert;
    for (const key of held.keys()) if (!down.includes(key)) held.delete(key);
    for (const key of down) {
      const [now, due] = [performance.now(), held.get(key)];
      if (now < (due ?? 0)) continue;
      // A key that went down before the sheet was there, such as the one that opened it, is not for the sheet.
      const forSheet = wasOpen && open;
      held.set(key, forSheet && key in ways ? now + (due ? laterRepeats : firstRepeat) : Infinity);
      if (forSheet) act(app, screen, key);
    }
  }, pollInterval);
  addEventListener("pointerdown", () => document.body.classList.remove("pad"));
}

/** @param {App} app @param {HTMLElement} screen @param {string} key */
function act(app, screen, key) {
  const all = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll("button, input, select, summary")]);
  const controls = all.filter((control) => !control.matches(":disabled, [inert] *") && control.checkVisibility());
  const current = controls.find((control) => control === document.activeElement);
  document.body.classList.add("pad");
  if (key === "PadB" || key === "PadBack") return app.goBack();
  if (key === "PadStart") return /** @type {HTMLElement | null} */ (screen.querySelector(".primary"))?.click();
  if (!current) return focus(controls.find((control) => control.matches(".primary")) ?? controls[0]);
  if (key === "PadA") return adjust(current, 1, true) || current.click();
  if (!(key in ways)) return;
  const [x, y] = ways[key];
  if (x && adjust(current, x, false)) return;
  const next = neighbour(current, controls, x, y);
  if (next) focus(next);
  else screen.scrollBy(0, (y * screen.clientHeight) / 3);
}

/** @param {HTMLElement} [control] */
function focus(control) {
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: "center" });
}

/** Steps a list or a number, and reports whether the control is one. @param {HTMLElement} control @param {number} by @param {boolean} wrap */
function adjust(control, by, wrap) {
  if (control instanceof HTMLSelectElement) {
    const { selectedIndex: at, length } = control;
    control.selectedIndex = wrap ? (at + by) % length : Math.min(Math.max(at + by, 0), length - 1);
  } else if (control instanceof HTMLInputElement && control.type === "number") {
    const [low, high] = [Number(control.min), Number(control.max)];
    const step = control.step === "any" ? (high - low) / 100 : high - low > 100 ? 10 : 1;
    control.value = String(Math.min(Math.max(Number((Number(control.value) + by * step).toPrecision(12)), low), high));
  } else return false;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/**
 * Returns the nearest control to one side in the same row, or in the next row up or down.
 * @param {HTMLElement} from @param {HTMLElement[]} controls @param {number} x @param {number} y
 */
function neighbour(from, controls, x, y) {
  const boxOf = (/** @type {HTMLElement} */ control) => (control.closest("label") ?? control).getBoundingClientRect();
  const own = boxOf(from);
  const distances = controls.map((control) => {
    const box = boxOf(control);
    const across = (box.left + box.right - own.left - own.right) / 2;
    const gap = y > 0 ? box.top - own.bottom : own.top - box.bottom;
    if (x) return box.top < own.bottom && box.bottom > own.top && across * x > 0 ? Math.abs(across) : Infinity;
    return gap > -1 ? 1000 * Math.round(gap / 4) + Math.abs(box.left - own.left) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? controls[distances.indexOf(least)] : undefined;
}

/** Milliseconds within which a browser's own click is the same as the one made here. */
const clickEcho = 500;

/** Makes a click of a tap during which another finger was down, which browsers take for a gesture. */
export function clickWithAnyFinger() {
  /** @type {Map<number, {target: HTMLElement | null, accompanied: boolean}>} */
  const fingers = new Map();
  let made = { target: /** @type {HTMLElement | null} */ (null), time: 0 };
  const listen = (
    /** @type {"pointerdown" | "pointerup" | "pointercancel"} */ type,
    /** @type {(event: PointerEvent) => void} */ hear,
  ) => addEventListener(type, (event) => event.pointerType === "touch" && hear(event), { capture: true });
  listen("pointerdown", ({ pointerId, target, isPrimary }) => {
    if (isPrimary) fingers.clear();
    made.target = null;
    fingers.set(pointerId, { target: /** @type {Element} */ (target).closest("button, summary, label"), accompanied: false });
    if (fingers.size > 1) for (const finger of fingers.values()) finger.accompanied = true;
  });
  listen("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  listen("pointerup", ({ pointerId, clientX, clientY, timeStamp }) => {
    const { target, accompanied } = fingers.get(pointerId) ?? {};
    fingers.delete(pointerId);
    if (!accompanied || !target?.contains(document.elementFromPoint(clientX, clientY))) return;
    target.click();
    made = { target, time: timeStamp };
  });
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted || !made.target || event.timeStamp - made.time > clickEcho) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
