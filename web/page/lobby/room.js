import { button, el, messageOf, title } from "../dom.js";
import { Emitter } from "../emitter.js";
import { Afterwards } from "./afterwards.js";
import {
  call,
  device,
  keepHostToken,
  keepTokens,
  nameOf,
  noWayBack,
  pause,
  plainly,
  Refusal,
  routesOf,
  tokensOf,
} from "./api.js";
import { followMatch } from "./moves.js";
import { addPresence } from "./presence.js";
import { roomSheet } from "./sheet.js";

/** @import {App} from "../app.js" */
/** @import {Info, Ticket} from "./api.js" */

/** @typedef {{phase: string, round_trip_ms: number, behind_ms: number, rollbacks: number}} LineState The body of "line". */

/** Milliseconds before the server is asked again. */
const retryPause = 2000;

/** One match of the server, and this page's part in it. It emits "change", with the info before if that is new. */
export class Room extends Emitter {
  /** @type {Info} */
  info = /** @type {any} */ (undefined);
  /** This page's place in the match, if it has one. @type {Ticket | undefined} */
  ticket;
  /** @type {LineState | undefined} */
  line;
  /** What the player has chosen before having a seat. @type {Record<string, string>} */
  choices = {};
  /** What last went wrong. */
  problem = "";
  /** @type {HTMLElement | undefined} */
  #sheet;
  #entering = false;

