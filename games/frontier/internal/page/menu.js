import { button, el, fill, title } from "isotick/dom.js";
import { defencePost, items, port, silo, transport, warship } from "./items.js";
import { placeBeside, profile } from "./profile.js";
import { brief } from "./world.js";

/** @import {Point} from "isotick/decoder.js" */
/** @import {Orders} from "./orders.js" */
/** @import {Player, Tile, Unit} from "./world.js" */

/**
 * @typedef {{label: string, note?: string, order: string, act: () => void, tone?: string, question?: string}} Choice
 *   One with a question must be confirmed.
 * @typedef {Choice | false | undefined} Entry
 */

// biome-ignore format: a table
const phrases = [
  "hello", "thanks", "sorry", "good_luck", "good_game", "help", "send_troops", "send_gold",
  "lets_ally", "lets_trade", "attack_my_target", "stop_attacking", "you_are_next",
];
// biome-ignore format: a table
const emojis = ["smile", "laugh", "cry", "angry", "heart", "handshake", "thumbs_up", "thumbs_down", "skull", "white_flag"];

/** Milliseconds after the menu has changed in which a tap is the second of a double tap, and not meant for it. */
const doubleTap = 350;

/** Adds the menu of all that can be done at a tile. @param {Orders} orders */
export function addMenu(orders) {
  const { match, world } = orders;
  const menu = el("section", { className: "orders menu card", hidden: true });
  const close = () => {
    menu.hidden = true;
  };
  let [changedAt, deliberate] = [0, false];
  menu.onpointerdown = (event) => (deliberate = event.pointerType === "mouse" || event.timeStamp - changedAt > doubleTap);
  menu.addEventListener("click", (event) => event.detail > 0 && !deliberate && event.stopPropagation(), true);

  /** @param {Point} at @param {import("isotick/dom.js").Child[]} children */
  function show(at, ...children) {
    fill(menu, ...children);
    [menu.hidden, changedAt, deliberate] = [false, performance.now(), false];
    placeBeside(world, menu, at);
    if (match.devices.padInUse) menu.querySelector("button")?.focus();
  }
  /** @param {Point} at @param {Choice} choice @returns {HTMLElement} */
  function row(at, choice) {
    const { label, note = "", order, act, tone = "", question } = choice;
    const cancel = { label: "Cancel", order: "none", act: close };
    const ask = () =>
      show(at, el("header", {}, el("b", {}, question)), row(at, cancel), row(at, { ...choice, question: undefined }));
    const press = question ? ask : () => [close(), act()];
    return button([label, el("small", {}, note)], press, { className: tone, "data-order": order, disabled: tone === "dear" });
  }
  match.on("tile menu", (/** @type {Tile} */ tile) => {
    if (!world.me || world.spawning) return;
    const at = match.camera.toScreen(match.pointedAt);
    const [owner, unit] = [world.players.get(tile.owner), world.ownUnitAt(at)];
    const entries = [...(unit ? unitEntries(orders, unit) : []), ...tileEntries(orders, tile, !!unit)];
    if (owner && owner !== world.me) entries.push(...diplomacyEntries(orders, owner));
    const place = tile.water ? "Sea" : tile.barren ? "Impassable ground" : "Free land";
    const heading = owner ? profile(world, owner) : el("header", {}, el("b", {}, place));
    show(at, heading, ...entries.map((entry) => entry && row(at, entry)), owner && speechPicker(orders, owner, close));
  });
  match.on("orders", close);
  addEventListener("resize", close, { signal: match.signal });
  match.panels.append(menu);
  steerWithGamepad(orders, menu);
}

/** While the menu is open, the cross moves through its entries and A presses one. @param {Orders} orders @param {HTMLElement} menu */
function steerWithGamepad({ match }, menu) {
  const others = match.intercepts;
  match.intercepts = (key) => {
    if (menu.hidden || !["PadUp", "PadDown", "PadA"].includes(key)) return others(key);
    const buttons = [...menu.querySelectorAll("button")].filter(({ disabled }) => !disabled);
    const focused = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    if (key === "PadA") buttons[focused]?.click();
    else buttons.at(key === "PadUp" ? Math.max(focused, 0) - 1 : (focused + 1) % buttons.length)?.focus();
    return true;
  };
}

/** @param {Orders} orders @param {string} label @param {string} order @param {object} fields @param {Partial<Choice>} [more] @returns {Choice} */
function command(orders, label, order, fields, more = {}) {
  const other = "target" in fields && orders.world.nameOf(Number(fields.target));
  const act = () =>
    orders.send(order, fields, [other && `${other}:`, label, more.note && `(${more.note})`].filter(Boolean).join(" "));
  return { label, order, act, ...more };
}

