/** @import {Tiles} from "./decoder.js" */

/** Changed cells reach the canvas in squares of this side. */
const patch = 32;
/** The longest side of one canvas. Safari on iOS leaves a canvas of more than 4096² pixels blank. */
const sheetSide = 4096;

/** @typedef {{x: number, y: number, context: CanvasRenderingContext2D}} Sheet A part of the picture, and its first cell. */

/** A layer of tiles as a picture with a pixel for each cell. */
export class TilePicture {
  /** In reading order. @type {Sheet[]} */
  #sheets = [];
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array();
  /** A copy of the cells as they are painted. */
  #cells = new Uint16Array();
  /** The palettes as painted, and their colours as an image stores them. @type {Uint32Array[]} */
  #painted = [];
  #fills = new Uint32Array(1 << 16);
  #edges = new Uint32Array(1 << 16);

  /** Paints what has changed. @param {Tiles} tiles */
  update(tiles) {
    const recoloured = this.#takePalettes(tiles);
    if (tiles.changed === null) this.#paintAll(tiles, !!recoloured?.includes(1));
    else if (recoloured || tiles.changed.length > 0) this.#paintChanged(tiles, tiles.changed, recoloured);
    tiles.changed = [];
  }

  /**
   * Draws the picture on a context without a transform.
   * @param {CanvasRenderingContext2D} context @param {number} left @param {number} top @param {number} cell in pixels
   */
  draw(context, left, top, cell) {
    const { width, height } = this.#image;
    // Sheets meet on whole pixels, or a seam would show between them.
    const place = (/** @type {number} */ start, /** @type {number} */ at, /** @type {number} */ end) =>
      at > 0 && at < end ? Math.round(start + at * cell) : start + at * cell;
    for (const sheet of this.#sheets) {
      const { canvas } = sheet.context;
      const [x, y] = [place(left, sheet.x, width), place(top, sheet.y, height)];
      const [right, bottom] = [place(left, sheet.x + canvas.width, width), place(top, sheet.y + canvas.height, height)];
      context.drawImage(canvas, x, y, right - x, bottom - y);
    }
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    this.#image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.#cells = new Uint16Array(width * height);
    this.#sheets = [];
    for (let y = 0; y < height; y += sheetSide) {
      for (let x = 0; x < width; x += sheetSide) {
        const size = { width: Math.min(width - x, sheetSide), height: Math.min(height - y, sheetSide) };
        const context = Object.assign(document.createElement("canvas"), size).getContext("2d");
        this.#sheets.push({ x, y, context: /** @type {CanvasRenderingContext2D} */ (context) });
      }
    }
  }

  /** Copies a rectangle of the image to the sheets. @param {number} x @param {number} y @param {number} width @param {number} height */
  #put(x, y, width, height) {
    for (const sheet of this.#sheets) {
      const [left, top] = [Math.max(x, sheet.x), Math.max(y, sheet.y)];
      const [right, bottom] = [Math.min(x + width, sheet.x + sheetSide), Math.min(y + height, sheet.y + sheetSide)];
      if (left < right && top < bottom)
        sheet.context.putImageData(this.#image, -sheet.x, -sheet.y, left, top, right - left, bottom - top);
    }
  }

