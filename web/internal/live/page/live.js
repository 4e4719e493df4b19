// Live editing: moves the page and its match to each new build of the program.
import { addStyle, loadGames } from "isotick/app.js";
import { button, el, messageOf, recall, remember, setText } from "isotick/dom.js";
import { SocketLink } from "isotick/link.js";

/** @import {App, Game, Site} from "isotick/app.js" */

/** @typedef {{build: number, building: boolean, error: string}} Status What the watcher says. */

/** Milliseconds after which the old build is taken to be in an endless loop. */
const patience = 15_000;

/** @param {App} app */
export function install(app) {
  addStyle("live/live.css");
  const editor = new Editor(app);
  const watcher = new WebSocket(new URL("builds", location.href).href.replace(/^http/, "ws"));
  watcher.onmessage = (event) => editor.hear(JSON.parse(event.data));
  watcher.onclose = () => editor.root.remove();
}

class Editor {
  #app;
  /** The latest build that the page has tried to move to. @type {number} */
  #tried;
  /** Names this page's packed match. */
  #file = crypto.getRandomValues(new Uint32Array(1))[0];
  /** Whether that holds the match that is shown, as it was at some time. */
  #packed = false;
  #atStart = true;
  /** The way to the build that the page is moving to. @type {SocketLink | undefined} */
  #next;
  #moves = Promise.resolve();
  #problem = el("p", { id: "live-problem", className: "problem", role: "alert" });
  #state = el("small", { id: "live-state", role: "status" }, "Watching for changes");
  #mode = el(
    "select",
    { id: "live-mode", "aria-label": "What an edit does to the match" },
    el("option", { value: "keep" }, "On save: keep the state"),
    el("option", { value: "replay", selected: recall("live") === "replay" }, "On save: replay the inputs"),
  );
  #replay = button("Replay now", () => this.#move("replay"), { id: "live-replay", hidden: true });
  #restart = button("New match", () => this.#move("restart"), { id: "live-restart", hidden: true });
  root = el("aside", "live card", this.#problem, el("div", {}, this.#mode, this.#replay, this.#restart, this.#state));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#tried = app.site.settings?.build;
    this.#mode.onchange = () => {
      remember("live", this.#mode.value);
      this.#mode.blur(); // or the game's keys would change it
    };
    app.on("start", () => this.#begin(true));
    app.on("match", () => this.#begin(false));
    document.body.append(this.root);
  }

  /** @param {boolean} atStart */
  #begin(atStart) {
    this.#atStart = this.#replay.hidden = atStart;
    this.#packed = false;
  }

  /** @param {Status} status */
  hear({ build, building, error }) {
    if (build !== this.#tried) {
      this.#tried = build;
      this.#move(this.#mode.value);
    }
    if (building) setText(this.#state, "Building…");
    else if (error) this.#fail(error);
  }

  /** @param {string} problem */
  #fail(problem) {
    setText(this.#problem, problem);
    setText(this.#state, "The edit is not applied");
  }

  /** Moves to the latest build, and gives up a move that is under way. @param {string} mode */
  #move(mode) {
    this.#next?.close("A newer build has come.");
    this.#moves = this.#moves.then(async () => {
      const [build, next] = [this.#tried, new SocketLink(`build/${this.#tried}/host`)];
      this.#next = next;
      try {
        await next.ready;
        setText(this.#state, await this.#moveTo(next, `build/${build}/`, mode));
        setText(this.#problem, "");
        this.#restart.hidden = true;
      } catch (error) {
        next.close("The move has failed.");
        if (build === this.#tried) this.#fail(messageOf(error));
        this.#restart.hidden = false;
      }
      this.#next = undefined;
    });
  }

  /**
   * Changes nothing on the page until the new build has taken the match up.
   * @param {SocketLink} next @param {string} folder @param {string} mode @returns {Promise<string>} what was done
   */
  async #moveTo(next, folder, mode) {
    const app = this.#app;
    const { match, link } = app;
    /** @type {Site} */
    const site = await (await fetch(`${folder}site.json`)).json();
    await loadGames(site.games, folder);
    const finished = match?.ending && !match.ending.error && mode === "keep";
    if (!match || this.#atStart || finished || mode === "restart") {
      this.#switch(next, site.games);
      if (!finished || this.#atStart) app.home();
      return "Updated";
    }
    const { pace, camera } = match;
    const request = { file: this.#file, replay: mode === "replay", pace };
    setText(this.#state, request.replay ? "Replaying…" : "Loading…");
    /** @type {{tick: number, replayed: boolean, notes: string[] | null}} */
    let outcome;
    try {
      await this.#pack(request);
      outcome = await next.ask("live.unpack", request);
    } catch (error) {
      if (!match.ending) link.send("pace", match.pace);
      throw error;
    }
    this.#switch(next, site.games);
    await link.ask("live.show", request);
    Object.assign(app.match?.camera ?? {}, { pan: camera.pan, magnification: camera.magnification });
    app.match?.panels.querySelector(".hint")?.remove();
    this.#packed = true;
    for (const note of outcome.notes ?? []) app.toast(note);
    return outcome.replayed ? `Replayed to tick ${outcome.tick}` : `Kept the state at tick ${outcome.tick}`;
  }

  /** If the old build has crashed or hangs, the match goes on from the edit before. @param {object} request */
  async #pack(request) {
    const late = new Promise((_, reject) => setTimeout(() => reject(new Error("The old build does not answer.")), patience));
    try {
      await Promise.race([this.#app.link.ask("live.pack", request), late]);
      this.#packed = true;
    } catch (error) {
      if (!this.#packed) throw error;
      this.#app.toast(`The match goes on from the edit before. ${messageOf(error)}`);
    }
  }

  /** @param {SocketLink} next @param {Game[]} games */
  #switch(next, games) {
    this.#next = undefined;
    /** @type {SocketLink} */ (this.#app.link).takeOver(next);
    this.#app.setGames(games);
  }
}
