import { button, el } from "isotick/dom.js";
import { tipList } from "isotick/help.js";
import { codeOf } from "isotick/keyboard.js";
import { seekEvent } from "./events.js";
import { showTakeOver } from "./takeover.js";

/** @import {Session} from "./session.js" */

/** @type {import("isotick/help.js").Tip[]} */
const tips = [
  { label: "Play or pause", keys: ["Space"] },
  { label: "Slower, faster", keys: ["[", "]"] },
  { label: "A tick back, forward", keys: ["ArrowLeft", "ArrowRight"] },
  { label: "By a second", keys: ["ShiftLeft", "ArrowLeft", "ArrowRight"] },
  { label: "Event to event", keys: ["PgUp", "PgDn"] },
  { label: "Scrub", keys: ["Drag the timeline"], touch: "Drag the timeline" },
  { label: "Zoom time or place", keys: ["Wheel"], touch: "− and +; pinch" },
  { label: "Inspect a thing", keys: ["MouseLeft"], touch: "Tap it" },
  { label: "Search", keys: ["/"] },
  { label: "Change to change", keys: ["B", "N"], touch: "Tap a field" },
  { label: "Plot the field", keys: ["F"] },
  { label: "Take over", keys: ["T"] },
];

/** Gives the debugger its keys. They are the game's while it is being played. @param {Session} session */
export function addKeys(session) {
  const stride = (/** @type {boolean} */ far) => (far ? Math.max(Math.round(1 / session.match.scene.period), 1) : 1);
  /** @type {Record<string, (shift: boolean) => unknown>} */
  const keys = {
    Space: () => session.togglePause(),
    ArrowLeft: (shift) => session.step(-stride(shift)),
    ArrowRight: (shift) => session.step(stride(shift)),
    PageUp: () => seekEvent(session, true),
    PageDown: () => seekEvent(session, false),
    KeyB: () => session.emit("find", true),
    KeyN: () => session.emit("find", false),
    KeyF: () => session.field.number && session.plot(session.field.place),
    KeyT: () => showTakeOver(session),
    KeyH: () => showKeys(session),
    Slash: () => session.emit("search"),
    Backquote: () => session.leave(),
  };
  /** @param {KeyboardEvent} event */
  function press(event) {
    const [{ target }, code] = [event, codeOf(event.key) ?? event.code];
    const busy =
      target instanceof Element && target.matches(code === "Space" ? "input, select, button, summary" : "input, select");
    if (!keys[code] || busy || session.playing || session.app.covered || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    keys[code](event.shiftKey);
  }
  addEventListener("keydown", press, { capture: true, signal: session.signal });
}

/** @param {Session} session */
export function showKeys({ app }) {
  const close = () => app.show();
  const about = "You see the state that a tick begins with. Changes and events are what that tick then does.";
  const actions = el("div", "actions", button("Close", close, "primary"));
  app.show(el("section", "sheet", el("h1", {}, "Debugger"), el("p", {}, about), tipList(tips), actions), close);
}
