// What a match with others adds to the screen: the state of the connection, and news of the room.
import { button, el, icon, setText } from "../dom.js";

/** @import {Match} from "../match.js" */
/** @import {Info} from "./api.js" */
/** @import {Room} from "./room.js" */

const people = "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2 20a7 6 0 0 1 14 0M16 4.5a3.5 3.5 0 0 1 0 6M19 15a6 6 0 0 1 3 5";

/** How far a player may be behind before they are told, in milliseconds. */
const noticedLag = 1000;

/** @type {Record<string, string>} */
const notices = {
  waiting: "Waiting for the others to load…",
  paused: "Paused",
  joining: "Rejoining…",
  lost: "Connection lost. Trying again…",
};

/** @param {Room} room @param {Match} match */
export function addPresence(room, match) {
  const [notice, delay] = [el("div", { className: "notice card", role: "status" }), el("small")];
  const label = "Players and chat (Enter)";
  const opener = button([icon(people), delay], () => room.show(), { id: "people", title: label, "aria-label": label });
  match.toolbar.prepend(opener);
  match.panels.append(notice);
  match.on("menu", (sheet) =>
    sheet.querySelector("#stop").before(button("Players and chat", () => room.show(), { id: "show-room" })),
  );
  match.on("key", (key) => {
    if (!/^(Numpad)?Enter$/.test(key) || match.devices.taken.keys.has(key) || match.ending) return;
    room.show();
    document.getElementById("say")?.focus();
  });
  const refresh = (/** @type {Info | undefined} */ before) => {
    const { phase = "", behind_ms: behind = 0, round_trip_ms: roundTrip = 0 } = room.line ?? {};
    const padless = match.guests.find((guest) => guest.pad === undefined);
    const catchingUp = behind > noticedLag ? `Catching up: ${Math.round(behind / 1000)} s to go` : "";
    setText(
      notice,
      (room.info.stopping && "The server is shutting down…") ||
        (phase !== "lost" && catchingUp) ||
        notices[phase] ||
        (padless ? `${padless.name} needs a gamepad. Connect one, and press a button on it.` : ""),
    );
    setText(delay, phase === "playing" ? `${roundTrip} ms` : "");
    if (before && !match.ending && !match.app.covered) for (const line of news(before, room)) match.app.toast(line, "news");
  };
  room.on("change", refresh, match.signal);
  if (match.guests.length > 0) match.on("frame", () => refresh(undefined));
  match.on("end", () => {
    opener.remove();
    notice.remove();
  });
  refresh(undefined);
}

/** Says who has come, gone or spoken. @param {Info} before @param {Room} room */
function news(before, { info, ticket }) {
  const running = info.phase === "playing" || info.phase === "paused";
  const moves = info.seats.flatMap(({ seat, name, connected }, i) => {
    const was = before.seats[i];
    if (!running || seat === ticket?.seat || connected === was.connected) return [];
    return [connected ? `${name} is here.` : `${was.name} has left.`];
  });
  const said = (info.chat ?? []).filter((line) => line.revision > before.revision);
  const hostOf = (/** @type {Info} */ { seats, watchers = [] }) => [...seats, ...watchers].find(({ host }) => host);
  const host = hostOf(info);
  if (host && host.member !== hostOf(before)?.member)
    moves.push(
      host.member === ticket?.member
        ? "You are now the host. The host's buttons are under Players and chat."
        : `${host.name} is now the host.`,
    );
  return [...moves, ...said.map(({ name, text }) => `${name}: ${text}`)];
}
