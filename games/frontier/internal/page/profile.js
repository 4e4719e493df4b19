import { el, fill } from "isotick/dom.js";
import { dot } from "./board.js";
import { brief } from "./world.js";

/** @import {Point} from "isotick/decoder.js" */
/** @import {Player, World} from "./world.js" */

/** Pixels between a card and the pointer, and between a card and the screen's edge. */
const [gap, margin] = [18, 8];

/** Says who a player is. @param {World} world @param {Player} player */
export function profile(world, player) {
  const { alliance } = world.tieWith(player.id);
  const kind = player === world.me ? "You" : player.kind;
  const marks = [kind, player.team > 0 && `team ${player.team}`, alliance && "ally", player.traitor && "traitor"];
  return el(
    "header",
    {},
    el("b", {}, dot(player), player.name),
    el("small", {}, `${marks.filter(Boolean).join(", ")} · ${world.shareOf(player)} of the land`),
    el("small", {}, `${brief(player.troops)} troops · ${brief(player.gold)} gold`),
  );
}

/** Puts a card beside a point of the screen, on the side where it has room. @param {World} world @param {HTMLElement} card @param {Point} at */
export function placeBeside({ match: { camera } }, card, at) {
  /** @param {number} point @param {number} size @param {number} room */
  const start = (point, size, room) => {
    const wanted = point + gap + size + margin <= room || point < room / 2 ? point + gap : point - gap - size;
    return `${Math.max(Math.min(wanted, room - size - margin), margin)}px`;
  };
  card.style.left = start(at.x, card.offsetWidth, camera.width);
  card.style.top = start(at.y, card.offsetHeight, camera.height);
}

/** Shows the profile of the player under the mouse, or under a gamepad's cursor. @param {World} world */
export function addHover(world) {
  const { match } = world;
  const card = el("section", { className: "hover card", role: "tooltip", hidden: true });
  let hovering = false;
  let shown = -1;
  function refresh() {
    const player = (hovering || match.devices.padInUse) && world.players.get(world.tileAt(match.pointedAt)?.owner ?? 0);
    card.hidden = !player || player === world.me;
    if (!player || card.hidden) return;
    if (shown !== player.id) fill(card, profile(world, player));
    shown = player.id;
    placeBeside(world, card, match.camera.toScreen(match.pointedAt));
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
    match.canvas.addEventListener(type, (event) => {
      hovering = type === "pointermove" && event.pointerType === "mouse" && event.buttons === 0;
      refresh();
    });
  }
  match.on("figures", () => {
    shown = -1;
    refresh();
  });
  match.on("frame", () => match.devices.padInUse && refresh());
  match.panels.append(card);
}
