// The list of who is in a room.
import { button, el, refill } from "../dom.js";
import { describeChoices } from "./choices.js";

/** @import {SeatInfo, Watcher} from "./api.js" */
/** @import {Room} from "./room.js" */

/** @typedef {{seats: SeatInfo[], watchers: Watcher[], kicked: number, own?: number, guests?: number, leads: boolean, choices: string[]}} People */

/** With more free seats than this, they share one row. */
const maxFreeRows = 3;

/** @param {Room} room */
export function peopleList(room) {
  const element = el("div", "part");
  const show = refill(element, (/** @type {People} */ people) => {
    const { seats, watchers, kicked, leads } = people;
    const free = seats.filter((seat) => seat.free).length;
    const rows = seats.filter((seat) => !seat.free || free <= maxFreeRows).map((seat) => row(room, people, seat));
    const readmit = () => room.ask("POST", "/readmit", room.leader);
    return [
      el("h2", {}, "Players"),
      el("ul", "seats", ...rows, free > maxFreeRows && el("li", "empty", el("b", {}, `${free} free seats`))),
      watchers.length > 0 && el("h2", {}, "Watching"),
      watchers.length > 0 &&
        el("ul", "seats", ...watchers.map((who) => row(room, people, { ...who, seat: 0, free: false, connected: true }))),
      leads && kicked > 0 && button("Let removed people back in", readmit, { id: "readmit" }),
    ];
  });
  room.on("change", () => {
    const { seats, watchers = [], kicked = 0 } = room.info;
    const { info, game } = room;
    const choices = seats.map(({ seat }) => (game ? describeChoices(info, game, seat) : ""));
    show({
      choices,
      seats,
      watchers,
      kicked,
      own: room.ticket?.member,
      guests: room.ticket?.guests?.length,
      leads: !!room.leader,
    });
  });
  return element;
}

/** @param {Room} room @param {People} people @param {SeatInfo} who */
function row(room, { own, leads, choices }, { seat, member, name, free, connected, autopilot, host }) {
  const guest = room.ticket?.guests?.find((guest) => guest.member === member);
  const kick = () => (guest ? room.removeGuest(guest) : room.ask("DELETE", `/members/${member}`, room.leader));
  return el(
    "li",
    { className: connected ? "connected" : name ? "away" : "empty", "data-seat": seat },
    el("b", {}, name || (autopilot ? "Autopilot" : free ? "Free seat" : "Empty")),
    !!choices[seat - 1] && el("small", "choices", choices[seat - 1]),
    host && el("span", "host", "host"),
    el("small", {}, !!member && (member === own ? "you" : guest ? "gamepad" : !connected && "away")),
    (guest ? !room.info.started : leads && !!member && member !== own) &&
      button("Remove", kick, { "aria-label": `Remove ${name}` }),
  );
}
