import { button, el, fill, recall, remember, title } from "./dom.js";
import { tipList, tipsOf } from "./help.js";
import { loadButton } from "./saves.js";
import { demandOf, labelOf, plainProblem, termOf, valueIn } from "./terms.js";
import { verifyButton } from "./verify.js";

/** @import {App, Game} from "./app.js" */

/**
 * @typedef {{Name: string, Help: string, Default: string, Accepts: string, Low: string, High: string, Step: string, Choices: string[] | null, Text: boolean}} Option
 * @typedef {{
 *   label?: string, help?: string, choices?: Record<string, string>, more?: boolean, first?: string,
 *   when?: (options: Record<string, string>) => boolean,
 * }} OptionStyle How a game's module wants an option shown: its choices as cards
 *   with a line about each, under "More options", or only when others say so, and the form's first value.
 */

/** With more options than this, the rest go under "More options". */
const maxShown = 5;
const maxNameLength = 32;

/**
 * Makes the fields for a game's options.
 * @param {Game} game @param {Record<string, string>} given @param {HTMLElement[]} further go under "More options"
 */
export function optionFields(game, given, further = []) {
  const values = Object.fromEntries(game.options.map((option) => [option.Name, given[option.Name] ?? firstValue(game, option)]));
  const more = el("details", {}, el("summary", {}, "More options"));
  const element = el("div", "options");
  /** @type {(() => void)[]} */
  const checks = [];
  for (const [i, option] of game.options.entries()) {
    const style = game.module.options?.[option.Name] ?? { more: i >= maxShown };
    const field = optionField(game, option, style, values[option.Name]);
    field.oninput = (event) => {
      values[option.Name] = /** @type {HTMLInputElement} */ (event.target).value;
      for (const check of checks) check();
    };
    checks.push(() => Object.assign(field, { hidden: style.when?.(values) === false }));
    (style.more ? more : element).append(field);
  }
  for (const check of checks) check();
  more.append(...further);
  if (more.children.length > 1) element.append(more);
  return { element, values };
}

/** A game that has no players by default gets one. @param {Game} game @param {Option} option */
const firstValue = (game, { Name, Default, High }) =>
  game.module.options?.[Name]?.first ?? (Name === game.seats && Default === "0" && Number(High) > 0 ? "1" : Default);

/** @param {Game} game @param {Option} option @param {OptionStyle} style @param {string} value */
function optionField(game, option, style, value) {
  const { Name: name, Low: min, High: max } = option;
  const term = termOf(game, name);
  const [label, help, choices] = [labelOf(game, name), style.help ?? term.help ?? title(option.Help), choicesOf(option, term)];
  if (style.choices) {
    const cards = Object.entries({ [value]: "", ...style.choices }).sort(([a], [b]) => rank(style, a) - rank(style, b));
    const card = (/** @type {[string, string]} */ [choice, about]) => {
      const [heading, detail] = about.includes(": ") ? about.split(": ") : [valueIn(game, name, choice), about];
      const input = el("input", { type: "radio", name, value: choice, checked: choice === value });
      return el("label", { "data-choice": choice }, input, el("b", {}, heading), el("small", {}, detail));
    };
    return el("fieldset", "cards", el("legend", {}, label), ...cards.map(card));
  }
  if ((!min && !option.Text) || choices.length > (option.Choices?.length ?? 0)) {
    const entries = choices.map((choice) =>
      el("option", { value: choice, selected: choice === value }, valueIn(game, name, choice)),
    );
    return field(label, help, el("select", { name }, ...entries));
  }
  const step = option.Step === "1" ? "1" : "any";
  const numeric = min && choices.length === 0 ? { type: "number", min, max, step } : {};
  const input = el("input", { name, value, title: option.Accepts, required: !option.Text, ...numeric });
  input.oninput = () => input.setCustomValidity("");
  input.oninvalid = () => {
    input.closest("details")?.setAttribute("open", "");
    input.setCustomValidity(demandOf(game, option));
  };
  return field(term.unit && min ? `${label} (${term.unit})` : label, help, input);
}

