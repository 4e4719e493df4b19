import { button, clock, el, fileButton, fill, messageOf, readBase64, title } from "./dom.js";
import { figureList, pairsOf, playerPart } from "./results.js";

/** @import {App} from "./app.js" */

const maxMegabytes = 32;

/** Makes a button that asks for a replay and checks it. @param {App} app */
export function verifyButton(app) {
  return el("span", {}, ...fileButton("Verify a replay…", ["verify", "replay"], (file) => verify(app, file)));
}

/** @param {App} app @param {File} file */
async function verify(app, file) {
  const [progress, working] = [el("progress"), new AbortController()];
  const sheet = el("section", "sheet", el("h1", {}, "Verifying"), el("p", {}, file.name), progress);
  const back = el(
    "div",
    "actions",
    button("Back", () => app.home(), { id: "back", className: "primary" }),
  );
  app.show(sheet, () => back.isConnected && app.home());
  app.link.on("verified", ({ tick, end }) => end > 0 && Object.assign(progress, { max: end, value: tick }), working.signal);
  try {
    if (file.size > maxMegabytes << 20) throw new Error(`it has over ${maxMegabytes} MB; verify it on the command line`);
    const { game, tick, seconds, hash, figures, players, names, claims } = await app.link.ask("verify", await readBase64(file));
    /** @type {HTMLElement[]} */
    const parts = (players ?? []).map((/** @type {any} */ result, /** @type {number} */ i) =>
      playerPart(result, names?.[i] || `Player ${i + 1}`),
    );
    const totals = figureList([["Time", clock(seconds)], ...pairsOf(figures)]);
    fill(
      sheet,
      el("h1", {}, "Verified"),
      el("p", {}, `${file.name} is a true match of ${title(game)}: every hash agrees${claims ? ", and so do its claims" : ""}.`),
      ...parts,
      parts.length > 0 ? el("div", "part", el("h2", {}, "The whole match"), totals) : totals,
      back,
      el("footer", {}, el("span", {}, `Tick ${tick}, hash `, el("code", { id: "hash" }, hash))),
    );
  } catch (error) {
    fill(sheet, el("h1", {}, "Not verified"), el("p", "problem", `${file.name}: ${messageOf(error)}`), back);
  }
  working.abort();
}
