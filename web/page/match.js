import { Camera } from "./camera.js";
import { decode, Scene } from "./decoder.js";
import { Devices, usualCross } from "./devices.js";
import { el, messageOf, refill, title } from "./dom.js";
import { Emitter } from "./emitter.js";
import { Controls, directionOf } from "./keymap.js";
import { Pending } from "./pending.js";
import { Guest } from "./players.js";
import { Renderer } from "./renderer.js";
import { Sprites } from "./sprites.js";
import { addToolbar } from "./toolbar.js";

/** @import {App, Game} from "./app.js" */

/**
 * @typedef {{
 *   kind: string, game: string, seat: number, shared: boolean, playing: boolean, seed: string,
 *   options: Record<string, string>, fields?: Record<string, Record<string, boolean>>, guests?: number[] | null,
 * }} MatchInfo The body of "begin".
 * @typedef {{
 *   tick: number, over: boolean, hash?: string, seed?: number, stats: Record<string, string>, error?: string,
 *   elapsed_ms?: number, results?: import("./results.js").Result[] | null, figures?: import("./results.js").Figure[] | null,
 *   recording?: {data: string, file?: string} | null,
 * }} Ending The body of "end".
 */

/** Pixels a second. */
const panSpeed = 700;
/** Milliseconds after which a still picture is drawn again, for images that have loaded and for what modules add. */
const longestStill = 250;

/**
 * One match on the page. It emits "scene" after each update, "frame" after
 * each picture, "key" and "release" with a key's name, "cancel", "input", "pace", "pending", "menu", and "end".
 */
export class Match extends Emitter {
  scene = new Scene();
  camera = new Camera();
  pace = { paused: false, speed: 1 };
  /** What the present pause waits for. @type {string | undefined} */
  pauseNote;
  /** The speeds that the toolbar goes through. */
  speeds = [0.5, 1, 2, 4, 8];
  /** @type {Ending | undefined} */
  ending;
  /** How many pictures have been drawn. */
  frames = 0;
  canvas = el("canvas");
  /** Lies over the canvas, and takes a module's own elements. */
  panels = el("div", "panels");
  readouts = el("dl", "readouts card");
  toolbar = el("nav", "toolbar");
  root = el("div", "match", this.canvas, this.panels);
  /** Tells the player why a command changed nothing. @type {(reason: string) => void} */
  refuse = (reason) => this.app.toast(title(reason), "refusal");
  /** Lets a tool take a key for itself, before the game hears of it. @type {(key: string) => boolean} */
  intercepts = () => false;

