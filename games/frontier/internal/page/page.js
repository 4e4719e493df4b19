// Frontier on the page. The view draws the map; this adds all that gives orders.
import { Shape, Space, shapeOf, spaceOf } from "isotick/decoder.js";
import { el } from "isotick/dom.js";
import { makeBoard } from "./board.js";
import { makeCoach } from "./coach.js";
import { makeDock } from "./dock.js";
import { makeLog } from "./log.js";
import { addMenu } from "./menu.js";
import { addNames, isIllegible } from "./names.js";
import { Orders } from "./orders.js";
import { addHover } from "./profile.js";
import { World } from "./world.js";

/** @import {GameModule} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

export const goal = "Spread over free land, conquer your neighbours, build and ally. Whoever holds 80% of the land wins.";

/** @type {GameModule["options"]} */
export const options = {
  map: { choices: { earth: "The whole world, with its nations", random: "New continents, made from the seed" } },
  difficulty: {},
  bots: {},
  teams: { more: true },
  nations: { more: true },
  players: { more: true },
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

/** Pixels to a tile below which the emblem of a structure would be a smudge. */
const emblemsFrom = 0.6;

/** @param {Match} match */
export function begin(match) {
  const world = new World(match);
  match.renderer.hides = (item) =>
    spaceOf(item) >= Space.topLeft || // the view's own panels
    isIllegible(world, item) ||
    (item.layer === world.structureLayer && shapeOf(item) !== Shape.circle && match.camera.zoom < emblemsFrom);
  match.readouts.hidden = true;
  match.camera.least = 0.8;
  followTheScreen(match);
  addNames(world);
  addHover(world);
  const orders = match.info.playing ? new Orders(world) : undefined;
  const notices = el("div", "notices", makeCoach(world, orders), match.pending.element);
  match.panels.append(makeBoard(world), notices, el("div", "foot", makeLog(world), orders && makeDock(orders)));
  if (orders) addMenu(orders);
}

/** Maps are wide, so an upright screen would show all very small. */
const overview = () => (innerHeight > innerWidth ? 2.5 : 1);

/** When the screen turns, an overview is fitted to it again, and any other picture keeps its scale. @param {Match} match */
function followTheScreen({ camera, canvas, signal }) {
  let fitted = overview();
  camera.magnification = fitted;
  const follow = () => {
    const { zoom, magnification } = camera;
    Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    if (magnification === fitted) camera.magnification = overview();
    else camera.zoomBy(zoom / camera.zoom);
    fitted = overview();
  };
  addEventListener("resize", follow, { signal });
}
