import { button, clock, el, fill, messageOf, readBase64, title } from "./dom.js";
import { figureList } from "./results.js";

/** @import {App} from "./app.js" */

const maxMegabytes = 32;

/** Makes a button that asks for a replay and checks it. @param {App} app */
export function verifyButton(app) {
  const chooser = el("input", { id: "replay", type: "file", accept: ".isr", hidden: true });
  chooser.onchange = () => chooser.files?.[0] && verify(app, chooser.files[0]);
  return el(
    "span",
    {},
    button("Verify a replay…", () => chooser.click()),
    chooser,
  );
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
  app.show(sheet);
  app.link.on("verified", ({ tick, end }) => end > 0 && Object.assign(progress, { max: end, value: tick }), working.signal);
  try {
    if (file.size > maxMegabytes << 20) throw new Error(`it has over ${maxMegabytes} MB; verify it on the command line`);
    const { game, tick, seconds, hash, stats, claims } = await app.link.ask("verify", await readBase64(file));
    const figures = Object.entries(stats).map(([name, value]) => [title(name), value]);
    fill(
      sheet,
      el("h1", {}, "Verified"),
      el("p", {}, `${file.name} is a true match of ${title(game)}: every hash agrees${claims ? ", and so do its claims" : ""}.`),
      figureList([["Time", clock(seconds)], ...figures]),
      back,
      el("footer", {}, el("span", {}, `Tick ${tick}, hash `, el("code", { id: "hash" }, hash))),
    );
  } catch (error) {
    fill(sheet, el("h1", {}, "Not verified"), el("p", "problem", `${file.name}: ${messageOf(error)}`), back);
  }
  working.abort();
}
