// Selecting things in the picture, and showing which one is selected.
import { Shape, Space, shapeOf, spaceOf } from "isotick/decoder.js";
import { eachItem } from "isotick/motion.js";

/** @import {Item, Point} from "isotick/decoder.js" */
/** @import {Match} from "isotick/match.js" */
/** @import {Session} from "./session.js" */

/** Pixels. */
const [smallestRing, largestRing, ringGap] = [10, 80, 4];

/** Of an entity's items, the ring goes round the largest of the highest rank. A circle is often only its range. */
const ranks = new Map([
  [Shape.sprite, 3],
  [Shape.polygon, 3],
  [Shape.rect, 2],
  [Shape.circle, 1],
]);

/** @param {Item} item */
const placeOf = ({ index, generation }) => `entity ${index}:${generation}`;

/** @param {Session} session */
export function addPicking(session) {
  let selected = "";
  session.on("place", (place) => (selected = place));
  session.on("match", (/** @type {Match} */ match) => {
    match.intercepts = (key) => {
      if (key !== "MouseLeft" || session.playing || session.signal.aborted) return false;
      const place = match.devices.pointer && placeAt(session, match.devices.pointer, selected);
      if (place) session.select(place);
      return true;
    };
    match.on("frame", (context) => drawRing(context, ringOf(session, selected)), session.signal);
  });
}

/** Returns each layer of tiles that has a grid's size with that grid, the topmost first. @param {Session} session */
function gridLayers({ match, about }) {
  return match.scene.tiles.toReversed().flatMap((tiles) => {
    const grid = about.grids.find(({ width, height }) => width === tiles.width && height === tiles.height);
    return grid ? [{ tiles, name: grid.name }] : [];
  });
}

/** Of all that lies at a point, it returns the one below that which is selected. @param {Session} session @param {Point} point @param {string} selected */
function placeAt(session, point, selected) {
  const { match } = session;
  const at = match.camera.toWorld(point);
  const cells = gridLayers(session).flatMap(({ tiles, name }) => {
    const [x, y] = [at.x - tiles.x, at.y - tiles.y].map((length) => Math.floor(length / tiles.cellSize));
    return x >= 0 && y >= 0 && x < tiles.width && y < tiles.height ? [`${name}[${y * tiles.width + x}]`] : [];
  });
  const places = [...new Set([...match.renderer.itemsAt(match.scene, match.blend, point).map(placeOf), ...cells])];
  return places[(places.indexOf(selected) + 1) % places.length];
}

/** @param {Session} session @param {string} selected @returns {(Point & {radius: number}) | undefined} in pixels */
function ringOf(session, selected) {
  const { scene, blend, camera } = session.match;
  const [, name, index] = selected.match(/^(\S+)\[(\d+)\]$/) ?? [];
  const tiles = gridLayers(session).find((layer) => layer.name === name)?.tiles;
  if (tiles) {
    const [x, y] = [Number(index) % tiles.width, Math.floor(Number(index) / tiles.width)].map((n) => (n + 0.5) * tiles.cellSize);
    return { ...camera.toScreen({ x: tiles.x + x, y: tiles.y + y }), radius: 0.7 * tiles.cellSize * camera.zoom };
  }
  /** @type {(Point & {radius: number, rank: number}) | undefined} */
  let ring;
  if (!selected.startsWith("entity ")) return;
  eachItem(scene, blend, (item, pose) => {
    if (spaceOf(item) >= Space.topLeft || placeOf(item) !== selected) return;
    const radius = Math.max(item.radius, item.width / 2, item.height / 2) * (spaceOf(item) === Space.world ? camera.zoom : 1);
    const rank = ranks.get(shapeOf(item)) ?? 0;
    if (!ring || rank > ring.rank || (rank === ring.rank && radius > ring.radius))
      ring = { ...camera.toScreen(pose), radius, rank };
  });
  return ring;
}

/** @param {CanvasRenderingContext2D} context @param {ReturnType<typeof ringOf>} ring */
function drawRing(context, ring) {
  if (!ring) return;
  context.beginPath();
  context.arc(ring.x, ring.y, Math.min(Math.max(ring.radius + ringGap, smallestRing), largestRing), 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: "#000a", lineWidth: 5 }).stroke();
  Object.assign(context, { strokeStyle: "#ffc94d", lineWidth: 2 }).stroke();
}
