// The debugger's way onto the page: from a replay, a local match, or its results.
import { addStyle } from "isotick/app.js";
import { button, el, icon, messageOf } from "isotick/dom.js";
import { labelOf } from "isotick/keyboard.js";
import { addKeys } from "./keys.js";
import { panel } from "./panel.js";
import { addPicking } from "./picking.js";
import { Session } from "./session.js";
import { transport } from "./transport.js";
import { icons } from "./widgets.js";

/** @import {App} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

/** @param {App} app */
export function install(app) {
  addStyle("debugger/debugger.css");
  const { replay, report } = app.site.settings ?? {};
  /** @type {Session | undefined} */
  let session;
  let opening = false;

  /** @param {"replay" | "match"} what */
  async function open(what) {
    if (opening) return;
    opening = true;
    try {
      const about = await app.link.ask(`debug.${what}`);
      session?.end();
      session = what === "replay" ? new Session(app, about, replay, report) : new Session(app, about);
      show(session);
    } catch (error) {
      app.toast(messageOf(error));
    }
    opening = false;
  }
  const toggle = () => (session && !session.signal.aborted ? session.leave() : open("match"));

  app.on("match", (/** @type {Match} */ match) => {
    if (match.info.kind !== "local") return;
    const label = `Debugger (${labelOf("Backquote")})`;
    match.toolbar.prepend(button(icon(icons.history), toggle, { id: "debug", title: label, "aria-label": label }));
    match.on("key", (key) => key === "Backquote" && toggle());
    if (session?.signal.aborted && !session.about.hasView) open("match"); // or there would be nothing to see
  });
  app.on("results", ({ sheet, match, ending }) => {
    if (match.info.kind !== "local") return;
    if (replay) sheet.querySelector("#home").textContent = "Back to the replay";
    if (ending.recording) sheet.querySelector(".actions").append(button("Look back", toggle, { id: "look-back" }));
  });
  if (replay) {
    document.title = `${replay} · Isotick`;
    app.home = () => open("replay");
  }
}

/** @param {Session} session */
function show(session) {
  const root = el("div", "debugger", transport(session), panel(session));
  const classes = session.about.hasView ? ["debugging"] : ["debugging", "viewless"];
  session.match.root.after(root);
  document.body.classList.add(...classes);
  Object.assign(session.app, { session }); // for the console, and for tests
  session.signal.addEventListener("abort", () => {
    root.remove();
    document.body.classList.remove(...classes);
  });
  addKeys(session);
  addPicking(session);
  session.begin();
}
