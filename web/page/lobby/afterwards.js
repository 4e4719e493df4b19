// What follows a page's part in a match: the result, the replay, the chat and a rematch.
import { button, el, messageOf, readBase64, refill, setText } from "../dom.js";
import { figureList, pairsOf } from "../results.js";
import { fetchReplay, keepTokens, nameOf, noWayBack, plainly, routesOf } from "./api.js";
import { chatBox } from "./chat.js";

/** @import {Ending, Match} from "../match.js" */
/** @import {Room} from "./room.js" */

/** Shows the same result to all, whether they saw the end, missed it, or come later. */
export class Afterwards {
  #room;
  /** The best account of the match so far. @type {HTMLElement | undefined} */
  #sheet;
  /** Goes with each such account. */
  #panel;
  /** Downloads what this page recorded. @type {HTMLElement | null} */
  #ownReplay = null;
  /** The seat's token still leads into the match. */
  #mayReturn = false;
  #settled = false;
  #progress = "";

  /** @param {Room} room */
  constructor(room) {
    const { app } = room;
    this.#room = room;
    this.#panel = this.#makePanel();
    app.on("match", (match) => {
      if (match.info.kind === "result") this.#show();
      match.on("end", () => queueMicrotask(() => this.#settle()));
    });
    app.on("results", ({ sheet, match, ending }) => this.#takeResults(sheet, match, ending));
    app.link.on("verified", ({ tick, end }) => this.#tell(`Working out the result… ${Math.floor((100 * tick) / end)}%`));
    room.on("change", () => this.#settle());
  }

  /** @param {string} progress */
  #tell(progress) {
    this.#progress = progress;
    this.#room.emit("change");
  }

  #show() {
    const { app, info } = this.#room;
    this.#sheet ??= summary(info);
    this.#sheet.insertBefore(this.#panel, this.#sheet.querySelector("footer"));
    this.#room.emit("change");
    app.show(this.#sheet, () => app.match?.ending && app.show());
  }

  /** Once the match is finished, a page that did not see its end gets that from the replay. */
  async #settle() {
    const { app, info, match: playing, game } = this.#room;
    if (this.#settled || !info.result || playing) return;
    this.#settled = true;
    const ending = app.match?.ending;
    if (ending && (ending.error ? /kicked/.test(ending.error) : isFinal(ending, info))) return;
    this.#sheet = undefined;
    this.#show();
    if (!game || !info.result.has_replay || info.stopping) return;
    if (app.site.worker) await this.#rerun(!new URLSearchParams(location.search).has("watch"));
    else if (ending) location.reload(); // with the game's code, which a finished match may have
  }

  /** @param {boolean} skip to the end */
  async #rerun(skip) {
    const { app, id, ticket } = this.#room;
    if (!app.site.worker) return location.assign(`${location.pathname}?watch${location.hash}`);
    try {
      this.#tell(skip ? "Working out the result…" : "Loading the replay…");
      await app.link.ask("rerun", { replay: await readBase64(await fetchReplay(id)), seat: ticket?.seat ?? 0, skip });
      if (!skip) this.#tell("");
    } catch (error) {
      this.#tell(`The replay cannot be played here: ${messageOf(error)}`);
    }
  }

  /** Keeps the page's own results if they are the best that there are. @param {HTMLElement} sheet @param {Match} match @param {Ending} ending */
  #takeResults(sheet, match, ending) {
    const { info, line } = this.#room;
    if (match.info.shared) this.#ownReplay = sheet.querySelector("#download");
    else if (match.info.kind === "result")
      this.#progress = ending.error ? `The replay cannot be played here: ${ending.error}` : "";
    sheet.querySelector(".actions")?.remove();
    const last = !ending.error && (info.result ? isFinal(ending, info) : ending.over || line?.phase === "finished");
    const kicked = /kicked/.test(ending.error ?? "");
    if (last) this.#sheet = sheet;
    else if (match.info.shared && (!info.result || kicked)) {
      this.#sheet = sheet;
      this.#mayReturn = !noWayBack.test(ending.error ?? "");
      explain(sheet, ending);
    }
    queueMicrotask(() => this.#show()); // in place of the sheet that the page is about to show
  }

  #makePanel() {
    const room = this.#room;
    const [status, problem] = [el("p", { id: "status", role: "status" }), el("p", { className: "problem", role: "alert" })];
    const [actions, chat] = [el("div", "actions"), chatBox(room)];
    const showActions = refill(actions, (/** @type {[string, string][]} */ offers) =>
      offers.map(([id, label], i) => button(label, () => this.#act(id), { id, className: i === 0 ? "primary" : "" })),
    );
    room.on("change", () => {
      chat.hidden = !this.#inRoom;
      setText(status, [causeOf(room.info), this.#progress].filter(Boolean).join(" "));
      setText(problem, room.problem);
      showActions(this.#offers());
    });
    return el("div", "afterwards", status, problem, actions, chat);
  }

  get #inRoom() {
    const { ticket, info } = this.#room;
    return !!ticket && !info.archived && !info.stopping && !/kicked/.test(this.#room.app.match?.ending?.error ?? "");
  }

  /** Names what the player can do now, the likeliest first. @returns {[string, string][]} */
  #offers() {
    const { info, ticket, leader, game } = this.#room;
    const whole = info.result?.has_replay && !info.stopping;
    const offers = [
      this.#mayReturn && !info.result && ["return", "Return to the match"],
      info.rematch && !info.stopping
        ? ["rematch", "Join the rematch"]
        : info.result && this.#inRoom && (ticket?.seat || leader) && ["rematch", "Rematch"],
      whole && game && ["watch", "Watch the replay"],
      ["home", "Lobby"],
      whole ? ["download", "Download replay"] : this.#ownReplay && ["part", "Download the part that this page saw"],
    ];
    return /** @type {[string, string][]} */ (offers.filter(Boolean));
  }

  /** @param {string} id */
  async #act(id) {
    const room = this.#room;
    if (id === "return") location.reload();
    else if (id === "home") room.app.home();
    else if (id === "watch") await this.#rerun(false);
    else if (id === "part") this.#ownReplay?.click();
    else if (id === "download") el("a", { href: `${routesOf(room.id)}/replay`, download: "" }).click();
    else {
      const next = room.info.rematch ?? (await room.ask("POST", "/rematch", room.ticket?.token))?.id;
      if (!next) return;
      if (this.#inRoom) keepTokens(next, { ticket: room.ticket, host: room.hostToken });
      location.assign(`/m/${encodeURIComponent(next)}${location.hash}`);
    }
  }
}

/** The server has no hash if nobody reported the last tick. */
const noHash = /^0*$/;

/** Reports whether a page stopped where a finished match did. @param {Ending} ending @param {import("./api.js").Info} info */
const isFinal = (ending, { result, tick }) =>
  noHash.test(result?.hash ?? "") ? ending.over || ending.tick === tick : ending.hash === result?.hash;

/** Words results that are not those of the match's end. @param {HTMLElement} sheet @param {Ending} ending */
function explain(sheet, { error }) {
  const say = (/** @type {string} */ heading) => sheet.querySelector("h1")?.replaceChildren(heading);
  if (!error) return say("You left the match");
  if (/^refused|kicked|token is not/.test(error)) say("You are out of the match");
  if (!/finished/.test(error)) return sheet.querySelector(".problem")?.replaceChildren(plainly(error));
  say("The match is finished"); // and the lobby is about to say how
  for (const stale of sheet.querySelectorAll(".problem, .figures, footer")) stale.remove();
}

/** Says why a match did not end by itself. @param {import("./api.js").Info} info */
function causeOf({ result, stopping }) {
  if (result ? result.ended_by === "shutdown" : stopping) return "The server was shut down, which ended the match.";
  const host = result?.ended_by === "host" ? "The host ended the match." : "";
  return stopping ? `${host} The server has been shut down.`.trim() : host;
}

/** Makes a result of what the server knows. @param {import("./api.js").Info} info */
function summary(info) {
  const { hash = "", figures } = info.result ?? {};
  const names = info.seats.map(({ name }) => name).filter(Boolean);
  const [played, by] = [info.tick > 0, names.length > 0 ? ` It was played by ${names.join(", ")}.` : ""];
  return el(
    "section",
    { id: "summary", className: "sheet" },
    el("h1", {}, nameOf(info)),
    el("p", {}, played ? `This match is finished.${by}` : "This match was closed before it began."),
    played && figureList(pairsOf(figures)),
    el("footer", {}, played && !noHash.test(hash) && el("span", {}, "Hash ", el("code", { id: "hash" }, hash))),
  );
}
