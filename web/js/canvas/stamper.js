// Thousands of small pictures. A `drawImage` each costs more than blending their pixels here and drawing once.

import { contextOf, readsPixels } from "./sprite.js";

const FEWEST = 1000;
const PIXELS_A_CALL = 600; // what can be cleared, blended or copied in the time of one `drawImage`

/** @typedef {import("./sprite.js").Sprite} Sprite */

export class Stamper {
  /** @type {WeakMap<ImageBitmap, Uint32Array>} */
  #known = new WeakMap();
  /** @type {{context: OffscreenCanvasRenderingContext2D, image: ImageData, pixels: Uint32Array} | undefined} */
  #sheet;

  /**
   * @param {Context2D} context
   * @param {Sprite[]} sprites
   */
  suits({ canvas }, sprites) {
    if (sprites.length < FEWEST || !readsPixels) return false;
    const work = sprites.reduce(
      (sum, { width, height }) => sum + width * height,
      canvas.width * canvas.height,
    );
    return work <= PIXELS_A_CALL * sprites.length;
  }

  /**
   * Paint each sprite with its corner at a whole pixel.
   * @param {Context2D} context
   * @param {Sprite[]} sprites
   * @param {Int32Array} corners x and y for each
   */
  paint(context, sprites, corners) {
    const { width, height } = context.canvas;
    const sheet = this.#clearSheet(width, height);
    sprites.forEach((sprite, at) => {
      blend(
        sheet.pixels,
        width,
        height,
        this.#pixelsOf(sprite),
        sprite,
        corners[2 * at] + sprite.left,
        corners[2 * at + 1] + sprite.top,
      );
    });
    sheet.context.putImageData(sheet.image, 0, 0);
    context.drawImage(sheet.context.canvas, 0, 0);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #clearSheet(width, height) {
    if (this.#sheet?.image.width !== width || this.#sheet.image.height !== height) {
      const image = new ImageData(width, height);
      this.#sheet = { context: contextOf(width, height), image, pixels: new Uint32Array(image.data.buffer) };
    }
    this.#sheet.pixels.fill(0);
    return this.#sheet;
  }

  /** @param {Sprite} sprite */
  #pixelsOf({ bitmap, width, height }) {
    let pixels = this.#known.get(bitmap);
    if (!pixels) {
      const context = contextOf(width, height);
      context.drawImage(bitmap, 0, 0, width, height);
      pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      this.#known.set(bitmap, pixels);
    }
    return pixels;
  }
}

/**
 * @param {Uint32Array} sheet
 * @param {number} sheetWidth
 * @param {number} sheetHeight
 * @param {Uint32Array} pixels
 * @param {Sprite} sprite
 * @param {number} left
 * @param {number} top
 */
function blend(sheet, sheetWidth, sheetHeight, pixels, { width, height }, left, top) {
  const first = Math.max(0, -left);
  const end = Math.min(width, sheetWidth - left);
  const bottom = Math.min(height, sheetHeight - top);
  for (let y = Math.max(0, -top); y < bottom; y++) {
    const row = (top + y) * sheetWidth + left;
    for (let x = first; x < end; x++) {
      const pixel = pixels[y * width + x];
      const alpha = pixel >>> 24;
      if (!alpha) continue;
      const under = sheet[row + x];
      sheet[row + x] = alpha === 255 || !under ? pixel : over(pixel, under);
    }
  }
}

/**
 * Both are 0xAABBGGRR, with colours not multiplied by alpha.
 * @param {number} top
 * @param {number} under
 */
function over(top, under) {
  const alpha = (top >>> 24) + ((((under >>> 24) * (255 - (top >>> 24)) + 127) / 255) | 0);
  const share = (((top >>> 24) << 8) / alpha) | 0;
  const rest = 256 - share;
  const redAndBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(under & 0xff00ff, rest)) >>> 8;
  const green = ((top & 0xff00) * share + (under & 0xff00) * rest) >>> 8;
  return (alpha << 24) | (redAndBlue & 0xff00ff) | (green & 0xff00);
}
