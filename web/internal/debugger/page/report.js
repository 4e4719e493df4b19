import { button, el, title } from "isotick/dom.js";
import { grouped, note } from "./widgets.js";

/** @import {Session} from "./session.js" */

/**
 * @typedef {{place: string, expected: string, actual: string}} Difference
 * @typedef {{
 *   tick: number, system: string | null, cause: string | null, detail: string | null, against: string | null,
 *   component: string | null, field: string | null, expected: string | null, actual: string | null,
 *   rng_site: string | null, differences: Difference[], expected_from?: string | null, actual_from?: string | null,
 *   next?: string | null, notes?: string[],
 * }} Report The doctor's.
 */

/** Shows what the doctor found, with both values. @param {Session} session @param {Report} report */
export function reportCard(session, report) {
  const { tick, system, cause, detail, expected, actual } = report;
  const whole = { place: report.field ?? report.component ?? "The result", expected: expected ?? "", actual: actual ?? "" };
  const differences = report.differences.length > 0 ? report.differences : expected || actual ? [whole] : [];
  const go = (/** @type {string} */ place) => {
    session.seek(tick);
    session.select(report.differences.length > 0 ? place : (report.component ?? ""));
  };
  const rows = differences.map(({ place, expected, actual }) => {
    let same = 0;
    while (same < expected.length && expected[same] === actual[same]) same++;
    const side = (/** @type {string} */ name, /** @type {string} */ value) => [
      el("small", {}, name),
      el("span", `value ${name}`, value.slice(0, same), el("b", {}, value.slice(same))),
    ];
    return button(
      [el("code", {}, place), ...side("expected", expected), ...side("actual", actual)],
      () => go(place),
      "difference",
    );
  });
  return el(
    "details",
    { id: "report", className: "report", open: true },
    el("summary", {}, `Diverged at tick ${grouped(tick)}`, system && " in ", system && el("code", {}, system)),
    ...rows,
    rows.length === 0 && button("Go to the tick", () => go("")),
    el("p", "note", cause && el("b", {}, `${title(cause)}. `), detail),
    el("p", { id: "sides", className: "note" }, sides(report)),
    report.rng_site && el("p", "note", "The first draw that differs: ", el("code", {}, report.rng_site)),
    report.next && el("p", { id: "try-next", className: "note" }, el("b", {}, "Try next. "), report.next),
    ...(report.notes ?? []).map(note),
  );
}

/** Says which run gave which value. @param {Report} report */
function sides({ expected_from, actual_from, against }) {
  return [
    expected_from && `Expected is from ${expected_from}, and actual from ${actual_from}.`,
    against && `The other build is ${against}.`,
    "The panel below shows a plain run of the build that serves this page.",
  ]
    .filter(Boolean)
    .join(" ");
}