/** @param {Orders} orders @param {number} item */
function priced({ world }, item) {
  const price = world.priceOf(item);
  return { note: brief(price), tone: price > (world.me?.gold ?? 0) ? "dear" : "" };
}

/** @param {Orders} orders @param {Unit} unit @returns {Entry[]} */
function unitEntries(orders, { id: unit, item, amount }) {
  if (item === transport) return [command(orders, "Recall the boat", "cancel_boat", { unit })];
  if (item === warship) return [];
  const { name } = items[item - 1];
  return [
    item !== defencePost && command(orders, `${name} to level ${amount + 1}`, "upgrade", { unit }, priced(orders, item)),
    command(orders, "Demolish", "delete", { unit }, { tone: "bad", question: `${name}: demolish it? You get no gold back.` }),
  ];
}

/** @param {Orders} orders @param {Tile} tile @param {boolean} builtOn @returns {Entry[]} */
function tileEntries(orders, tile, builtOn) {
  const { world } = orders;
  const [units, troops] = [world.ownUnits(), brief(orders.troops)];
  const ships = units.filter(({ item }) => item === warship);
  const buy = (/** @type {number} */ from, /** @type {number} */ to) =>
    items
      .slice(from - 1, to)
      .map((item) => ({ label: item.name, order: "build", act: () => orders.build(item, tile), ...priced(orders, item.number) }));
  if (tile.barren) {
    return [
      ...(tile.water && world.hasFinished(port) ? buy(warship, warship) : []),
      tile.water &&
        ships.length > 0 && { label: "Send all warships", order: "move_warships", act: () => orders.sail(ships, tile) },
    ];
  }
  if (tile.owner === world.me?.id) {
    const trade = (/** @type {string} */ label, stop = false) => command(orders, label, "embargo_all", { stop });
    return builtOn ? [] : [...buy(1, warship - 1), trade("Trade with nobody"), trade("Trade with all", true)];
  }
  if (world.tieWith(tile.owner).friend) return [];
  return [
    world.borders(tile) && {
      label: tile.owner ? "Attack" : "Expand",
      note: troops,
      order: "attack",
      act: () => orders.attack(tile),
    },
    world.surroundings().coast && { label: "Send a boat", note: troops, order: "boat", act: () => orders.boat(tile) },
    ...(world.hasFinished(silo) ? buy(warship + 1, items.length) : []),
  ];
}

/** @param {Orders} orders @param {Player} other @returns {Entry[]} */
function diplomacyEntries(orders, { id: target, name, traitor }) {
  const { asks, embargo, alliance, friend } = orders.world.tieWith(target);
  const [{ troops, ratio }, gold] = [orders, Math.floor(((orders.world.me?.gold ?? 0) * orders.ratio) / 100)];
  const gift = (/** @type {number} */ amount, /** @type {string} */ what) => ({
    note: brief(amount),
    question: `Give ${name} ${ratio}% of your ${what}?`,
  });
  const betrayal = `Break your alliance with ${name}?${traitor ? "" : " For 30 s you will be a traitor, and easier to attack."}`;
  return [
    !friend && command(orders, asks ? "Accept the alliance" : "Offer an alliance", "request_alliance", { target }),
    !friend && command(orders, "Mark for your allies", "target_player", { target }),
    friend && command(orders, "Give troops", "donate_troops", { target, troops }, gift(troops, "troops")),
    friend && command(orders, "Give gold", "donate_gold", { target, gold }, gift(gold, "gold")),
    alliance &&
      !alliance.agreed &&
      command(orders, "Extend the alliance", "extend_alliance", { target }, { note: `${Math.ceil(alliance.seconds)} s left` }),
    command(orders, embargo ? "Trade again" : "Stop trading", "embargo", { target, stop: embargo }),
    alliance && command(orders, "Betray", "break_alliance", { target }, { tone: "bad", question: betrayal }),
  ];
}

/** Offers phrases and emoji for another player, or emoji for all. @param {Orders} orders @param {Player} to @param {() => void} close */
function speechPicker(orders, to, close) {
  const target = to === orders.world.me ? 0 : to.id;
  const spoken = (/** @type {string} */ word) => title(word).replace("Lets", "Let's");
  const group = (/** @type {string} */ label, /** @type {string[]} */ words) =>
    el("optgroup", { label }, ...words.map((value) => el("option", { value }, spoken(value))));
  const prompt = el("option", {}, target ? "Say…" : "Show everyone…");
  const picker = el("select", { "aria-label": "Say" }, prompt, target > 0 && group("Phrases", phrases), group("Emoji", emojis));
  picker.onchange = () => {
    const { value } = picker;
    if (emojis.includes(value)) orders.send("emoji", { target, emoji: value }, `Show: ${spoken(value)}`);
    else orders.send("quick_chat", { target, phrase: value }, `Say: ${spoken(value)}`);
    close();
  };
  return picker;
}
