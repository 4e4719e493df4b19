// Rebuilds scenes from the packed updates that docs/spec/view-updates.md specifies. Lengths
// are in the view's units, angles in radians, and colours 0xRRGGBBAA.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number, min: Point, max: Point, offset: Point}} Camera
 * @typedef {{x: number, y: number, width: number, height: number}} Region By its top left corner.
 * @typedef {{image: string, region: Region, duration: number, size: Point, offset: Point}} Cel
 * @typedef {{cels: Cel[], duration: number, once: boolean}} Animation
 * @typedef {{animation: Animation | null, flip: number, size: Point, offset: Point}} Tile
 * @typedef {{
 *   x: number, y: number, angle: number, width: number, height: number, radius: number,
 *   fill: number, stroke: number, strokeWidth: number, text: string, image: string,
 *   index: number, generation: number, key: number, layer: number, style: number,
 *   points: Point[], path: (Point & {tick: number})[], lag: number,
 *   region: Region, animation: Animation | null, since: number, parallax: Point,
 *   fromX: number, fromY: number, fromAngle: number, changed: number,
 * }} Item It glides from its "from" pose while `changed` is the scene's `serial`.
 * @typedef {{item: Item, born: number, life: number, fade: number, drift: Point, growth: number}} Effect
 * @typedef {{file: string, volume: number, x: number, y: number}} Sound
 * @typedef {{label: string, text: string}} Readout
 * @typedef {{kind: string, key: number, text: string, numbers: number[], exact: bigint[]}} Fact A record.
 * @typedef {{
 *   width: number, height: number, cells: Uint16Array, layer: number, x: number, y: number, cellSize: number,
 *   palette: Uint32Array, edges: Uint32Array, changed: number[] | null,
 *   tileset: Tile[], cellHeight: number, tint: number, tiling: number, parallax: Point,
 * }} Tiles `changed` lists cells until a renderer empties it; null means all.
 */

export const Shape = { circle: 0, rect: 1, line: 2, polygon: 3, sprite: 4, text: 5, glow: 6 };
export const Space = { world: 0, marker: 1, topLeft: 2 };
/** @param {Item} item */
export const shapeOf = (item) => item.style & 7;
/** @param {Item} item */
export const spaceOf = (item) => (item.style >> 3) & 15;
/** @param {Item} item */
export const flipOf = (item) => item.style >> 11;

const format = 1;
const sequenceLength = 127;
const [steps, turnSteps, turn] = [256, 4096, 2 * Math.PI];
const [shapeAndSpace, jump] = [127, 1 << 10];
const origin = { x: 0, y: 0 };
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  byte() {
    if (this.at >= this.bytes.length) throw new Error("an update ends early");
    return this.bytes[this.at++];
  }

  uint() {
    for (let n = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      n += (byte & 127) * scale;
      if (byte < 128) return n;
    }
  }

  int() {
    const n = this.uint();
    return n % 2 ? -(n + 1) / 2 : n / 2;
  }

  bigInt() {
    for (let n = 0n, shift = 0n; ; shift += 7n) {
      const byte = this.byte();
      n |= BigInt(byte & 127) << shift;
      if (byte < 128) return (n >> 1n) ^ -(n & 1n);
    }
  }

  length() {
    return this.int() / steps;
  }

  /** @param {Point} [from] */
  point(from = origin) {
    return { x: from.x + this.length(), y: from.y + this.length() };
  }

  /** @param {Region} from */
  region({ x, y, width, height }) {
    return { x: x + this.int(), y: y + this.int(), width: width + this.int(), height: height + this.int() };
  }

  parallax() {
    return { x: this.length() / steps, y: this.length() / steps };
  }

  color() {
    return ((this.byte() << 24) | (this.byte() << 16) | (this.byte() << 8) | this.byte()) >>> 0;
  }

  text() {
    const length = this.uint();
    this.at += length;
    return utf8.decode(this.bytes.subarray(this.at - length, this.at));
  }

  /** @template T @param {(index: number, before: T | undefined) => T} read */
  list(read) {
    /** @type {T[]} */
    const made = [];
    for (let i = 0, count = this.uint(); i < count; i++) made.push(read(i, made[i - 1]));
    return made;
  }

  /** @template T @param {T[]} old @param {T} zero @param {(r: Reader, base: T, changes: boolean) => T} read */
  script(old, zero, read) {
    /** @type {T[]} */
    const made = [];
    let next = 0;
    for (let head = this.uint(); head !== 0; head = this.uint()) {
      const operation = head & 3;
      if (operation !== 3 && next + (head >> 2) > old.length) throw new Error("an update does not fit the scene");
      for (let n = head >> 2; n > 0; n--) {
        if (operation === 0) made.push(old[next++]);
        else if (operation === 1) next++;
        else if (operation === 2) made.push(read(this, old[next++], true));
        else made.push(read(this, made[made.length - 1] ?? zero, false));
      }
    }
    while (next < old.length) made.push(old[next++]);
    return made;
  }
}

