import { css } from "isotick/dom.js";

/** @import {Point} from "isotick/decoder.js" */
/** @import {Match} from "isotick/match.js" */

/**
 * @typedef {{
 *   id: number, name: string, troops: number, cap: number, gold: number, tiles: number, kind: string,
 *   team: number, color: string, traitor: boolean, label: Point & {size: number},
 * }} Player
 * @typedef {{id: string, item: number, owner: number, amount: number}} Unit Its amount is a level, health or troops.
 * @typedef {{freeLand: boolean, coast: boolean, room: boolean, neighbours: Set<number>}} Surroundings What the viewer's land has.
 * @typedef {Point & {water: boolean, barren: boolean, owner: number}} Tile Nobody can own a barren one.
 */

const kinds = ["", "Player", "Nation", "Bot"];
const botTeam = 65535;
/** Tiles across the screen when the camera goes to a small territory. */
const leastSpan = 180;
/** Tiles between structures. */
const spacing = 15;
/** Ticks for which the surroundings, and where a boat can go, are taken to stay the same. */
const [surveyTicks, voyageTicks] = [5, 100];

/** Makes "12.5K" of 12,500. @param {number} n */
export function brief(n) {
  const [size, unit] = n >= 999_500 ? [1e6, "M"] : n >= 1000 ? [1e3, "K"] : [1, ""];
  return `${Number((n / size).toPrecision(3))}${unit}`;
}

/** Returns a tile's neighbours, with the tile itself for one beyond a side of the map. @param {number} i @param {number} width */
const around = (i, width) => [i - width, i + width, i % width > 0 ? i - 1 : i, (i + 1) % width > 0 ? i + 1 : i];

