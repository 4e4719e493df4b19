import { button, el, refill } from "isotick/dom.js";
import { onTouchScreen } from "isotick/help.js";
import { city, defencePost, port, silo, transport, warship } from "./items.js";
import { brief } from "./world.js";

/** @import {Item} from "./items.js" */
/** @import {Orders} from "./orders.js" */
/** @import {World} from "./world.js" */

/** @typedef {[heading?: string, detail?: string, action?: "Start here" | "Cancel" | "See the results"]} Advice */

/** Seconds after the start until which a newcomer is told what to try. */
const lessonsLast = 300;

/** Makes a line that says what to do next. @param {World} world @param {Orders} [orders] */
export function makeCoach(world, orders) {
  const { match } = world;
  const line = el("section", "coach card");
  const actions = {
    "Start here": () => orders?.start.confirm(),
    Cancel: () => orders?.set({}),
    "See the results": () => match.app.link.send("stop"),
  };
  const show = refill(line, (/** @type {Advice} */ [heading, detail, action]) => [
    heading && el("p", {}, el("b", {}, heading), detail && el("span", {}, detail)),
    action && button(action, actions[action], action === "Cancel" ? "" : "primary"),
  ]);
  const refresh = () => show(match.ending ? [] : advice(world, orders));
  for (const type of ["figures", "orders", "end"]) match.on(type, refresh);
  return line;
}

/** Returns the words for a click and for opening the menu, on the device in use. @param {World} world */
function verbsOf({ match }) {
  if (match.devices.padInUse) return ["Press A on", "Press X on"];
  return onTouchScreen() ? ["Tap", "Long-press"] : ["Click", "Right-click"];
}

/** @param {World} world @param {Orders} [orders] @returns {Advice} */
function advice(world, orders) {
  const { scene } = world.match;
  const [click] = verbsOf(world);
  const seconds = (scene.tick - world.start) * scene.period;
  if (world.spawning) return spawnAdvice(world, orders, `The match starts in ${Math.ceil(-seconds)} s.`);
  if (!orders) return [];
  if (!world.me) return ["You have been conquered", "You can watch the rest.", "See the results"];
  const { placing, selected } = orders;
  if (placing) {
    const obstacle = obstacleTo(world, placing);
    return [placing.name, obstacle ?? `${click} ${placing.where}. ${placing.about.split(";")[0]}.`, "Cancel"];
  }
  if (selected) return ["Warship", `${click} the sea to patrol there.`, "Cancel"];
  return seconds > lessonsLast ? [] : lesson(world, orders, seconds);
}

/** @param {World} world @param {Orders | undefined} orders @param {string} countdown @returns {Advice} */
function spawnAdvice(world, orders, countdown) {
  if (!orders) return [countdown];
  const [[click], { waits, pick }] = [verbsOf(world), orders.start];
  const deadline = waits ? "" : ` ${countdown}`;
  const again = world.match.devices.padInUse ? "Press A again to start, or elsewhere" : `${click} elsewhere`;
  if (pick) return ["Start here?", `${again} to move.${deadline}`, "Start here"];
  if (world.me) return ["Ready", `${click} other land to move.${deadline}`];
  return ["Choose where to start", `${click} any free land.${deadline}`];
}

/** Says why the viewer cannot buy an item now, if there is a reason. @param {World} world @param {Item} item */
function obstacleTo(world, { number }) {
  const [price, gold] = [world.priceOf(number), world.me?.gold ?? 0];
  if (number === warship && !world.hasFinished(port)) return "It needs a finished port.";
  if (number > warship && !world.hasFinished(silo)) return "It needs a finished silo.";
  if (number > warship && world.immune) return "Nobody can launch bombs this early.";
  if (price > gold) return `It costs ${brief(price)} gold, and you have ${brief(gold)}.`;
  if (number === port && !world.surroundings().coast) return "Your land has no coast.";
  const upgrades = number !== defencePost && world.hasFinished(number);
  if (number < warship && !upgrades && !world.surroundings().room) return "Your land has no room for it.";
  return undefined;
}

/** Returns the next thing to try, of those that can be done now. @param {World} world @param {Orders} orders @param {number} seconds @returns {Advice} */
function lesson(world, { sent }, seconds) {
  const [[click, menu], { me }] = [verbsOf(world), world];
  if (!me || (sent.has("war") && sent.has("build"))) return [];
  const { freeLand, room, neighbours } = world.surroundings();
  const ready = me.troops >= 0.1 * me.cap;
  if (freeLand && ready && !sent.has("expansion")) return ["Expand", `${click} free land beside yours to send troops there.`];
  if (room && !sent.has("build") && me.gold >= world.priceOf(city))
    return ["Build a city", "Pick it below, then a place on your land."];
  if (sent.has("war")) return [];
  if (!ready) return ["Wait for troops", "They grow back fastest when the bar is about half full."];
  const rivals = [...neighbours].flatMap((id) => (world.tieWith(id).friend ? [] : (world.players.get(id) ?? [])));
  const [prey] = rivals
    .filter(({ troops, kind }) => troops < me.troops && (kind === "Bot" || !world.immune))
    .sort((a, b) => a.troops - b.troops);
  if (prey && (seconds >= 25 || !freeLand)) {
    return ["Attack", `${click} ${prey.name}, who has fewer troops. ${menu} anyone for an alliance.`];
  }
  if (freeLand) return ["Keep expanding", "Troops grow back fastest when the bar is about half full."];
  if (rivals.length > 0) return ["Gather troops", `No neighbour is easy prey yet. ${menu} one for an alliance.`];
  const sailing = world.ownUnits().some(({ item }) => item === transport);
  return !sailing && !world.immune && !sent.has("boat") && world.canSail()
    ? ["Set sail", `${menu} a shore across the water to send a boat.`]
    : [];
}
