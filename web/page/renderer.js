import { ageOf, boxOf, celAt, eachCell } from "./art.js";
import { flipOf, Shape, Space, shapeOf, spaceOf } from "./decoder.js";
import { css } from "./dom.js";
import { cameraAt, eachItem } from "./motion.js";
import { TilePicture } from "./tiles.js";

/** @import {Box} from "./art.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Item, Point, Scene, Tiles} from "./decoder.js" */
/** @import {Pose} from "./motion.js" */
/** @import {Sprites} from "./sprites.js" */

/** The screen that a view's pixels are made for, and how far they shrink on a small one. */
const [usualWidth, usualHeight, smallestPixel] = [1280, 720, 0.66];
const [smallestText, fontSize, bold] = [5, 32, 1 << 9];
const maxDensity = 2;
/** Pixels from its centre. */
const smallThing = 24;
/** @type {CanvasTextAlign[]} */
const alignments = ["center", "left", "right"];
const fonts = [400, 700].map((weight) => `${weight} ${fontSize}px system-ui, sans-serif`);

/** Draws scenes on a canvas, as render does into a picture. */
export class Renderer {
  /** Leaves out the items that a module shows in its own way. @type {(item: Item) => boolean} */
  hides = () => false;
  /** @type {WeakMap<Tiles, TilePicture>} */
  #pictures = new WeakMap();
  /** @type {Map<number, string>} */
  #colors = new Map();
  #density = 1;
  #font = "";
  /** The world's origin on the screen before its quarter turns, and the CSS pixels to its unit and to a view's pixel. */
  #lens = { x: 0, y: 0, quarters: 0, zoom: 1, pixel: 1 };
  /** In a turned picture, where each entity's first item is, by its index. @type {Map<number, Point>} */
  #bodies = new Map();
  /** What the screen shows of the world. @type {Box} */
  #shown = { x: 0, y: 0, width: 1, height: 1 };
  #pixelArt = false;
  /** Where the item at hand is on the screen. */
  #spot = { x: 0, y: 0, scale: 1, angle: 0 };

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Sprites} sprites */
  constructor(canvas, camera, sprites) {
    this.canvas = canvas;
    this.camera = camera;
    this.sprites = sprites;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** Leaves the context measuring CSS pixels, for whoever draws on top. @param {Scene} scene @param {number} blend */
  draw(scene, blend) {
    const { context } = this;
    this.#aim(scene, blend);
    this.#clear(scene.background);
    let next = 0;
    const tilesUpTo = (/** @type {number} */ layer) => {
      while (next < scene.tiles.length && scene.tiles[next].layer <= layer)
        this.#drawLayer(scene.tiles[next++], ageOf(scene, 1, blend));
    };
    eachItem(scene, blend, (item, pose) => {
      tilesUpTo(item.layer);
      if (this.hides(item) || !this.#place(item, pose)) return;
      if (shapeOf(item) === Shape.sprite) this.#drawSprite(item, pose, scene, blend);
      else this.#drawItem(item, pose);
    });
    tilesUpTo(Infinity);
    this.#useScreen();
    context.globalAlpha = 1;
  }

  /**
   * Returns the items of entities at a point of the screen, the topmost first.
   * @param {Scene} scene @param {number} blend @param {Point} point
   */
  itemsAt(scene, blend, point, slack = 6) {
    /** @type {Item[]} */
    const found = [];
    eachItem(scene, blend, (item, pose) => {
      if (item.generation === 0 || !this.#place(item, pose)) return;
      if (this.#covers(item, pose, point, slack)) found.unshift(item);
    });
    return found;
  }

  /** Small things count as round, and so are easy to hit. @param {Item} item @param {Pose} pose @param {Point} point @param {number} slack */
  #covers(item, pose, point, slack) {
    const [{ context }, { x, y, scale }, shape] = [this, this.#spot, shapeOf(item)];
    const reach = scale * (item.points.length > 0 ? reachOf(item) : Math.max(item.radius, item.width / 2, item.height / 2));
    if (reach <= smallThing || (item.points.length === 0 && shape !== Shape.rect))
      return Math.hypot(point.x - x, point.y - y) <= reach + slack;
    context.save();
    this.#transform(scale, this.#spot.angle);
    this.#outline(item);
    context.lineWidth = item.strokeWidth / pose.scale + (2 * slack) / scale;
    const [across, down] = [point.x * this.#density, point.y * this.#density];
    const hit = context.isPointInStroke(across, down) || (shape !== Shape.line && context.isPointInPath(across, down));
    context.restore();
    return hit;
  }

  /** @param {Scene} scene @param {number} blend */
  #aim(scene, blend) {
    const { canvas, camera } = this;
    this.#density = Math.min(devicePixelRatio, maxDensity);
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * this.#density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    camera.framing = cameraAt(scene, blend);
    const pixel = Math.max(Math.min(camera.width / usualWidth, camera.height / usualHeight), smallestPixel);
    this.#lens = { ...camera.wayInWorld(camera.toScreen({ x: 0, y: 0 })), quarters: camera.quarters, zoom: camera.zoom, pixel };
    this.#bodies.clear();
    this.#shown = { ...camera.center, width: camera.span.x / camera.zoom, height: camera.span.y / camera.zoom };
    this.#pixelArt = scene.pixelArt;
  }

  #useScreen() {
    this.context.setTransform(this.#density, 0, 0, this.#density, 0, 0);
  }

  /** Measures in the canvas's pixels, along the world's axes. */
  #useWorldAxes() {
    const { quarters } = this.#lens;
    this.context.setTransform(quarters ? 0 : 1, quarters, -quarters, quarters ? 0 : 1, 0, 0);
  }

  /** @param {number} background */
  #clear(background) {
    const { context } = this;
    this.#font = "";
    this.#useScreen();
    Object.assign(context, { globalAlpha: 1, lineCap: "round", lineJoin: "round", textBaseline: "middle" });
    context.fillStyle = css(background | 255);
    context.fillRect(0, 0, this.camera.width + 1, this.camera.height + 1);
  }

  /** @param {Tiles} tiles @param {number} age of the match, in milliseconds */
  #drawLayer(tiles, age) {
    const origin = { x: tiles.x + tiles.parallax.x * this.#shown.x, y: tiles.y + tiles.parallax.y * this.#shown.y };
    if (tiles.tileset.length > 0) this.#drawTileset(tiles, origin, age);
    else this.#drawColors(tiles, origin);
    this.context.imageSmoothingEnabled = true;
  }

  /** @param {Tiles} tiles @param {Point} origin @param {number} age */
  #drawTileset(tiles, origin, age) {
    const [{ context, sprites }, lens, density, tint] = [this, this.#lens, this.#density, tiles.tint || -1];
    const [left, top, scale] = [lens.x * density, lens.y * density, lens.zoom * density];
    /** @param {number} number */
    const lookOf = (number) => {
      const tile = tiles.tileset[number];
      if (!tile?.animation) return null;
      const { x: width, y: height } =
        tile.size.x || tile.size.y ? tile.size : { x: tiles.cellSize, y: tiles.cellHeight || tiles.cellSize };
      const cel = celAt(tile.animation, age);
      const [image, box] = [sprites.picture(cel, tint >>> 8, tile.flip), boxOf(cel, tile.flip, width, height)];
      return image
        ? { image, x: box.x + tile.offset.x, y: box.y + tile.offset.y, width: box.width * scale, height: box.height * scale }
        : null;
    };
    /** @type {ReturnType<typeof lookOf>[]} */
    const looks = [];
    this.#useWorldAxes();
    context.globalAlpha = (tint & 255) / 255;
    eachCell(tiles, origin, this.#shown, (number, x, y) => {
      if (looks[number] === undefined) looks[number] = lookOf(number);
      const look = looks[number];
      if (look) this.#fit(look.image, left + (x + look.x) * scale, top + (y + look.y) * scale, look.width, look.height);
    });
  }

  /**
   * Draws an image on whole pixels of the canvas, so that it leaves no seam beside the next.
   * @param {HTMLImageElement | HTMLCanvasElement} image @param {number} x @param {number} y @param {number} width @param {number} height
   */
  #fit(image, x, y, width, height) {
    const [left, top] = [edge(x - width / 2), edge(y - height / 2)];
    this.#smooth(image, width);
    this.context.drawImage(image, left, top, edge(x + width / 2) - left, edge(y + height / 2) - top);
  }

  /** @param {{width: number}} image @param {number} width on the canvas */
  #smooth(image, width) {
    if (this.#pixelArt) this.context.imageSmoothingEnabled = Math.abs(width) < image.width - 0.01;
  }

  /** @param {Item} item @param {Pose} pose @param {Scene} scene @param {number} blend */
  #drawSprite(item, pose, scene, blend) {
    const [{ context }, { x, y, scale, angle }, density] = [this, this.#spot, this.#density];
    const [tint, flip] = [item.fill || -1, flipOf(item)];
    const cel = item.animation && celAt(item.animation, ageOf(scene, item.since, blend));
    const image = this.sprites.picture(cel ?? item, tint >>> 8, flip);
    if (!image) return;
    const box = cel ? boxOf(cel, flip, item.width, item.height) : { x: 0, y: 0, width: item.width, height: item.height };
    const [width, height] = [box.width * scale * density, box.height * scale * density];
    context.globalAlpha = (pose.opacity * (tint & 255)) / 255;
    // Scenery is fitted to whole pixels like tiles. Whatever moves would wobble if it were.
    if (
      pose.angle === 0 &&
      pose.x === item.x &&
      pose.y === item.y &&
      item.changed !== scene.serial &&
      (cel || item.region.width)
    ) {
      const at = angle ? this.camera.wayInWorld({ x, y }) : { x, y };
      if (angle) this.#useWorldAxes();
      else context.resetTransform();
      this.#fit(image, (at.x + box.x * scale) * density, (at.y + box.y * scale) * density, width, height);
    } else {
      this.#transform(scale, angle);
      this.#smooth(image, width);
      context.drawImage(image, box.x - box.width / 2, box.y - box.height / 2, box.width, box.height);
    }
    if (this.#pixelArt) context.imageSmoothingEnabled = true;
  }

  /** @param {Tiles} tiles @param {Point} origin */
  #drawColors(tiles, origin) {
    const [{ context }, { x, y, zoom }] = [this, this.#lens];
    const picture = this.#pictures.get(tiles) ?? new TilePicture();
    this.#pictures.set(tiles, picture);
    picture.update(tiles);
    const density = this.#density;
    const cell = tiles.cellSize * zoom * density;
    this.#useWorldAxes();
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = cell < 2;
    picture.draw(context, (x + origin.x * zoom) * density, (y + origin.y * zoom) * density, cell);
  }

  /** Finds an item's spot, and returns false if it is off the screen. @param {Item} item @param {Pose} pose */
  #place(item, pose) {
    const { width, height } = this.camera;
    const lens = this.#lens;
    const spot = this.#spot;
    const anchor = spaceOf(item) - Space.topLeft;
    spot.x =
      anchor < 0
        ? lens.x + (pose.x + item.parallax.x * this.#shown.x) * lens.zoom
        : pose.x * lens.pixel + (width * (anchor % 3)) / 2;
    spot.y =
      anchor < 0
        ? lens.y + (pose.y + item.parallax.y * this.#shown.y) * lens.zoom
        : pose.y * lens.pixel + (height * Math.floor(anchor / 3)) / 2;
    spot.angle = pose.angle;
    if (anchor < 0 && lens.quarters) this.#turnSpot(item);
    spot.scale = pose.scale * (spaceOf(item) === Space.world ? lens.zoom : lens.pixel);
    const reach = (reachOf(item) + item.strokeWidth) * spot.scale;
    return spot.scale > 0 && spot.x > -reach && spot.y > -reach && spot.x < width + reach && spot.y < height + reach;
  }

  /** Text stays level. That of an entity is its label, and so it also stays on the same side of it. @param {Item} item */
  #turnSpot(item) {
    const [spot, { quarters }, isText] = [this.#spot, this.#lens, shapeOf(item) === Shape.text];
    const body = item.generation > 0 ? this.#bodies.get(item.index) : undefined;
    const { x, y } = (isText && body) || spot;
    if (item.generation > 0 && !body && !isText) this.#bodies.set(item.index, { x, y });
    [spot.x, spot.y] = [spot.x - x - quarters * y, spot.y - y + quarters * x];
    spot.angle += (quarters * Math.PI) / 2;
  }

  /** @param {Item} item @param {Pose} pose */
  #drawItem(item, pose) {
    const { context } = this;
    const { fill } = item;
    const shape = shapeOf(item);
    context.globalAlpha = pose.opacity;
    if (shape === Shape.text) return this.#drawText(item, pose);
    this.#transform(this.#spot.scale, this.#spot.angle);
    if (shape === Shape.glow) return this.#drawGlow(item);
    this.#outline(item);
    if (fill & 255 && shape !== Shape.line) {
      context.fillStyle = this.#color(fill);
      context.fill();
    }
    if (this.#takePen(item, 1 / pose.scale)) context.stroke();
  }

  /** @param {Item} item */
  #outline(item) {
    const { context } = this;
    const { width, height, radius } = item;
    const shape = shapeOf(item);
    context.beginPath();
    if (shape === Shape.circle) context.arc(0, 0, Math.max(radius, 0), 0, 2 * Math.PI);
    else if (shape === Shape.rect) context.roundRect(-width / 2, -height / 2, width, height, Math.max(radius, 0));
    else for (const point of item.points) context.lineTo(point.x, point.y);
    if (shape === Shape.polygon) context.closePath();
  }

  /** @param {number} scale @param {number} angle */
  #transform(scale, angle) {
    const density = this.#density;
    const cos = Math.cos(angle) * scale * density;
    const sin = Math.sin(angle) * scale * density;
    this.context.setTransform(cos, sin, -sin, cos, this.#spot.x * density, this.#spot.y * density);
  }

  /** Returns false if the item has no stroke. @param {Item} item @param {number} scale */
  #takePen({ stroke, strokeWidth }, scale) {
    if (!(stroke & 255) || strokeWidth <= 0) return false;
    this.context.strokeStyle = this.#color(stroke);
    this.context.lineWidth = strokeWidth * scale;
    return true;
  }

  /** @param {Item} item */
  #drawGlow({ fill, radius }) {
    this.context.globalAlpha *= (fill & 255) / 255;
    this.context.drawImage(this.sprites.glow(fill >>> 8), -radius, -radius, 2 * radius, 2 * radius);
  }

  /** Scales one font, since setting another is slow. @param {Item} item @param {Pose} pose */
  #drawText(item, pose) {
    const { context } = this;
    if (item.height * this.#spot.scale < smallestText) return;
    const font = fonts[item.style & bold ? 1 : 0];
    if (font !== this.#font) context.font = this.#font = font;
    let size = item.height;
    if (item.width > 0) size = Math.min(size, (item.width * fontSize) / context.measureText(item.text).width);
    if (size * this.#spot.scale < smallestText) return;
    this.#transform((size * this.#spot.scale) / fontSize, 0);
    context.textAlign = alignments[(item.style >> 7) & 3];
    if (this.#takePen(item, (2 * fontSize) / size / pose.scale)) context.strokeText(item.text, 0, 0);
    context.fillStyle = this.#color(item.fill);
    context.fillText(item.text, 0, 0);
  }

  /** @param {number} color */
  #color(color) {
    let text = this.#colors.get(color);
    if (!text) {
      if (this.#colors.size > 1 << 14) this.#colors.clear();
      text = css(color);
      this.#colors.set(color, text);
    }
    return text;
  }
}

/** Returns the first pixel whose middle lies beyond a place. Two tiles agree even on one that lies on a middle. @param {number} place */
const edge = (place) => Math.ceil(place - 0.5 - 1 / 4096);

/** Returns a distance from an item's centre that it stays within. @param {Item} item */
function reachOf(item) {
  if (shapeOf(item) === Shape.text) return item.height * Math.max(item.text.length, 1);
  let reach = Math.max(item.radius, (Math.abs(item.width) + Math.abs(item.height)) / 2);
  for (const { x, y } of item.points) reach = Math.max(reach, Math.abs(x) + Math.abs(y));
  return reach;
}
