import { button, clock, download, el, messageOf, title } from "./dom.js";
import { loadButton } from "./saves.js";
import { showStart } from "./start.js";

/** @import {Ending, Match} from "./match.js" */

/** @typedef {{heading: string, detail?: string, won?: boolean, figures?: [string, string][]}} Verdict */

/** @param {string[][]} figures each a label and a value */
export const figureList = (figures) =>
  el("dl", "figures", ...figures.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value))));

/** Makes the screen that follows a match. @param {Match} match @param {Ending} ending */
export function resultsSheet(match, ending) {
  const { app, game, info } = match;
  const { recording, stats } = ending;
  const told = match.scene.record("verdict");
  /** @type {Verdict} */
  const verdict = {
    heading: told?.text || (ending.over ? "Game over" : "Match ended"),
    won: !!told?.numbers[0],
    figures: Object.entries(stats).map(([name, value]) => [title(name), value]),
    ...(ending.error ? { heading: "The match stopped with an error" } : game.module.verdict?.(match, ending)),
  };
  const figures = [["Time", clock(ending.tick * match.scene.period)], ...(verdict.figures ?? [])];
  const setup = info.kind === "local" ? app.setup : undefined;
  const again = () => setup && app.start(setup).catch((error) => app.toast(messageOf(error)));
  return el(
    "section",
    { id: "results", className: verdict.won ? "sheet won" : "sheet" },
    el("h1", {}, verdict.heading),
    verdict.detail && el("p", {}, verdict.detail),
    ending.error && el("p", "problem", ending.error),
    figureList(figures),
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
