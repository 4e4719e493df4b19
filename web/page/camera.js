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
  /** From the view's centre, in the world. */
  pan = { x: 0, y: 0 };
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  /** @type {Framing} */
  framing = { ...new Scene().camera, width: 1, height: 1 };

  /** CSS pixels to a unit of the world. */
  get zoom() {
    const [width, height] = [Math.max(this.framing.width, 1 / 256), Math.max(this.framing.height, 1 / 256)];
    const turned = this.turns ? Math.min(this.width / height, this.height / width) : 0;
    return this.magnification * Math.max(Math.min(this.width / width, this.height / height), turned);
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
    const { min, max } = this.framing;
    return { x: confine(x, this.width / this.zoom, min.x, max.x), y: confine(y, this.height / this.zoom, min.y, max.y) };
  }

  /** @param {Point} point on the screen */
  toWorld({ x, y }) {
    const { center, zoom } = this;
    return { x: center.x + (x - this.width / 2) / zoom, y: center.y + (y - this.height / 2) / zoom };
  }

  /** @param {Point} point in the world */
  toScreen({ x, y }) {
    const { center, zoom } = this;
    return { x: (x - center.x) * zoom + this.width / 2, y: (y - center.y) * zoom + this.height / 2 };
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

/** @param {number} center @param {number} length @param {number} low @param {number} high */
function confine(center, length, low, high) {
  return length >= high - low ? (low + high) / 2 : Math.min(Math.max(center, low + length / 2), high - length / 2);
}
