import { recall, remember } from "./dom.js";
import { fileIn, wasOutage } from "./sprites.js";

/** @import {Camera} from "./camera.js" */
/** @import {Sound} from "./decoder.js" */

const [maxVoices, loudness] = [24, 0.5];
/** Seconds within which one file does not start twice. */
const shortestGap = 0.03;

/** Plays a view's sounds, from where they are on the screen. */
export class Speaker {
  muted = recall("muted") === "true";
  /** How many sounds have started. */
  played = 0;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, {buffer: Promise<AudioBuffer | undefined>, last: number}>} */
  #files = new Map();
  #voices = 0;

  /** @param {(problem: string) => void} complain */
  constructor(complain) {
    this.complain = complain;
    // A browser allows sound only after a gesture.
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => {
        this.#context ??= new AudioContext();
        this.#context.resume();
      });
    }
  }

  toggle() {
    this.muted = !this.muted;
    remember("muted", String(this.muted));
  }

  /** @param {string} folder @param {Sound} sound @param {Camera} camera */
  async play(folder, sound, camera) {
    const context = this.#context;
    if (!context || this.muted || document.hidden) return;
    const address = fileIn(folder, sound.file);
    const file = this.#files.get(address) ?? { buffer: this.#load(context, address), last: -1 };
    this.#files.set(address, file);
    const buffer = await file.buffer;
    if (!buffer || this.#voices >= maxVoices || context.currentTime - file.last < shortestGap) return;
    file.last = context.currentTime;

    const at = sound.x || sound.y ? camera.toScreen(sound) : { x: camera.width / 2, y: camera.height / 2 };
    const [across, down] = [(2 * at.x) / camera.width - 1, (2 * at.y) / camera.height - 1];
    const source = new AudioBufferSourceNode(context, { buffer });
    source
      .connect(new GainNode(context, { gain: (loudness * sound.volume) / Math.max(1, across ** 2 + down ** 2) }))
      .connect(new StereoPannerNode(context, { pan: Math.min(Math.max(across / 2, -1), 1) }))
      .connect(context.destination);
    source.onended = () => this.#voices--;
    source.start();
    this.#voices++;
    this.played++;
  }

  /** @param {AudioContext} context @param {string} address */
  async #load(context, address) {
    try {
      return await context.decodeAudioData(await (await fetch(address)).arrayBuffer());
    } catch {
      if (await wasOutage(address)) this.#files.delete(address);
      else this.complain(`The sound ${address} is missing, or this browser cannot play it.`);
      return undefined;
    }
  }
}
