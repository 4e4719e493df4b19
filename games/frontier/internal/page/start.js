/** @import {Point} from "isotick/decoder.js" */
/** @import {Tile, World} from "./world.js" */

/** Ticks within which a spawn shows, or is refused. */
const settling = 3;
/** Ticks before the spawn phase ends at which a pick is sent although it has not been confirmed. */
const lastCall = 20;

/**
 * The choice of where to start. A lone human's spawn starts the match, so the page
 * keeps their pick until they confirm it. It emits the match's "orders" when that changes.
 */
export class Start {
  /** A lone human's pick. @type {Point | undefined} */
  pick;
  #holdFrom = settling;
  #arrived = false;

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.match = world.match;
    this.match.on("scene", () => this.#follow());
    this.match.on("frame", (context) => this.#draw(context));
  }

  /** Whether the only human has yet to spawn. */
  get alone() {
    return this.match.info.options.players === "1" && this.world.spawning && !this.world.me;
  }

  /** Whether the match waits for the player's spawn, as it does when there is nobody else to wait. */
  get waits() {
    return this.alone && this.match.info.kind === "local";
  }

  /** Picks a tile. Picking the same again confirms it, which is how a gamepad starts. @param {Tile} tile */
  choose({ x, y, barren, owner }) {
    if (!this.alone) return this.match.command("spawn", { x, y }, "Start here");
    if (barren || owner) return this.match.refuse("Choose land that nobody holds");
    if (this.match.devices.padInUse && this.pick?.x === x && this.pick.y === y) return this.confirm();
    this.pick = { x, y };
    this.match.emit("orders");
  }

  confirm() {
    if (!this.pick) return;
    this.match.command("spawn", this.pick, "Start here");
    this.pick = undefined;
    this.#holdFrom = this.match.scene.tick + settling;
    if (this.waits) this.match.setPace({ paused: false });
    this.match.emit("orders");
  }

  /** Holds the match until a spawn is chosen, and then goes to it. */
  #follow() {
    const { match, world } = this;
    match.root.classList.toggle("waiting", this.waits);
    if (this.waits && match.scene.tick >= this.#holdFrom && !match.pace.paused) match.setPace({ paused: true });
    if (this.alone && world.start - match.scene.tick <= lastCall) this.confirm();
    if (this.#arrived || !world.me || world.spawning) return;
    this.#arrived = true;
    world.lookAt(world.me.id);
  }

  /** Rings the chosen start, which on a whole map is only a speck. @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { world, pick } = this;
    const place = world.spawning && (pick ? { x: pick.x + 0.5, y: pick.y + 0.5 } : world.me?.label);
    if (!place) return;
    const { camera } = this.match;
    const { x, y } = camera.toScreen(place);
    context.beginPath();
    context.arc(x, y, Math.max(8 * camera.zoom, 14), 0, 2 * Math.PI);
    context.moveTo(x + 2, y);
    context.arc(x, y, 2, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: "#000c", lineWidth: 7 }).stroke();
    Object.assign(context, { strokeStyle: "#ffc94d", lineWidth: 3 }).stroke();
  }
}
