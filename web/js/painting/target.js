// What a pen paints on, with its present space, clip and blending. Its twin is in skykit/hosts/sdl/painting.

import { around, grown, overlap, transformed } from "./boxes.js";
import { Horizon } from "./horizon.js";
import { TextOverlay } from "./text_overlay.js";

/** @type {GlobalCompositeOperation[]} in the order of `BLENDINGS` */
export const OPERATIONS = ["source-over", "lighter", "multiply", "screen", "destination-out"];
/** @type {Transform} */
const UPRIGHT = [1, 0, 0, 1, 0, 0];

/**
 * Commands work in device pixels, as if upright, and the canvas turns them. Their painting waits in `strokes`
 * until it is known what nearer things hide.
 */
export class RenderTarget {
  /** @type {((context: Context2D) => void)[]} */
  strokes = [];
  /** @type {((horizon: Horizon) => void)[]} these run first, from near to far */
  surveys = [];
  scale = 1;
  artScale = 1; // that pictures are rasterised at
  left = 0;
  top = 0;
  turn = UPRIGHT;
  blending = 0;
  /** @type {Box | undefined} for a layer: a box round all that is on it */
  painted;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    /** @type {Box} */
    this.canvas = { left: 0, top: 0, right: width, bottom: height };
    this.clip = this.bounds = this.canvas; // `bounds` is the canvas, as it lies before the turn
    this.overlay = new TextOverlay(this.canvas);
  }

  /** Neither turned nor blended, so that a solid thing hides just what its box holds. */
  get isPlain() {
    return this.turn === UPRIGHT && !this.blending;
  }

  /** Whether `touch` does anything. */
  get isWatched() {
    return Boolean(this.painted) || !this.overlay.isEmpty;
  }

  /**
   * @param {number} scale
   * @param {number} left
   * @param {number} top
   */
  enter(scale, left, top) {
    Object.assign(this, { artScale: scale, left, top });
    this.transform(1, 0);
  }

  /**
   * @param {number} stretch
   * @param {number} angle
   */
  transform(stretch, angle) {
    this.scale = this.artScale * stretch;
    if (!angle && this.turn === UPRIGHT) return;
    this.turn = angle ? turnAbout(this.left, this.top, angle) : UPRIGHT;
    this.bounds = angle ? transformed(this.canvas, turnAbout(this.left, this.top, -angle)) : this.canvas;
    this.blend(this.blending);
  }

  /** @param {number} blending */
  blend(blending) {
    const { turn } = this;
    this.blending = blending;
    this.strokes.push((context) => {
      context.setTransform(...turn);
      context.globalCompositeOperation = OPERATIONS[blending];
    });
  }

  /** @param {Box} [box] */
  clipTo(box) {
    const { left, top, right, bottom } = transformed(box ?? this.bounds, this.turn);
    const [l, t, r, b] = [left, top, right, bottom].map(Math.round);
    this.clip = overlap({ left: l, top: t, right: r, bottom: b }, this.canvas);
    const { clip } = this;
    this.strokes.push((context) => {
      context.restore();
      context.save();
      if (box) clipTo(context, clip);
    });
    this.blend(this.blending);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @returns {Box}
   */
  box(x, y, width, height) {
    const { scale } = this;
    const [left, top] = [Math.round(x * scale + this.left), Math.round(y * scale + this.top)];
    const right = Math.round((x + width) * scale + this.left);
    const bottom = Math.round((y + height) * scale + this.top);
    return { left, top, right: Math.max(left, right), bottom: Math.max(top, bottom) };
  }

  /**
   * Say where a command paints, which matters to a layer, and to any text in the overlay.
   * @param {() => Box} box
   * @param {Box} [hole] in which nothing is painted
   */
  touch(box, hole) {
    if (this.isWatched) this.cover(transformed(box(), this.turn), this.turn === UPRIGHT ? hole : undefined);
  }

  /**
   * The same, for a box of the canvas itself.
   * @param {Box} box
   * @param {Box} [hole]
   */
  cover(box, hole) {
    this.overlay.cover(overlap(box, this.clip), hole);
    if (this.painted) this.painted = around(this.painted, grown(box, 2));
  }

  /** @param {Context2D} context */
  paint(context) {
    const horizon = new Horizon(context.canvas);
    for (const survey of this.surveys.reverse()) survey(horizon);
    context.lineCap = context.lineJoin = "round";
    context.save();
    for (const stroke of this.strokes) stroke(context);
    context.restore();
  }
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @returns {Transform}
 */
function turnAbout(x, y, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos];
}

/**
 * @param {Context2D} context
 * @param {Box} box
 */
export function clipTo(context, { left, top, right, bottom }) {
  context.beginPath();
  context.rect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  context.clip();
}

/**
 * A canvas ignores an alpha outside 0 to 1, and keeps the last one.
 * @param {Context2D} context
 * @param {number} alpha
 */
export function fade(context, alpha) {
  context.globalAlpha = Math.max(0, Math.min(alpha, 1));
}