/** @type {Cel} */
const noCel = { image: "", region: { x: 0, y: 0, width: 0, height: 0 }, duration: 0, size: origin, offset: origin };

/** @param {Reader} r @param {Cel} base */
function readCel(r, base) {
  const cel = { ...base };
  const mask = r.uint();
  if (mask & 1) cel.image = r.text();
  if (mask & 2) cel.region = r.region(base.region);
  if (mask & 4) cel.duration = r.uint();
  if (mask & 8) [cel.size, cel.offset] = [r.point(base.size), r.point(base.offset)];
  return cel;
}

/** @param {Reader} r @param {Animation | null} [base] @returns {Animation | null} */
function readAnimation(r, base) {
  /** @type {Cel[]} */
  const cels = r.list((_, before) => readCel(r, before ?? base?.cels.at(-1) ?? noCel));
  return cels.length === 0 ? null : { cels, duration: cels.reduce((sum, cel) => sum + cel.duration, 0), once: r.uint() === 1 };
}

/** @type {Item} */
// biome-ignore format: a table
const noItem = {
  x: 0, y: 0, angle: 0, width: 0, height: 0, radius: 0, fill: 0, stroke: 0, strokeWidth: 0, text: "", image: "",
  index: 0, generation: 0, key: 0, layer: 0, style: 0, points: [], path: [], lag: 0,
  region: noCel.region, animation: null, since: 0, parallax: origin,
  fromX: 0, fromY: 0, fromAngle: 0, changed: -1,
};

/** @param {Reader} r @param {Item} base */
function readItem(r, base) {
  const it = { ...base, changed: -1 };
  const mask = r.uint();
  if (mask & 1) it.x += r.length();
  if (mask & 2) it.y += r.length();
  if (mask & 4) it.angle = (((Math.round((it.angle / turn) * turnSteps) + r.int()) & (turnSteps - 1)) / turnSteps) * turn;
  if (mask & 8) it.fill = r.color();
  if (mask & 16) [it.width, it.height] = [it.width + r.length(), it.height + r.length()];
  if (mask & 32) it.radius += r.length();
  if (mask & 64) it.text = r.text();
  if (mask & 128) [it.index, it.generation] = [r.uint(), r.uint()];
  if (mask & 256) it.key = r.uint();
  if (mask & 512) it.layer = r.int();
  if (mask & 1024) it.style = r.uint();
  if (mask & 2048) it.stroke = r.color();
  if (mask & 4096) it.strokeWidth += r.length();
  if (mask & 8192) it.points = r.list((_, before) => r.point(before));
  if (mask & 16384) it.path = r.list((_, before) => ({ ...r.point(before), tick: (before?.tick ?? 0) + r.int() }));
  if (mask & 32768) it.image = r.text();
  if (mask & 65536) it.lag += r.length();
  if (mask & (1 << 17)) it.region = r.region(it.region);
  if (mask & (1 << 18)) it.animation = readAnimation(r, it.animation);
  if (mask & (1 << 19)) it.since += r.int();
  if (mask & (1 << 20)) it.parallax = r.parallax();
  return it;
}

