// Which cel of an animation shows, and which tile goes where: the twin of Go's Scene.Picture.

/** @import {Animation, Cel, Point, Scene, Tiles} from "./decoder.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box By its centre. */

export const Flip = { x: 1, y: 2, diagonal: 4 };
const Tiling = { repeatX: 1, repeatY: 2, leftward: 4, upward: 8 };
const maxRepeated = 1024;

/** Returns the milliseconds since the start of the step that led to a tick. @param {Scene} scene @param {number} since @param {number} blend */
export const ageOf = (scene, since, blend) => Math.max(Math.round(1e6 * (scene.tick - since + blend) * scene.period), 0) / 1000;

/** @param {Animation} animation @param {number} age in milliseconds */
export function celAt({ cels, duration, once }, age) {
  let left = once ? age : age % (duration || 1);
  for (const cel of cels) {
    left -= cel.duration;
    if (left < 0) return cel;
  }
  return cels[cels.length - 1];
}

/**
 * Returns where a cel's region lies in a sprite of some size, from the sprite's centre.
 * @param {Cel} cel @param {number} flip @param {number} width @param {number} height @returns {Box}
 */
export function boxOf({ region, size, offset }, flip, width, height) {
  if (size.x <= 0 || size.y <= 0 || region.width === 0) return { x: 0, y: 0, width, height };
  const across = [(offset.x + region.width / 2) / size.x - 0.5, region.width / size.x];
  const down = [(offset.y + region.height / 2) / size.y - 0.5, region.height / size.y];
  const [[x, wide], [y, high]] = flip & Flip.diagonal ? [down, across] : [across, down];
  return {
    x: (flip & Flip.x ? -x : x) * width,
    y: (flip & Flip.y ? -y : y) * height,
    width: wide * width,
    height: high * height,
  };
}

/**
 * Visits the cells whose tiles may be on the screen, in the order of drawing, with their centres.
 * @param {Tiles} tiles @param {Point} origin the layer's, after parallax @param {Box} shown
 * @param {(number: number, x: number, y: number) => void} visit
 */
export function eachCell(tiles, origin, shown, visit) {
  const { cells, width, height, tiling, cellSize: wide } = tiles;
  const high = tiles.cellHeight || wide;
  const overhang = { x: 0, y: 0 };
  for (const { size, offset } of tiles.tileset) {
    const sized = size.x !== 0 || size.y !== 0;
    overhang.x = Math.max(overhang.x, Math.abs(offset.x) + Math.abs(sized ? size.x : wide) / 2);
    overhang.y = Math.max(overhang.y, Math.abs(offset.y) + Math.abs(sized ? size.y : high) / 2);
  }
  const [firstX, firstY] = [origin.x + wide / 2, origin.y + high / 2];
  const [reachX, reachY] = [shown.width / 2 + overhang.x, shown.height / 2 + overhang.y];
  const columns = near((shown.x - firstX) / wide, reachX / wide, width, tiling & Tiling.repeatX, tiling & Tiling.leftward);
  for (const y of near((shown.y - firstY) / high, reachY / high, height, tiling & Tiling.repeatY, tiling & Tiling.upward)) {
    const row = wrap(y, height) * width;
    for (const x of columns) visit(cells[row + wrap(x, width)], firstX + x * wide, firstY + y * high);
  }
}

/** @param {number} i @param {number} n */
const wrap = (i, n) => (i >= 0 && i < n ? i : ((i % n) + n) % n);

/** @param {number} center @param {number} reach @param {number} cells @param {number} repeats @param {number} backward */
function near(center, reach, cells, repeats, backward) {
  const low = Math.max(repeats ? Math.floor(center) - maxRepeated / 2 : 0, Math.floor(center - reach) + 1);
  const high = Math.min(repeats ? Math.floor(center) + maxRepeated / 2 : cells, Math.ceil(center + reach));
  return Array.from({ length: high - low }, (_, i) => (backward ? high - 1 - i : low + i));
}
