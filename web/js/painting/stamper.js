// Thousands of small pictures. A `drawImage` each costs more than blending their pixels here and drawing once.

import { contextOf, readsPixels } from "./sprite.js";

const FEWEST = 1000;
const PIXELS_A_CALL = 600; // what can be cleared, blended or copied in the time of one `drawImage`
const MARGIN = 48; // px round the sheet, and so the longest side of a stamp: none has to be clipped
const SOLID = 0xff000000;

/**
 * @typedef {import("./sprite.js").Sprite} Sprite
 * @typedef {object} Ink a sprite's pixels, as lists of a place on the sheet and what goes there
 * @property {Int32Array} fours four solid pixels in a row
 * @property {Int32Array} solid one
 * @property {Int32Array} soft one that lets something through
 */

export class Stamper {
  /** @type {Sheet | undefined} */
  #sheet;

  /**
   * @param {Box} canvas
   * @param {Sprite[]} sprites
   */
  suits(canvas, sprites) {
    if (sprites.length < FEWEST || !readsPixels) return false;
    let work = canvas.right * canvas.bottom;
    for (const { width, height } of sprites) {
      if (width > MARGIN || height > MARGIN) return false;
      work += width * height;
    }
    return work <= PIXELS_A_CALL * sprites.length;
  }

  /**
   * Paint each sprite with its corner at a whole pixel.
   * @param {Context2D} context
   * @param {Sprite[]} sprites
   * @param {Int32Array} corners x and y for each
   * @param {number} [backdrop] a colour to fill the whole canvas with first, which saves blending the sheet onto it
   */
  paint(context, sprites, corners, backdrop) {
    const { width, height } = context.canvas;
    if (this.#sheet?.width !== width || this.#sheet.height !== height) this.#sheet = new Sheet(width, height);
    this.#sheet.fill(backdrop);
    for (let at = 0; at < sprites.length; at++)
      this.#sheet.stamp(sprites[at], corners[2 * at], corners[2 * at + 1]);
    if (backdrop === undefined) this.#sheet.blendOnto(context);
    else this.#sheet.copyTo(context);
  }
}

class Sheet {
  /** @type {WeakMap<Sprite, Ink>} */
  #inks = new WeakMap();
  #context;
  #image;
  #pixels;
  #stride;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.#stride = width + 2 * MARGIN;
    this.#context = contextOf(width, height);
    this.#image = new ImageData(this.#stride, height + 2 * MARGIN);
    this.#pixels = new Int32Array(this.#image.data.buffer);
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   */
  stamp(sprite, x, y) {
    const left = x + sprite.left;
    const top = y + sprite.top;
    if (left < -MARGIN || left >= this.width || top < -MARGIN || top >= this.height) return;
    const pixels = this.#pixels;
    const corner = (top + MARGIN) * this.#stride + left + MARGIN;
    const { fours, solid, soft } = this.#inks.get(sprite) ?? this.#learn(sprite);
    for (let at = 0; at < fours.length; at += 5) {
      const place = corner + fours[at];
      pixels[place] = fours[at + 1];
      pixels[place + 1] = fours[at + 2];
      pixels[place + 2] = fours[at + 3];
      pixels[place + 3] = fours[at + 4];
    }
    for (let at = 0; at < solid.length; at += 2) pixels[corner + solid[at]] = solid[at + 1];
    for (let at = 0; at < soft.length; at += 2) {
      const place = corner + soft[at];
      pixels[place] = over(soft[at + 1], pixels[place]);
    }
  }

  /** @param {number | undefined} colour 0xRRGGBB, or nothing for a clear sheet */
  fill(colour) {
    const pixel =
      colour === undefined ? 0 : SOLID | (colour >> 16) | (colour & 0xff00) | ((colour & 255) << 16);
    this.#pixels.fill(pixel, MARGIN * this.#stride, (MARGIN + this.height) * this.#stride);
  }

  /** @param {Context2D} context */
  copyTo(context) {
    context.putImageData(this.#image, -MARGIN, -MARGIN);
  }

  /** @param {Context2D} context */
  blendOnto(context) {
    this.copyTo(this.#context);
    context.drawImage(this.#context.canvas, 0, 0);
  }

  /** @param {Sprite} sprite */
  #learn(sprite) {
    const { bitmap, width, height } = sprite;
    const context = contextOf(width, height, true);
    context.drawImage(bitmap, 0, 0, width, height);
    const pixels = new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
    const [fours, solid, soft] = /** @type {number[][]} */ ([[], [], []]);
    for (let at = 0; at < pixels.length; at++) {
      const place = Math.floor(at / width) * this.#stride + (at % width);
      const four = pixels.subarray(at, at + 4);
      if ((at % width) + 4 <= width && four.every(isSolid)) {
        fours.push(place, ...four);
        at += 3;
      } else if (isSolid(pixels[at])) solid.push(place, pixels[at]);
      else if (pixels[at] >>> 24) soft.push(place, pixels[at]);
    }
    const ink = { fours: Int32Array.from(fours), solid: Int32Array.from(solid), soft: Int32Array.from(soft) };
    this.#inks.set(sprite, ink);
    return ink;
  }
}

/** @param {number} pixel */
function isSolid(pixel) {
  return pixel >>> 24 === 255;
}

/**
 * Both are 0xAABBGGRR, with colours not multiplied by alpha.
 * @param {number} top
 * @param {number} under
 */
function over(top, under) {
  if (isSolid(under)) return SOLID | mixed(top, under, (top >>> 24) + (top >>> 31));
  if (!under) return top;
  const alpha = (top >>> 24) + ((((under >>> 24) * (255 - (top >>> 24)) + 127) / 255) | 0);
  return (alpha << 24) | mixed(top, under, (((top >>> 24) << 8) / alpha) | 0);
}

/**
 * @param {number} top
 * @param {number} under
 * @param {number} share of 256, that the top one has
 */
function mixed(top, under, share) {
  const rest = 256 - share;
  const redAndBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(under & 0xff00ff, rest)) >>> 8;
  const green = ((top & 0xff00) * share + (under & 0xff00) * rest) >>> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
}
