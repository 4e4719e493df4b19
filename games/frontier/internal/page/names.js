import { Shape, shapeOf } from "isotick/decoder.js";

/** @import {Item} from "isotick/decoder.js" */
/** @import {Player, World} from "./world.js" */

/** Pixels: the smallest of the view's names that can be read, and the size of those drawn here. */
const [legible, size] = [9, 12];
/** Pixels to a tile from which bots are named too. */
const closeUp = 2;
const font = `600 ${size}px system-ui, sans-serif`;

/** Reports whether an item is a line of a name that is too small to read. @param {World} world @param {Item} item */
export function isIllegible(world, item) {
  if (item.layer !== world.nameLayer || shapeOf(item) !== Shape.text) return false;
  return item.height * world.match.camera.zoom < 0.7 * legible || isTooSmall(world, world.players.get(item.key));
}

/** @param {World} world @param {Player} [player] */
const isTooSmall = (world, player) => !!player && (world.spawning || player.label.size * world.match.camera.zoom < legible);

/** Names the players whose land is too small for that, as far as the names do not overlap. @param {World} world */
export function addNames(world) {
  const { match } = world;
  /** @type {Map<string, number>} */
  const widths = new Map();
  /** The most important first. @type {{player: Player, text: string, friend: boolean}[] | undefined} */
  let entries;
  match.on("scene", () => (entries = undefined));
  match.on("frame", (/** @type {CanvasRenderingContext2D} */ context) => {
    const { camera } = match;
    /** @type {{x: number, y: number, half: number}[]} */
    const taken = [];
    context.save();
    Object.assign(context, { font, textAlign: "center", strokeStyle: "#10151f", lineWidth: 3 });
    entries ??= listNames(world);
    const [origin, { zoom }] = [camera.toScreen({ x: 0, y: 0 }), camera];
    for (const { player, text, friend } of entries) {
      if (!isTooSmall(world, player) || (player.kind === "Bot" && !friend && zoom < closeUp)) continue;
      const [x, y] = [origin.x + player.label.x * zoom, origin.y + player.label.y * zoom];
      const line = y - (world.spawning ? 4.5 * zoom + 0.7 * size : 0); // above a spawn, which it would cover
      if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
      if (!widths.has(text)) widths.set(text, context.measureText(text).width);
      const half = (widths.get(text) ?? 0) / 2 + 3;
      if (taken.some((other) => Math.abs(other.y - line) < size + 2 && Math.abs(other.x - x) < other.half + half)) continue;
      taken.push({ x, y: line, half });
      context.fillStyle = friend ? "#c4ffcf" : player.kind === "Bot" ? "#c9d2df" : "#fff";
      context.strokeText(text, x, line);
      context.fillText(text, x, line);
    }
    context.restore();
  });
}

/** @param {World} world */
function listNames(world) {
  const allies = new Set(world.alliances().map(({ ally }) => ally));
  const entries = [...world.players.values()].map((player) => {
    const ally = allies.has(player.id);
    const friend = ally || (player !== world.me && player.team > 0 && player.team === world.me?.team);
    return { player, friend, text: player === world.me ? "You" : ally ? `${player.name} (ally)` : player.name };
  });
  // Humans have the lowest numbers and bots the highest.
  const urgency = (/** @type {typeof entries[number]} */ entry) => (entry.player === world.me ? 2 : Number(entry.friend));
  return entries.sort((a, b) => urgency(b) - urgency(a) || a.player.id - b.player.id);
}
