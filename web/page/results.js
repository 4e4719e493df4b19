import { button, clock, download, el, messageOf } from "./dom.js";
import { loadButton } from "./saves.js";
import { showStart } from "./start.js";

/** @import {Ending, Match} from "./match.js" */

/**
 * @typedef {{heading: string, detail?: string, won?: boolean, figures?: [string, string][]}} Verdict What a game's module may say.
 * @typedef {{label: string, value: string}} Figure
 * @typedef {{outcome?: string, heading: string, detail?: string, rank?: number, of?: number, figures?: Figure[]}} Result Go's view.Result.
 */

/** @param {string[][]} figures each a label and a value */
export const figureList = (figures) =>
  el("dl", "figures", ...figures.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value))));

/** @param {Figure[] | null} [figures] @returns {[string, string][]} */
export const pairsOf = (figures) => (figures ?? []).map(({ label, value }) => [label, value]);

/** @type {Record<string, string>} */
const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };

/** Lists a result's rank and figures. @param {Result} result @returns {[string, string][]} */
function figuresOf({ rank, of, figures }) {
  if (!rank) return pairsOf(figures);
  const place = rank + suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)];
  return [["Rank", of ? `${place} of ${of}` : place], ...pairsOf(figures)];
}

/** Says an outcome of somebody. @param {string} who @param {string} [outcome] */
const outcomeOf = (who, outcome) => outcome && `${who} ${outcome === "drawn" ? "drew" : outcome}`;

/** Makes a part of a sheet about one of several players. @param {Result} result @param {string} name */
export const playerPart = (result, name) =>
  el(
    "div",
    "part",
    el("h2", {}, `${outcomeOf(name, result.outcome) ?? name}: ${result.heading}`),
    result.detail && el("p", {}, result.detail),
    figureList(figuresOf(result)),
  );

/** Reads the result in a match's last scene, for a page that has only scenes. @param {Match["scene"]} scene @returns {Partial<Ending>} */
export function endingIn(scene) {
  const [outcome, heading, detail] = scene.all("isotick.result");
  if (!detail) return {};
  const [[rank, of, elapsed_ms], texts] = [outcome.numbers, scene.all("isotick.figure").map(({ text }) => text)];
  const figures = texts.flatMap((label, i) => (i % 2 ? [] : [{ label, value: texts[i + 1] }]));
  return { elapsed_ms, results: [{ outcome: outcome.text, heading: heading.text, detail: detail.text, rank, of, figures }] };
}

/** Makes the screen that follows a match. @param {Match} match @param {Ending} ending */
export function resultsSheet(match, ending) {
  const { app, game, info, scene } = match;
  const { recording, results, figures: totals, elapsed_ms: elapsed } = { ...endingIn(scene), ...ending };
  const [result, ...guests] = results ?? [];
  const told = scene.record("verdict");
  /** @type {Verdict} */
  const verdict = {
    heading: result?.heading || told?.text || (ending.over ? "Game over" : "Match ended"),
    detail: result?.detail,
    won: result ? result.outcome === "won" : !!told?.numbers[0],
    figures: result ? figuresOf(result) : pairsOf(totals),
    ...(ending.error ? { heading: "The match stopped with an error" } : game.module.verdict?.(match, ending)),
  };
  const name = guests.length > 0 ? match.name : undefined;
  const outcome = !ending.error && info.seat > 0 && (outcomeOf(name ?? "You", result?.outcome) || name);
  const figures = [
    ...(verdict.figures ?? []),
    ["Time", clock(elapsed === undefined ? ending.tick * scene.period : elapsed / 1000)],
  ];
  const setup = info.kind === "local" ? app.setup : undefined;
  const again = () => setup && app.start(setup).catch((error) => app.toast(messageOf(error)));
  return el(
    "section",
    { id: "results", className: verdict.won ? "sheet won" : "sheet" },
    outcome && el("p", "outcome", outcome),
    el("h1", {}, verdict.heading),
    verdict.detail && el("p", {}, verdict.detail),
    ending.error && el("p", "problem", ending.error),
    figureList(figures),
    ...guests.map((guest, i) => playerPart(guest, match.guests[i].name)),
    el(
      "div",
      "actions",
      setup && button("Play again", again, { id: "again", className: "primary" }),
      button("New match", () => (setup ? showStart(app, game) : app.home()), { id: "home" }),
      ...(info.kind === "local" ? loadButton(app, () => app.showResults(match, ending)) : []),
      recording && button("Download replay", () => download(`${game.name}-${info.seed}.isr`, recording.data), { id: "download" }),
    ),
    el(
      "footer",
      {},
      recording?.file && el("span", {}, "Saved as ", el("code", {}, recording.file)),
      ending.hash &&
        el("span", {}, `Seed ${ending.seed ?? info.seed}, tick ${ending.tick}, hash `, el("code", { id: "hash" }, ending.hash)),
    ),
  );
}
