import { messageOf } from "isotick/dom.js";
import { Emitter } from "isotick/emitter.js";
import { Clock } from "./clock.js";

/** @import {App} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

/**
 * @typedef {{
 *   start: number, live: boolean, hasView: boolean, seat: number, seats: string[], kinds: string[],
 *   grids: {name: string, width: number, height: number}[],
 * }} About
 * @typedef {{length: number, end: number, reached: number, done: boolean, problem: string}} Progress
 * @typedef {{job: number, progress: number, done: boolean, result: any, error?: string}} News
 * @typedef {{place: string, before: string, after: string}} Change
 * @typedef {{name: string, us: number, total: number, changes: Change[]}} Task
 * @typedef {{tick: number, tasks: Task[], omitted: number, problem: string}} Trace
 */

export const speeds = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** Milliseconds between questions about progress, and for which the page must rest before it asks for costly things. */
const [pollInterval, restTime] = [250, 60];
const narrowestWindow = 20;
let lastJob = 0;

/**
 * What the debugger's parts share. It emits "match" with each that it shows;
 * "move" when the tick, the target or the pace changes; "trace" when that of
 * the tick is ready or gone; "progress", "select", "plot", "window" and "kinds".
 */
export class Session extends Emitter {
  /** Of a seek that is under way. @type {number | undefined} */
  target;
  /** The place or search that the inspector shows, and the field that is picked in it. */
  query = "";
  field = { place: "", number: false };
  /** The field that is plotted, if any. */
  plotted = "";
  clock = new Clock(() => this.match.scene.period);
  /** The kinds of event that are not shown. @type {Set<string>} */
  hidden = new Set();
  /** Whether the host has the trace of this tick. */
  traced = false;
  #life = new AbortController();
  signal = this.#life.signal;
  /** @type {{from: number, to: number} | undefined} */
  #window;
  /** By kind, the job that is under way. @type {Map<string, {number: number, hear: (news: News) => void}>} */
  #jobs = new Map();
  /** The target, until the host has answered a seek to it. @type {number | undefined} */
  #unanswered;
  #resting = 0;
  /** Until then, the address must stay as it was opened. */
  #linkRead = false;
  #shown = "";

  /** @param {App} app @param {About} about @param {string} [file] @param {import("./report.js").Report} [report] */
  constructor(app, about, file, report) {
    super();
    this.app = app;
    this.about = about;
    this.file = file;
    this.report = report;
    this.match = /** @type {Match} */ (app.match);
    /** @type {Progress} */
    this.progress = { length: about.start, end: about.start, reached: about.start, done: false, problem: "" };
  }

