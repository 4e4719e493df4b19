// What each player chooses for their own seat, such as a team or a character.
import { el, refill } from "../dom.js";
import { optionFields } from "../start.js";
import { labelOf, valueIn } from "../terms.js";

/** @import {Game} from "../app.js" */
/** @import {Info} from "./api.js" */
/** @import {Room} from "./room.js" */

/** @param {Info} info @param {Game} game @param {number} seat */
const choicesOf = (info, game, seat) =>
  Object.fromEntries(game.choices.map(({ Name, Default }) => [Name, info.options[`${Name}.${seat}`] ?? Default]));

/** Lists a seat's choices that are not the default. @param {Info} info @param {Game} game @param {number} seat */
export function describeChoices(info, game, seat) {
  const values = choicesOf(info, game, seat);
  const made = game.choices.filter(({ Name, Default }) => values[Name] !== Default);
  const speaksForItself = (/** @type {string} */ value) => !/^(true|false|[-\d.]*)$/.test(value);
  return made
    .map(({ Name }) => (speaksForItself(values[Name]) ? "" : `${labelOf(game, Name)}: `) + valueIn(game, Name, values[Name]))
    .join(", ");
}

/**
 * Makes the fields for this page's choices. They go with the request for a seat, and each
 * later change goes to the server at once. One that the rules refuse is taken back.
 * @param {Room} room @param {Game} game
 */
export function choiceFields(room, game) {
  const element = el("div", { id: "choices", className: "part" });
  let refusals = 0;
  const players = () => (room.ticket ? [room.ticket, ...(room.ticket.guests ?? [])] : []);
  /** @param {Record<string, string>} values @param {number} i */
  const fields = (values, i) => {
    const { element: made } = optionFields({ ...game, options: game.choices }, values);
    made.onchange = async (event) => {
      const [{ name, value }, player] = [/** @type {HTMLInputElement} */ (event.target), players()[i]];
      if (!player) room.choices[name] = value;
      else if (!(await room.ask("POST", "/choices", player.token, { choices: { [name]: value } }))) {
        refusals++;
        refresh();
      }
    };
    // A form of its own keeps one player's cards apart from another's.
    return el(
      "form",
      { className: "part", onsubmit: () => false },
      players().length > 1 && el("h2", {}, players()[i].name),
      made,
    );
  };
  const show = refill(element, (/** @type {{all: Record<string, string>[], refusals: number}} */ { all }) => all.map(fields));
  const refresh = () => {
    const { info, ticket } = room;
    element.hidden =
      game.choices.length === 0 || info.started || ticket?.seat === 0 || !(ticket || info.seats.some(({ free }) => free));
    show({ all: ticket ? players().map(({ seat }) => choicesOf(info, game, seat)) : [{}], refusals });
  };
  room.on("change", refresh);
  return element;
}
