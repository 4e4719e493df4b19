// Those who play at this page: its own player, and any guests, who have a gamepad each.
import { recall, remember } from "./dom.js";
import { Emitter } from "./emitter.js";
import { allPads, lentPads, PadReader, padKeys } from "./gamepad.js";

/** @import {Devices} from "./devices.js" */
/** @import {Match} from "./match.js" */

/**
 * @typedef {Pick<Devices, "down" | "sticks" | "pointer" | "padInUse" | "taken" | "chords" | "crosses">} Hands
 * @typedef {Pick<Emitter, "on" | "emit"> & {
 *   seat: number, name: string, devices: Hands, pointedAt: import("./decoder.js").Point,
 *   command: (kind: string, fields?: object, label?: string) => void,
 * }} Player It emits "key" and "release" with a key's name, and "input" with the fields of each new one.
 */

/** A further player of a match with others. */
export class Guest extends Emitter {
  /** @type {Hands} */
  devices = {
    ...{ down: new Set(), sticks: {}, pointer: undefined, padInUse: true, chords: [], crosses: new Set() },
    taken: { keys: new Set(), left: false, right: false },
  };
  /** The index of their gamepad, which stays theirs while it is connected. @type {number | undefined} */
  pad;
  #reader = new PadReader();
  #match;

  /** @param {Match} match @param {number} seat */
  constructor(match, seat) {
    super();
    this.#match = match;
    this.seat = seat;
    match.signal.addEventListener("abort", () => lentPads.delete(this.pad ?? -1));
  }

  get name() {
    return this.#match.app.nameOf(this.seat);
  }

  /** A guest has no pointer, so the middle of the screen stands in for one. */
  get pointedAt() {
    return this.#match.camera.center;
  }

  /** @param {string} kind @param {object} [fields] */
  command(kind, fields = {}) {
    this.#match.app.link.send("command", { kind, fields, guest: this.seat });
  }

  /**
   * Reads their gamepad. A guest who has none takes the one that they had before a reload or a rematch, or else
   * the last that is free, which leaves the first to the page's own player if there are enough.
   */
  poll() {
    const pads = allPads();
    let pad = pads.find(({ index }) => index === this.pad);
    if (!pad) {
      lentPads.delete(this.pad ?? -1);
      const free = pads.filter(({ index }) => !lentPads.has(index));
      const key = `pad.${this.seat}`;
      pad = free.find(({ index }) => String(index) === recall(key, "sessionStorage"));
      pad ??= free.findLast(({ mapping }) => mapping === "standard") ?? free.at(-1);
      this.pad = pad?.index;
      if (pad) {
        lentPads.add(pad.index);
        remember(key, String(pad.index), "sessionStorage");
      }
    }
    const { left, right, down = [] } = (!this.#match.app.covered && this.#reader.read(pad)) || {};
    this.devices.sticks = { left, right };
    for (const key of padKeys.filter((key) => down.includes(key) !== this.devices.down.has(key))) {
      if (!this.devices.down.delete(key)) this.devices.down.add(key);
      this.emit(down.includes(key) ? "key" : "release", key);
    }
  }
}
