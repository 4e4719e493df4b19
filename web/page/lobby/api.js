// The server's lobby. docs/reference/lobby-api.md has its routes and objects.
import { recall, remember, title } from "../dom.js";
import { sentence } from "../terms.js";

/**
 * @typedef {{seat: number, name: string, free: boolean, connected: boolean, autopilot?: boolean, member?: number, host?: boolean}} SeatInfo
 * @typedef {{member: number, name: string, host?: boolean}} Watcher
 * @typedef {{hash: string, stats: Record<string, string>, figures?: import("../results.js").Figure[], has_replay: boolean, ended_by?: string}} Result
 * @typedef {{revision: number, seat: number, name: string, text: string}} ChatLine
 * @typedef {{
 *   id: string, link: string, title: string, private: boolean, game: string, options: Record<string, string>,
 *   mode: string, start_with: number, revision: number, phase: string, started: boolean, seats: SeatInfo[], spectators: number,
 *   chat?: ChatLine[], result?: Result, elsewhere?: boolean,
 *   tick: number, watchers?: Watcher[], kicked?: number, rematch?: string, archived?: boolean, stopping?: boolean,
 *   generation: number, fallbacks?: string[], watchable: boolean,
 * }} Info
 * @typedef {{seat: number, member: number, name: string, token: string, guests?: Ticket[]}} Ticket Guests play at the same screen.
 */

/** The server's no. Any other error means that it did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(sentence(reason));
    this.status = status;
  }
}

/**
 * @param {string} method @param {string} path
 * @param {{token?: string, body?: object}} [request]
 * @returns {Promise<any>}
 */
export async function call(method, path, { token, body } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined); // a proxy's is no JSON
  if (!response || !answer) throw new Error("The server cannot be reached.");
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/** @param {string} id */
export const routesOf = (id) => `/api/matches/${id}`;

/** @param {string} id of a finished match */
export async function fetchReplay(id) {
  const response = await fetch(`${routesOf(id)}/replay`);
  if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
  return response.blob();
}

/** The reasons after which a token no longer leads into a match. */
export const noWayBack = /kicked|given up|token is not|no such match|finished/;

/** Words the relay's reason for a player. @param {string} reason */
export const plainly = (reason) =>
  sentence(reason.replace(/^refused: /, "").replace(/^the token is not .*/, "you no longer have a place in this match"));

/** Returns this browser's random name, by which a server keeps it out of a match after a kick. */
export function device() {
  const name = recall("device") || crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember("device", name);
  return name;
}

/** @param {Info} info */
export const nameOf = (info) => info.title || title(info.game);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** How many matches a browser keeps tokens for. */
const keptMatches = 20;

/** @typedef {{host?: string, ticket?: Ticket}} Tokens */

/** @param {import("../dom.js").Shelf} shelf @returns {Record<string, Tokens>} */
function allTokens(shelf) {
  try {
    return JSON.parse(recall("matches", shelf)) ?? {};
  } catch {
    return {};
  }
}

/** @param {string} id @param {import("../dom.js").Shelf} shelf @returns {Tokens} */
export const tokensOf = (id, shelf) => allTokens(shelf)[id] ?? {};

/**
 * Keeps tokens in the tab, which takes its seat again by itself, and in the
 * browser, whose other tabs only offer to.
 * @param {string} id @param {Tokens} change @param {import("../dom.js").Shelf[]} shelves
 */
export function keepTokens(id, change, shelves = ["sessionStorage", "localStorage"]) {
  for (const shelf of shelves) {
    const { [id]: old, ...others } = allTokens(shelf);
    const kept = [...Object.entries(others).slice(1 - keptMatches), [id, { ...old, ...change }]];
    remember("matches", JSON.stringify(Object.fromEntries(kept)), shelf);
  }
}

/** Keeps the token of a host link, and takes it out of the address, which may be passed on. @param {string} id */
export function keepHostToken(id) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const host = fragment.get("host");
  if (!host) return;
  keepTokens(id, { host });
  fragment.delete("host");
  history.replaceState(null, "", location.pathname + (fragment.size > 0 ? `#${fragment}` : ""));
  return host;
}
