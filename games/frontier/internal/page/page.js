// Frontier on the page. The view draws the map; this adds all that gives orders.
import { Space, spaceOf } from "isotick/decoder.js";
import { addBoard } from "./board.js";
import { addCoach } from "./coach.js";
import { addDock } from "./dock.js";
import { addLog } from "./log.js";
import { addMenu } from "./menu.js";
import { Orders } from "./orders.js";
import { brief, World } from "./world.js";

/** @import {GameModule} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

export const goal = "Spread over free land, conquer your neighbours, build and ally. Whoever holds 80% of the land wins.";

/** @type {GameModule["options"]} */
export const options = {
  map: { choices: { earth: "The whole world, with its nations", random: "New continents, made from the seed" } },
  difficulty: {},
  bots: { help: "Small, simple opponents" },
  teams: { more: true },
  nations: { more: true },
  players: { more: true, help: "The autopilot plays the seats that nobody takes" },
  immunity: { more: true },
  timer: { more: true },
};

export const tips = [
  { label: "Expand, attack", keys: ["MouseLeft"], touch: "Tap the land" },
  { label: "Boats, diplomacy", keys: ["MouseRight"], touch: "Long press" },
  { label: "Troops to send", keys: ["KeyQ", "KeyE"], touch: "The slider" },
  { label: "Build, bomb", keys: ["1 … 0"], touch: "The bottom row" },
  { label: "Go to your land", keys: ["KeyC"] },
];

/** Maps are wide, so an upright screen would show all very small. */
const uprightMagnification = 2.5;

/** @param {Match} match */
export function begin(match) {
  const world = new World(match);
  match.renderer.hides = (item) => spaceOf(item) >= Space.topLeft; // the view's own panels
  match.readouts.hidden = true;
  match.camera.least = 0.8;
  if (innerHeight > innerWidth) match.camera.magnification = uprightMagnification;
  addBoard(world);
  const orders = match.info.playing ? new Orders(world) : undefined;
  addLog(world);
  addCoach(world, orders);
  if (orders) {
    addDock(orders);
    addMenu(orders);
  }
}

/** @type {GameModule["verdict"]} */
export const verdict = ({ scene }, { stats }) => {
  const win = scene.record("win");
  const [winner, team, byLand] = win?.numbers ?? [];
  const won = !!win && (winner === scene.seat || (team > 0 && team === scene.record("player", scene.seat)?.numbers[4]));
  const name = team > 0 ? `Team ${team}` : win?.text;
  return {
    heading: won ? "Victory" : win ? `${name} wins` : "Match ended",
    detail: win && `${name} ${byLand ? "holds most of the land" : "led when time ran out"}.`,
    won,
    figures: [
      ["Players left", stats.players_alive],
      ["Tiles taken", brief(Number(stats.tiles_conquered))],
      ["Landings", stats.transports_landed],
      ["Bombs", stats.bombs_launched],
      ["Alliances", stats.alliances_formed],
    ],
  };
};
