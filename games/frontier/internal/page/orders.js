import { items, warship } from "./items.js";
import { Start } from "./start.js";
import { brief } from "./world.js";

/** @import {Item} from "./items.js" */
/** @import {Tile, Unit, World} from "./world.js" */

const [usualRatio, ratioStep, maxFleet] = [20, 10, 16];
/** The percentage of the troops from which a tap only opens the menu, since a finger slips easily. */
const grave = 50;

/** Turns clicks and keys into commands. It emits the match's "tile menu" with a tile, and "orders" when its mode changes. */
export class Orders {
  /** The percentage of the troops at home that an attack or a boat takes. */
  ratio = usualRatio;
  /** What the next click places. @type {Item | undefined} */
  placing;
  /** The warship that the next click moves. @type {Unit | undefined} */
  selected;
  /** The kinds of command sent so far. @type {Set<string>} */
  sent = new Set();
  /** Whether the map was last pressed with a finger or a pen. */
  #touched = false;

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.match = world.match;
    this.start = new Start(world);
    for (const item of items) this.match.devices.taken.keys.add(`Digit${item.key}`);
    this.match.canvas.addEventListener("pointerdown", (event) => (this.#touched = event.pointerType !== "mouse"));
    this.match.on("key", (key) => this.#press(key));
    this.match.on("frame", (context) => this.#drawCursor(context));
    this.match.on("frame", (context) => this.#drawPending(context));
  }

  /** The troops that will be left at home once the pending orders have run. */
  get atHome() {
    const promised = this.match.pending.commands.reduce((sum, { fields }) => sum + (fields.troops ?? 0), 0);
    return Math.max((this.world.me?.troops ?? 0) - promised, 0);
  }

  get troops() {
    return Math.max(Math.floor((this.atHome * this.ratio) / 100), 1);
  }

  /** @param {string} kind @param {object} fields @param {string} label */
  send(kind, fields, label) {
    this.sent.add(kind);
    this.match.command(kind, fields, label);
  }

  /** @param {{ratio?: number, placing?: Item, selected?: Unit}} mode */
  set({ ratio = this.ratio, placing, selected }) {
    Object.assign(this, { ratio: Math.min(Math.max(ratio, 1), 100), placing, selected });
    this.match.emit("orders");
  }

  /** @param {Item} item */
  toggle(item) {
    this.set({ placing: item === this.placing ? undefined : item });
  }

  /** @param {Tile} tile */
  boat({ x, y }) {
    this.send("boat", { x, y, troops: this.troops }, `Send ${brief(this.troops)} by boat`);
  }

  /** @param {Tile} tile */
  attack({ owner }) {
    const label = owner ? `Attack ${this.world.nameOf(owner)}` : "Expand";
    this.sent.add(owner ? "war" : "expansion");
    this.send("attack", { target: owner, troops: this.troops }, `${label} with ${brief(this.troops)}`);
  }

  /** @param {Item} item @param {Tile} tile */
  build({ word, name, number }, { x, y }) {
    this.send("build", { x, y, item: word }, `${number > warship ? "Launch" : "Build"}: ${name}`);
  }

  /** @param {Unit[]} ships @param {Tile} tile */
  sail(ships, { x, y }) {
    for (let i = 0; i < ships.length; i += maxFleet) {
      const units = Array.from({ length: maxFleet }, (_, n) => ships[i + n]?.id ?? null);
      this.send("move_warships", { x, y, units }, ships.length > 1 ? "Move the warships" : "Move the warship");
    }
  }

  /** @param {string} key */
  #press(key) {
    const { match, world } = this;
    const [item, tile] = [items.find((item) => key === `Digit${item.key}`), world.tileAt(match.pointedAt)];
    const busy = this.placing || this.selected;
    if (item && world.me) this.toggle(item);
    else if (key === "KeyQ" || key === "PadLB") this.set({ ratio: (Math.ceil(this.ratio / ratioStep) - 1) * ratioStep });
    else if (key === "KeyE" || key === "PadRB") this.set({ ratio: (Math.floor(this.ratio / ratioStep) + 1) * ratioStep });
    else if (key === "PadLeft") this.set({ placing: items[(this.placing?.number ?? items.length + 1) - 2] });
    else if (key === "PadRight") this.set({ placing: items[this.placing?.number ?? 0] });
    else if (key === "KeyC" || key === "PadY") world.lookAt(match.scene.seat);
    else if (key === "Enter") this.start.confirm();
    else if (key === "Escape" || key === "PadB" || (key === "MouseRight" && busy)) this.set({});
    else if (key === "MouseLeft" || key === "PadA") this.#click(tile, key === "MouseLeft" && this.#touched);
    else if (tile && (key === "MouseRight" || key === "PadX")) match.emit("tile menu", tile);
  }

  /** @param {Tile | undefined} tile @param {boolean} isTap */
  #click(tile, isTap) {
    const { world, match, placing, selected } = this;
    if (!tile || match.panels.querySelector(".orders:not([hidden])")) return this.set({}); // the click only closes the menu
    if (world.spawning) return this.start.choose(tile);
    if (!world.me) return;
    const unit = world.ownUnitAt(match.camera.toScreen(match.pointedAt));
    this.set({});
    if (placing && placing.number < warship && unit?.item === placing.number) {
      this.send("upgrade", { unit: unit.id }, `Upgrade: ${placing.name}`);
    } else if (placing) this.build(placing, tile);
    else if (selected) this.sail([selected], tile);
    else if (unit?.item === warship) this.set({ selected: unit });
    else if (tile.owner === world.me.id ? unit : world.tieWith(tile.owner).friend) match.emit("tile menu", tile);
    else if (!tile.barren && tile.owner !== world.me.id) this.#invade(tile, isTap);
  }

  /** Attacks over land if that is possible, and else by sea. A tap asks first, unless little is at stake. @param {Tile} tile @param {boolean} isTap */
  #invade(tile, isTap) {
    const overLand = this.world.borders(tile);
    if (isTap && (!overLand || this.ratio >= grave)) this.match.emit("tile menu", tile);
    else if (overLand) this.attack(tile);
    else this.boat(tile);
  }

  /** Numbers the places of the orders that wait in a pause, as their list has them. @param {CanvasRenderingContext2D} context */
  #drawPending(context) {
    const { camera, pending } = this.match;
    if (pending.element.hidden) return;
    context.save();
    Object.assign(context, { font: "700 13px system-ui, sans-serif", textAlign: "center", strokeStyle: "#10151f", lineWidth: 2 });
    for (const [i, { fields }] of pending.commands.entries()) {
      const place = "x" in fields ? { x: fields.x + 0.5, y: fields.y + 0.5 } : this.world.players.get(fields.target)?.label;
      if (!place) continue;
      const { x, y } = camera.toScreen(place);
      context.beginPath();
      context.arc(x, y, 11, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: "#ffc94d" }).fill();
      context.stroke();
      Object.assign(context, { fillStyle: "#10151f" }).fillText(String(i + 1), x, y + 1);
    }
    context.restore();
  }

  /** Shows where a click would place something, and a bomb's reach. @param {CanvasRenderingContext2D} context */
  #drawCursor(context) {
    const { camera, scene, pointedAt, devices } = this.match;
    if (!devices.padInUse && (this.#touched || (!this.placing && !this.selected))) return;
    const { x, y } = camera.toScreen(pointedAt);
    const [, , reach = 0] = scene.record("item", this.placing?.number)?.numbers ?? [];
    Object.assign(context, { lineWidth: 2, strokeStyle: reach ? "#ff7468" : "#fff", fillStyle: reach ? "#ff746840" : "#fff3" });
    context.beginPath();
    context.arc(x, y, Math.max((reach || 5.5) * camera.zoom, 8), 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
