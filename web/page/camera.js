/** @import {Camera as Framing, Point} from "./decoder.js" */

/** Maps the world to the screen: the view's camera, with the player's zoom and pan on top. */
export class Camera {
  /** How many times nearer than the view asks for. */
  magnification = 1;
  least = 0.5;
  most = 64;
  /** From the view's centre, in the world. */
  pan = { x: 0, y: 0 };
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  /** @type {Framing} */
  framing = { x: 0, y: 0, width: 1, height: 1 };

  /** CSS pixels to a unit of the world. */
  get zoom() {
    const { width, height } = this.framing;
    return this.magnification * Math.min(this.width / Math.max(width, 1 / 256), this.height / Math.max(height, 1 / 256));
  }

  /** @param {Point} point on the screen */
  toWorld({ x, y }) {
    const { framing, pan, zoom } = this;
    return { x: framing.x + pan.x + (x - this.width / 2) / zoom, y: framing.y + pan.y + (y - this.height / 2) / zoom };
  }

  /** @param {Point} point in the world */
  toScreen({ x, y }) {
    const { framing, pan, zoom } = this;
    return { x: (x - framing.x - pan.x) * zoom + this.width / 2, y: (y - framing.y - pan.y) * zoom + this.height / 2 };
  }

  /** Centres a place, as far as the view's rectangle stays in reach. @param {Point} point in the world */
  lookAt({ x, y }, magnification = this.magnification) {
    const { framing } = this;
    const within = (/** @type {number} */ value, /** @type {number} */ reach) => Math.min(Math.max(value, -reach), reach);
    this.magnification = Math.min(Math.max(magnification, this.least), this.most);
    this.pan = { x: within(x - framing.x, framing.width / 2), y: within(y - framing.y, framing.height / 2) };
  }

  /** Moves the picture by some pixels. @param {number} x @param {number} y */
  drag(x, y) {
    this.lookAt(this.toWorld({ x: this.width / 2 - x, y: this.height / 2 - y }));
  }

  /** Zooms, and keeps a point of the screen over its place. @param {number} factor @param {Point} [point] */
  zoomBy(factor, point = { x: this.width / 2, y: this.height / 2 }) {
    const place = this.toWorld(point);
    this.magnification = Math.min(Math.max(this.magnification * factor, this.least), this.most);
    const moved = this.toScreen(place);
    this.drag(point.x - moved.x, point.y - moved.y);
  }

  reset() {
    [this.magnification, this.pan] = [1, { x: 0, y: 0 }];
  }
}
