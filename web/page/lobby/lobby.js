// The first screens of a server: its matches, and the form for a new one.
import { addStyle } from "../app.js";
import { button, el, fill, messageOf, refill, setText, title } from "../dom.js";
import { field, gameButtons, nameField, optionFields, showStart } from "../start.js";
import { plainProblem } from "../terms.js";
import { call, device, keepTokens, nameOf, pause, routesOf, tokensOf } from "./api.js";
import { Room } from "./room.js";

/** @import {App, Game} from "../app.js" */
/** @import {Info} from "./api.js" */

/** Milliseconds between two looks at the list. */
const listInterval = 2000;
const maxTitleLength = 64;

/** @param {App} app */
export function install(app) {
  addStyle("lobby/lobby.css");
  /** @type {Room | undefined} */
  let room;
  // A page takes part in one match, so the way out of a room is a new page.
  app.home = () => {
    const id = location.pathname.match(/^\/m\/([^/]*)/)?.[1];
    if (room) location.assign("/");
    else if (id === undefined) showLobby(app);
    else {
      room = new Room(app, encodeURIComponent(id) || "none");
      room.open();
    }
  };
  app.on("start", ({ sheet }) => sheet.querySelector("footer").prepend(button("Back to the lobby", app.home)));
  const { pathname } = location;
  addEventListener("popstate", () => (room || location.pathname !== pathname) && location.reload());
}

/** @param {App} app @param {Info} info */
function visit(app, info) {
  const link = new URL(info.link);
  if (info.elsewhere) return /^https?:$/.test(link.protocol) && location.assign(link);
  if (info.mode === "authoritative") return location.assign(link.pathname + link.hash); // its page needs no wasm
  history.pushState(null, "", link.pathname + link.hash); // the link may have another of the server's names
  app.home();
}

/** @param {App} app */
async function showLobby(app) {
  document.title = "Isotick";
  const [list, problem] = [el("div", "matches"), el("p", { className: "problem", role: "alert" })];
  const games = gameButtons(app, (game) => app.show(creationForm(app, game), app.home));
  const hosting = el("div", "part", el("h2", {}, "Start a new match"), games);
  const sheet = el(
    "section",
    { id: "lobby", className: "sheet" },
    el("h1", {}, "Play together"),
    ...app.kept.offers(app.games),
    el("div", "part", el("h2", {}, "Join a match"), list, problem),
    hosting,
    el(
      "footer",
      {},
      button("Play alone, or verify a replay", () => showStart(app), { id: "alone" }),
    ),
  );
  app.show(sheet);
  const show = refill(list, (/** @type {Info[]} */ matches) =>
    matches.length > 0
      ? matches.map((info) => matchRow(app, info))
      : [el("small", {}, "None is open now. Start one, and send its link to your friends.")],
  );
  while (sheet.isConnected) {
    try {
      /** @type {{matches: Info[]}} */
      const { matches } = await call("GET", "/api/matches");
      const playable = matches.filter((info) => info.elsewhere || app.games.some((game) => game.name === info.game));
      show(playable.map((info) => ({ ...info, tick: 0, revision: 0 })));
      setText(problem, "");
    } catch (error) {
      setText(problem, messageOf(error));
    }
    await pause(listInterval);
  }
}

/** @param {App} app @param {Info} info */
function matchRow(app, info) {
  const free = info.seats.filter((seat) => seat.free).length;
  const facts = [
    info.title && title(info.game),
    info.started ? "under way" : "not started",
    `${info.seats.length - free} of ${info.seats.length} seats taken`,
  ];
  const action = tokensOf(info.id, "localStorage").ticket ? "Return" : free > 0 ? "Join" : "Watch";
  const about = el("span", {}, el("b", {}, nameOf(info)), el("small", {}, title(facts.filter(Boolean).join(", "))));
  return button([about, el("span", "go", action)], () => visit(app, info), { "data-match": info.id });
}

/** Returns a game's options as they suit a match with others. @param {Game} game */
function sharedOptions(game) {
  const players = game.options.find((option) => option.Name === game.seats);
  const least = Math.max(Number(players?.Low), 1);
  const seats = String(Math.min(Math.max(Number(players?.Default), 2, least), Number(players?.High)));
  const others = game.options.filter((option) => option !== players);
  return {
    ...game,
    options: players?.High
      ? [
          { ...players, Low: String(least), Default: seats, Accepts: `a whole number from ${least} to ${players.High}` },
          ...others,
        ]
      : game.options,
    module: { options: { ...game.module.options, [game.seats]: { label: "Seats", help: "For you and your friends" } } },
  };
}

/** @param {App} app @param {Game} game */
function creationForm(app, game) {
  const name = nameField();
  const heading = el("input", { name: "title", maxLength: maxTitleLength, placeholder: title(game.name) });
  const seed = el("input", { name: "seed", placeholder: "Random", inputMode: "numeric", pattern: "[0-9]{1,15}" });
  seed.oninput = () => seed.setCustomValidity("");
  seed.oninvalid = () => {
    seed.closest("details")?.setAttribute("open", "");
    seed.setCustomValidity("The seed must be a whole number of up to 15 digits.");
  };
  const choose = (/** @type {string} */ name, /** @type {Record<string, string>} */ choices) =>
    el("select", { name }, ...Object.entries(choices).map(([value, label]) => el("option", { value }, label)));
  const listing = choose("listing", { public: "In the lobby", private: "By link only" });
  const mode = choose("network", { "": "Automatic", lockstep: "Lockstep", rollback: "Rollback", authoritative: "Server only" });
  const empty = choose("empty", { "": "Nobody", autopilot: "The autopilot" });
  const options = optionFields(sharedOptions(game), {}, [
    field("Title", "What the lobby calls this match", heading),
    field("Seed", "The same seed gives the same start", seed),
    field("Network", "Rollback hides a slow connection, and server only keeps secrets", mode),
    ...(game.pilot ? [field("Empty seats", "Who plays a seat that nobody holds", empty)] : []),
  ]);
  const problem = el("p", { className: "problem", role: "alert" });
  const create = el("button", { id: "create", className: "primary" }, "Create the match");
  const form = el(
    "form",
    "sheet",
    el("h1", {}, title(game.name)),
    el("p", {}, game.module.goal ?? game.summary),
    name.element,
    field("Who can find it", "", listing),
    options.element,
    problem,
    el("div", "actions", create, button("Back", app.home)),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    fill(problem);
    create.disabled = true;
    const body = {
      ...{ game: game.name, options: options.values, title: heading.value, mode: mode.value, autopilot: !!empty.value },
      ...{ seed: seed.value ? Number(seed.value) : undefined, private: listing.value === "private" },
    };
    try {
      const { match, host_token: host } = await call("POST", "/api/matches", { body });
      const ticket = await call("POST", `${routesOf(match.id)}/seats`, { body: { name: name.input.value, device: device() } });
      keepTokens(match.id, { host, ticket });
      visit(app, match);
    } catch (error) {
      fill(problem, plainProblem(game, error));
      create.disabled = false;
    }
  };
  return form;
}
