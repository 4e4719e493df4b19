// Horde on the page. The view draws the arena and the vitals; this adds the
// choice of mode, a perk menu that can be clicked, and the results.
import { button, el, refill } from "isotick/dom.js";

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

/** The view's camera is wide, so an upright screen would show all very small. */
const uprightMagnification = 1.9;

/** @param {Match} match */
export function begin(match) {
  const { playing, options } = match.info;
  match.root.classList.toggle("team", options.players !== "1");
  match.renderer.hides = ({ layer, key }) =>
    layer === panelLayer && ((key === offerKey && playing) || (key === bannerKey && match.app.covered));
  if (!playing) return;
  if (innerHeight > innerWidth) match.camera.magnification = uprightMagnification;
  addPerkMenu(match);
}

/** Opens each offer as it is earned. The game goes on meanwhile. @param {Match} match */
function addPerkMenu(match) {
  const menu = el("div", "perks");
  const pick = (/** @type {number} */ choice) => {
    const [offer] = match.scene.record("choice", choice)?.numbers ?? [];
    if (offer !== undefined) match.command("pick_perk", { choice, offer });
  };
  const show = refill(menu, (/** @type {{choice: number, text: string, ranks: number}[]} */ choices) => [
    choices.length > 0 && el("h2", {}, "Level up! Pick a perk"),
    ...choices.map(({ choice, text, ranks }) => {
      const [name, effect] = text.split(": ");
      const heading = el("b", {}, el("kbd", {}, String(choice)), ranks > 0 ? `${name} ${ranks + 1}` : name);
      return button([heading, el("small", {}, effect)], () => pick(choice));
    }),
  ]);
  let asked = "";
  match.on("scene", ({ seat }) => {
    const [player, choices] = [match.scene.record("player", seat), match.scene.all("choice")];
    const [, , , , , level, picks] = player?.numbers ?? [];
    const fighting = player?.text === "fighting" && !match.ending;
    show(fighting ? choices.map(({ key, text, numbers }) => ({ choice: key, text, ranks: numbers[1] })) : []);
    if (fighting && picks > 0 && choices.length === 0 && asked !== `${level} ${picks}`) {
      asked = `${level} ${picks}`;
      match.command("open_offer");
    }
  });
  match.on("key", (key) => pick(perkKeys.findIndex((keys) => keys.includes(key)) + 1));
  match.panels.append(menu);
}
