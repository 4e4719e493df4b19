import { button, download, el, fileButton, fill, messageOf, readBase64, title } from "./dom.js";

/** @import {App} from "./app.js" */
/** @import {Match} from "./match.js" */

/** As base64, a larger file would not fit in a message to the host. */
const maxMegabytes = 47;

/** Hands the player the match's present state as a file. @param {Match} match */
export async function saveMatch({ app, game, info }) {
  try {
    const { data, tick } = await app.link.ask("save");
    const name = `${game.name}-${info.seed}-tick${tick}.isr`;
    download(name, data);
    app.toast(`Saved as ${name}, among your downloads.`, "news");
  } catch (error) {
    app.toast(`The match was not saved: ${messageOf(error)}`);
  }
}

/** Makes a button that asks for a saved match. @param {App} app @param {() => void} back leaves the sheet that follows */
export function loadButton(app, back) {
  return fileButton("Load a save…", ["load", "saved"], (file) => showSaved(app, file, back));
}

/**
 * Shows a saved match, and lets the player go on from it.
 * @param {App} app
 * @param {File | string} source a file, or the name of the one that the program was started with
 * @param {() => void} back
 */
export async function showSaved(app, source, back) {
  const name = typeof source === "string" ? source : source.name;
  const leave = button(typeof source === "string" ? "New match" : "Back", back, { id: "back" });
  try {
    const data = typeof source === "string" ? "" : await read(source);
    const saved = await app.link.ask("describe", { data });
    const game = app.games.find((game) => game.name === saved.game);
    if (!game) throw new Error(`it is a match of ${saved.game}, which this page does not have`);
    const latest = el("input", { id: "latest", type: "checkbox", checked: saved.outdated && !!data, disabled: saved.mustUpdate });
    const [problem, actions] = [el("p", { className: "problem", role: "alert" }), el("div", "actions")];
    const go = async (watch = false) => {
      const [progress, working] = [el("progress"), new AbortController()];
      app.link.on("verified", ({ tick, end }) => end > 0 && Object.assign(progress, { max: end, value: tick }), working.signal);
      fill(problem, progress);
      actions.inert = true;
      try {
        await app.link.ask("load", { data, watch, latest: latest.checked });
        app.adoptSetup(watch);
      } catch (error) {
        fill(problem, `${name}: ${messageOf(error)}`);
      }
      actions.inert = false;
      working.abort();
    };
    fill(
      actions,
      button("Play on", () => go(), { id: "continue", className: "primary" }),
      game.pilot && button("Watch the autopilot", () => go(true), { id: "watch" }),
      leave,
    );
    const update = el("span", {}, "Update to the latest rules", el("small", {}, "It was saved by an older version of the game"));
    const about = el("p", {}, `${name} was saved at tick ${saved.tick}.`);
    const choice = saved.outdated && el("label", "field", update, latest);
    app.show(el("section", "sheet", el("h1", {}, title(game.name)), about, choice, problem, actions), back);
  } catch (error) {
    leave.className = "primary";
    const problem = el("p", "problem", `${name}: ${messageOf(error)}`);
    app.show(el("section", "sheet", el("h1", {}, "Not loaded"), problem, el("div", "actions", leave)), back);
  }
}

/** @param {File} file */
function read(file) {
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > maxMegabytes << 20) throw new Error(`it has over ${maxMegabytes} MB; open it with play --resume`);
  return readBase64(file);
}
