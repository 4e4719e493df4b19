import { button, el, setText } from "isotick/dom.js";
import { fillRows, grouped, iconButton, icons } from "./widgets.js";

/** @import {Session} from "./session.js" */

/**
 * @typedef {{
 *   group: string, label: string, value: string, field?: string, number?: boolean, link?: string, name?: string,
 *   writes?: Write[],
 * }} Row
 * @typedef {{
 *   tick: number, hash: string, place: string, field: string, number: boolean, name: string, up: string,
 *   found: boolean, note: string, from: number, total: number, rows: Row[],
 * }} Sheet
 * @typedef {{after: string, task: string}} Write
 */

/** As in sheet.go. */
const sheetRows = 200;
/** Milliseconds between sheets while time runs, and for which typing must rest. */
const [playPause, typingRest] = [150, 120];

/** Shows the state at one place, or what a search finds. @type {import("./panel.js").Pane} */
export function inspector(session, root, visible) {
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: "Search names and values, or 5:1",
    autocomplete: "off",
  });
  const [heading, remark, list] = [el("h2", { id: "place" }), el("p", "note"), el("div", "rows")];
  const [hash, range] = [el("code", { id: "state-hash", title: "The hash of this state" }), el("span")];
  const up = iconButton("up", icons.up, "Up", () => session.select(above));
  const turn = (/** @type {number} */ pages) => {
    from += pages * sheetRows;
    list.scrollTop = 0;
    refresh();
  };
  const [earlier, later] = [
    button("‹", () => turn(-1), { title: "Earlier rows" }),
    button("›", () => turn(1), { title: "Later rows" }),
  ];
  const pager = el("div", "pager", earlier, range, later);
  root.append(el("div", "tools", search), el("header", {}, up, heading, hash), remark, list, pager);

  let [from, above, fresh, typing] = [0, "", false, 0];
  const refresh = session.latest(async () => {
    if (!visible()) return;
    const [query, isNew] = [session.query, fresh];
    /** @type {Sheet | undefined} */
    const sheet = await session.ask("read", { query, from });
    if (!sheet || query !== session.query) return;
    if (isNew) {
      fresh = false;
      session.pick(sheet.field, sheet.number);
      session.emit("place", sheet.found ? "" : sheet.place);
    }
    show(sheet);
    if (isNew) {
      list.scrollTop = 0;
      list.querySelector(".current")?.scrollIntoView({ block: "center" });
    }
  }, playPause);

  let revealed = session.field;
  const reveal = () => list.querySelector(".current")?.scrollIntoView({ block: "nearest" });

  /** @param {Sheet} sheet */
  function show(sheet) {
    const { place, found, total, rows } = sheet;
    if (from > 0 && from >= total) turn(-from / sheetRows);
    [above, up.hidden, pager.hidden] = [sheet.up, !place, total <= sheetRows];
    [earlier.disabled, later.disabled] = [sheet.from === 0, sheet.from + sheetRows >= total];
    setText(heading, found ? `${grouped(total)} found` : [sheet.name, place].filter(Boolean).join(" · ") || "World");
    const empty = total === 0 && !found ? "It is empty at this tick." : "";
    // Until the tick has been traced, it is not known whether it creates what is missing.
    const unknown = total === 0 && !found && session.match.pace.paused && !session.traced && sheet.tick < session.length;
    const waiting = session.target !== undefined && session.target > session.progress.reached;
    setText(remark, waiting ? `Waiting for tick ${grouped(session.target ?? 0)}.` : unknown ? "" : sheet.note || empty);
    setText(hash, sheet.hash);
    setText(range, `${grouped(sheet.from + 1)} to ${grouped(sheet.from + rows.length)} of ${grouped(total)}`);
    const headed = rows.flatMap((row, i) => (row.group !== rows[i - 1]?.group && row.group !== place ? [row.group, row] : [row]));
    fillRows(list, headed, (row) => (typeof row === "string" ? el("h3", {}, row) : rowElement(session, row)));
    if (revealed !== session.field) reveal();
    if (list.querySelector(".current")) revealed = session.field;
    root.dataset.tick = String(sheet.tick);
  }

  new ResizeObserver(reveal).observe(list);
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => session.select(search.value), typingRest);
  };
  search.onkeydown = ({ key }) => (key === "Escape" || key === "Enter") && search.blur();
  session.on("select", () => {
    if (session.query !== search.value) search.value = "";
    [from, fresh] = [0, true];
    refresh();
  });
  for (const type of ["move", "trace", "field"]) session.on(type, refresh);
  return refresh;
}

/** @param {Session} session @param {Row} row */
function rowElement(session, { label, value, field, number, link, name, writes: written = [] }) {
  const follow = () => link && session.select(link);
  if (!field) {
    const cells = [el("span", "label", label), el("span", "value brief", name && name !== label ? `${name} · ${value}` : value)];
    return button(cells, follow, { className: "row", "data-key": link ?? label });
  }
  const cells = [
    el("span", "label", label),
    el("span", link ? "value link" : "value", name ? `${value} (${name})` : value),
    ...written.map(({ after, task }) => el("span", "write", el("small", {}, task), el("span", "after", after))),
  ];
  const className = ["row", written.length > 0 && "changed", field === session.field.place && "current"]
    .filter(Boolean)
    .join(" ");
  const element = button(cells, () => session.pick(field, !!number), { className, "data-key": field });
  cells[1].addEventListener("click", (event) => {
    if (link) event.stopPropagation();
    follow();
  });
  return element;
}
