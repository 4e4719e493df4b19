import { button, el, setText } from "isotick/dom.js";
import { duration, fillRows, grouped, note } from "./widgets.js";

/** @import {Change, Session, Task, Trace} from "./session.js" */

/** Shows what the tick changes, by the task that does it. @type {import("./panel.js").Pane} */
export function changes(session, root, visible) {
  const filter = el("input", { id: "filter", type: "search", placeholder: "Filter by system or field", autocomplete: "off" });
  const [heading, problem, list] = [el("h2"), el("p", "problem"), el("div", "rows")];
  root.append(el("div", "tools", filter), el("header", {}, heading), problem, list);
  let all = false;

  const refresh = session.latest(async () => {
    if (!visible()) return;
    root.classList.toggle("stale", !session.traced);
    if (!session.match.pace.paused) {
      setText(heading, "Changes");
      return fillRows(list, ["Pause to see what a tick changes."], note);
    }
    /** @type {Trace | undefined} */
    const trace = session.traced && (await session.ask("changes", { filter: filter.value, all }));
    if (!trace) return;
    const tasks = trace.tasks.filter(({ total }) => total > 0);
    const total = tasks.reduce((sum, task) => sum + task.total, 0);
    const which = trace.tick < session.tick ? `Tick ${grouped(trace.tick)}, the last,` : `Tick ${grouped(trace.tick)}`;
    setText(heading, `${which} makes ${grouped(total)} ${total === 1 ? "change" : "changes"}`);
    setText(problem, trace.problem);
    const omitted = trace.omitted > 0 ? [note(`${grouped(trace.omitted)} more were not kept.`)] : [];
    fillRows(list, [...tasks.flatMap(taskRows), ...omitted], (row) => row);
    root.dataset.tick = String(trace.tick);
  });

  /** @param {Task} task */
  function taskRows({ name, us, total, changes }) {
    const left = total - changes.length;
    const showAll = () => {
      [filter.value, all] = [`${name} ${filter.value.replace(name, "")}`.trim(), true];
      refresh();
    };
    const more = all
      ? note(`${grouped(left)} more; narrow the filter to see them.`)
      : button(`Show ${grouped(left)} more`, showAll, { className: "row more", "data-key": `more ${name}` });
    return [
      el("h3", {}, name, el("small", {}, `${grouped(total)} · ${duration(us)}`)),
      ...changes.map((change) => changeRow(session, name, change)),
      ...(left > 0 ? [more] : []),
    ];
  }

  filter.oninput = () => {
    all = false;
    refresh();
  };
  for (const type of ["move", "trace"]) session.on(type, refresh);
  return refresh;
}

/** @param {Session} session @param {string} task @param {Change} change */
function changeRow(session, task, { place, before, after }) {
  const values = el("span", "value", el("span", "before", before), " ", el("span", "after", after));
  const cells = [el("span", "label", place.replace(/^entity (?=\S+ )/, "")), values];
  return button(cells, () => session.select(place), { className: "row", "data-key": `${task} ${place}` });
}
