// Paints the commands of skykit/engine/graphics/draw_list.py. skykit/hosts/sdl/painting/pen.py is its twin.

import { Batch } from "./batch.js";
import { around, grown, holds, overlap } from "./boxes.js";
import { bandsBetween, css, glowOf, WHITE } from "./colour.js";
import { familiesOf, widthInEms, writeLine } from "./fonts.js";
import { PicturePen } from "./pictures.js";
import { withScratch } from "./sprite.js";
import { fade, OPERATIONS, RenderTarget } from "./target.js";

const [SPACE, CLIP, RECT, GRADIENT, POLYGON, LINE, PICTURE, BATCH, TEXT, FONT, ...LATER] = Array(16).keys();
const [GLOW, PIXELS, TINT, TRANSFORM, BLEND, LAYER] = LATER;
const BASELINE = 0.36;
const USUAL_FONT = { name: "", outline: 0, colour: 0 };
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

/** One method for each command, which takes its operands from the draw list. */
export class Pen {
  overlaysText = false; // leave out the lines that nothing covers, for `target.overlay`
  #at = 0;
  #font = USUAL_FONT; // of the next text
  #drawing;
  #base;

  /**
   * @param {{width: number, height: number}} size
   * @param {import("./images.js").Images} images
   * @param {Drawing} drawing
   * @param {number[]} base the scale and origin that every space is measured in
   * @param {boolean} composing
   */
  constructor({ width, height }, images, drawing, base = [1, 0, 0], composing = false) {
    this.target = new RenderTarget(width, height);
    this.pictures = new PicturePen(this.target, images, composing);
    this.#drawing = drawing;
    this.#base = base;
  }