/** A range of whole numbers that all have names is a choice too. @param {Option} option @param {import("./terms.js").Term} term */
function choicesOf({ Low, High, Choices, Step }, { names = {} }) {
  const count = Step === "1" ? Number(High) - Number(Low) + 1 : 0;
  const numbers = Array.from({ length: Math.min(count, Object.keys(names).length) }, (_, i) => String(Number(Low) + i));
  return [...(numbers.length === count && numbers.every((n) => n in names) ? numbers : []), ...(Choices ?? [])];
}

/** @param {OptionStyle} style @param {string} choice */
const rank = (style, choice) => Object.keys(style.choices ?? {}).indexOf(choice);

/** @param {string} label @param {string} help @param {HTMLElement} input */
export const field = (label, help, input) => el("label", "field", el("span", {}, label, el("small", {}, help)), input);

/** Makes the field for the player's name, which this browser remembers. */
export function nameField() {
  const input = el("input", { name: "name", value: recall("name"), maxLength: maxNameLength, placeholder: "Player 1" });
  input.oninput = () => remember("name", input.value);
  return { input, element: field("Your name", "", input) };
}

/** Shows a game's start screen, or the list of games if there are several. @param {App} app @param {Game} [game] */
export function showStart(app, game = app.games.length === 1 ? app.games[0] : undefined) {
  document.title = game ? title(game.name) : "Isotick";
  const sheet = game ? startForm(app, game) : gameList(app);
  app.emit("start", { sheet, game });
  app.show(sheet, game && app.games.length > 1 ? () => showStart(app) : undefined);
}

/** @param {App} app @param {(game: Game) => void} choose */
export function gameButtons(app, choose) {
  const entry = (/** @type {Game} */ game) =>
    button(
      [game.picture && el("img", { src: game.picture, alt: "" }), el("b", {}, title(game.name)), el("small", {}, game.summary)],
      () => choose(game),
      { "data-game": game.name },
    );
  return el("div", "games", ...app.games.map(entry));
}

/** @param {App} app */
function gameList(app) {
  const games = gameButtons(app, (game) => showStart(app, game));
  return el(
    "section",
    "sheet",
    el("h1", {}, "Choose a game"),
    ...app.kept.offers(app.games),
    games,
    el("footer", {}, ...loadButton(app, () => showStart(app)), verifyButton(app)),
  );
}

/** @param {App} app @param {Game} game */
function startForm(app, game) {
  const last = app.setup?.game === game.name ? app.setup : app.site;
  const seed = el("input", { name: "seed", value: last.seed, placeholder: "Random", inputMode: "numeric" });
  const name = nameField();
  const options = optionFields(game, last.options ?? {}, [field("Seed", "The same seed gives the same start", seed)]);
  const problem = el("p", { className: "problem", role: "alert" });
  const play = el("button", { id: "play", className: "primary" }, "Play");
  async function start(watch = false) {
    fill(problem);
    Object.assign(play, { disabled: true, textContent: "Starting…" });
    try {
      await app.start({ game: game.name, seed: seed.value, options: options.values, name: name.input.value, watch });
    } catch (error) {
      fill(problem, plainProblem(game, error));
      Object.assign(play, { disabled: false, textContent: "Play" });
    }
  }
  /** @type {HTMLFormElement} */
  const form = el(
    "form",
    "sheet",
    el("h1", {}, title(game.name)),
    el("p", {}, game.module.goal ?? game.summary),
    ...app.kept.offers([game]),
    name.element,
    options.element,
    problem,
    el(
      "div",
      "actions",
      play,
      game.pilot && button("Watch the autopilot", () => form.reportValidity() && start(true), { id: "watch" }),
      ...loadButton(app, () => showStart(app, game)),
      app.games.length > 1 && button("Other games", () => showStart(app)),
    ),
    tipList([...tipsOf(game.keys), ...(game.module.tips ?? [])]),
    el("footer", {}, verifyButton(app), app.kept.lastReplay(game)),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  return form;
}