  #life = new AbortController();
  /** Aborts when the match leaves the page. */
  signal = this.#life.signal;
  #arrival = { time: 0, blend: 1 };
  #unseen = 0;
  /** Until the host has them all, what it says of the pace is out of date. */
  #pacesUnderWay = 0;
  #lastFrame = 0;
  #drawn = { state: "", time: 0 };
  #controls;
  #showReadouts = refill(this.readouts, (/** @type {Scene["hud"]} */ hud) =>
    hud.map(({ label, text }) => el("div", {}, el("dt", {}, label), el("dd", {}, text))),
  );

  /** @param {App} app @param {Game} game @param {MatchInfo} info */
  constructor(app, game, info) {
    super();
    this.app = app;
    this.game = game;
    this.info = info;
    this.files = `${game.folder}/files`;
    this.renderer = new Renderer(this.canvas, this.camera, new Sprites(this.files, (problem) => app.toast(problem)));
    this.devices = new Devices(this);
    this.guests = (info.guests ?? []).map((seat) => new Guest(this, seat));
    this.#controls = info.playing ? [this.player, ...this.guests].map((player) => new Controls(this, player)) : [];
    this.root.dataset.game = game.name;
    this.pending = new Pending(this);
    this.panels.append(this.readouts, this.toolbar, this.pending.element);
    addToolbar(this);
    this.on("key", () => (this.#drawn.state = "")); // a module may draw what it did, even in a pause
    app.link.on("update", (bytes) => this.#update(bytes), this.signal);
    app.link.on("pace", (pace) => this.#pacesUnderWay > 0 || this.#paced(pace), this.signal);
    requestAnimationFrame((now) => this.#frame(now));
  }

  /** The page's own player. @returns {import("./players.js").Player} */
  get player() {
    return this;
  }

  get seat() {
    return this.info.seat;
  }

  get name() {
    return this.app.nameOf(this.seat);
  }

  /** How far the picture is from the tick before to this one, from 0 to 1. */
  get blend() {
    if (this.pace.paused || this.ending) return 1;
    const seconds = (performance.now() - this.#arrival.time) / 1000;
    return Math.min(this.#arrival.blend + (seconds * this.pace.speed) / this.scene.period, 1);
  }

  /** The place in the world under the pointer, or else in the middle of the screen. */
  get pointedAt() {
    const { pointer, padInUse } = this.devices;
    return this.camera.toWorld((!padInUse && pointer) || { x: this.camera.width / 2, y: this.camera.height / 2 });
  }

  /**
   * Sends a command, with its fields as a script has them.
   * @param {string} kind @param {object} [fields] @param {string} [label] stands for it while it waits in a pause
   */
  command(kind, fields = {}, label = title(kind)) {
    this.pending.send(kind, fields, label);
  }

  /** Pauses until the player has done something, and says what in place of "Paused". @param {string} note */
  hold(note) {
    this.pauseNote = note;
    this.setPace({ paused: true });
  }

  /** @param {{paused?: boolean, speed?: number}} change */
  setPace(change) {
    if (this.info.shared || this.ending) return;
    this.#paced({ ...this.pace, ...change });
    this.#pacesUnderWay++;
    this.app.link
      .ask("pace", this.pace)
      .catch((error) => this.app.toast(messageOf(error)))
      .finally(() => this.#pacesUnderWay--);
  }

  /** @param {string} type @param {any} [body] */
  emit(type, body) {
    if (type !== "key" || !this.intercepts(body)) super.emit(type, body);
  }

  /** Takes the match off the page. */
  remove() {
    this.#life.abort();
    this.root.remove();
  }

  /** @param {Match["pace"]} pace */
  #paced(pace) {
    this.#arrival = { time: performance.now(), blend: this.blend };
    this.pace = pace;
    if (!pace.paused) this.pauseNote = undefined;
    this.emit("pace", pace);
  }

  /** @param {Uint8Array} bytes a byte of blend, and an update */
  #update(bytes) {
    const { tick } = this.scene;
    this.scene = decode(this.scene, bytes.subarray(1));
    // While a pause is on its way, a scene is of a tick from before it and its commands.
    if (this.scene.tick !== tick && !(this.pace.paused && this.#pacesUnderWay > 0)) this.pending.clear();
    this.#arrival = { time: performance.now(), blend: bytes[0] / 255 };
    if (this.frames === 0) this.#measure();
    this.#unseen++;
    for (const sound of this.scene.sounds) this.app.speaker.play(this.files, sound, this.camera);
    for (const reason of this.scene.refusals) this.refuse(reason);
    this.emit("scene", this.scene);
  }

  #measure() {
    Object.assign(this.camera, {
      width: this.canvas.clientWidth || 1,
      height: this.canvas.clientHeight || 1,
      framing: this.scene.camera,
    });
  }

  /** @param {number} now */
  #frame(now) {
    if (this.signal.aborted) return;
    requestAnimationFrame((now) => this.#frame(now));
    this.#measure();
    for (const guest of this.guests) guest.poll();
    this.devices.poll();
    this.#pan(Math.min(now - this.#lastFrame, 100) / 1000);
    this.#lastFrame = now;
    for (const controls of this.#controls) controls.sendInput();
    if (!this.#isStill(now)) this.#draw();
  }

  /** Reports whether the last picture still serves, as in a pause. @param {number} now */
  #isStill(now) {
    if (this.frames === 0) return this.#unseen === 0; // the first picture waits for a scene
    const { camera, devices } = this;
    const state = JSON.stringify([this.blend, camera.magnification, camera.pan, camera.width, camera.height, devices.pointer]);
    if (this.#unseen === 0 && state === this.#drawn.state && now - this.#drawn.time < longestStill) return true;
    this.#drawn = { state, time: now };
    return false;
  }

  #draw() {
    this.renderer.draw(this.scene, this.blend);
    this.#showReadouts(this.scene.hud);
    if (this.#unseen > 0) this.app.link.send("seen", this.#unseen);
    this.#unseen = 0;
    this.frames++;
    this.emit("frame", this.renderer.context);
  }

  /** Moves the camera with the keys and sticks that the game leaves free. @param {number} seconds */
  #pan(seconds) {
    const { down, taken, sticks } = this.devices;
    const { x, y } = (!taken.left && sticks.left) || directionOf(usualCross, (key) => down.has(key) && !taken.keys.has(key));
    if (x || y) this.camera.drag(-x * panSpeed * seconds, -y * panSpeed * seconds);
    if (sticks.right && !taken.right) this.camera.zoomBy(Math.exp(-2 * sticks.right.y * seconds));
  }
}