  /** Read the commands, ready for `paint`. */
  read(start = 0, end = this.#drawing.numbers.length) {
    const { target, pictures } = this;
    const { texts, tables } = this.#drawing;
    const next = this.#next;
    this.#space(1, 0, 0);
    for (this.#at = start; this.#at < end; ) {
      const command = next();
      if (command === POLYGON) this.polygon(next(), next(), this.#points());
      else if (command === PICTURE) this.picture();
      else if (command === RECT) this.rect(this.#box(), next(), next(), next(), next());
      else if (command === BATCH) pictures.batch(new Batch(this.#take(8), tables), this.#drawing.pictures);
      else if (command === LINE) this.line(next(), next(), next() * target.scale, this.#points());
      else if (command === TEXT) this.text(texts[next()], this.#take(6));
      else if (command === GRADIENT) this.gradient(this.#box(), next(), next());
      else if (command === SPACE) this.#space(next(), next(), next());
      else if (command === CLIP) this.clip(this.#take(4));
      else if (command === FONT) this.#font = { name: texts[next()], outline: next(), colour: next() };
      else if (command === GLOW) this.glow(this.#take(5));
      else if (command === PIXELS) this.pixels(this.#take(8));
      else if (command === TRANSFORM) target.transform(next(), next());
      else if (command === BLEND) target.blend(next());
      else if (command === LAYER) this.layer(this.#take(4));
      else if (command !== TINT) throw new Error(`unknown draw command ${command}`);
      pictures.tint = command === TINT ? next() : WHITE;
    }
    return this;
  }

  /** @param {Context2D} context */
  paint(context) {
    context.imageSmoothingEnabled = !this.pictures.images.sharp;
    this.target.paint(context);
  }

  /** @param {number[]} operands */
  clip([x, y, width, height]) {
    this.target.clipTo(width < 0 ? undefined : this.target.box(x, y, width, height));
  }

  /** @param {number[]} operands */
  layer([blending, alpha, resolution, length]) {
    const { target } = this;
    const [width, height] = [target.canvas.right, target.canvas.bottom].map((side) =>
      Math.ceil(side * resolution),
    );
    const base = this.#base.map((part) => part * resolution);
    const pen = new Pen({ width, height }, this.pictures.images, this.#drawing, base);
    pen.target.painted = NOWHERE;
    pen.read(this.#at, this.#at + length);
    this.#at += length;
    const { left, top, right, bottom } = overlap(pen.target.painted, pen.target.canvas);
    if (!(left < right && top < bottom)) return;
    const [x, y] = [Math.floor(left), Math.floor(top)];
    const [across, down] = [Math.ceil(right) - x, Math.ceil(bottom) - y];
    const [l, t, r, b] = [x, y, x + across, y + down].map((edge) => Math.round(edge / resolution));
    target.cover({ left: l, top: t, right: r, bottom: b });
    target.strokes.push((context) =>
      withScratch(width, height, (ground) => {
        ground.clearRect(0, 0, width, height);
        pen.paint(ground);
        context.save();
        context.resetTransform();
        context.globalCompositeOperation = OPERATIONS[blending];
        fade(context, alpha);
        context.drawImage(ground.canvas, x, y, across, down, l, t, r - l, b - t);
        context.restore();
      }),
    );
  }

  picture() {
    const [number, x, y, scaleX, scaleY, angle, alpha, wash, washAmount] = this.#take(9);
    const pose = { x, y, scaleX, scaleY, angle, alpha, wash, washAmount };
    this.pictures.picture(this.#drawing.pictures[number], pose);
  }

  /** @param {number[]} operands */
  pixels([start, width, height, x, y, scale, alpha, smooth]) {
    const { buffer, byteOffset } = this.#drawing.tables;
    const image = new ImageData(width, height);
    image.data.set(new Uint8Array(buffer, byteOffset + 8 * start, image.data.length));
    this.pictures.pixels(image, this.target.box(x, y, width * scale, height * scale), alpha, Boolean(smooth));
  }

  /**
   * @param {Box} box
   * @param {number} rounding
   * @param {number} outline
   * @param {number} colour
   * @param {number} alpha
   */
  rect(box, rounding, outline, colour, alpha) {
    const { target } = this;
    const { left, top } = box;
    const [width, height] = [box.right - left, box.bottom - top];
    const radius = Math.max(0, Math.min(rounding * target.scale, width / 2, height / 2));
    const band = outline > 0 ? Math.max(1, Math.round(outline * target.scale)) : 0;
    if (alpha <= 0) return;
    target.touch(() => box, band ? grown(box, -band) : undefined);
    if (radius || band) {
      target.strokes.push((context) => {
        ink(context, colour, alpha);
        context.beginPath();
        context.roundRect(left, top, width, height, radius);
        if (band && 2 * band < Math.min(width, height)) {
          const inner = Math.max(radius - band, 0);
          context.roundRect(left + band, top + band, width - 2 * band, height - 2 * band, inner);
        }
        context.fill("evenodd");
      });
      return;
    }
    this.#fillBox(box, alpha >= 1, (context, seen) => {
      ink(context, colour, alpha);
      context.fillRect(seen.left, seen.top, seen.right - seen.left, seen.bottom - seen.top);
    });
    if (
      alpha >= 1 &&
      target.isPlain &&
      !this.pictures.composing &&
      holds(overlap(box, target.clip), target.canvas)
    )
      this.pictures.backdrop = { colour, stroke: target.strokes.at(-1) };
  }

  /**
   * @param {Box} box
   * @param {number} start
   * @param {number} end
   */
  gradient(box, start, end) {
    const [height, { isPlain }] = [box.bottom - box.top, this.target];
    this.target.touch(() => box);
    this.#fillBox(box, true, (context, seen) => {
      fade(context, 1);
      if (!isPlain) {
        context.fillStyle = context.createLinearGradient(0, box.top, 0, box.bottom);
        for (const [stop, colour] of [start, end].entries())
          context.fillStyle.addColorStop(stop, css(colour));
        context.fillRect(box.left, box.top, box.right - box.left, height);
        return;
      }
      // One solid band for each step that the colour takes, which without a GPU beats a real gradient.
      const colours = bandsBetween(start, end, height);
      for (let band = 0, top = box.top; band < colours.length && top < seen.bottom; band++) {
        const bottom = box.top + Math.floor((height * (band + 1)) / colours.length);
        context.fillStyle = colours[band];
        context.fillRect(seen.left, top, seen.right - seen.left, bottom - top);
        top = bottom;
      }
    });
  }

  /** @param {number[]} operands */
  glow([x, y, radius, colour, alpha]) {
    const { target } = this;
    const { turn } = target;
    const { left, top, right, bottom } = target.box(x - radius, y - radius, 2 * radius, 2 * radius);
    if (alpha <= 0 || left === right || top === bottom) return;
    target.touch(() => ({ left, top, right, bottom }));
    target.strokes.push((context) => {
      fade(context, alpha);
      context.fillStyle = glowOf(context, colour);
      context.transform((right - left) / 2, 0, 0, (bottom - top) / 2, (left + right) / 2, (top + bottom) / 2);
      context.beginPath();
      context.arc(0, 0, 1, 0, 2 * Math.PI);
      context.fill();
      context.setTransform(...turn);
    });
  }

  /**
   * @param {number} colour
   * @param {number} alpha
   * @param {number[]} points
   */
  polygon(colour, alpha, points) {
    if (alpha <= 0) return;
    this.target.touch(() => boxAround(points));
    this.target.strokes.push((context) => {
      trace(context, points);
      ink(context, colour, alpha);
      context.fill();
    });
  }

  /**
   * @param {number} colour
   * @param {number} alpha
   * @param {number} width in pixels
   * @param {number[]} points
   */
  line(colour, alpha, width, points) {
    if (alpha <= 0 || width <= 0) return;
    this.target.touch(() => grown(boxAround(points), width / 2));
    this.target.strokes.push((context) => {
      trace(context, points);
      fade(context, alpha);
      context.strokeStyle = css(colour);
      context.lineWidth = width;
      context.stroke();
    });
  }

  /**
   * @param {string} text
   * @param {number[]} operands
   */
  text(text, [x, y, units, align, colour, alpha]) {
    const { target } = this;
    const [font, size] = [this.#font, units * target.scale];
    this.#font = USUAL_FONT;
    if (size < 1 || alpha <= 0) return;
    const width = widthInEms(text, font.name) * size;
    const left = x * target.scale + target.left - align * width;
    const baseline = y * target.scale + target.top + BASELINE * size;
    const outline = font.outline * target.scale;
    /** @type {Line} */
    const line = {
      ...{ text, font: familiesOf(font.name), size, left, baseline, width, alpha, outline },
      colour: css(colour),
      outline_colour: css(font.colour),
    };
    if (this.overlaysText && target.isPlain) target.overlay.offer(line, target.clip);
    else
      target.touch(() =>
        grown({ left, top: baseline, right: left + width, bottom: baseline }, size + outline),
      );
    target.strokes.push((context) => {
      if (target.overlay.has(line)) return;
      fade(context, alpha);
      writeLine(context, line, left, baseline, 1);
    });
  }

  /**
   * @param {Box} box
   * @param {boolean} solid
   * @param {(context: Context2D, seen: Box) => void} paint given the part that shows
   */
  #fillBox(box, solid, paint) {
    const { target } = this;
    const shown = overlap(box, target.clip);
    /** @type {Box | undefined} */
    let seen = box;
    if (target.isPlain)
      target.surveys.push((horizon) => {
        seen = horizon.visible(shown);
        if (solid) horizon.cover(shown);
      });
    target.strokes.push((context) => seen && paint(context, seen));
  }

  /**
   * @param {number} scale
   * @param {number} left
   * @param {number} top
   */
  #space(scale, left, top) {
    const [baseScale, baseLeft, baseTop] = this.#base;
    this.target.enter(scale * baseScale, left * baseScale + baseLeft, top * baseScale + baseTop);
  }

  #next = () => this.#drawing.numbers[this.#at++];

  /** @param {number} count */
  #take(count) {
    const operands = [];
    while (operands.length < count) operands.push(this.#next());
    return operands;
  }

  #box() {
    return this.target.box(this.#next(), this.#next(), this.#next(), this.#next());
  }

  /** A count and that many points, as x0, y0, x1, y1 in pixels. */
  #points() {
    const { scale, left, top } = this.target;
    const points = [];
    for (let count = this.#next(); count > 0; count--)
      points.push(this.#next() * scale + left, this.#next() * scale + top);
    return points;
  }
}

/**
 * @param {Context2D} context
 * @param {number} colour
 * @param {number} alpha
 */
function ink(context, colour, alpha) {
  context.fillStyle = css(colour);
  fade(context, alpha);
}

/**
 * @param {Context2D} context
 * @param {number[]} points
 */
function trace(context, points) {
  context.beginPath();
  for (let at = 0; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
}

/** @param {number[]} points */
function boxAround(points) {
  let box = NOWHERE;
  for (let at = 0; at < points.length; at += 2) {
    const [x, y] = [points[at], points[at + 1]];
    box = around(box, { left: x, top: y, right: x, bottom: y });
  }
  return box;
}
