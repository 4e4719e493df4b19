import { dragStart, usualCross } from "./devices.js";
import { button, el } from "./dom.js";
import { atMostOne } from "./gamepad.js";

/** @import {Point} from "./decoder.js" */
/** @import {Match} from "./match.js" */

/**
 * Go's view.KeyMap.
 * @typedef {{Up: string[] | null, Left: string[] | null, Down: string[] | null, Right: string[] | null}} Cross
 * @typedef {Cross & {Label: string, X: string, Y: string, Reach: number}} Stick
 * @typedef {{Label: string, X: string, Y: string, Angle: string, Turn: number, From: string}} Aim
 * @typedef {{Label: string, Field: string, Keys: string[] | null}} Button
 * @typedef {{Left: string, Top: string, Right: string, Bottom: string}} Box
 * @typedef {{Label: string, Kind: string, Fields: Record<string, unknown> | null, X: string, Y: string, Keys: string[] | null, Box: Box}} Command
 * @typedef {{Sticks: Stick[] | null, Aim: Aim | null, Buttons: Button[] | null, Commands: Command[] | null}} KeyMap
 */

/** Returns the keys for up, left, down and right. @param {Cross} cross */
export function keysOf(cross) {
  const { Up, Left, Down, Right } = cross.Up || cross.Left || cross.Down || cross.Right ? cross : usualCross;
  return [Up, Left, Down, Right].map((keys) => keys ?? []);
}

/** @param {Cross} cross @param {(key: string) => boolean} isDown */
export function directionOf(cross, isDown) {
  const [up, left, down, right] = keysOf(cross).map((keys) => Number(keys.some(isDown)));
  return atMostOne(right - left, down - up);
}

/** @param {Button | Command} control */
export const isBox = (control) => "Box" in control && Object.values(control.Box).some(Boolean);

/**
 * Reports whether a control's touch button needs a tap after it, to say where.
 * @param {Button | Command} control @param {KeyMap} keys @returns {control is Command}
 */
export const needsTap = (control, keys) => "Kind" in control && !!(control.X || control.Y || isBox(control)) && !keys.Aim?.Angle;

/** How far from its origin a stick aims, in pixels. */
const aimReach = 150;

/** Makes a player's inputs and commands, as the game's key map says. */
export class Controls {
  #match;
  #player;
  #sticks;
  #buttons;
  #commands;
  #sent = "";
  /** Where a stick last aimed, which holds until the pointer moves. @type {{way: Point, pointer?: Point} | undefined} */
  #aimed;
  /** The command whose touch button waits for a tap to say where. @type {Command | undefined} */
  #armed;
  /** The box that is being dragged, from a place in the world. @type {{key: string, from: Point, commands: Command[]} | undefined} */
  #box;
  /** Whether the key map holds MouseLeft even while no box is armed. */
  #holdsLeft;
  #bar = el("div", "touch-buttons");