/** A match as the view's records and tiles tell it. docs/reference/frontier.md lists their numbers. */
export class World {
  /** Those who are alive. @type {Map<number, Player>} */
  players = new Map();
  /** The first tick after the spawn phase. */
  start = 0;
  /** The tick until which humans can attack only bots, and nobody can bomb. */
  immuneUntil = 0;
  /** The layers of the names and of the structures on the map. */
  nameLayer = -1;
  structureLayer = -1;
  /** @type {{tick: number, found: Surroundings} | undefined} */
  #survey;
  /** @type {{tick: number, possible: boolean} | undefined} */
  #voyage;
  #land = 1;
  #depths = 0;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    match.on("scene", () => this.#read());
  }

  #read() {
    const { scene } = this.match;
    [this.start, this.#land, this.#depths, this.immuneUntil, this.nameLayer, this.structureLayer] =
      scene.record("match")?.numbers ?? [];
    this.players.clear();
    for (const { key: id, text: name, numbers } of scene.all("player")) {
      const [troops, gold, tiles, kind, team, color, traitorUntil, , cap, x, y, halves] = numbers;
      const [traitor, shownTeam] = [scene.tick < traitorUntil, team === botTeam ? 0 : team];
      this.players.set(id, {
        id,
        name,
        troops,
        cap,
        gold,
        tiles,
        kind: kinds[kind],
        team: shownTeam,
        color: css(color | 255),
        traitor,
        label: { x: x + 0.5, y: y + 0.5, size: halves / 2 },
      });
    }
  }

  get me() {
    return this.players.get(this.match.scene.seat);
  }

  get spawning() {
    return this.match.scene.tick < this.start;
  }

  get immune() {
    return this.match.scene.tick < this.immuneUntil;
  }

  /** Returns the viewer's price of an item. @param {number} item */
  priceOf(item) {
    return this.match.scene.record("item", item)?.numbers[0] ?? 0;
  }

  /** Reports whether the viewer has a structure of some kind that works. @param {number} item */
  hasFinished(item) {
    return (this.match.scene.record("item", item)?.numbers[3] ?? 0) > 0;
  }

  /** @param {number} id */
  nameOf(id) {
    return this.players.get(id)?.name ?? "free land";
  }

  /** @param {Player} player */
  shareOf({ tiles }) {
    const percent = (100 * tiles) / this.#land;
    return `${percent.toFixed(percent < 1 ? 2 : 1)}%`;
  }

  /** Returns the viewer's alliances. */
  alliances() {
    const { scene } = this.match;
    return scene.all("alliance").flatMap(({ numbers: [a, b, expires, ...willing] }) => {
      const mine = [a, b].indexOf(scene.seat);
      return mine < 0 ? [] : [{ ally: mine ? a : b, seconds: (expires - scene.tick) * scene.period, agreed: !!willing[mine] }];
    });
  }

  /** Returns how the viewer stands with a player. @param {number} id */
  tieWith(id) {
    const [asks, embargo] = this.match.scene.record("tie", id)?.numbers ?? [];
    const alliance = this.alliances().find(({ ally }) => ally === id);
    const teammate = !!this.me?.team && this.me.team === this.players.get(id)?.team;
    return { asks: !!asks, embargo: !!embargo, alliance, teammate, friend: teammate || !!alliance };
  }

  /** @returns {Unit[]} */
  ownUnits() {
    const { scene } = this.match;
    return scene
      .all("unit")
      .filter(({ numbers }) => numbers[2] === scene.seat)
      .map(({ key, numbers: [amount, item, owner, generation] }) => ({ id: `${key}:${generation}`, item, owner, amount }));
  }

  /** Returns the viewer's unit at a point of the screen. @param {Point} point */
  ownUnitAt(point) {
    const { renderer, scene, blend } = this.match;
    const ids = renderer.itemsAt(scene, blend, point, 4).map((item) => `${item.index}:${item.generation}`);
    return this.ownUnits().find((unit) => ids.includes(unit.id));
  }

  /** @param {Point} place @returns {Tile | undefined} */
  tileAt(place) {
    const [ground, territory] = this.match.scene.tiles;
    const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
    if (!territory || x < 0 || y < 0 || x >= ground.width || y >= ground.height) return undefined;
    const i = y * ground.width + x;
    const owner = this.players.has(territory.cells[i]) ? territory.cells[i] : 0;
    return { x, y, water: ground.cells[i] < this.#depths, barren: ground.cells[i] <= this.#depths, owner };
  }

  /** Looks along the viewer's land. @returns {Surroundings} */
  surroundings() {
    const { scene } = this.match;
    if (this.#survey && Math.abs(scene.tick - this.#survey.tick) < surveyTicks) return this.#survey.found;
    const [{ cells: ground, width }, { cells: owners }] = scene.tiles;
    const sites = scene.all("unit").flatMap(({ numbers: [, , , , x, y] }) => (x === undefined ? [] : [{ x, y }]));
    const found = { freeLand: false, coast: false, room: false, neighbours: new Set() };
    const look = (/** @type {number} */ i) => {
      if (owners[i] === scene.seat || i < 0 || i >= owners.length) return;
      if (ground[i] < this.#depths) found.coast = true;
      else if (this.players.has(owners[i])) found.neighbours.add(owners[i]);
      else if (ground[i] > this.#depths) found.freeLand = true;
    };
    for (let i = owners.indexOf(scene.seat); i >= 0; i = owners.indexOf(scene.seat, i + 1)) {
      const [x, y] = [i % width, Math.floor(i / width)];
      if (x > 0) look(i - 1);
      if (x < width - 1) look(i + 1);
      look(i - width);
      look(i + width);
      found.room ||= sites.every((site) => Math.hypot(site.x - x, site.y - y) >= spacing);
    }
    this.#survey = { tick: scene.tick, found };
    return found;
  }

  /** Reports whether a boat could reach any land that the viewer may take. */
  canSail() {
    const { seat, tiles, tick } = this.match.scene;
    if (this.#voyage && Math.abs(tick - this.#voyage.tick) < voyageTicks) return this.#voyage.possible;
    const [{ cells: ground, width }, { cells: owners }] = tiles;
    const [seen, queue] = [new Uint8Array(owners.length), /** @type {number[]} */ ([])];
    for (let i = owners.indexOf(seat); i >= 0; i = owners.indexOf(seat, i + 1)) queue.push(i);
    this.#voyage = { tick, possible: true };
    for (const i of queue) {
      for (const next of around(i, width)) {
        if (seen[next] !== 0 || owners[next] === seat) continue;
        const [afloat, isLand] = [ground[i] < this.#depths, ground[next] > this.#depths];
        if (afloat && isLand && !this.tieWith(owners[next]).friend) return true;
        if (afloat || !isLand) seen[next] = 1;
        if (ground[next] < this.#depths) queue.push(next);
      }
    }
    this.#voyage.possible = false;
    return false;
  }

  /** Reports whether the piece of land around a tile touches the viewer's. @param {Tile} tile */
  borders({ x, y, owner }) {
    const { seat, tiles } = this.match.scene;
    const [{ cells: ground, width }, { cells: owners }] = tiles;
    const [seen, queue] = [new Uint8Array(owners.length), [y * width + x]];
    for (const i of queue) {
      for (const next of around(i, width)) {
        if (owners[next] === seat) return true;
        if (seen[next] !== 0 || ground[next] <= this.#depths) continue;
        seen[next] = 1;
        if (owners[next] === owner || (owner === 0 && !this.players.has(owners[next]))) queue.push(next);
      }
    }
    return false;
  }

  /** Returns the middle of a player's land, if there is any, and its count of tiles. @param {number} id */
  landOf(id) {
    const { cells, width } = this.match.scene.tiles[1];
    let [x, y, count] = [0, 0, 0];
    for (let i = cells.indexOf(id); i >= 0; i = cells.indexOf(id, i + 1)) {
      x += i % width;
      y += Math.floor(i / width);
      count++;
    }
    return count > 0 ? { x: x / count, y: y / count, count } : undefined;
  }

  /** Brings a player's land onto the screen. @param {number} id */
  lookAt(id) {
    const [{ camera }, land] = [this.match, this.landOf(id)];
    if (!land) return;
    const span = Math.max(3 * Math.sqrt(land.count), leastSpan);
    const magnification = (camera.magnification * Math.min(camera.width, camera.height)) / span / camera.zoom;
    camera.lookAt({ x: land.x, y: land.y }, magnification);
  }
}