  /** Starts, once all parts listen. */
  async begin() {
    const { app, signal } = this;
    app.on("match", (match) => this.#attach(match), signal);
    app.link.on("end", () => this.end(), signal);
    app.link.on("lost", () => this.end(), signal);
    app.link.on("debug.job", (news) => this.#hear(news), signal);
    addEventListener("hashchange", () => this.#followLink(), { signal });
    this.#attach(this.match);
    this.match.setPace({ paused: true });
    await this.#poll();
    const timer = setInterval(
      this.latest(() => this.#poll()),
      pollInterval,
    );
    signal.addEventListener("abort", () => clearInterval(timer));
    this.select(this.report?.differences[0]?.place ?? "");
    const linked = this.#followLink();
    this.#linkRead = true;
    this.#writeLink();
    if (!this.file || linked) return;
    if (this.report) this.seek(this.report.tick);
    else if (this.about.hasView) this.togglePause();
  }

  end() {
    for (const kind of this.#jobs.keys()) this.abandon(kind);
    this.#life.abort();
  }

  /** Closes the debugger, and goes on with the match if it is live. */
  async leave() {
    if (this.file) return;
    if (this.about.live) await this.resume();
    else this.app.home();
    this.end();
  }

  /** The tick whose first state is shown. */
  get tick() {
    return this.match.scene.tick;
  }

  /** Whether the live match is on the page, and not its past. */
  get atPresent() {
    return this.match.info.kind === "local";
  }

  /** Whether keys and clicks belong to the game. */
  get playing() {
    return this.match.info.playing && !this.match.pace.paused;
  }

  get length() {
    return Math.max(this.progress.length, this.tick);
  }

  /** The ticks that the timeline shows. */
  get window() {
    return this.#window ?? { from: this.about.start, to: Math.max(this.length, this.about.start + 1) };
  }

  get zoomed() {
    return !!this.#window;
  }

  /** Shows a span on the timeline, moved to lie within the recording. @param {number} from @param {number} to */
  setWindow(from, to) {
    const span = Math.max(Math.round(to - from), narrowestWindow);
    const first = Math.max(Math.min(Math.round(from), this.length - span), this.about.start);
    this.#window = span < this.length - this.about.start ? { from: first, to: first + span } : undefined;
    this.emit("window");
  }

  /** Asks the host. The answer is undefined after an error, which the user is told. @param {string} what @param {unknown} [body] */
  async ask(what, body) {
    try {
      return await this.app.link.ask(`debug.${what}`, body);
    } catch (error) {
      if (!this.signal.aborted) this.app.toast(messageOf(error));
    }
  }

  /**
   * Returns a function that starts some work. Calls that come while it runs, or
   * within a pause after it, make it run once more.
   * @param {() => Promise<unknown>} work @param {number} [pause] in milliseconds
   */
  latest(work, pause = 0) {
    let [running, wanted] = [false, false];
    return async () => {
      wanted = true;
      if (running) return;
      running = true;
      try {
        while (wanted && !this.signal.aborted) {
          wanted = false;
          await work();
          if (pause > 0 && !this.match.pace.paused) await new Promise((done) => setTimeout(done, pause));
        }
      } finally {
        running = false;
      }
    };
  }

  /** Starts long work in the host, in place of any of its kind. @param {string} kind @param {object} body @param {(news: News) => void} hear */
  async startJob(kind, body, hear) {
    const job = ++lastJob;
    this.#jobs.set(kind, { number: job, hear });
    try {
      await this.app.link.ask(`debug.${kind}`, { ...body, job });
    } catch (error) {
      this.#hear({ job, progress: 1, done: true, result: null, error: messageOf(error) });
    }
  }

  /** @param {string} kind */
  abandon(kind) {
    if (this.#jobs.delete(kind)) this.app.link.send("debug.abandon", kind);
  }

  /** @param {News} news */
  #hear(news) {
    for (const [kind, { number, hear }] of this.#jobs) {
      if (number !== news.job) continue;
      if (news.done) this.#jobs.delete(kind);
      if (news.error) this.app.toast(news.error);
      return hear(news);
    }
  }

  /** Pauses, and goes to a tick. @param {number} tick */
  seek(tick) {
    if (!Number.isFinite(tick)) return;
    this.target = this.#unanswered = this.#within(Math.round(tick));
    if (!this.match.pace.paused) this.match.setPace({ paused: true });
    this.#sendSeek();
    this.#moved();
  }

  /** @param {number} tick */
  #within(tick) {
    return Math.max(Math.min(tick, this.progress.problem ? this.progress.end : this.length), this.about.start);
  }

  #sendSeek = this.latest(async () => {
    const tick = this.#unanswered;
    if (tick !== undefined) await this.ask("seek", tick);
    if (tick === this.#unanswered) this.#unanswered = undefined;
    this.#moved();
  });

  /** Past the present of a live match, it plays a new tick. @param {number} ticks */
  step(ticks) {
    const from = this.target ?? this.tick;
    if (ticks > 0 && this.about.live && (this.atPresent || from >= this.length)) this.ask("advance");
    else this.seek(from + ticks);
  }

  togglePause() {
    const { match, about, progress } = this;
    if (match.pace.paused && !about.live && this.tick >= progress.end) this.seek(about.start);
    match.setPace({ paused: !match.pace.paused });
  }

  /** Goes on with the live match. */
  async resume() {
    this.target = this.#unanswered = undefined;
    await this.ask("resume");
    this.match.setPace({ paused: false, speed: 1 });
  }

  /** Has the inspector show a place, or search for some words. @param {string} query */
  select(query) {
    [this.query, this.field] = [query, { place: "", number: false }];
    this.emit("select");
    this.#writeLink();
  }

  /** @param {string} place @param {boolean} number */
  pick(place, number) {
    this.field = { place, number };
    this.emit("field");
    this.#writeLink();
  }

  /** Plots a field, or for "" closes the plot. @param {string} place */
  plot(place) {
    this.plotted = place;
    this.emit("plot", place);
    this.#writeLink();
  }

  /** The address of this tick, with what is selected and plotted. */
  get link() {
    const [at, plot] = [this.field.place || this.query, this.plotted];
    const named = new URLSearchParams({ tick: String(this.target ?? this.tick), ...(at && { at }), ...(plot && { plot }) });
    return new URL(`#${named}`, location.href).href;
  }

  #writeLink() {
    if (this.file && this.traced && this.#linkRead) history.replaceState(null, "", this.link);
  }

  /** Reports whether the address names a tick. */
  #followLink() {
    const named = new URLSearchParams(location.hash.slice(1));
    if (!this.file || !named.has("tick")) return false;
    this.seek(Number(named.get("tick")));
    this.select(named.get("at") ?? "");
    if ((named.get("plot") ?? "") !== this.plotted) this.plot(named.get("plot") ?? "");
    return true;
  }

  async #poll() {
    const progress = await this.ask("status");
    if (!progress || JSON.stringify(progress) === JSON.stringify(this.progress)) return;
    const known = this.clock.paces;
    this.clock.paces = known.concat((await this.ask("clock", known.length)) ?? []);
    this.progress = progress;
    this.emit("progress");
    this.#moved();
  }

  /** @param {Match} match */
  #attach(match) {
    const { magnification, pan } = this.match.camera;
    const { tick, rate } = this.match.scene;
    Object.assign(match.camera, { magnification, pan });
    if (match !== this.match) Object.assign(match.scene, { tick, rate }); // until its first update
    this.match = match;
    match.speeds = speeds;
    match.root.classList.toggle("past", !this.atPresent);
    match.on("scene", () => this.#moved(), this.signal);
    match.on("pace", () => this.#moved(), this.signal);
    this.emit("match", match);
    this.#moved();
  }

  #moved() {
    const { paused } = this.match.pace;
    const arrived = !paused || this.#within(this.target ?? this.tick) === this.tick;
    if (arrived && this.#unanswered === undefined) this.target = undefined;
    const { from, to } = this.window;
    const shown = JSON.stringify([this.tick, this.target, paused]);
    if (shown !== this.#shown) {
      this.#shown = shown;
      const head = this.target ?? this.tick;
      if (this.zoomed && (head < from || head > to)) this.setWindow(head - (to - from) / 4, head + (3 * (to - from)) / 4);
      this.#retrace(paused && this.target === undefined);
    }
    this.emit("move");
  }

  /** @param {boolean} atRest */
  #retrace(atRest) {
    clearTimeout(this.#resting);
    this.abandon("trace");
    const tell = (/** @type {boolean} */ traced) => {
      if (traced === this.traced) return;
      this.traced = traced;
      this.emit("trace");
      this.#writeLink();
    };
    tell(false);
    if (!atRest) return;
    this.#resting = setTimeout(() => this.startJob("trace", { tick: this.tick }, ({ error }) => tell(!error)), restTime);
  }
}
