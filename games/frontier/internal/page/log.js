import { button, el, refill, setText, title } from "isotick/dom.js";
import { isSmall } from "./board.js";
import { items, transport } from "./items.js";
import { brief } from "./world.js";

/** @import {World} from "./world.js" */

/** @typedef {{key: string, text: string, tone?: string, actions?: [label: string, kind: string, fields: object][]}} Affair */

/** How many affairs, lines of the viewer's own news and lines in all are shown, on a large and on a small screen. */
const [large, small] = [
  { affairs: 5, own: 4, lines: 6 },
  { affairs: 2, own: 2, lines: 2 },
];
/** Seconds: before its end at which an alliance can be seen to be ending, and for which own and other news is shown. */
const [allianceWarning, ownNewsLasts, otherNewsLasts] = [30, 30, 12];

/**
 * Makes the log. First comes all that is under way or waits for an answer, then the viewer's
 * own news, and then that of others as far as there is room. The latest is always on top.
 * @param {World} world
 */
export function makeLog(world) {
  const { match } = world;
  const [affairs, lines] = [el("div", "affairs"), el("div", { className: "lines", role: "log" })];
  const showLines = refill(lines, (/** @type {{text: string, tone: string}[]} */ news) =>
    news.map(({ text, tone }) => el("p", tone, text)),
  );
  match.on("figures", () => {
    const { scene } = match;
    const room = isSmall() ? small : large;
    const current = [...diplomacy(world), ...threats(world), ...ventures(world)].slice(0, room.affairs);
    const news = scene.all("message").reverse();
    const latest = (/** @type {boolean} */ own, /** @type {number} */ seconds) =>
      news
        .filter(({ numbers: [, ...players] }) => own === (scene.seat > 0 && players.includes(scene.seat)))
        .filter(({ numbers: [tick] }) => (scene.tick - tick) * scene.period < seconds)
        .map(({ text }) => ({ text, tone: own ? "own" : "" }));
    showAffairs(world, affairs, current);
    showLines([...latest(true, ownNewsLasts).slice(0, room.own), ...latest(false, otherNewsLasts)].slice(0, room.lines));
  });
  match.refuse = (refusal) => match.app.toast(title(refusal.replace(/^\w+: /, "")), "refusal");
  return el("section", "log card", affairs, lines);
}

/** Keeps each affair's buttons while it lasts. @param {World} world @param {HTMLElement} list @param {Affair[]} affairs */
function showAffairs({ match }, list, affairs) {
  const old = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of old) if (!affairs.some(({ key }) => key === row.dataset.key)) row.remove();
  for (const { key, text, tone = "", actions = [] } of affairs) {
    const buttons = () =>
      actions.map(([label, kind, fields]) =>
        button(label, () => match.command(kind, fields, `${label}: ${text}`), { "data-order": kind }),
      );
    const row =
      old.find((row) => row.dataset.key === key) ??
      list.appendChild(el("p", { className: tone, "data-key": key }, el("span"), ...buttons()));
    setText(row.children[0], text);
  }
}

/** @param {World} world @returns {Affair[]} */
function diplomacy(world) {
  const requests = world.match.scene.all("tie").filter(({ key, numbers }) => numbers[0] && world.players.has(key));
  const ending = world.alliances().filter(({ seconds, agreed }) => seconds <= allianceWarning && !agreed);
  return [
    ...requests.map(
      ({ key: target }) =>
        /** @type {Affair} */ ({
          key: `request ${target}`,
          text: `${world.nameOf(target)} offers an alliance`,
          tone: "good",
          actions: [
            ["Accept", "request_alliance", { target }],
            ["Reject", "reject_alliance", { target }],
          ],
        }),
    ),
    ...ending.map(
      ({ ally: target, seconds }) =>
        /** @type {Affair} */ ({
          key: `ending ${target}`,
          text: `Alliance with ${world.nameOf(target)} ends in ${Math.ceil(seconds)} s`,
          actions: [["Extend", "extend_alliance", { target }]],
        }),
    ),
  ];
}

/** @param {World} world @returns {Affair[]} */
function threats(world) {
  const { scene } = world.match;
  const aimed = (/** @type {string} */ kind) =>
    scene.all(kind).filter(({ numbers }) => scene.seat > 0 && numbers[2] === scene.seat);
  return [
    ...aimed("bomb")
      .slice(0, 2)
      .map(({ key, numbers: [item, owner] }) => ({
        key: `bomb ${key}`,
        text: `${items[item - 1]?.name ?? "Warheads"} incoming from ${world.nameOf(owner)}`,
        tone: "bad",
      })),
    ...aimed("attack").map(({ key, numbers: [troops, owner] }) => ({
      key: `threat ${key}`,
      text: `${world.nameOf(owner)} attacks with ${brief(troops)}`,
      tone: "bad",
    })),
  ];
}

/** @param {World} world @returns {Affair[]} */
function ventures(world) {
  const { scene, info } = world.match;
  if (!info.playing) return [];
  const attacks = scene.all("attack").filter(({ numbers }) => numbers[1] === scene.seat && !numbers[3]);
  const boats = world.ownUnits().filter(({ item }) => item === transport);
  return [
    ...attacks.map(
      ({ key, numbers: [troops, , target, , generation] }) =>
        /** @type {Affair} */ ({
          key: `attack ${key}:${generation}`,
          text: target ? `Attacking ${world.nameOf(target)} with ${brief(troops)}` : `Expanding with ${brief(troops)}`,
          actions: [["Retreat", "cancel_attack", { attack: `${key}:${generation}` }]],
        }),
    ),
    ...boats.map(
      ({ id, amount }) =>
        /** @type {Affair} */ ({
          key: `boat ${id}`,
          text: `${brief(amount)} at sea`,
          actions: [["Recall", "cancel_boat", { unit: id }]],
        }),
    ),
  ];
}
