import { button, el, fill, recall } from "./dom.js";
import { Emitter } from "./emitter.js";
import { KeptMatches } from "./kept.js";
import { Match } from "./match.js";
import { clickWithAnyFinger, steerByGamepad } from "./menus.js";
import { resultsSheet } from "./results.js";
import { Speaker } from "./speaker.js";
import { showStart } from "./start.js";

/** @import {Link} from "./link.js" */
/** @import {Ending, MatchInfo} from "./match.js" */

/**
 * @typedef {{
 *   goal?: string,
 *   options?: Record<string, import("./start.js").OptionStyle>,
 *   tips?: import("./help.js").Tip[],
 *   begin?: (match: Match) => void,
 *   verdict?: (match: Match, ending: Ending) => import("./results.js").Verdict | undefined,
 * }} GameModule What a game's page.js may export.
 * @typedef {{
 *   name: string, summary: string, options: import("./start.js").Option[], keys: import("./keymap.js").KeyMap,
 *   choices: import("./start.js").Option[], seats: string, pilot: boolean, script: boolean, style: boolean, module: GameModule,
 *   folder: string,
 *   terms: Record<string, import("./terms.js").Term> | null, picture?: string,
 * }} Game
 * @typedef {{
 *   games: Game[], seed: string, options: Record<string, string> | null, worker: boolean, editions: object | null,
 *   modules: string[] | null, settings: Record<string, any> | null, saved: string,
 * }} Site The contents of site.json.
 * @typedef {{game: string, seed: string, options: Record<string, string>, name: string, watch: boolean}} Setup
 */

/** Milliseconds. */
const [toastLife, lastLook, handsOff] = [4000, 1200, 700];
const maxToasts = 3;

/**
 * The page. It emits "match" with each new one, and "start" and "results" with
 * the sheet of that screen before it shows.
 */
export class App extends Emitter {
  /** @type {Match | undefined} */
  match;
  /** That of the latest local match. @type {Setup | undefined} */
  setup;
  speaker = new Speaker((problem) => this.toast(problem));
  /** Shows the first screen. A module may put its own here. @type {() => void} */
  home = () => showStart(this);
  /** Names a seat's player. A module that knows better puts its own here. @type {(seat: number) => string} */
  nameOf = (seat) => `Player ${seat}`;
  /** When a key, a button or the screen was last pressed. */
  #pressed = 0;
  #screen = el("div", { className: "screen", hidden: true });
  #toasts = el("div", { className: "toasts", role: "status" });
  /** @type {(() => void) | undefined} */
  #dismiss;
  /** @type {HTMLElement[]} */
  #styles = [];

