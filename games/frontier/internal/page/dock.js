import { button, el, fill, icon, setText } from "isotick/dom.js";
import { items } from "./items.js";
import { brief } from "./world.js";

/** @import {Item} from "./items.js" */
/** @import {Orders} from "./orders.js" */

/** Makes the panel with troops, gold, the attack ratio and all that can be bought. @param {Orders} orders */
export function makeDock(orders) {
  const { match, world } = orders;
  const [troops, gold, sending] = [el("b", { id: "troops" }), el("b", { id: "gold" }), el("b")];
  const meter = el("progress", { "aria-label": "Troops" });
  const ratio = el("input", { id: "ratio", type: "range", min: 1, max: 100, "aria-label": "Share of troops to send" });
  ratio.oninput = () => orders.set({ ratio: ratio.valueAsNumber });
  ratio.onpointerup = () => ratio.blur();
  const wares = items.map((item) => ware(orders, item));
  const dock = el(
    "section",
    { className: "dock card", hidden: true },
    el(
      "div",
      "vitals",
      el("div", {}, el("span", {}, el("small", {}, "Troops"), troops), meter),
      el("div", {}, el("span", {}, el("small", {}, "Send"), sending), ratio),
      el("div", {}, el("small", {}, "Gold"), gold),
    ),
    el("div", "wares", ...wares.map(({ element }) => element)),
  );
  function refresh() {
    const { me } = world;
    dock.hidden = !me || world.spawning;
    if (!me) return;
    setText(troops, `${brief(orders.atHome)} / ${brief(me.cap)}`);
    setText(gold, brief(me.gold));
    setText(sending, `${orders.ratio}% · ${brief(orders.troops)}`);
    meter.value = Math.round((100 * orders.atHome) / me.cap) / 100;
    if (ratio.valueAsNumber !== orders.ratio) ratio.valueAsNumber = orders.ratio;
    for (const { update } of wares) update(me.gold);
  }
  for (const type of ["figures", "orders", "pending"]) match.on(type, refresh);
  return dock;
}

/** @param {Orders} orders @param {Item} item */
function ware(orders, item) {
  const [emblem, price, held] = [el("span"), el("small"), el("i")];
  const properties = { title: `${item.about} (${item.key})`, "data-item": item.word };
  const element = button([emblem, item.name, price, held], () => orders.toggle(item), properties);
  /** @param {number} gold */
  function update(gold) {
    const record = orders.match.scene.record("item", item.number);
    if (!record) return;
    if (!emblem.firstChild) fill(emblem, icon(`M${item.emblem ?? record.text}z`, "-5 -5 10 10"));
    const [cost, count] = record.numbers;
    setText(price, brief(cost));
    setText(held, count > 0 ? String(count) : "");
    element.classList.toggle("dear", cost > gold);
    element.classList.toggle("chosen", orders.placing === item);
  }
  return { element, update };
}