/** @type {Effect} */
const noEffect = { item: noItem, born: 0, life: 0, fade: 0, drift: origin, growth: 0 };

/** @param {Reader} r @param {Effect} base */
function readEffect(r, base) {
  const effect = { ...base, item: readItem(r, base.item) };
  const mask = r.uint();
  if (mask & 1) effect.born += r.int();
  if (mask & 2) [effect.life, effect.fade] = [r.uint(), r.uint()];
  if (mask & 4) effect.drift = r.point();
  if (mask & 8) effect.growth = r.length();
  return effect;
}

/** @param {Reader} r @param {Readout} base */
const readReadout = (r, base) => ({ label: r.uint() ? r.text() : base.label, text: r.text() });

/** @type {Fact} */
const noRecord = { kind: "", key: 0, text: "", numbers: [], exact: [] };

/** @param {Reader} r @param {Fact} base @returns {Fact} */
function readRecord(r, base) {
  let { kind, key, text } = base;
  const mask = r.uint();
  if (mask & 1) {
    const name = r.uint();
    key = Math.floor(name / 2);
    if (name & 1) kind = r.text();
  }
  if (mask & 2) text = r.text();
  const exact = [];
  const count = mask & 4 ? r.uint() : base.exact.length;
  for (let i = 0, changed = Math.floor(mask / 8); i < count; i++, changed >>>= 1) {
    const old = base.exact[i] ?? 0n;
    exact.push(changed & 1 ? BigInt.asIntN(64, old + r.bigInt()) : old);
  }
  return { kind, key, text, numbers: exact.map(Number), exact };
}

/** @param {Reader} r @param {Uint32Array} old */
function readPalette(r, old) {
  const colors = new Uint32Array(r.uint());
  colors.set(old.subarray(0, colors.length));
  for (let gap = r.uint(), i = gap - 1; gap !== 0; gap = r.uint(), i += gap) colors[i] = r.color();
  return colors;
}

/** @param {Reader} r @param {Tiles} t */
function readAllCells(r, t) {
  [t.width, t.height, t.changed] = [r.uint(), r.uint(), null];
  t.cells = new Uint16Array(t.width * t.height);
  for (let i = 0; i < t.cells.length; ) {
    const head = r.uint();
    const end = i + (head & 1 ? 2 + r.uint() : 1);
    if (head >> 1 === 0) i = end;
    while (i < end) t.cells[i++] = head >> 1;
  }
}

/** @param {Reader} r @param {Tiles} t */
function readChangedCells(r, t) {
  for (let left = r.uint(), i = -1, number = 0; left > 0; left--) {
    const head = r.uint();
    if (head & 1) number = r.uint();
    i += 1 + (head >> 1);
    t.cells[i] = number;
    t.changed?.push(i);
  }
  if (t.changed && t.changed.length > t.cells.length / 8) t.changed = null;
}

/** @param {Reader} r @param {Tile} [base] @returns {Tile} */
function readTile(r, base) {
  return {
    animation: readAnimation(r, base?.animation),
    flip: r.uint(),
    size: r.point(base?.size),
    offset: r.point(base?.offset),
  };
}

/** @returns {Tiles} */
// biome-ignore format: a table
const noTiles = () => ({
  width: 0, height: 0, cells: new Uint16Array(), layer: 0, x: 0, y: 0, cellSize: 0, changed: null,
  palette: new Uint32Array(), edges: new Uint32Array(), tileset: [], cellHeight: 0, tint: 0, tiling: 0, parallax: origin,
});

/** @param {Reader} r */
function readTiles(r, t = noTiles()) {
  const mask = r.uint();
  if (mask & 1) readAllCells(r, t);
  if (mask & 2) readChangedCells(r, t);
  if (mask & 4) [t.layer, t.x, t.y, t.cellSize] = [r.int(), r.length(), r.length(), r.length()];
  if (mask & 8) t.palette = readPalette(r, t.palette);
  if (mask & 16) t.edges = readPalette(r, t.edges);
  if (mask & 32) t.tileset = r.list((_, before) => readTile(r, before));
  if (mask & 64) [t.cellHeight, t.tint, t.tiling] = [r.length(), r.color(), r.uint()];
  if (mask & 128) t.parallax = r.parallax();
  return t;
}

