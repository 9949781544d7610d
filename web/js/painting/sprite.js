// A picture as a bitmap, and the copies that can be made of one.

import { area, overlap } from "./boxes.js";
import { css } from "./colour.js";
import { outlineOf } from "./outline.js";

const LARGE = 60_000; // pixels; for a smaller bitmap, one plain call is the cheapest
const MOST_SCRATCHES = 6;
const WORTH_TRIMMING = 0.85; // of its area is left

/**
 * The bitmap is painted in the box at `left` and `top`. That and the outline are from the picture's corner.
 * @typedef {object} Sprite
 * @property {ImageBitmap} bitmap
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 * @property {import("./outline.js").Outline} [outline]
 */

/** A browser that resists fingerprinting answers with noise. */
export const readsPixels = contextOf(4, 4, true)
  .getImageData(0, 0, 4, 4)
  .data.every((part) => !part);

/**
 * Take what a context holds, without its clear margins.
 * @param {OffscreenCanvasRenderingContext2D} context
 * @returns {Sprite}
 */
export function trimmed(context) {
  const { width, height } = context.canvas;
  if (!readsPixels) return stretched(context, width, height);
  const outline = outlineOf(context.getImageData(0, 0, width, height));
  const whole = { ...stretched(context, width, height), outline };
  // One clear pixel stays all round, for a turned edge to fade into.
  const { bounds } = outline;
  const kept = overlap(
    { left: bounds.left - 1, top: bounds.top - 1, right: bounds.right + 1, bottom: bounds.bottom + 1 },
    { left: 0, top: 0, right: width, bottom: height },
  );
  if (area(kept) > WORTH_TRIMMING * width * height) return whole;
  const { left, top, right, bottom } = kept;
  const bitmap = bitmapOf(right - left, bottom - top, (cut) => cut.drawImage(whole.bitmap, -left, -top));
  whole.bitmap.close();
  return { bitmap, left, top, width: bitmap.width, height: bitmap.height, outline };
}

/**
 * Take what a context holds, to be painted at this size.
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @returns {Sprite}
 */
export function stretched(context, width, height) {
  return { bitmap: takeBitmap(context), left: 0, top: 0, width, height };
}

/**
 * @param {Sprite} sprite
 * @param {number} colour
 * @param {number} level of 255
 * @returns {Sprite}
 */
export function washed({ bitmap, left, top, width, height, outline }, colour, level) {
  const copy = bitmapOf(bitmap.width, bitmap.height, (context) => {
    context.drawImage(bitmap, 0, 0);
    context.globalCompositeOperation = "source-atop";
    context.globalAlpha = level / 255;
    context.fillStyle = css(colour);
    context.fillRect(0, 0, bitmap.width, bitmap.height);
  });
  return { bitmap: copy, left, top, width, height, outline };
}

/**
 * @param {Sprite} sprite
 * @returns {Sprite}
 */
export function framed({ bitmap, left, top, width, height }) {
  const copy = bitmapOf(width + 2, height + 2, (context) => context.drawImage(bitmap, 1, 1, width, height));
  return { bitmap: copy, left: left - 1, top: top - 1, width: copy.width, height: copy.height };
}

/**
 * Mirrored about the picture's corner, so that it lies to the left of that.
 * @param {Sprite} sprite
 * @returns {Sprite}
 */
export function mirrored({ bitmap, left, top, width, height }) {
  const copy = bitmapOf(bitmap.width, bitmap.height, (context) => {
    context.scale(-1, 1);
    context.drawImage(bitmap, -bitmap.width, 0);
  });
  return { bitmap: copy, left: -left - width, top, width, height };
}

/**
 * @param {Context2D} context
 * @param {Sprite} sprite
 * @param {number} x of the picture's corner
 * @param {number} y
 */
export function drawSprite(context, { bitmap, left, top, width, height }, x, y) {
  context.drawImage(bitmap, x + left, y + top, width, height);
}

/**
 * Where `drawSprite` paints.
 * @param {Sprite} sprite
 * @param {number} x
 * @param {number} y
 * @returns {Box}
 */
export function boxOf({ left, top, width, height }, x, y) {
  return { left: x + left, top: y + top, right: x + left + width, bottom: y + top + height };
}

/** @param {Sprite} sprite */
export function isLarge({ width, height }) {
  return width * height >= LARGE;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function contextOf(width, height, willReadFrequently = false) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently });
  if (!context) throw new Error("the browser has no memory left for pictures");
  return context;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} paint
 */
export function bitmapOf(width, height, paint) {
  const context = contextOf(width, height);
  paint(context);
  return takeBitmap(context);
}

/** @type {OffscreenCanvasRenderingContext2D[]} the longest unused is first */
const scratches = [];

/**
 * Borrow a canvas, which still holds whatever was last painted on it.
 * @param {number} width
 * @param {number} height
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} use
 */
export function withScratch(width, height, use) {
  const found = scratches.findIndex(({ canvas }) => canvas.width === width && canvas.height === height);
  const scratch = found < 0 ? contextOf(width, height) : scratches.splice(found, 1)[0];
  use(scratch);
  if (scratches.push(scratch) > MOST_SCRATCHES) takeBitmap(scratches.splice(0, 1)[0]).close();
}

/** @param {OffscreenCanvasRenderingContext2D} context */
function takeBitmap({ canvas }) {
  const bitmap = canvas.transferToImageBitmap();
  canvas.width = canvas.height = 0; // Safari counts a canvas until it is collected
  return bitmap;
}
