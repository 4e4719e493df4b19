import { button, el, refill } from "./dom.js";

/** @import {Match} from "./match.js" */

/** @typedef {{number: number, kind: string, fields: Record<string, any>, label: string, time: number}} PendingCommand */

/** Milliseconds without a tick after which a shared match counts as paused. */
const stalled = 600;

/** The commands that wait for the next tick. In a pause they are listed, and in a local match each can be taken back. */
export class Pending {
  /** In the order that they will run. @type {PendingCommand[]} */
  commands = [];
  element = el("section", { className: "pending card", hidden: true, role: "status" });
  #count = 0;
  #match;
  #show = refill(this.element, (/** @type {PendingCommand[]} */ commands) => [
    el("small", {}, "When the match goes on"),
    ...commands.map(({ number, label }, i) =>
      el(
        "p",
        {},
        el("span", {}, `${i + 1}. ${label}`),
        !this.#match.info.shared && button("Cancel", () => this.withdraw(number), { "aria-label": `Cancel: ${label}` }),
      ),
    ),
  ]);

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    for (const type of ["pace", "end"]) match.on(type, () => this.#refresh());
  }

  /** Sends a command. @param {string} kind @param {object} fields @param {string} label */
  send(kind, fields, label) {
    const number = ++this.#count;
    this.commands.push({ number, kind, fields, label, time: performance.now() });
    const { app, info } = this.#match;
    if (info.shared) {
      app.link.send("command", { kind, fields });
      setTimeout(() => this.#refresh(), stalled + 1);
    } else {
      app.link.ask("command", { kind, fields, number }).catch((error) => {
        this.#drop(number);
        app.toast(error.message);
      });
    }
    this.#refresh();
  }

  /** Takes a command back, unless a tick has had it. @param {number} number */
  withdraw(number) {
    this.#match.app.link.send("withdraw", number);
    this.#drop(number);
  }

  /** Forgets all commands, since a tick has taken them. */
  clear() {
    if (this.commands.length === 0) return;
    this.commands = [];
    this.#refresh();
  }

  /** @param {number} number */
  #drop(number) {
    this.commands = this.commands.filter((command) => command.number !== number);
    this.#refresh();
  }

  #refresh() {
    const { info, pace, ending } = this.#match;
    const [first] = this.commands;
    this.element.hidden = !first || !!ending || !(info.shared ? performance.now() - first.time > stalled : pace.paused);
    if (!this.element.hidden) this.#show(this.commands);
    this.#match.emit("pending");
  }
}
