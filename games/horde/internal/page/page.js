// Horde on the page. The view draws the arena and the vitals; this adds the
// choice of mode, a perk menu that can be clicked, and high scores.
import { button, el, refill } from "isotick/dom.js";
import { addRecords } from "./records.js";

/** @import {GameModule} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

export const goal = "Creatures close in from every side. Keep moving, shoot them, and pick up what they drop.";

/** @type {GameModule["options"]} */
export const options = {
  mode: {
    choices: {
      survival: "Last as long as you can, with levels and perks",
      rush: "A steeper siege, and only a rifle",
      quest: "Clear every wave before time runs out",
    },
  },
  quest: {
    choices: { 1: "Three minutes", 2: "Four minutes", 3: "The hardest" },
    when: ({ mode }) => mode === "quest",
  },
};

export const tips = [{ label: "Pick a perk", keys: ["1", "2", "3", "PadX", "PadY", "PadB"], touch: "Tap its card" }];

/** The keys of each choice in an offer. */
const perkKeys = [
  ["Digit1", "PadX"],
  ["Digit2", "PadY"],
  ["Digit3", "PadB"],
];

/** As in display.go and panels.go. */
const [panelLayer, offerKey, bannerKey] = [12, 2, 3];

/** Milliseconds for which new cards ignore a hand that is still busy with the fight. */
const cardGuard = 350;

/** @param {Match} match */
export function begin(match) {
  const { playing, options } = match.info;
  match.root.classList.toggle("team", options.players !== "1");
  match.renderer.hides = ({ layer, key }) =>
    layer === panelLayer && ((key === offerKey && playing) || (key === bannerKey && match.app.covered));
  // A camera that takes in several fighters must show all its width.
  match.on("scene", (scene) => {
    const followsOne = match.guests.length === 0 && scene.record("player", scene.seat)?.text === "fighting";
    match.camera.turns = followsOne || options.players === "1";
  });
  if (!playing) return;
  const menus = el("div", "perk-menus menu");
  for (const player of [match.player, ...match.guests]) menus.append(perkMenu(match, player));
  match.panels.append(menus);
  addRecords(match);
}

/**
 * Opens each offer as it is earned. A local match waits for the choice, and one with others goes on.
 * @param {Match} match @param {Match["player"]} player
 */
function perkMenu(match, player) {
  const [menu, first] = [el("div", "perks"), player === match.player ? 0 : 10 * player.seat];
  const heading = match.guests.length > 0 ? `${player.name}, pick a perk` : "Level up! Pick a perk";
  const pick = (/** @type {number} */ choice) => {
    const [offer] = match.scene.record("choice", first + choice)?.numbers ?? [];
    if (offer === undefined || offer === picked) return;
    picked = match.info.shared ? -1 : offer;
    match.setPace({ paused: false });
    player.command("pick_perk", { choice, offer });
  };
  const show = refill(menu, (/** @type {{choice: number, text: string, ranks: number}[]} */ choices) => [
    choices.length > 0 && el("h2", {}, el("span", {}, heading)),
    ...choices.map(({ choice, text, ranks }) => {
      const [name, effect] = text.split(": ");
      const key = first > 0 || player.devices.padInUse ? perkKeys[choice - 1][1].replace("Pad", "") : String(choice);
      const title = el("b", {}, el("kbd", {}, key), ranks > 0 ? `${name} ${ranks + 1}` : name);
      return button([title, el("small", {}, effect)], () => pick(choice));
    }),
  ]);
  let [asked, shown, picked] = ["", -1, -1];
  match.on("scene", () => {
    const { scene } = match;
    const fighter = scene.record("player", player.seat);
    const choices = scene.all("choice").filter(({ key }) => key > first && key <= first + perkKeys.length);
    const [, , , , , level, picks] = fighter?.numbers ?? [];
    const fighting = fighter?.text === "fighting" && !match.ending;
    show(fighting ? choices.map(({ key, text, numbers }) => ({ choice: key - first, text, ranks: numbers[1] })) : []);
    if (fighting && choices.length > 0 && choices[0].numbers[0] !== shown) {
      shown = choices[0].numbers[0];
      menu.inert = true;
      setTimeout(() => Object.assign(menu, { inert: false }), cardGuard);
      if (match.info.kind === "local" && !match.pace.paused) match.hold("");
    }
    if (fighting && picks > 0 && choices.length === 0 && asked !== `${level} ${picks}`) {
      asked = `${level} ${picks}`;
      player.command("open_offer");
    }
  });
  player.on("key", (key) => pick(perkKeys.findIndex((keys) => keys.includes(key)) + 1));
  return menu;
}
