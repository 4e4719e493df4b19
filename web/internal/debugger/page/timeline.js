import { el, fill } from "isotick/dom.js";
import { colorOf, grouped, painter, swatch, time } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** Pixels: the room for labels, that between them at least, and how near a pointer is to a mark that it means. */
const [axisHeight, labelGap, reach] = [16, 80, 3];
/** Between labels, which count ticks in a short span. */
const tickSteps = [1, 2, 5, 10, 20, 50];
const secondSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const colors = { ahead: "#0a0f17", ready: "#1d2838", bad: "#ff746840", label: "#a9b4c4", head: "#ffc94d", report: "#ff7468" };

/** Returns where a tick is in a width. @param {Session} session @param {number} tick @param {number} width */
export function placeOf({ window: { from, to } }, tick, width) {
  return ((tick - from) / (to - from)) * (width - 2) + 1;
}

/** @param {Session} session @param {MouseEvent} event @param {HTMLElement} element */
export function tickAt({ window: { from, to } }, event, element) {
  const { left, width } = element.getBoundingClientRect();
  return Math.round(from + Math.min(Math.max((event.clientX - left - 1) / (width - 2), 0), 1) * (to - from));
}

/** Shows more or less time, with one tick staying in its place. @param {Session} session @param {number} factor */
export function zoom(session, factor, tick = session.tick) {
  const { from, to } = session.window;
  session.setWindow(tick - (tick - from) * factor, tick + (to - tick) * factor);
}

/** Lets the pointer seek on an element that spans the window, and the wheel zoom. @param {Session} session @param {HTMLElement} element */
export function addScrubbing(session, element) {
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    session.seek(tickAt(session, event, element));
  };
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) session.seek(tickAt(session, event, element));
  });
  element.onwheel = (event) => {
    event.preventDefault();
    zoom(session, Math.exp((event.deltaY * (event.deltaMode === 0 ? 1 : 30)) / 300), tickAt(session, event, element));
  };
}

/** @param {Session} session @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
export function drawHead(session, context, width, height) {
  context.fillStyle = colors.head;
  context.fillRect(placeOf(session, session.target ?? session.tick, width) - 1, 0, 2, height);
}

/** Makes the timeline, which has a lane of marks for each kind of event. @param {Session} session */
export function timeline(session) {
  const canvas = el("canvas", { id: "timeline", role: "slider", "aria-label": "Tick" });
  const tip = el("div", { className: "tip card", hidden: true });
  /** @type {Record<string, {count: number, ticks: number[]}>} */
  let marks = {};
  const shownKinds = () => [...new Set(session.about.kinds)].filter((kind) => marks[kind] && !session.hidden.has(kind));

  const paint = painter(canvas, (context, width, height) => {
    const track = height - axisHeight;
    drawTrack(session, context, width, track);
    const kinds = shownKinds();
    const lane = Math.min((track - 6) / kinds.length, 9);
    for (const [i, kind] of kinds.entries()) {
      const top = (track - lane * kinds.length) / 2 + i * lane;
      context.fillStyle = colorOf(session.about.kinds, kind);
      for (const tick of marks[kind].ticks) {
        context.fillRect(placeOf(session, tick, width) - 0.75, top, 1.5, lane > 3 ? lane - 1 : lane);
      }
    }
    drawAxis(session, context, width, track);
    drawHead(session, context, width, track + 3);
  });
  const fetchMarks = session.latest(async () => {
    marks = (await session.ask("marks", { ...session.window, buckets: Math.round(canvas.clientWidth / 2) })) ?? {};
    session.emit("counts", marks);
    paint();
  });
  for (const type of ["progress", "window"]) session.on(type, fetchMarks);
  session.on("kinds", paint);
  session.on("move", () => {
    Object.assign(canvas, { ariaValueMin: session.about.start, ariaValueMax: session.length, ariaValueNow: session.tick });
    paint();
  });

  addScrubbing(session, canvas);
  canvas.onpointermove = (event) => {
    const [tick, width] = [tickAt(session, event, canvas), canvas.clientWidth];
    const x = placeOf(session, tick, width);
    const near = shownKinds().filter((kind) => marks[kind].ticks.some((t) => Math.abs(placeOf(session, t, width) - x) <= reach));
    const kinds = near.map((kind) => el("div", {}, swatch(colorOf(session.about.kinds, kind)), kind));
    fill(tip, el("b", {}, `${time(session.clock.secondsAt(tick))} · tick ${grouped(tick)}`), ...kinds);
    tip.hidden = false;
    tip.style.left = `${Math.min(Math.max(x - tip.offsetWidth / 2, 0), width - tip.offsetWidth)}px`;
  };
  canvas.onpointerleave = () => Object.assign(tip, { hidden: true });
  return el("div", "timeline", canvas, tip);
}

/** Shows how far keyframes reach, what is not good, and the doctor's tick. @param {Session} session @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
function drawTrack(session, context, width, height) {
  const { reached, end, problem } = session.progress;
  const span = (/** @type {string} */ color, /** @type {number} */ from, /** @type {number} */ to) => {
    context.fillStyle = color;
    context.fillRect(from, 0, to - from, height);
  };
  span(colors.ahead, 0, width);
  span(colors.ready, 0, placeOf(session, reached, width) + 1);
  if (problem) span(colors.bad, placeOf(session, end, width), width);
  const fault = session.report && placeOf(session, session.report.tick, width);
  if (fault) span(colors.report, fault - 2, fault + 2);
}

/** @param {Session} session @param {CanvasRenderingContext2D} context @param {number} width @param {number} top */
function drawAxis(session, context, width, top) {
  const [{ from, to }, { clock }] = [session.window, session];
  const [first, last] = [clock.secondsAt(from), clock.secondsAt(to)];
  const [least, leastSeconds] = [to - from, last - first].map((span) => (span * labelGap) / width);
  const seconds = leastSeconds > 0.5 && (secondSteps.find((s) => s >= leastSeconds) ?? 3600 * Math.ceil(leastSeconds / 3600));
  const step = seconds || (tickSteps.find((ticks) => ticks >= least) ?? Math.ceil(least));
  context.fillStyle = colors.label;
  for (let n = Math.ceil((seconds ? first : from) / step); n * step <= (seconds ? last : to); n++) {
    const x = placeOf(session, seconds ? clock.tickAt(n * step) : n * step, width);
    const label = seconds ? time(n * step, 0) : grouped(n * step);
    context.fillRect(x - 0.5, top, 1, 4);
    if (x + 4 + context.measureText(label).width < width) context.fillText(label, x + 4, top + 13);
  }
}