/** All there is to see at one tick. */
export class Scene {
  tick = 0;
  rate = { ticks: 1, seconds: 1 };
  seat = 0;
  background = 0;
  pixelArt = false;
  /** Counts the updates since the full one, which has 0. */
  serial = 0;
  /** @type {Camera} */ camera = { x: 0, y: 0, width: 0, height: 0, min: origin, max: origin, offset: origin };
  fromCamera = this.camera;
  /** @type {Item[]} */ items = [];
  /** @type {Effect[]} */ effects = [];
  /** @type {Sound[]} */ sounds = [];
  /** @type {Readout[]} */ hud = [];
  /** @type {Fact[]} */ records = [];
  /** @type {Tiles[]} */ tiles = [];
  /** @type {string[]} */ refusals = [];

  /** The length of a tick in seconds. */
  get period() {
    return this.rate.seconds / this.rate.ticks;
  }

  /** Returns the records of a kind, by key. @param {string} kind */
  all(kind) {
    return this.records.filter((record) => record.kind === kind);
  }

  /** @param {string} kind @param {number} [key] */
  record(kind, key = 0) {
    return this.records.find((record) => record.key === key && record.kind === kind);
  }
}

/**
 * Returns the scene after an update: the same one changed, or a new one if the
 * update is a full one.
 * @param {Scene} scene @param {Uint8Array} update
 */
export function decode(scene, update) {
  const r = new Reader(update);
  const sequence = r.uint();
  if (sequence !== 0 && sequence !== (scene.serial++ % sequenceLength) + 1) throw new Error("an update is out of order");
  const s = sequence === 0 ? readStart(r) : scene;
  s.tick += r.int();
  [s.fromCamera, s.sounds, s.refusals] = [s.camera, [], []];
  const mask = r.uint();
  if (mask & 512) s.tiles = scene.tiles;
  readSections(r, s, mask);
  if (sequence === 0) s.fromCamera = s.camera;
  if (r.at !== update.length) throw new Error("an update has the wrong length");
  return s;
}

/** @param {Reader} r */
function readStart(r) {
  if (r.uint() !== format) throw new Error("the updates are of another format; reload the page");
  return Object.assign(new Scene(), { rate: { ticks: r.uint(), seconds: r.uint() }, seat: r.uint() });
}

/** @param {Reader} r @param {Scene} s @param {number} mask */
function readSections(r, s, mask) {
  if (mask & 1) s.items = r.script(s.items, noItem, (r, base, changes) => follow(readItem(r, base), changes && base, s));
  if (mask & 2)
    s.camera = { ...s.camera, ...r.point(s.camera), width: s.camera.width + r.length(), height: s.camera.height + r.length() };
  if (mask & 4) s.effects = r.script(s.effects, noEffect, readEffect);
  if (mask & 8) s.sounds = r.list(() => ({ file: r.text(), volume: 1 + r.length(), ...r.point() }));
  if (mask & 16) s.hud = r.script(s.hud, { label: "", text: "" }, readReadout);
  if (mask & 32) s.records = r.script(s.records, noRecord, readRecord);
  if (mask & 64) s.tiles = r.list((i) => readTiles(r, s.tiles[i]));
  if (mask & 128) s.refusals = r.list(() => r.text());
  if (mask & 256) s.background = r.color();
  if (mask & 1024)
    s.camera = { ...s.camera, min: r.point(s.camera.min), max: r.point(s.camera.max), offset: r.point(s.camera.offset) };
  if (mask & 2048) s.pixelArt = r.uint() === 1;
}

/** Has an item glide from what it was. @param {Item} it @param {Item | false} old @param {Scene} scene */
function follow(it, old, scene) {
  if (old && !(it.style & jump) && !((it.style ^ old.style) & shapeAndSpace) && old.path.length === 0) {
    [it.fromX, it.fromY, it.fromAngle, it.changed] = [old.x, old.y, old.angle, scene.serial];
  }
  return it;
}