  /** @param {Match} match @param {import("./players.js").Player} player */
  constructor(match, player) {
    const { Sticks, Aim, Buttons, Commands } = match.game.keys;
    this.#match = match;
    this.#player = player;
    this.#sticks = Sticks ?? [];
    this.#buttons = Buttons ?? [];
    this.#commands = Commands ?? [];
    const crosses = this.#sticks.flatMap(keysOf).flat();
    const held = [...crosses, ...[...this.#buttons, ...this.#commands.filter(isBox)].flatMap((b) => b.Keys ?? [])];
    const pressed = this.#commands.flatMap((c) => c.Keys ?? []);
    const keys = new Set([...held, ...pressed.filter((key) => !key.includes("Mouse"))]);
    player.devices.taken = { keys, left: this.#sticks.length > 0, right: !!Aim?.Angle };
    player.devices.chords = [...held, ...pressed].filter((key) => key.includes("+"));
    for (const key of crosses) player.devices.crosses.add(key);
    this.#holdsLeft = keys.has("MouseLeft");
    player.on("key", (key) => this.#press(key));
    player.on("release", (key) => this.#release(key));
    player.on("cancel", () => this.#endBox());
    match.on("frame", (context) => this.#drawBox(context));
    if (player === match.player) this.#addTouchButtons();
  }

  /** Sends the input if it has changed. @param {boolean} press whether a tick must see it */
  sendInput(press = false) {
    const [{ game, app, camera }, { devices, seat }] = [this.#match, this.#player];
    const isDown = (/** @type {string} */ key) => devices.down.has(key);
    const input = new Fields(this.#match, "");
    for (const [i, stick] of this.#sticks.entries()) {
      const { x, y } = camera.wayInWorld((i === 0 && devices.sticks.left) || directionOf(stick, isDown));
      input.setNumber(stick.X, x * (stick.Reach || 1));
      input.setNumber(stick.Y, y * (stick.Reach || 1));
    }
    if (game.keys.Aim) this.#aim(game.keys.Aim, input);
    for (const { Field, Keys } of this.#buttons) input.set(Field, Keys?.some(isDown) ?? false);
    const text = JSON.stringify(input.values);
    if (text === this.#sent || text === "{}") return;
    this.#sent = text;
    app.link.send("input", { fields: input.values, press, guest: this.#player === this.#match.player ? undefined : seat });
    this.#player.emit("input", input.values);
  }

  /** @param {Aim} aim @param {Fields} input */
  #aim(aim, input) {
    const [{ scene, camera }, { devices, seat }] = [this.#match, this.#player];
    const [x, y] = scene.record(aim.From, seat)?.numbers ?? [scene.camera.x, scene.camera.y];
    if (devices.sticks.right) this.#aimed = { way: camera.wayInWorld(devices.sticks.right), pointer: devices.pointer };
    const way = this.#aimed?.pointer === devices.pointer ? this.#aimed?.way : undefined;
    const reach = aimReach / camera.zoom;
    const place = way ? { x: x + way.x * reach, y: y + way.y * reach } : this.#player.pointedAt;
    const turns = Math.atan2(place.y - y, place.x - x) / (2 * Math.PI);
    input.setNumber(aim.X, place.x, Math.floor);
    input.setNumber(aim.Y, place.y, Math.floor);
    input.setNumber(aim.Angle, ((turns + 1) % 1) * (aim.Turn || 2 * Math.PI), Math.floor);
  }

  /** @param {string} key */
  #press(key) {
    this.sendInput(true);
    const armed = key === "MouseLeft" && this.#armed;
    const commands = armed ? [armed] : this.#commands.filter((c) => c.Keys?.includes(key));
    if (commands.some(isBox)) this.#box = { key, from: this.#player.pointedAt, commands: commands.filter(isBox) };
    if (armed) this.#arm(undefined);
    for (const command of commands.filter((c) => !isBox(c))) this.#send(command, this.#player.pointedAt);
  }

  /** @param {string} key */
  #release(key) {
    this.sendInput();
    const box = this.#box;
    if (box?.key !== key) return;
    for (const command of box.commands) this.#send(command, this.#cornerOf(box), box.from);
    this.#endBox();
  }

  /** Returns the corner of a box that is being dragged. A hand that slips while it clicks makes none. @param {{from: Point}} box */
  #cornerOf({ from }) {
    const [to, { camera }] = [this.#player.pointedAt, this.#match];
    return Math.hypot(to.x - from.x, to.y - from.y) * camera.zoom > dragStart ? to : from;
  }

  #endBox() {
    this.#box = undefined;
    if (!this.#holdsLeft && !(this.#armed && isBox(this.#armed))) this.#player.devices.taken.keys.delete("MouseLeft");
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawBox(context) {
    if (!this.#box) return;
    if (!this.#player.devices.down.has(this.#box.key)) return this.#endBox(); // a sheet has opened
    const [from, to] = [this.#box.from, this.#cornerOf(this.#box)].map((corner) => this.#match.camera.toScreen(corner));
    Object.assign(context, { fillStyle: "#ffffff26", strokeStyle: "#ffffffe0", lineWidth: 1.5 });
    context.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
    context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }

  /** @param {Command} control @param {Point} place the pointer's @param {Point} from where its box began */
  #send({ Label, Kind, Fields: fixed, X, Y, Box }, place, from = place) {
    const command = new Fields(this.#match, Kind);
    for (const [name, value] of Object.entries(fixed ?? {})) command.set(name, value);
    command.setNumber(X, place.x, Math.floor);
    command.setNumber(Y, place.y, Math.floor);
    command.setNumber(Box.Left, Math.min(from.x, place.x), Math.floor);
    command.setNumber(Box.Top, Math.min(from.y, place.y), Math.floor);
    command.setNumber(Box.Right, Math.max(from.x, place.x), Math.floor);
    command.setNumber(Box.Bottom, Math.max(from.y, place.y), Math.floor);
    this.#player.command(Kind, command.values, Label || undefined);
  }

  /** Gives a touch screen a button for all that a tap or a thumb does not do. */
  #addTouchButtons() {
    const { devices, game, panels } = this.#match;
    for (const control of [...this.#buttons, ...this.#commands]) {
      const { Label, Keys } = control;
      if (!Keys?.length || Keys.includes("MouseLeft")) continue;
      const onpointerup = () => devices.set(Keys[0], false);
      const holding = { onpointerdown: () => devices.set(Keys[0], true), onpointerup, onpointercancel: onpointerup };
      /** @type {HTMLElement} */
      const made = needsTap(control, game.keys)
        ? button(Label, () => this.#arm(control === this.#armed ? undefined : control, made))
        : button(Label, () => {}, holding);
      this.#bar.append(made);
    }
    panels.append(this.#bar);
  }

  /** @param {Command | undefined} command @param {HTMLElement} [own] its button */
  #arm(command, own) {
    this.#armed = command;
    if (command && isBox(command)) this.#player.devices.taken.keys.add("MouseLeft");
    else if (!this.#box) this.#endBox();
    for (const other of this.#bar.children) other.classList.toggle("armed", !!command && other === own);
  }
}

/** The fields of an input or a command, as JSON. */
class Fields {
  /** @type {Record<string, any>} */
  values = {};

  /** @param {Match} match @param {string} kind */
  constructor(match, kind) {
    this.fractional = match.info.fields?.[kind] ?? {};
  }

  /** @param {string} name with dots for nested fields @param {unknown} value */
  set(name, value) {
    const path = name.split(".");
    let object = this.values;
    for (const key of path.slice(0, -1)) {
      object[key] ??= {};
      object = object[key];
    }
    object[path[path.length - 1]] = value;
  }

  /** @param {string} name which may be empty @param {number} value */
  setNumber(name, value, round = Math.round) {
    if (!name) return;
    const fractional = this.fractional[name] ?? this.fractional[name.toLowerCase().replaceAll("_", "")];
    this.set(name, fractional ? Math.round(value * 1024) / 1024 : round(value));
  }
}
