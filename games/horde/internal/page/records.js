// What Horde adds to the results: this browser's best scores, and the next quest.
import { button, clock, el, messageOf, recall, remember } from "isotick/dom.js";
import { endingIn } from "isotick/results.js";
import { valueIn } from "isotick/terms.js";

/** @import {Ending, Match} from "isotick/match.js" */

/** @typedef {{score: number, seconds: number, date: number}} Score */

const keptScores = 5;

/** @param {Match} match */
export function addRecords(match) {
  const { app, game, info } = match;
  const { mode, quest, players } = info.options;
  const key = `horde.scores.${mode === "quest" ? `quest${quest}` : mode}.${players}`;
  /** @type {Score | undefined} */
  let own;
  match.on("end", (/** @type {Ending} */ ending) => {
    const { over, error, stats, elapsed_ms: elapsed = 0 } = { ...endingIn(match.scene), ...ending };
    if (error || !(Number(stats.score) > 0) || (info.shared && !over)) return;
    own = { score: Number(stats.score), seconds: elapsed / 1000, date: Date.now() };
    remember(key, JSON.stringify([...scoresAt(key), own].sort((a, b) => b.score - a.score).slice(0, keptScores)));
  });
  const extend = (/** @type {{sheet: HTMLElement, ending: Ending}} */ { sheet, ending }) => {
    const [actions, scores, { setup }] = [sheet.querySelector(".actions"), scoresAt(key), app];
    if (scores.length > 0) sheet.querySelector(".figures")?.after(scoreTable(scores, own));
    const next = String(Number(quest) + 1);
    const last = Number(game.options.find(({ Name }) => Name === "quest")?.High);
    if (info.kind !== "local" || !setup || ending.stats.won !== "1" || Number(next) > last) return;
    const start = () =>
      app.start({ ...setup, options: { ...info.options, quest: next } }).catch((error) => app.toast(messageOf(error)));
    actions?.querySelector(".primary")?.classList.remove("primary");
    actions?.prepend(button(`Next quest: ${valueIn(game, "quest", next)}`, start, { id: "next", className: "primary" }));
  };
  app.on("results", extend, match.signal);
}

/** @param {string} key @returns {Score[]} */
function scoresAt(key) {
  try {
    return JSON.parse(recall(key)).filter((/** @type {Score} */ { score, seconds, date }) =>
      [score, seconds, date].every(Number.isFinite),
    );
  } catch {
    return [];
  }
}

/** @param {Score[]} scores @param {Score} [own] */
function scoreTable(scores, own) {
  const row = (/** @type {Score} */ { score, seconds, date }) =>
    el(
      "li",
      date === own?.date ? "own" : "",
      el("b", {}, score.toLocaleString("en")),
      el("span", {}, clock(seconds)),
      el("small", {}, date === own?.date ? "This match" : new Date(date).toLocaleDateString()),
    );
  const heading = scores.length > 1 && scores[0].date === own?.date ? "A new high score!" : "Your high scores";
  return el("div", { id: "scores", className: "part" }, el("h2", {}, heading), el("ol", "horde-scores", ...scores.map(row)));
}
