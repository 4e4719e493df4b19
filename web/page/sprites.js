import { Flip } from "./art.js";

/** @import {Region} from "./decoder.js" */

/** A view may use any colours and regions, so the pictures made of them are dropped when they have this many pixels. */
const maxPixels = 1 << 26;
/** What a picture counts as, however small it is. */
const leastPixels = 1 << 12;
const [white, glowSide] = [0xffffff, 128];

/** Returns the address of one of a view's files. @param {string} folder @param {string} name */
export const fileIn = (folder, name) => `${folder}/${name.split("/").map(encodeURIComponent).join("/")}`;

/** Milliseconds before a file is asked for again. */
const retryPause = 1000;

/** How often each file has failed although the server had it. @type {Map<string, number>} */
const failures = new Map();

/**
 * Says, after a pause, whether a file that did not load is worth another try. It is not if
 * the server lacks it, or has had it three times and so it is the file that is bad.
 * @param {string} address
 */
export async function wasOutage(address) {
  const response = await fetch(address, { method: "HEAD" }).catch(() => undefined);
  if (response?.ok) failures.set(address, (failures.get(address) ?? 0) + 1);
  if (response?.status === 404 || (response?.ok && Number(failures.get(address)) > 2)) return false;
  return new Promise((resume) => setTimeout(() => resume(true), retryPause));
}

/** A view's images, and the picture of a glow, in any tint. A region gets a canvas of its own, so that its neighbours do not bleed into it. */
export class Sprites {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #made = new Map();
  #pixels = 0;

  /** @param {string} folder @param {(problem: string) => void} complain */
  constructor(folder, complain) {
    this.folder = folder;
    this.complain = complain;
  }

  /** Returns nothing until the image has loaded. @param {{image: string, region?: Region}} picture @param {number} rgb */
  picture({ image: name, region }, rgb, flip = 0) {
    const image = this.#images.get(name) ?? this.#load(name);
    if (image.naturalWidth === 0 || !image.complete) return undefined;
    if (rgb === white && !region?.width && flip === 0) return image;
    const { x, y, width: wide, height: high } = region?.width ? region : { x: 0, y: 0, width: image.width, height: image.height };
    const key = `${rgb} ${x} ${y} ${wide} ${high} ${flip} ${name}`;
    if (x + wide > image.width || y + high > image.height) {
      const problem = `The view's image "${name}" has ${image.width} by ${image.height} pixels, and a region is not inside it.`;
      return this.#cached(name, 1, 1, () => this.complain(problem));
    }
    const turned = flip & Flip.diagonal;
    return this.#cached(key, turned ? high : wide, turned ? wide : high, (context, width, height) => {
      context.setTransform(
        flip & Flip.x ? -1 : 1,
        0,
        0,
        flip & Flip.y ? -1 : 1,
        flip & Flip.x ? width : 0,
        flip & Flip.y ? height : 0,
      );
      if (turned) context.transform(0, 1, 1, 0, 0, 0);
      context.drawImage(image, -x, -y);
      if (rgb === white) return;
      const pixels = context.getImageData(0, 0, width, height);
      for (let i = 0; i < pixels.data.length; i++) {
        if (i % 4 < 3) pixels.data[i] *= ((rgb >> (16 - 8 * (i % 4))) & 255) / 255;
      }
      context.putImageData(pixels, 0, 0);
    });
  }

  /** @param {number} rgb */
  glow(rgb) {
    return this.#cached(String(rgb), glowSide, glowSide, (context) => {
      const [radius, stops] = [glowSide / 2, 16];
      const gradient = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
      for (let d = 0; d <= 1; d += 1 / stops) {
        gradient.addColorStop(d, `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${(1 - d * d) ** 2})`);
      }
      context.fillStyle = gradient;
      context.fillRect(0, 0, glowSide, glowSide);
    });
  }

  /** @param {string} name */
  #load(name) {
    const image = new Image();
    image.onerror = async () => {
      if (await wasOutage(image.src)) this.#images.delete(name);
      else this.complain(`The view's image "${name}" is not among its files, or is no PNG.`);
    };
    image.src = fileIn(this.folder, name);
    this.#images.set(name, image);
    return image;
  }

  /**
   * @param {string} key @param {number} width @param {number} height
   * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} paint
   */
  #cached(key, width, height, paint) {
    let canvas = this.#made.get(key);
    if (!canvas) {
      if (this.#pixels >= maxPixels) [this.#made, this.#pixels] = [new Map(), 0];
      this.#pixels += Math.max(width * height, leastPixels);
      canvas = Object.assign(document.createElement("canvas"), { width, height });
      paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), width, height);
      this.#made.set(key, canvas);
    }
    return canvas;
  }
}
