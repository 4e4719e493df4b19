import { button, el, fill, icon, refill, setText } from "isotick/dom.js";
import { showKeys } from "./keys.js";
import { plot } from "./plot.js";
import { speeds } from "./session.js";
import { showTakeOver } from "./takeover.js";
import { timeline, zoom } from "./timeline.js";
import { grouped, iconButton, icons, time } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** Makes the bar below the picture: plot, timeline, and all that moves through time. @param {Session} session */
export function transport(session) {
  const problem = el("p", { id: "fault", className: "problem", role: "alert" });
  session.on("progress", () => {
    const { problem: text, end } = session.progress;
    setText(problem, text && `Good up to tick ${grouped(end)}. ${text}`);
  });
  const controls = el("div", "controls", motion(session), position(session), status(session), actions(session));
  return el("section", "transport", problem, plot(session), timeline(session), controls);
}

/** @param {Session} session */
function motion(session) {
  const pause = iconButton("toggle", icons.play, "Play or pause (Space)", () => session.togglePause());
  const showPause = refill(pause, (/** @type {boolean} */ paused) => [icon(paused ? icons.play : icons.pause)]);
  const names = new Map([
    [0.25, "¼"],
    [0.5, "½"],
  ]);
  const choices = speeds.map((speed) => el("option", { value: speed }, `${names.get(speed) ?? speed}×`));
  const speed = el("select", { id: "rate", title: "Speed ([ and ])", "aria-label": "Speed" }, ...choices);
  speed.onchange = () => {
    session.match.setPace({ speed: Number(speed.value) });
    speed.blur();
  };
  session.on("move", () => {
    showPause(session.match.pace.paused);
    if (document.activeElement !== speed) speed.value = String(session.match.pace.speed);
  });
  pause.classList.add("primary");
  return el(
    "div",
    "group",
    iconButton("back", icons.back, "One tick back (←)", () => session.step(-1)),
    pause,
    iconButton("forward", icons.forward, "One tick forward (→)", () => session.step(1)),
    speed,
  );
}

/** Reports whether keyframes are still being made. @param {Session} session */
function isBehind({ progress: { reached, end, done }, about, match }) {
  return about.live ? (end - reached) * match.scene.period > 2 : !done && reached < end;
}

/** @param {Session} session */
function position(session) {
  const tick = el("input", { id: "tick", inputMode: "numeric", autocomplete: "off", title: "A tick, or a time such as 1:30" });
  const clock = el("span", "clock");
  tick.onchange = () => {
    const [, minutes, seconds] = tick.value.match(/^\s*(\d+):(\d+\.?\d*)\s*$/) ?? [];
    const typed = Number.parseInt(tick.value.replace(/[\s,]/g, ""), 10);
    session.seek(minutes ? session.clock.tickAt(60 * Number(minutes) + Number(seconds)) : typed);
    tick.blur();
  };
  const show = () => {
    const head = session.target ?? session.tick;
    if (document.activeElement !== tick) tick.value = String(head);
    // Slow motion may lie ahead, so the game's time at the end is not known until the keyframes get there.
    const total = isBehind(session) ? "…" : time(Math.floor(session.clock.secondsAt(session.length) + 1e-3), 0);
    setText(clock, `${time(session.clock.secondsAt(head))} / ${total}`);
  };
  tick.onblur = show;
  session.on("move", show);
  return el("div", "group position", el("label", {}, "Tick", tick), clock);
}

/** Tells how far the keyframes are. @param {Session} session */
function status(session) {
  const line = el("span", { id: "status", className: "status" });
  session.on("move", () => {
    const [{ reached, end }, { start }] = [session.progress, session.about];
    setText(line, isBehind(session) ? `Making keyframes, ${Math.floor((100 * (reached - start)) / (end - start))}%` : "");
  });
  return line;
}

/** @param {Session} session */
function actions(session) {
  const { file, about, app } = session;
  const link = iconButton("link", icons.link, "Copy a link to this tick", async () => {
    try {
      await navigator.clipboard.writeText(session.link);
      fill(link, icon(icons.done));
      setTimeout(() => fill(link, icon(icons.link)), 1500);
    } catch {
      app.toast("This browser lets no page copy; the address bar has the link.");
    }
  });
  const present = button("To the present", () => session.resume(), { id: "present", hidden: true });
  const takeOver = button("Take over", () => showTakeOver(session), { id: "take", title: "Play on from this tick (T)" });
  const stop = button("End the match", () => app.link.send("stop"), { id: "finish", hidden: true });
  session.on("match", () => {
    present.hidden = !about.live || session.atPresent;
    takeOver.hidden = session.atPresent;
    stop.hidden = !session.atPresent;
  });
  return el(
    "div",
    "group end",
    iconButton("zoom-out", icons.zoomOut, "Show more time", () => zoom(session, 4)),
    iconButton("zoom-in", icons.zoomIn, "Show less time", () => zoom(session, 1 / 4)),
    present,
    takeOver,
    stop,
    !!file && link,
    iconButton("keys", icons.help, "Keys (H)", () => showKeys(session)),
    !file && iconButton("leave", icons.close, "Close the debugger (`)", () => session.leave()),
  );
}
