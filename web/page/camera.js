import { Scene } from "./decoder.js";

/** @import {Camera as Framing, Point} from "./decoder.js" */

/** Maps the world to the screen: the view's camera, with the player's zoom and pan on top. */
export class Camera {
  /** How many times nearer than the view asks for. */
  magnification = 1;
  least = 0.5;
  most = 64;
  /** Whether an upright screen shows a wide camera's rectangle turned on its side, which keeps things large. */
  turns = false;
  /** The side of the world that an upright screen has at its top, by a quarter turn of the picture. @type {"left" | "right" | undefined} */
  upward;
  /** From the view's centre, in the world. */
  pan = { x: 0, y: 0 };
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  /** @type {Framing} */
  framing = { ...new Scene().camera, width: 1, height: 1 };

  /** How many quarter turns clockwise the picture has: -1, 0 or 1. */
  get quarters() {
    if (!this.upward || this.height <= this.width) return 0;
    return this.upward === "left" ? 1 : -1;
  }

  /** The screen's pixels along the world's axes. */
  get span() {
    return this.quarters ? { x: this.height, y: this.width } : { x: this.width, y: this.height };
  }

  /** CSS pixels to a unit of the world. */
  get zoom() {
    const [width, height, { x, y }] = [Math.max(this.framing.width, 1 / 256), Math.max(this.framing.height, 1 / 256), this.span];
    const turned = this.turns ? Math.min(x / height, y / width) : 0;
    return this.magnification * Math.max(Math.min(x / width, y / height), turned);
  }

  /** The place in the world that lies in the middle of the screen. Without a pan, it is that of Go's Camera.Fit. */
  get center() {
    const [{ framing, pan }, home] = [this, this.#confine(this.framing)];
    const { x, y } = this.#confine({ x: home.x + pan.x, y: home.y + pan.y });
    return { x: x + framing.offset.x, y: y + framing.offset.y };
  }

  get #bounded() {
    const { min, max } = this.framing;
    return !!(min.x || min.y || max.x || max.y);
  }

  /** Returns the nearest centre at which the screen is within the view's bounds. @param {Point} center */
  #confine({ x, y }) {
    if (!this.#bounded) return { x, y };
    const [{ min, max }, { span, zoom }] = [this.framing, this];
    return { x: confine(x, span.x / zoom, min.x, max.x), y: confine(y, span.y / zoom, min.y, max.y) };
  }

  /** Returns a direction on the screen, such as a stick's, as one in the world. @param {Point} way */
  wayInWorld(way) {
    return turn(way, -this.quarters);
  }

  /** @param {Point} point on the screen */
  toWorld({ x, y }) {
    const { center, zoom } = this;
    const way = this.wayInWorld({ x: x - this.width / 2, y: y - this.height / 2 });
    return { x: center.x + way.x / zoom, y: center.y + way.y / zoom };
  }

  /** @param {Point} point in the world */
  toScreen({ x, y }) {
    const { center, zoom } = this;
    const way = turn({ x: x - center.x, y: y - center.y }, this.quarters);
    return { x: way.x * zoom + this.width / 2, y: way.y * zoom + this.height / 2 };
  }

  /** Centres a place, as far as the view's bounds allow, or without any as its rectangle stays in reach. @param {Point} point in the world */
  lookAt({ x, y }, magnification = this.magnification) {
    const { framing } = this;
    const within = (/** @type {number} */ value, /** @type {number} */ reach) =>
      this.#bounded ? value : Math.min(Math.max(value, -reach), reach);
    this.magnification = Math.min(Math.max(magnification, this.least), this.most);
    const [home, goal] = [this.#confine(framing), this.#confine({ x: x - framing.offset.x, y: y - framing.offset.y })];
    this.pan = { x: within(goal.x - home.x, framing.width / 2), y: within(goal.y - home.y, framing.height / 2) };
  }

  /** Moves the picture by some pixels. @param {number} x @param {number} y */
  drag(x, y) {
    this.lookAt(this.toWorld({ x: this.width / 2 - x, y: this.height / 2 - y }));
  }

  /** Zooms, and keeps a point of the screen over its place, if one is given. @param {number} factor @param {Point} [point] */
  zoomBy(factor, point) {
    const place = point && this.toWorld(point);
    this.magnification = Math.min(Math.max(this.magnification * factor, this.least), this.most);
    if (!place) return;
    const moved = this.toScreen(place);
    this.drag(point.x - moved.x, point.y - moved.y);
  }

  reset() {
    [this.magnification, this.pan] = [1, { x: 0, y: 0 }];
  }
}

/** @param {Point} way @param {number} quarters clockwise, from -1 to 1 */
const turn = ({ x, y }, quarters) => (quarters ? { x: -quarters * y, y: quarters * x } : { x, y });

/** @param {number} center @param {number} length @param {number} low @param {number} high */
function confine(center, length, low, high) {
  return length >= high - low ? (low + high) / 2 : Math.min(Math.max(center, low + length / 2), high - length / 2);
}
