import { clock, el, refill, setText } from "isotick/dom.js";
import { brief } from "./world.js";

/** @import {Player, World} from "./world.js" */

/** Milliseconds between changes of the figures on the panels. */
const figuresEvery = 250;
const [mostRows, rowsOnAPhone] = [8, 3];

/** Reports whether the screen is small, as page.css does. */
export const isSmall = () => innerWidth <= 640 || innerHeight <= 480;

/** Makes a dot of a player's colour. @param {Player} player */
export function dot({ color }) {
  const made = el("i", "dot");
  made.style.background = color;
  return made;
}

/** Makes the leaderboard, and emits the match's "figures" whenever panels should be refreshed. @param {World} world */
export function makeBoard(world) {
  const { match } = world;
  const [time, count] = [el("b"), el("small")];
  const rows = Array.from({ length: mostRows }, () => row(world));
  const properties = { className: "board card", type: "button", hidden: true, title: "Rank, land and troops" };
  const board = el("button", properties, el("header", {}, time, count), ...rows.map((r) => r.element));
  // A row is too low for a finger, so only a mouse picks one. Any other press leads home.
  let pointer = "";
  board.onpointerdown = (event) => (pointer = event.pointerType);
  board.onclick = ({ target, detail }) => {
    const picked =
      (pointer === "mouse" || !world.me) && rows.find(({ element }) => element.contains(/** @type {Node} */ (target)));
    world.lookAt(picked ? Number(picked.element.dataset.player) : match.scene.seat);
    if (detail > 0) board.blur();
  };
  match.on("figures", () => {
    const ranking = [...world.players.values()].sort((a, b) => b.tiles - a.tiles || a.id - b.id);
    const mine = ranking.findIndex(({ id }) => id === match.scene.seat);
    board.hidden = world.spawning;
    setText(time, clock(Math.max(match.scene.tick - world.start, 0) * match.scene.period));
    setText(count, ranking.length === 1 ? "1 player" : `${ranking.length} players`);
    const last = (isSmall() ? rowsOnAPhone : mostRows) - 1;
    for (const [i, { show }] of rows.entries()) {
      const rank = i === last ? Math.max(i, mine) : i; // the viewer always has a row
      show(rank + 1, i <= last ? ranking[rank] : undefined);
    }
  });
  let stale = false; // before the first scene there is nothing to tell
  match.on("scene", () => (stale = true));
  const refresh = () => {
    if (stale) match.emit("figures");
    stale = false;
  };
  const timer = setInterval(refresh, figuresEvery);
  addEventListener("resize", () => (stale ||= match.scene.tiles.length > 0), { signal: match.signal });
  match.signal.addEventListener("abort", () => clearInterval(timer));
  return board;
}

/** @param {World} world */
function row(world) {
  const [rank, name, land, troops] = [el("small"), el("span"), el("b"), el("small")];
  const element = el("div", {}, rank, name, land, troops);
  const showName = refill(name, (/** @type {number} */ id) => {
    const player = world.players.get(id);
    return player ? [dot(player), player.name] : [];
  });
  /** @param {number} place @param {Player | undefined} player */
  function show(place, player) {
    element.hidden = !player;
    if (!player) return;
    element.dataset.player = String(player.id);
    element.classList.toggle("own", player === world.me);
    showName(player.id);
    setText(rank, String(place));
    setText(land, world.shareOf(player));
    setText(troops, brief(player.troops));
  }
  return { element, show };
}
