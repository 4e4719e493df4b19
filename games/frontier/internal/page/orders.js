import { items, warship } from "./items.js";

/** @import {Item} from "./items.js" */
/** @import {Tile, Unit, World} from "./world.js" */

const [usualRatio, ratioStep, maxFleet] = [20, 10, 16];
/** Ticks within which a spawn shows, or is refused. */
const settling = 3;

/** Turns clicks and keys into commands. It emits the match's "menu" with a tile, and "orders" when its mode changes. */
export class Orders {
  /** The percentage of the troops at home that an attack or a boat takes. */
  ratio = usualRatio;
  /** What the next click places. @type {Item | undefined} */
  placing;
  /** The warship that the next click moves. @type {Unit | undefined} */
  selected;
  /** The kinds of command sent so far. @type {Set<string>} */
  sent = new Set();
  /** Where the player will start, for as long as that can change. @type {{x: number, y: number} | undefined} */
  #chosenStart;
  #holdFrom = settling;
  #arrived = false;

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.match = world.match;
    for (const item of items) this.match.devices.taken.keys.add(`Digit${item.key}`);
    this.match.on("key", (key) => this.#press(key));
    this.match.on("frame", (context) => this.#drawCursor(context));
    this.match.on("frame", (context) => this.#drawStart(context));
    this.match.on("scene", () => this.#followStart());
  }

  /** Whether the match waits for the player's spawn, as it does when there is nobody else to wait. */
  get waits() {
    const { kind, options } = this.match.info;
    return kind === "local" && options.players === "1" && this.world.spawning && !this.world.me;
  }

  /** Holds the match until a spawn is chosen, and then goes to it. */
  #followStart() {
    const { match, world } = this;
    match.root.classList.toggle("waiting", this.waits);
    if (this.waits && match.scene.tick >= this.#holdFrom && !match.pace.paused) match.setPace({ paused: true });
    this.#chosenStart = world.spawning && world.me ? world.landOf(world.me.id) : undefined;
    if (this.#arrived || !world.me || world.spawning) return;
    this.#arrived = true;
    world.lookAt(world.me.id);
  }

  /** @param {Tile} tile */
  #spawn({ x, y }) {
    this.send("spawn", { x, y });
    this.#holdFrom = this.match.scene.tick + settling;
    if (this.waits) this.match.setPace({ paused: false });
  }

  get troops() {
    return Math.max(Math.floor(((this.world.me?.troops ?? 0) * this.ratio) / 100), 1);
  }

  /** @param {string} kind @param {object} [fields] */
  send(kind, fields) {
    this.sent.add(kind);
    this.match.command(kind, fields);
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
    this.send("boat", { x, y, troops: this.troops });
  }

  /** Attacks over land if that is possible, and else by sea. @param {Tile} tile */
  invade(tile) {
    if (!this.world.borders(tile)) return this.boat(tile);
    this.sent.add(tile.owner ? "war" : "expansion");
    this.send("attack", { target: tile.owner, troops: this.troops });
  }

  /** @param {Unit[]} ships @param {Tile} tile */
  sail(ships, { x, y }) {
    for (let i = 0; i < ships.length; i += maxFleet) {
      this.send("move_warships", { x, y, units: Array.from({ length: maxFleet }, (_, n) => ships[i + n]?.id ?? null) });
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
    else if (key === "Escape" || key === "PadB" || (key === "MouseRight" && busy)) this.set({});
    else if (tile && (key === "MouseLeft" || key === "PadA")) this.#click(tile);
    else if (tile && (key === "MouseRight" || key === "PadX")) match.emit("menu", tile);
  }

  /** @param {Tile} tile */
  #click(tile) {
    const { world, match, placing, selected } = this;
    const { x, y } = tile;
    if (match.panels.querySelector(".orders:not([hidden])")) return this.set({}); // the click only closes the menu
    if (world.spawning) return this.#spawn(tile);
    if (!world.me) return;
    const unit = world.ownUnitAt(match.camera.toScreen(match.pointedAt));
    this.set({});
    if (placing && placing.number < warship && unit?.item === placing.number) this.send("upgrade", { unit: unit.id });
    else if (placing) this.send("build", { x, y, item: placing.word });
    else if (selected) this.sail([selected], tile);
    else if (unit?.item === warship) this.set({ selected: unit });
    else if (tile.owner === world.me.id ? unit : world.tieWith(tile.owner).friend) match.emit("menu", tile);
    else if (!tile.water && tile.owner !== world.me.id) this.invade(tile);
  }

  /** Rings the chosen start, which on a whole map is only a speck. @param {CanvasRenderingContext2D} context */
  #drawStart(context) {
    if (!this.#chosenStart) return;
    const { camera } = this.match;
    const { x, y } = camera.toScreen(this.#chosenStart);
    context.beginPath();
    context.arc(x, y, Math.max(8 * camera.zoom, 12), 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: "#000a", lineWidth: 5 }).stroke();
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 2 }).stroke();
  }

  /** Shows where a click would place something, and a bomb's reach. @param {CanvasRenderingContext2D} context */
  #drawCursor(context) {
    const { camera, scene, pointedAt, devices } = this.match;
    if (!this.placing && !this.selected && !devices.padInUse) return;
    const { x, y } = camera.toScreen(pointedAt);
    const [, , reach = 0] = scene.record("item", this.placing?.number)?.numbers ?? [];
    Object.assign(context, { lineWidth: 2, strokeStyle: reach ? "#ff7468" : "#fff", fillStyle: reach ? "#ff746840" : "#fff3" });
    context.beginPath();
    context.arc(x, y, Math.max((reach || 5.5) * camera.zoom, 8), 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
