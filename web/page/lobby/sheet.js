// A room's screen: the invitation, who is there, the chat, and what to do next.
import { button, el, refill, setText, title } from "../dom.js";
import { tipList, tipsOf } from "../help.js";
import { nameField } from "../start.js";
import { labelOf, plainProblem, valueIn } from "../terms.js";
import { nameOf } from "./api.js";
import { chatBox } from "./chat.js";
import { choiceFields } from "./choices.js";
import { peopleList } from "./people.js";

/** @import {Game} from "../app.js" */
/** @import {Child} from "../dom.js" */
/** @import {Info} from "./api.js" */
/** @import {Room} from "./room.js" */

/** One connection carries eight players. */
const maxGuests = 7;

/** @param {Room} room @param {Game} game */
export function roomSheet(room, game) {
  const name = nameField();
  name.input.placeholder = "";
  name.input.onkeydown = (event) => event.key === "Enter" && !event.repeat && actions.querySelector("button")?.click();
  const [status, problem] = [el("p", { id: "status", role: "status" }), el("p", { className: "problem", role: "alert" })];
  const [actions, chat] = [el("div", "actions"), chatBox(room)];
  const showActions = refill(actions, (/** @type {string[]} */ ids) =>
    ids.map((id, i) => {
      const [label, act] = actionsOf(room, name.input)[id];
      return button(label, act, { id, className: i === 0 && id !== "leave" && id !== "guest" ? "primary" : "" });
    }),
  );
  room.on("change", () => {
    [name.element.hidden, chat.hidden] = [!!room.ticket, !room.ticket];
    setText(status, statusOf(room));
    setText(problem, room.problem && plainProblem(game, room.problem));
    showActions(offered(room));
  });
  return el(
    "section",
    { id: "room", className: "sheet" },
    el("header", {}, el("h1", {}, nameOf(room.info)), el("small", {}, settingsOf(room.info, game))),
    el("p", {}, game.module.goal ?? game.summary),
    invitation(room),
    peopleList(room),
    name.element,
    choiceFields(room, game),
    status,
    problem,
    actions,
    chat,
    tipList([...tipsOf(game.keys), ...(game.module.tips ?? [])]),
  );
}

/** Lists what is not as usual, and of a file only its name. @param {Info} info @param {Game} game */
function settingsOf(info, game) {
  const changed = game.options.filter(({ Name, Default }) => Name !== game.seats && info.options[Name] !== Default);
  const settings = changed.map(
    ({ Name }) => `${labelOf(game, Name)}: ${valueIn(game, Name, (info.options[Name] ?? "").replace(/^.*[/\\](?=.)/, ""))}`,
  );
  return [info.title && title(game.name), ...settings, info.private && "By link only"].filter(Boolean).join(" · ");
}

/** @param {Room} room */
function invitation({ info, app }) {
  const link = el("input", { id: "link", readOnly: true, value: info.link, onfocus: () => link.select(), "aria-label": "Link" });
  const copy = button("Copy", async () => {
    link.select();
    // Only a secure context has the clipboard.
    const copied = await (navigator.clipboard?.writeText(info.link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    app.toast(copied ? "The link is copied." : "Copy the selected link by hand.", "news");
  });
  const { hostname, port } = new URL(info.link);
  const help = /^(127\.|localhost$|\[::1\]$)/.test(hostname)
    ? ["Only this computer can open it. To let others in, start the server with ", el("code", {}, `--addr :${port}`), "."]
    : ["It opens in a browser, and with ", el("code", {}, `${app.site.settings?.program} join`), "."];
  return el("div", "part", el("h2", {}, "Invite others with this link"), el("div", "row", link, copy), el("small", {}, ...help));
}

/** @param {Room} room */
function statusOf({ info, ticket, line, leader, match }) {
  if (info.stopping) return "The server is shutting down.";
  const free = info.seats.filter((seat) => seat.free).length;
  if (!ticket && free === 0 && !info.watchable) return "Every seat is taken.";
  if (!ticket) return free === 0 ? "Every seat is taken, but you can watch." : info.started ? "The match is under way." : "";
  if (!line || line.phase === "lost") return line ? "The connection is lost. Trying again…" : "Connecting…";
  if (match)
    return `${info.phase === "paused" ? "The match is paused" : "The match goes on"}. Your round trip is ${line.round_trip_ms}\u00a0ms.`;
  if (info.started) return "Loading the match…";
  if (info.start_with > 0) return `${awaited(info)} ${leader ? "You can start it sooner." : sooner}`;
  if (!leader) return free > 0 ? "Waiting for more players, or for the host to start…" : "Waiting for the host to start…";
  return free > 0 ? "Start when you like. A free seat can still be taken later." : "Every seat is taken.";
}

const sooner = "Whoever runs the server can start it sooner, from the host link that it printed.";

/** Says for whom a match waits that starts by itself. @param {Info} info */
function awaited({ seats, start_with: needed }) {
  const missing = Math.max(needed - seats.filter((seat) => seat.connected).length, 1);
  return `The match starts when ${missing === 1 ? "one more player is" : `${missing} more players are`} here.`;
}

/** Names what the player can do now, the likeliest first. @param {Room} room */
function offered({ info, ticket, earlierTicket, leader, match }) {
  const hosting = leader && (!info.started ? ["start"] : match && [info.phase === "paused" ? "unpause" : "halt", "end"]);
  const hasRoom = !info.started && info.mode !== "authoritative" && info.seats.some((seat) => seat.free);
  const guest = hasRoom && !!ticket?.seat && (ticket.guests?.length ?? 0) < maxGuests && "guest";
  if (ticket) return [match && "close", ...(hosting || []), guest, !match && "leave"].filter((id) => typeof id === "string");
  const free = info.seats.some((seat) => seat.free);
  return [earlierTicket && "return", free && "join", info.watchable && "spectate", "leave"].filter(
    (id) => typeof id === "string",
  );
}

/** @param {Room} room @param {HTMLInputElement} name @returns {Record<string, [Child, () => unknown]>} */
function actionsOf(room, name) {
  const { earlierTicket: earlier } = room;
  const asHost = (/** @type {string} */ route) => () => room.ask("POST", route, room.leader);
  const thenClose = (/** @type {() => Promise<unknown>} */ act) => async () => (await act()) && room.match && room.app.show();
  return {
    return: [`Return as ${earlier?.name}`, () => earlier && room.resume(earlier)],
    join: [earlier ? "Take another seat" : "Join", () => room.enter(name.value, false)],
    spectate: ["Watch", () => room.enter(name.value, true)],
    guest: ["Add a gamepad player here", () => room.addGuest()],
    start: ["Start the match", asHost("/start")],
    halt: ["Pause for all", asHost("/pause")],
    unpause: ["Resume for all", thenClose(asHost("/resume"))],
    end: ["End for all", asHost("/end")],
    close: ["Back to the match", () => room.app.show()],
    leave: [room.ticket ? "Leave" : "Lobby", () => room.leave()],
  };
}
