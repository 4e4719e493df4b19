// A game's options in its own words.
import { clock, messageOf, title } from "./dom.js";

/** @import {Game} from "./app.js" */
/** @import {Option} from "./start.js" */

/** @typedef {{label?: string, unit?: string, names?: Record<string, string>, help?: string}} Term Go's view.Term. */

/** @param {Game} game @param {string} name @returns {Term} */
export const termOf = ({ terms }, name) => (terms && Object.hasOwn(terms, name) ? terms[name] : {});

/** @param {Game} game @param {string} name of an option */
export const labelOf = (game, name) => game.module.options?.[name]?.label ?? termOf(game, name).label ?? title(name);

/** Words an option's value. @param {Game} game @param {string} name @param {string} value */
export function valueIn(game, name, value) {
  const { names = {}, unit } = termOf(game, name);
  if (Object.hasOwn(names, value)) return names[value];
  if (value === "true" || value === "false") return value === "true" ? "Yes" : "No";
  if (!unit || value === "" || Number.isNaN(Number(value))) return title(value);
  return unit === "seconds" ? clock(Number(value)) : unit === "%" ? `${value}%` : `${value} ${unit}`;
}

/** Says what an option accepts. @param {Game} game @param {Option} option */
export const demandOf = (game, { Name, Accepts }) => `${labelOf(game, Name)} must be ${Accepts}.`;

/** Words an error from setting a game up, which Go wrote for a command line. @param {Game} game @param {unknown} error */
export function plainProblem(game, error) {
  const text = messageOf(error).replace(new RegExp(`^setting up ${game.name}: `, "i"), "");
  const [, name, reason] = text.match(new RegExp(`^${game.name} option ([^ .:]+)(?:\\.\\d+)?: (.*)`, "is")) ?? [];
  const option = [...game.options, ...game.choices].find(({ Name }) => Name === name);
  if (option && reason.includes(`is not ${option.Accepts}`)) return demandOf(game, option);
  return sentence(option ? `${labelOf(game, name)}: ${reason}` : text);
}

/** Makes a sentence of one of Go's errors. @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