  /** @param {Site} site @param {Link} link */
  constructor(site, link) {
    super();
    this.site = site;
    this.games = site.games;
    this.link = link;
    this.kept = new KeptMatches(this);
    document.body.append(el("div", "overlay", this.#screen, this.#toasts));
    this.#screen.addEventListener("click", ignoreSecondClick, true);
    // A key that is still held from the match must not press the button that has got the focus.
    this.#screen.addEventListener(
      "keydown",
      (event) => event.repeat && event.target instanceof HTMLButtonElement && event.code !== "Tab" && event.preventDefault(),
    );
    steerByGamepad(this, this.#screen);
    clickWithAnyFinger();
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.#notePress(), { capture: true });
    link.on("begin", (info) => this.#begin(info));
    link.on("end", (ending) => this.#end(ending));
    link.on("problem", (problem) => this.toast(problem));
    link.on("lost", (reason) => this.#lose(reason));
    addEventListener("keydown", (event) => event.code === "Escape" && this.goBack());
    addEventListener("error", (event) => this.toast(event.message));
  }

  /** Loads the games' modules and the site's. */
  async load() {
    await loadGames(this.games, "");
    this.setGames(this.games);
    for (const name of this.site.modules ?? []) await (await load(name)).install(this);
  }

  /** Has the next match use some games that have been loaded. @param {Game[]} games */
  setGames(games) {
    for (const style of this.#styles) style.remove();
    this.#styles = games.filter((game) => game.style).map((game) => addStyle(`${game.folder}/page.css`));
    this.games = games;
  }

  /** Starts a local match. @param {Setup} setup */
  async start(setup) {
    await this.link.ask("start", setup);
    this.setup = setup;
  }

  /** Takes the setup from a match that was loaded. @param {boolean} watch */
  adoptSetup(watch) {
    if (!this.match) return;
    const { game, seed, options } = this.match.info;
    this.setup = { game, seed, options, name: this.setup?.name ?? recall("name"), watch };
  }

  /** Leaves the sheet, if there is a way back from it. */
  goBack() {
    this.#dismiss?.();
  }

  #notePress() {
    this.#pressed = performance.now();
  }

  /** Whether a screen lies over the match. */
  get covered() {
    return !this.#screen.hidden;
  }

  /** Shows a sheet over all else, or with none the match again. @param {HTMLElement} [sheet] @param {() => void} [dismiss] is what Escape does */
  show(sheet, dismiss) {
    fill(this.#screen, sheet);
    this.#screen.hidden = !sheet;
    this.#dismiss = dismiss;
    if (sheet) for (const toast of this.#toasts.querySelectorAll(".refusal, .news")) toast.remove();
    this.match?.devices.down.clear();
    if (this.match) this.match.root.inert = !!sheet;
    this.#screen.scrollTop = 0;
    this.#focus();
  }

  #focus() {
    /** @type {HTMLElement | null} */ (this.#screen.querySelector(".primary"))?.focus({ preventScroll: true });
  }

  /** Keeps a hand that is still playing from pressing a button of the results. @param {Match} match */
  async #awaitStillHands(match) {
    this.#screen.inert = true;
    while (match === this.match && performance.now() - this.#pressed < handsOff)
      await new Promise((resume) => setTimeout(resume, 50));
    this.#screen.inert = false;
    this.#focus();
  }

  /** @param {Match} match @param {Ending} ending */
  showResults(match, ending) {
    const sheet = resultsSheet(match, ending);
    this.emit("results", { sheet, match, ending });
    this.show(sheet, () => this.show());
  }

  /**
   * Says something for a few seconds, and never on top of a sheet. A refusal is about play, so it is dropped while one is open.
   * @param {string} text @param {"problem" | "news" | "refusal"} kind
   */
  toast(text, kind = "problem") {
    if (kind === "refusal" && this.covered) return;
    const others = [...this.#toasts.children].filter((toast) => toast.textContent !== text).slice(1 - maxToasts);
    const toast = el("p", kind === "problem" ? "card" : `card ${kind}`, text);
    fill(this.#toasts, ...others, toast);
    setTimeout(() => toast.remove(), toastLife);
  }

  /** @param {MatchInfo} info */
  #begin(info) {
    const game = this.games.find((game) => game.name === info.game);
    if (!game) return this.toast(`This page has no game "${info.game}".`);
    this.match?.remove();
    this.match = new Match(this, game, info);
    document.body.prepend(this.match.root);
    this.show();
    this.match.on("key", () => this.#notePress());
    game.module.begin?.(this.match);
    this.emit("match", this.match);
  }

  /** @param {Ending} ending */
  #end(ending) {
    const { match } = this;
    if (!match) return;
    match.ending = ending;
    match.emit("end", ending);
    const show = () => {
      if (match !== this.match) return;
      if (match.info.playing && !this.covered) this.#awaitStillHands(match);
      this.showResults(match, ending);
    };
    setTimeout(show, ending.over ? lastLook : 0);
  }

  /** @param {string} reason */
  #lose(reason) {
    const reload = button("Reload", () => location.reload(), "primary");
    this.show(el("section", "sheet", el("h1", {}, "Disconnected"), el("p", {}, reason), el("div", "actions", reload)));
  }
}

/** Makes a double click on a sheet one click, even if the first has put another button there. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Adds a style sheet to the page. @param {string} href */
export function addStyle(href) {
  return document.head.appendChild(el("link", { rel: "stylesheet", href }));
}

const load = (/** @type {string} */ name) => import(new URL(name, document.baseURI).href);

/** Loads the games' modules. @param {Game[]} games @param {string} root of their site, which is empty or ends in a slash */
export function loadGames(games, root) {
  return Promise.all(
    games.map(async (game) => {
      game.folder = `${root}games/${game.name}`;
      game.module = game.script ? await load(`${game.folder}/page.js`) : {};
    }),
  );
}