  /** @param {App} app @param {string} id */
  constructor(app, id) {
    super();
    this.app = app;
    this.id = id;
    this.hostToken = keepHostToken(id) ?? tokensOf(id, "sessionStorage").host ?? tokensOf(id, "localStorage").host;
    Object.assign(app, { room: this }); // for the console, and for tests
    app.link.on("line", (line) => this.#change({ line }));
    app.link.on("parted", (reason) => this.#parted(reason));
    app.on("match", (match) => match.info.shared && addPresence(this, match));
    app.link.on("end", ({ error }) => /kicked/.test(error ?? "") && this.#regroup());
    app.nameOf = (seat) => this.info.seats[seat - 1]?.name || `Player ${seat}`;
  }

  get game() {
    return this.app.games.find((game) => game.name === this.info.game);
  }

  /** The token with which this page may act as the host, if it may. */
  get leader() {
    const { ticket, info } = this;
    const hosting = [...info.seats, ...(info.watchers ?? [])].some(({ member, host }) => host && member === ticket?.member);
    return this.hostToken ?? (hosting ? ticket?.token : undefined);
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
    const [{ game }, { ticket }] = [this, tokensOf(this.id, "sessionStorage")];
    document.title = nameOf(this.info);
    new Afterwards(this);
    if (this.info.result) {
      this.#change({ ticket: ticket ?? this.earlierTicket });
      return this.#follow();
    }
    if (!game) return this.#tell("Not for browsers", `${title(this.info.game)} has no view. Join it from the command line.`);
    this.#sheet = roomSheet(this, game);
    if (ticket) await this.resume(await this.#pruned(ticket));
    this.show();
    this.#follow();
  }

  show() {
    this.emit("change");
    this.app.show(this.#sheet, () => this.match && this.app.show());
  }

  /** Takes a free seat, or watches. @param {string} name @param {boolean} spectate */
  async enter(name, spectate) {
    if (this.#entering) return;
    this.#entering = true;
    const choices = spectate || this.info.started ? {} : this.choices;
    const ticket = await this.ask("POST", "/seats", undefined, { name, spectate, choices, device: device() });
    this.#entering = false;
    if (ticket) await this.resume(ticket);
  }

  /** Connects with a token. @param {Ticket} ticket */
  async resume(ticket) {
    keepTokens(this.id, { ticket }, ticket.seat > 0 ? undefined : ["sessionStorage"]);
    this.#change({ ticket, problem: "" });
    // If this fails, so does joining, which says why.
    const claim = { token: ticket.token, body: { host_token: this.hostToken } };
    if (this.hostToken) call("POST", `${routesOf(this.id)}/host`, claim).catch(() => {});
    const token = [ticket, ...(ticket.guests ?? [])].map(({ token }) => token).join(" ");
    await this.app.link.ask("join", { match: routesOf(this.id), token });
  }

  /** Takes one more seat, for somebody who plays at this screen with a gamepad. */
  async addGuest() {
    const { ticket } = this;
    if (!ticket || this.#entering) return;
    this.#entering = true;
    const guests = ticket.guests ?? [];
    const names = Array.from({ length: guests.length + 1 }, (_, i) => `${[...ticket.name].slice(0, 29).join("")} ${i + 2}`);
    const name = names.find((name) => guests.every((guest) => guest.name !== name));
    const guest = await this.ask("POST", "/seats", undefined, { name, device: device() });
    this.#entering = false;
    if (guest) await this.resume({ ...ticket, guests: [...guests, guest].sort((a, b) => a.seat - b.seat) });
  }

  /** @param {Ticket} guest */
  async removeGuest(guest) {
    if (!this.ticket) return;
    await this.resume({ ...this.ticket, guests: this.ticket.guests?.filter(({ token }) => token !== guest.token) });
    await this.ask("DELETE", "/seat", guest.token);
  }

  /** Returns a ticket without the guests who have lost their seats, which would spoil it for all. @param {Ticket} ticket */
  async #pruned(ticket) {
    const known = (/** @type {Ticket} */ { token }) =>
      call("GET", `${routesOf(this.id)}/seat`, { token }).then(
        () => true,
        (error) => !(error instanceof Refusal && error.status < 429),
      );
    if (!ticket.guests?.length) return ticket;
    const [own, ...guests] = await Promise.all([ticket, ...ticket.guests].map(known));
    return own ? { ...ticket, guests: ticket.guests.filter((_, i) => guests[i]) } : ticket;
  }

  /** Comes back without a guest who has been removed, and reports whether there was one. */
  async #regroup() {
    const { ticket } = this;
    const rest = ticket && (await this.#pruned(ticket));
    if (!rest || rest.guests?.length === ticket.guests?.length) return false;
    await this.resume(rest);
    return true;
  }

  /** Gives the seat up, for another to take. */
  async leave() {
    const { ticket } = this;
    this.#forget();
    for (const { token } of ticket ? [ticket, ...(ticket.guests ?? [])] : []) await this.ask("DELETE", "/seat", token);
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

  /** @param {{info?: Info, line?: LineState, ticket?: Ticket, problem?: string}} change */
  #change(change) {
    Object.assign(this, change);
    this.emit("change");
  }

  async #follow() {
    for (let failures = 0; !this.info.archived && !(this.info.result && this.info.stopping); ) {
      const [before, tokens] = [this.info, { host: this.hostToken, ticket: this.ticket }];
      try {
        this.info = await call("GET", `${routesOf(this.id)}?after=${before.revision}`);
        if (this.info.elsewhere) throw new Refusal(404, "the match has moved to another server");
        if (failures > 0) this.problem = "";
        failures = 0;
        this.emit("change", before);
      } catch (error) {
        const gone = error instanceof Refusal && error.status === 404;
        if (gone && before.result) return this.#change({ info: { ...before, archived: true } });
        if (!before.result && (gone || ++failures > 1) && followMatch(before, tokens)) return;
        if (gone) return this.app.match?.info.shared || this.#tell("No such match", messageOf(error));
        if (!this.match && !before.stopping && this.app.match)
          this.#change({ problem: "The server cannot be reached. It may have been shut down." });
        await pause(retryPause);
      }
    }
  }

  #forget() {
    const own = this.earlierTicket?.token === this.ticket?.token;
    keepTokens(this.id, { ticket: undefined }, own ? undefined : ["sessionStorage"]);
    this.#change({ ticket: undefined, line: undefined });
  }

  /** The host was sent away before the match began. @param {string} reason */
  async #parted(reason) {
    if (this.ticket?.guests?.length && (await this.#regroup())) return;
    if (!this.ticket || /finished/.test(reason)) return; // the lobby has the result, and the token its chat
    if (noWayBack.test(reason)) this.#forget();
    else keepTokens(this.id, { ticket: undefined }, ["sessionStorage"]);
    this.#change({ ticket: undefined, line: undefined, problem: plainly(reason) });
  }

  /** @param {string} heading @param {string} text */
  #tell(heading, text) {
    const lobby = button("Lobby", this.app.home, { id: "home", className: "primary" });
    this.app.show(el("section", "sheet", el("h1", {}, heading), el("p", {}, text), el("div", "actions", lobby)));
  }
}
