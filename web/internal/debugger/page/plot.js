import { el, setText } from "isotick/dom.js";
import { addScrubbing, drawHead, placeOf, tickAt } from "./timeline.js";
import { grouped, iconButton, icons, painter } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** @typedef {{from: number, to: number, low: number, high: number, last: number, lowText: string, highText: string, text: string}} Column */

/** Milliseconds for which the window must rest before the plot is made anew. */
const restTime = 200;
const margin = 7;

/** Makes the plot of one field, which spans the same ticks as the timeline. @param {Session} session */
export function plot(session) {
  const [canvas, name, state] = [el("canvas"), el("code"), el("span", "note")];
  const close = iconButton("close-plot", icons.close, "Close the plot", () => session.plot(""));
  const readout = el("output", { id: "readout" });
  const root = el("div", { id: "plot", className: "plot", hidden: true }, el("header", {}, name, state, readout, close), canvas);
  /** @type {Column[]} */
  let columns = [];
  let [field, resting, plotted] = ["", 0, { from: 0, to: 0 }];
  const paint = painter(canvas, (context, width, height) => {
    if (columns.length > 0) drawColumns(session, columns, context, width, height);
    drawHead(session, context, width, height);
  });

  /** @param {boolean} isNew lets the window close in on a field that exists only briefly */
  function make(isNew) {
    plotted = session.window;
    root.dataset.done = "false";
    session.startJob("plot", { field, ...plotted }, ({ progress, done, result, error }) => {
      if (done || isNew) columns = result ?? [];
      root.dataset.done = String(done);
      setText(state, done ? (error ?? summary(columns)) : `${Math.floor(100 * progress)}%`);
      paint();
      const [first, last] = [columns[0]?.from, columns.at(-1)?.to ?? 0];
      const spare = (last - first) / 4;
      if (done && isNew && last - first < (plotted.to - plotted.from) / 10) session.setWindow(first - spare, last + spare);
    });
  }
  /** @param {string} place */
  function show(place) {
    [field, columns, root.hidden] = [place, [], !place];
    clearTimeout(resting);
    setText(name, place);
    setText(state, "0%");
    paint();
    if (place) make(true);
    else session.abandon("plot");
  }
  session.on("plot", show);
  session.on("window", () => {
    clearTimeout(resting);
    if (field) resting = setTimeout(make, restTime, false);
    paint();
  });
  session.on("move", () => field && paint());
  session.on("progress", () => field && root.dataset.done === "true" && session.window.to > plotted.to && make(false));
  addScrubbing(session, canvas);
  canvas.onpointermove = (event) => setText(readout, readingAt(columns, tickAt(session, event, canvas)));
  canvas.onpointerleave = () => setText(readout, "");
  return root;
}

/** @param {Column[]} columns */
const rangeOf = (columns) => [Math.min(...columns.map(({ low }) => low)), Math.max(...columns.map(({ high }) => high))];

/** Says whether a value prints as a word, as an enum or a bool does. @param {string} text */
const isName = (text) => Number.isNaN(Number(text));

/** @param {Column[]} columns */
function summary(columns) {
  if (columns.length === 0) return "It has no number as any tick of this span begins";
  const named = new Map(
    columns.flatMap((c) => [
      [c.low, c.lowText],
      [c.high, c.highText],
      [c.last, c.text],
    ]),
  );
  if ([...named.values()].some(isName)) {
    const names = [...named].sort(([a], [b]) => a - b).map(([, name]) => name);
    return names.length === 1 ? `always ${names[0]}` : `from the bottom: ${names.join(", ")}`;
  }
  const [low, high] = rangeOf(columns).map((n) => n.toLocaleString("en", { maximumFractionDigits: Math.abs(n) < 1 ? 10 : 3 }));
  return named.size === 1 ? `always ${low}` : `from ${low} to ${high}`;
}

/** @param {Column[]} columns @param {number} tick */
function readingAt(columns, tick) {
  const column = columns.find(({ from, to }) => from <= tick && tick <= to);
  if (!column) return "";
  if (column.low === column.high) return `tick ${grouped(tick)}: ${column.text}`;
  return `ticks ${grouped(column.from)} to ${grouped(column.to)}: ${column.lowText} to ${column.highText}`;
}

/** Draws each column's range, joined to the one before unless the field was absent between them. @param {Session} session @param {Column[]} columns @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
function drawColumns(session, columns, context, width, height) {
  const [low, high] = rangeOf(columns);
  const y = (/** @type {number} */ n) => (high > low ? margin + ((high - n) / (high - low)) * (height - 2 * margin) : height / 2);
  context.beginPath();
  for (const [i, column] of columns.entries()) {
    const x = placeOf(session, column.from, width);
    if (columns[i - 1]?.to + 1 === column.from) context.lineTo(x, y(columns[i - 1].last));
    else context.moveTo(x - 1, y(column.low));
    for (const n of [column.low, column.high, column.last]) context.lineTo(x, y(n));
  }
  Object.assign(context, { strokeStyle: "#6cc7ff", lineWidth: 1.5, lineJoin: "round" });
  context.stroke();
}
