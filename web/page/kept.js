// Keeps each game's latest local match in the browser, so that a reload loses neither it nor its replay.
import { button, bytesOf, clock, download, el, fill, messageOf, readBase64, title } from "./dom.js";

/** @import {App, Game} from "./app.js" */
/** @import {Match} from "./match.js" */

/** @typedef {{replay: Blob, finished: boolean, seconds: number, seat: number, seed: string}} Kept */

/** Milliseconds between two copies of a running match, and for which the browser's storage is awaited. */
const [keepInterval, patience] = [1000, 2000];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }),
  );

export class KeptMatches {
  /** By the game's name. @type {Map<string, Kept>} */
  #kept = new Map();
  /** Is missing if the browser forbids it. @type {IDBDatabase | undefined} */
  #database;
  /** Whether a match is running of which no copy is kept. */
  #atRisk = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.on("match", (match) => this.#follow(match));
    addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault());
  }

  /** Reads what earlier visits kept. */
  async load() {
    const read = async () => {
      const opening = indexedDB.open(`isotick ${new URL(".", document.baseURI).pathname}`);
      opening.onupgradeneeded = () => opening.result.createObjectStore("matches");
      this.#database = await answerTo(opening);
      for (const { name } of this.#app.games) {
        const stored = await answerTo(this.#database.transaction("matches").objectStore("matches").get(name));
        if (stored && !this.#kept.has(name)) this.#kept.set(name, { ...stored, replay: new Blob([stored.replay]) });
      }
    };
    await Promise.race([read().catch(() => {}), new Promise((resume) => setTimeout(resume, patience))]);
  }

  /** Reports whether it is stored. A private window may store bytes, but no blob. @param {string} game @param {Kept} kept */
  async #keep(game, kept) {
    this.#kept.set(game, kept);
    const replay = await kept.replay.arrayBuffer();
    if (this.#kept.get(game) !== kept) return true;
    const transaction = this.#database?.transaction("matches", "readwrite");
    transaction?.objectStore("matches").put({ ...kept, replay }, game);
    return new Promise((resolve) =>
      transaction
        ? Object.assign(transaction, { oncomplete: () => resolve(true), onabort: () => resolve(false) })
        : resolve(false),
    );
  }

  /** @param {Match} match */
  #follow(match) {
    const [{ link }, { kind, game, seat, seed }] = [this.#app, match.info];
    this.#atRisk = false;
    if (kind !== "local") return;
    let [replay, busy, copied] = [new Blob(), false, 0];
    const copy = async () => {
      if (busy || match.ending || match.scene.tick <= copied) return;
      [busy, copied] = [true, match.scene.tick];
      const more = await link.ask("recorded", replay.size).catch(() => undefined);
      if (more && !match.ending && !match.signal.aborted) {
        replay = new Blob([await replay.arrayBuffer(), bytesOf(more.data)]);
        const kept = { replay, finished: false, seconds: more.elapsed_ms / 1000, seat, seed };
        const stored = match.ending || (await this.#keep(game, kept).catch(() => false));
        this.#atRisk = !stored && !match.ending && seat > 0;
      }
      busy = false;
    };
    const timer = setInterval(copy, keepInterval);
    match.signal.addEventListener("abort", () => clearInterval(timer));
    match.on("pace", copy);
    match.on("end", ({ recording, elapsed_ms: elapsed }) => {
      this.#atRisk = false;
      if (!recording) return;
      this.#keep(game, {
        replay: new Blob([bytesOf(recording.data)]),
        finished: true,
        seconds: elapsed / 1000,
        seat,
        seed,
      }).catch(() => {});
    });
  }

  /** Offers to go on with the interrupted matches of some games. @param {Game[]} games */
  offers(games) {
    return games.flatMap(({ name }) => {
      const kept = this.#kept.get(name);
      if (!kept || kept.finished) return [];
      const [text, progress] = [
        el("p", {}, `Your match of ${title(name)} was interrupted at ${clock(kept.seconds)}.`),
        el("progress"),
      ];
      const go = button("Continue", () => proceed(), { "data-continue": name });
      const proceed = async () => {
        const app = this.#app;
        go.replaceWith(progress);
        try {
          await app.link.ask("continue", { replay: await readBase64(kept.replay), seat: kept.seat });
          app.adoptSetup(kept.seat === 0);
        } catch (error) {
          fill(text, `Your match of ${title(name)} cannot go on: ${messageOf(error)}`);
          progress.replaceWith(this.#downloadButton(name, kept, "Download it"));
        }
      };
      return [el("div", "interrupted card", text, go)];
    });
  }

  /** Makes a button for the replay of a game's last finished match, if there is one. @param {Game} game */
  lastReplay({ name }) {
    const kept = this.#kept.get(name);
    return kept?.finished && this.#downloadButton(name, kept, "Download the last match's replay");
  }

  /** @param {string} game @param {Kept} kept @param {string} label */
  #downloadButton(game, { seed, replay }, label) {
    return button(label, async () => download(`${game}-${seed}.isr`, await readBase64(replay)), { id: "last-replay" });
  }
}
