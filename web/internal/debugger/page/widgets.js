// What the debugger's parts are built of.
import { button, el, icon } from "isotick/dom.js";

export const icons = {
  history: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  play: "M7 5l12 7-12 7z",
  pause: "M8 5v14M16 5v14",
  back: "M18 6l-9 6 9 6zM6 6v12",
  forward: "M6 6l9 6-9 6zM18 6v12",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  done: "M5 12l5 5 9-10",
  help: "M9 9a3 3 0 1 1 5 2.2c-1 .8-2 1.3-2 2.8M12 18v.1",
  close: "M6 6l12 12M18 6L6 18",
  up: "M15 5l-7 7 7 7",
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
};

/** @param {string} id @param {string} outline @param {string} label @param {() => unknown} onclick */
export const iconButton = (id, outline, label, onclick) =>
  button(icon(outline), onclick, { id, className: "square", title: label, "aria-label": label });

/** @param {string} text */
export const note = (text) => el("p", "note", text);

/** @param {number} n */
export const grouped = (n) => n.toLocaleString("en");

/** Writes microseconds in a fitting unit. @param {number} us */
export const duration = (us) =>
  us >= 1000 ? `${(us / 1000).toFixed(us < 1e4 ? 2 : 1)} ms` : `${us.toFixed(us < 10 ? 1 : 0)} µs`;

/** Makes "1:05.25" of 65.25. @param {number} seconds */
export function time(seconds, decimals = 2) {
  const units = Math.round(seconds * 10 ** decimals);
  const [minutes, rest] = [Math.floor(units / (60 * 10 ** decimals)), (units % (60 * 10 ** decimals)) / 10 ** decimals];
  return `${minutes}:${rest < 10 ? "0" : ""}${rest.toFixed(decimals)}`;
}

/** Colours kinds of event so that neighbours differ. @param {string[]} kinds @param {string} kind */
export const colorOf = (kinds, kind) => `hsl(${(200 + 137.5 * kinds.indexOf(kind)) % 360} 75% 66%)`;

/** @param {string} color */
export function swatch(color) {
  const dot = el("i", "swatch");
  dot.style.background = color;
  return dot;
}

/**
 * Returns a function that has a canvas painted before the next frame, as a
 * change of its size does too. The context measures CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} paint
 */
export function painter(canvas, paint) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let asked = false;
  const request = () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      const { clientWidth: width, clientHeight: height } = canvas;
      const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      context.font = "11px system-ui, sans-serif";
      if (width > 0) paint(context, width, height);
    });
  };
  new ResizeObserver(request).observe(canvas);
  return request;
}

/**
 * Fills a list, but replaces only the rows that changed, so that the others keep
 * their focus, and a press on one still ends in a click.
 * @template T @param {Element} list @param {T[]} rows @param {(row: T) => HTMLElement} render
 */
export function fillRows(list, rows, render) {
  for (const [i, row] of rows.entries()) {
    const [old, made] = [list.children[i], render(row)];
    if (!old) list.append(made);
    else if (old.tagName !== made.tagName || old.getAttribute("data-key") !== made.getAttribute("data-key"))
      old.replaceWith(made);
    else if (!old.isEqualNode(made)) {
      old.className = made.className;
      old.replaceChildren(...made.childNodes);
    }
  }
  while (list.children.length > rows.length) list.lastChild?.remove();
}
