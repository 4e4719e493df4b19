import { button, el, messageOf, title } from "../dom.js";
import { Emitter } from "../emitter.js";
import { figureList } from "../results.js";
import { call, keepHostToken, keepTokens, nameOf, pause, Refusal, routesOf, sentence, tokensOf } from "./api.js";
import { followMatch } from "./moves.js";
import { addPresence } from "./presence.js";
import { roomSheet } from "./sheet.js";

/** @import {App} from "../app.js" */
/** @import {Info, Ticket} from "./api.js" */

/** @typedef {{phase: string, round_trip_ms: number, behind_ms: number, rollbacks: number}} LineState The body of "line". */

/** Milliseconds before the server is asked again. */
const retryPause = 2000;
/** The reasons after which a token is void. */
const noWayBack = /kicked|given up|token is not|no such match|finished/;

/** One match of the server, and this page's part in it. It emits "change", with the info before if that is new. */
export class Room extends Emitter {
  /** @type {Info} */
  info = /** @type {any} */ (undefined);
  /** This page's place in the match, if it has one. @type {Ticket | undefined} */
  ticket;
  /** @type {LineState | undefined} */
  line;
  /** What last went wrong. */
  problem = "";
  /** @type {HTMLElement | undefined} */
  #sheet;

  /** @param {App} app @param {string} id */
  constructor(app, id) {
    super();
    this.app = app;
    this.id = id;
    this.hostToken = keepHostToken(id) ?? tokensOf(id, "sessionStorage").host ?? tokensOf(id, "localStorage").host;
    Object.assign(app, { room: this }); // for the console, and for tests
    app.link.on("line", (line) => this.#change({ line }));
    app.link.on("parted", (reason) => this.#parted(reason));
    app.on("match", (match) => addPresence(this, match));
    app.on("results", ({ sheet, ending }) => this.#amendResults(sheet, ending));
  }

  /** The page's match, until it ends. */
  get match() {
    const { match } = this.app;
    return match?.info.shared && !match.ending ? match : undefined;
  }

  /** A seat that this browser took in another tab. */
  get earlierTicket() {
    return tokensOf(this.id, "localStorage").ticket;
  }

  /** Shows the match's room, and follows it to its end. */
  async open() {
    try {
      this.info = await call("GET", routesOf(this.id));
    } catch (error) {
      return this.#tell(error instanceof Refusal ? "No such match" : "No answer", messageOf(error));
    }
    const game = this.app.games.find((game) => game.name === this.info.game);
    document.title = nameOf(this.info);
    if (this.info.result) return this.#showResult();
    if (!game) return this.#tell("Not for browsers", `${title(this.info.game)} has no view. Join it from the command line.`);
    this.#sheet = roomSheet(this, game);
    const { ticket } = tokensOf(this.id, "sessionStorage");
    if (ticket) await this.resume(ticket);
    this.show();
    this.#follow();
  }

  show() {
    this.emit("change");
    this.app.show(this.#sheet, () => this.match && this.app.show());
  }

  /** Takes a free seat, or watches. @param {string} name @param {boolean} spectate */
  async enter(name, spectate) {
    const ticket = await this.ask("POST", "/seats", undefined, { name, spectate });
    if (ticket) await this.resume(ticket);
  }

  /** Connects with a token. @param {Ticket} ticket */
  async resume(ticket) {
    keepTokens(this.id, { ticket }, ticket.seat > 0 ? undefined : ["sessionStorage"]);
    this.#change({ ticket, problem: "" });
    await this.app.link.ask("join", { match: routesOf(this.id), token: ticket.token });
  }

  /** Gives the seat up, for another to take. */
  async leave() {
    const { ticket } = this;
    this.#forget();
    if (ticket) await this.ask("DELETE", "/seat", ticket.token);
    this.app.home();
  }

  /**
   * Uses one of the match's routes. If that fails it says why, and returns nothing.
   * @param {string} method @param {string} route @param {string} [token] @param {object} [body]
   */
  async ask(method, route, token, body) {
    try {
      const answer = await call(method, routesOf(this.id) + route, { token, body });
      this.#change({ problem: "" });
      return answer;
    } catch (error) {
      this.#change({ problem: messageOf(error) });
    }
  }

  /** @param {{line?: LineState, ticket?: Ticket, problem?: string}} change */
  #change(change) {
    Object.assign(this, change);
    this.emit("change");
  }

  async #follow() {
    for (let failures = 0; !this.info.result; ) {
      const [before, tokens] = [this.info, { host: this.hostToken, ticket: this.ticket }];
      try {
        this.info = await call("GET", `${routesOf(this.id)}?after=${before.revision}`);
        if (this.info.elsewhere) throw new Refusal(404, "the match has moved to another server");
        failures = 0;
        this.emit("change", before);
      } catch (error) {
        const gone = error instanceof Refusal && error.status === 404;
        if ((gone || ++failures > 1) && followMatch(before, tokens)) return;
        if (gone) return this.app.match?.info.shared || this.#tell("No such match", messageOf(error));
        await pause(retryPause);
      }
    }
    if (!this.app.match?.info.shared) this.#showResult();
  }

  #forget() {
    const own = this.earlierTicket?.token === this.ticket?.token;
    keepTokens(this.id, { ticket: undefined }, own ? undefined : ["sessionStorage"]);
    this.#change({ ticket: undefined, line: undefined });
  }

  /** The host was sent away before the match began. @param {string} reason */
  #parted(reason) {
    if (!this.ticket) return;
    if (noWayBack.test(reason)) this.#forget();
    else keepTokens(this.id, { ticket: undefined }, ["sessionStorage"]);
    this.#change({ ticket: undefined, line: undefined, problem: plainly(reason) });
  }

  /** @param {HTMLElement} sheet @param {import("../match.js").Ending} ending */
  #amendResults(sheet, ending) {
    const [heading, home] = [sheet.querySelector("h1"), sheet.querySelector("#home")];
    const goesOn = !ending.over && this.line?.phase !== "finished" && !noWayBack.test(ending.error ?? "");
    if (ending.error) sheet.querySelector(".problem")?.replaceChildren(plainly(ending.error));
    if (goesOn && !ending.error) heading?.replaceChildren("You left the match");
    if (ending.error?.startsWith("refused")) heading?.replaceChildren("You are out of the match");
    if (goesOn) home?.before(button("Return to the match", () => location.reload(), { id: "return", className: "primary" }));
    home?.replaceChildren("Lobby");
    home?.classList.toggle("primary", !goesOn);
  }

  #showResult() {
    const { hash, stats } = this.info.result ?? { hash: "", stats: {} };
    const figures = figureList(Object.entries(stats).map(([name, value]) => [title(name), value]));
    const footer = el("footer", {}, el("span", {}, "Hash ", el("code", { id: "hash" }, hash)));
    this.#tell(nameOf(this.info), "This match is finished.", figures).append(footer);
  }

  /** @param {string} heading @param {string} text @param {HTMLElement} [more] */
  #tell(heading, text, more) {
    const lobby = button("Lobby", this.app.home, { id: "home", className: "primary" });
    const sheet = el("section", "sheet", el("h1", {}, heading), el("p", {}, text), more, el("div", "actions", lobby));
    this.app.show(sheet);
    return sheet;
  }
}

/** Words the relay's reason for a player. @param {string} reason */
const plainly = (reason) =>
  sentence(reason.replace(/^refused: /, "").replace(/^the token is not .*/, "you no longer have a place in this match"));
