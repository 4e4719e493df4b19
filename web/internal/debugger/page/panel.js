import { button, el, setText } from "isotick/dom.js";
import { changes } from "./changes.js";
import { events } from "./events.js";
import { inspector } from "./inspector.js";
import { reportCard } from "./report.js";
import { systems } from "./systems.js";
import { grouped } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** @typedef {(session: Session, root: HTMLElement, visible: () => boolean) => () => void} Pane It fills its root, and returns what refreshes it. */

/** @type {[string, Pane][]} */
const panes = [
  ["State", inspector],
  ["Changes", changes],
  ["Events", events],
  ["Systems", systems],
];

/** Makes the side panel. Without a view, a wide screen shows all its panes at once. @param {Session} session */
export function panel(session) {
  const tabs = panes.map(([name, build]) => {
    const id = name.toLowerCase();
    const root = el("section", { id, className: "pane", role: "tabpanel", "aria-label": name });
    const refresh = build(session, root, () => root.offsetParent !== null);
    new ResizeObserver(refresh).observe(root);
    return { id, root, tab: button(name, () => choose(id), { id: `tab-${id}`, role: "tab" }) };
  });
  function choose(/** @type {string} */ chosen) {
    for (const { id, root, tab } of tabs) {
      tab.ariaSelected = String(id === chosen);
      root.classList.toggle("chosen", id === chosen);
    }
  }
  choose("state");
  for (const type of ["select", "search"]) session.on(type, () => choose("state"));
  session.on("search", () => document.getElementById("search")?.focus());
  return el(
    "aside",
    "panel",
    session.report && reportCard(session, session.report),
    el("nav", { className: "tabs", role: "tablist" }, ...tabs.map(({ tab }) => tab)),
    el("div", "panes", ...tabs.map(({ root }) => root)),
    fieldBar(session),
  );
}

/** Makes the tools for the field that is picked. @param {Session} session */
function fieldBar(session) {
  const [name, said, bar] = [el("code", { id: "field" }), el("span", { id: "found", className: "note" }), el("progress")];
  const plot = button("Plot", () => session.plot(session.field.place), {
    id: "show-plot",
    title: "Plot it over time (F)",
  });
  const tools = el(
    "div",
    "group",
    button("‹ Previous", () => session.emit("find", true), { id: "previous", title: "Go to its previous change (B)" }),
    button("Next change ›", () => session.emit("find", false), { id: "next", title: "Go to its next change (N)" }),
    plot,
  );
  const searching = el("div", { className: "group", hidden: true }, bar, button("Stop", stop, { id: "stop-search" }));
  const root = el("footer", { className: "picked", hidden: true }, el("div", {}, name, said), tools, searching);
  function stop() {
    session.abandon("find");
    [tools.hidden, searching.hidden] = [false, true];
    setText(said, "");
  }
  /** In a tick that diverges, the recording may have changed what this build leaves alone. @param {number} tick @param {boolean} back */
  async function foundNothing(tick, back) {
    const { end, length } = (await session.ask("status")) ?? session.progress;
    if (back || end >= length) return setText(said, `No change ${back ? "before" : "after"} tick ${grouped(tick)}`);
    setText(said, `The replay cannot be followed past tick ${grouped(end)}`);
    session.seek(end);
  }
  session.on("field", () => {
    stop();
    [root.hidden, plot.disabled] = [!session.field.place, !session.field.number];
    setText(name, session.field.place);
  });
  session.on("find", (/** @type {boolean} */ back) => {
    const [field, tick] = [session.field.place, session.target ?? session.tick];
    if (!field) return;
    session.match.setPace({ paused: true });
    session.startJob("find", { field, tick, back }, ({ progress, done, result, error }) => {
      [tools.hidden, searching.hidden, bar.value] = [!done, done, progress];
      setText(said, "");
      if (!done || error) return;
      if (result !== null) session.seek(result);
      else foundNothing(tick, back);
    });
  });
  return root;
}
