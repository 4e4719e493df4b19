import { button, el, setText } from "isotick/dom.js";
import { duration, fillRows, grouped } from "./widgets.js";

/** @import {Session, Trace} from "./session.js" */

/** @typedef {{name: string, tick_mean_us: number, max_us: number, share: number, slowest: number}} System */

/** Milliseconds between tables while time runs. */
const playPause = 500;

/** Shows the time of each system: over the recording, at its worst, and in this tick. @type {import("./panel.js").Pane} */
export function systems(session, root, visible) {
  const [heading, list] = [el("h2"), el("div", "rows")];
  const titles = ["System", "Mean", "Worst", "Now"].map((title) => el("span", {}, title));
  root.append(el("header", {}, heading), el("div", "row system titles", ...titles), list);
  const refresh = session.latest(async () => {
    /** @type {{ticks: number, systems: System[]} | undefined} */
    const times = visible() && (await session.ask("systems"));
    if (!times) return;
    /** @type {Trace | undefined} */
    const trace = session.traced && (await session.ask("changes", { filter: "" }));
    const mean = times.systems.reduce((sum, system) => sum + system.tick_mean_us, 0);
    setText(heading, `${duration(mean)} a tick, over ${grouped(times.ticks)} ticks`);
    fillRows(list, times.systems, (system) => systemRow(session, system, times.systems[0].share, trace || undefined));
  }, playPause);
  for (const type of ["progress", "trace"]) session.on(type, refresh);
  return refresh;
}

/** @param {Session} session @param {System} system @param {number} largest share @param {Trace} [trace] */
function systemRow(session, { name, tick_mean_us, max_us, share, slowest }, largest, trace) {
  const calls = trace?.tasks.filter((task) => task.name === name) ?? [];
  const bar = el("i", "bar");
  bar.style.width = `${(100 * share) / (largest || 1)}%`;
  return el(
    "div",
    { className: "row system", "data-key": name },
    el("span", { title: `${name}: ${(100 * share).toFixed(1)}%` }, name, bar),
    el("span", "value", duration(tick_mean_us)),
    button(duration(max_us), () => session.seek(slowest), { className: "value link", title: `Go to tick ${grouped(slowest)}` }),
    el("span", "value", calls.length > 0 ? duration(calls.reduce((sum, { us }) => sum + us, 0)) : "–"),
  );
}
