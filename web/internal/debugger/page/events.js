import { button, el, setText } from "isotick/dom.js";
import { colorOf, fillRows, grouped, note, swatch } from "./widgets.js";

/** @import {Session} from "./session.js" */

/**
 * @typedef {{tick: number, kind: string, player: number | null, detail: string}} Entry
 * @typedef {{before: Entry[], during: Entry[], after: Entry[], more: number, hidden: number, omitted: number}} Around
 */

/** Milliseconds between lists while time runs. */
const playPause = 250;
/** How many more of a tick's events each press shows. */
const moreEvents = 500;

/** @param {Session} session @returns {Promise<Around | undefined>} */
const around = (session, extra = 0) =>
  session.ask("events", { tick: session.target ?? session.tick, hidden: [...session.hidden], extra });

/** Goes to the nearest tick that has an event of a kind that is shown. @param {Session} session @param {boolean} back */
export async function seekEvent(session, back) {
  const found = await around(session);
  const entry = back ? found?.before.at(-1) : found?.after[0];
  if (entry) session.seek(entry.tick);
}

/** Lists the events around the tick, under their kinds, which can be hidden. @type {import("./panel.js").Pane} */
export function events(session, root, visible) {
  const [chips, list, remark] = [el("div", "chips"), el("div", "rows"), el("p", "note")];
  const previous = button("‹", () => seekEvent(session, true), { id: "previous-event", title: "Previous event (Page Up)" });
  const next = button("›", () => seekEvent(session, false), { id: "next-event", title: "Next event (Page Down)" });
  const everything = button("All or none", () => hide(session.hidden.size > 0 ? [] : session.about.kinds));
  root.append(el("header", {}, el("h2", {}, "Events"), everything, previous, next), chips, remark, list);
  /** @type {Record<string, {count: number}>} */
  let counts = {};
  let centred = "";
  let expanded = { tick: -1, extra: 0 };

  function hide(/** @type {string[]} */ kinds) {
    session.hidden = new Set(kinds);
    session.emit("kinds");
  }
  /** @param {string} kind */
  function chip(kind) {
    const isHidden = session.hidden.has(kind);
    const toggle = () =>
      hide(session.hidden.has(kind) ? [...session.hidden].filter((k) => k !== kind) : [...session.hidden, kind]);
    const label = [swatch(colorOf(session.about.kinds, kind)), kind, el("small", {}, grouped(counts[kind].count))];
    return button(label, toggle, { className: isHidden ? "chip off" : "chip", "data-key": kind });
  }
  const refresh = session.latest(async () => {
    const tick = session.target ?? session.tick;
    const extra = expanded.tick === tick ? expanded.extra : 0;
    const found = visible() && (await around(session, extra));
    if (!found) return;
    fillRows(chips, Object.keys(counts), chip);
    setText(remark, found.omitted > 0 ? `${grouped(found.omitted)} events of the commonest kinds were not kept.` : "");
    const now = el(
      "h3",
      "now",
      `Tick ${grouped(tick)}`,
      found.during.length === 0 && el("small", {}, whyNone(session, tick, found)),
    );
    const showMore = () => {
      expanded = { tick, extra: extra + moreEvents };
      refresh();
    };
    const label = `Show ${grouped(Math.min(found.more, moreEvents))} more`;
    const more = found.more > 0 ? [button(label, showMore, { className: "row more", "data-key": `more ${tick} ${extra}` })] : [];
    const rows = (/** @type {Entry[]} */ entries, tone = "") => entries.map((entry) => entryRow(session, entry, tone));
    const all = [...rows(found.before), now, ...rows(found.during, "current"), ...more, ...rows(found.after)];
    fillRows(list, Object.keys(counts).length > 0 ? all : [note("Nothing has happened so far.")], (row) => row);
    const middle = /** @type {HTMLElement | null} */ (list.querySelector(".now"));
    if (middle && extra === 0 && centred !== `${tick} ${all.length}`) list.scrollTop = middle.offsetTop - list.clientHeight / 3;
    centred = `${tick} ${all.length}`;
  }, playPause);
  session.on("counts", (latest) => {
    counts = latest;
    refresh();
  });
  for (const type of ["move", "kinds"]) session.on(type, refresh);
  return refresh;
}

/** @param {Session} session @param {number} tick @param {Around} found */
function whyNone({ progress }, tick, { hidden, omitted }) {
  if (hidden > 0) return `${grouped(hidden)} hidden`;
  if (tick >= progress.reached && tick < progress.length) return "not known";
  return omitted > 0 ? "none kept" : "no events";
}

/** @param {Session} session @param {Entry} entry @param {string} tone */
function entryRow(session, { tick, kind, player, detail }, tone) {
  const by = !!player && !detail.includes("Player: ") && el("small", {}, ` player ${player} `);
  const what = el("span", {}, swatch(colorOf(session.about.kinds, kind)), el("b", {}, kind), " ", by, linked(session, detail));
  const cells = [el("span", "label", grouped(tick)), what];
  return button(cells, () => session.seek(tick), { className: `row event ${tone}`, "data-key": String(tick) });
}

/** Makes links of the entities in an event's fields. @param {Session} session @param {string} detail */
function linked(session, detail) {
  const pieces = detail.split(/(\b\d+:\d+\b)/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const link = el("span", "link", piece);
    link.onclick = () => session.select(`entity ${piece}`);
    return link;
  });
  return el("small", {}, ...pieces);
}
