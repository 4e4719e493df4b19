import { el, refill } from "../dom.js";

/** @import {ChatLine} from "./api.js" */
/** @import {Room} from "./room.js" */

const maxChatLength = 280;

/** @param {Room} room */
export function chatBox(room) {
  const lines = el("div", { className: "chat", role: "log" });
  const input = el("input", { id: "say", maxLength: maxChatLength, placeholder: "Say something", autocomplete: "off" });
  const form = el("form", "row", input, el("button", { id: "send" }, "Send"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = ""; // at once, so that nothing sends it twice
    if (text.trim() && !(await room.ask("POST", "/chat", room.ticket?.token, { text }))) input.value ||= text;
  };
  // The list runs upwards, and so stays at its latest line.
  const show = refill(lines, (/** @type {ChatLine[]} */ chat) =>
    chat.map(({ name, text }) => el("p", {}, el("b", {}, name), " ", text)).reverse(),
  );
  room.on("change", () => show(room.info.chat ?? []));
  return el("div", "part", lines, form);
}