  /** Returns a flag for each number whose colours changed, if any did. @param {Tiles} tiles */
  #takePalettes({ palette, edges }) {
    if (palette === this.#painted[0] && edges === this.#painted[1]) return null;
    const flags = new Uint8Array(1 << 16);
    const colour = new DataView(new ArrayBuffer(4));
    const stored = new Uint32Array(colour.buffer);
    for (let n = Math.max(palette.length, edges.length, ...this.#painted.map((p) => p.length)) - 1; n >= 0; n--) {
      colour.setUint32(0, palette[n] ?? 0);
      const fill = stored[0];
      colour.setUint32(0, edges[n] || (palette[n] ?? 0));
      flags[n] = Number(fill !== this.#fills[n] || stored[0] !== this.#edges[n]);
      [this.#fills[n], this.#edges[n]] = [fill, stored[0]];
    }
    this.#painted = [palette, edges];
    return flags;
  }

  /** @param {Tiles} tiles @param {number} x @param {number} y */
  #paint({ cells, width, height }, x, y) {
    const i = y * width + x;
    const n = cells[i];
    const onEdge =
      this.#edges[n] !== this.#fills[n] &&
      ((x > 0 && cells[i - 1] !== n) ||
        (x < width - 1 && cells[i + 1] !== n) ||
        (y > 0 && cells[i - width] !== n) ||
        (y < height - 1 && cells[i + width] !== n));
    this.#cells[i] = n;
    this.#pixels[i] = onEdge ? this.#edges[n] : this.#fills[n];
  }

  /** Paints a layer whose cells have all been sent again. After a seek, many are as they were. @param {Tiles} tiles @param {boolean} recoloured */
  #paintAll(tiles, recoloured) {
    const { cells, width, height } = tiles;
    const resized = this.#pixels.length !== cells.length || this.#image.width !== width;
    if (resized) this.#resize(width, height);
    if (resized || recoloured) this.#paintBox(tiles, 0, 0, width, height);
    else this.#paintDifferences(tiles);
    this.#cells.set(cells);
  }

  /** Paints each row of neighbouring patches that are not as they were painted. @param {Tiles} tiles */
  #paintDifferences(tiles) {
    const { cells, width, height } = tiles;
    for (let y = 0; y < height; y += patch) {
      const bottom = Math.min(y + patch, height);
      for (let x = 0, start = 0; start < width; x += patch) {
        if (x < width && differs(cells, this.#cells, width, x, y, Math.min(x + patch, width), bottom)) continue;
        // One cell more on each side may have become an edge.
        if (start < x)
          this.#paintBox(tiles, Math.max(start - 1, 0), Math.max(y - 1, 0), Math.min(x + 1, width), Math.min(bottom + 1, height));
        start = x + patch;
      }
    }
  }

  /** @param {Tiles} tiles @param {number} left @param {number} top @param {number} right @param {number} bottom */
  #paintBox({ cells, width }, left, top, right, bottom) {
    const [pixels, fills, edges] = [this.#pixels, this.#fills, this.#edges];
    for (let row = top * width; row < bottom * width; row += width) {
      // As in #paint, with a cell itself in the place of a neighbour beyond the layer.
      const [up, down, last] = [row > 0 ? -width : 0, row + width < cells.length ? width : 0, row + width - 1];
      for (let i = row + left, before = cells[left > 0 ? i - 1 : i]; i < row + right; i++) {
        const n = cells[i];
        const inside = before === n && cells[i < last ? i + 1 : i] === n && cells[i + up] === n && cells[i + down] === n;
        pixels[i] = inside ? fills[n] : edges[n];
        before = n;
      }
    }
    this.#put(left, top, right - left, bottom - top);
  }

  /** @param {Tiles} tiles @param {number[]} changed @param {Uint8Array | null} recoloured */
  #paintChanged(tiles, changed, recoloured) {
    const { cells, width, height } = tiles;
    const across = Math.ceil(width / patch);
    const dirty = new Uint8Array(across * Math.ceil(height / patch));
    const repaint = (/** @type {number} */ x, /** @type {number} */ y) => {
      if (x < 0 || y < 0 || x >= width || y >= height) return;
      this.#paint(tiles, x, y);
      dirty[Math.floor(y / patch) * across + Math.floor(x / patch)] = 1;
    };
    for (const i of changed) {
      const [x, y] = [i % width, Math.floor(i / width)];
      repaint(x, y);
      repaint(x - 1, y);
      repaint(x + 1, y);
      repaint(x, y - 1);
      repaint(x, y + 1);
    }
    for (let i = 0; recoloured && i < cells.length; i++) {
      if (recoloured[cells[i]]) repaint(i % width, Math.floor(i / width));
    }
    for (let i = dirty.indexOf(1); i >= 0; i = dirty.indexOf(1, i + 1)) {
      this.#put((i % across) * patch, Math.floor(i / across) * patch, patch, patch);
    }
  }
}

/**
 * Reports whether two layers of one width differ within a box.
 * @param {Uint16Array} a @param {Uint16Array} b @param {number} width
 * @param {number} left @param {number} top @param {number} right @param {number} bottom
 */
function differs(a, b, width, left, top, right, bottom) {
  for (let row = top * width; row < bottom * width; row += width) {
    for (let i = row + left; i < row + right; i++) if (a[i] !== b[i]) return true;
  }
  return false;
}
