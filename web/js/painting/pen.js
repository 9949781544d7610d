// The draw commands, which skykit/engine/graphics/draw_list.py defines.

import { Batch } from "./batch.js";
import { around, grown, holds, moved, overlap, transformed } from "./boxes.js";
import { bandsBetween, css } from "./colour.js";
import { familiesOf, setFont, widthInEms } from "./fonts.js";
import { Horizon } from "./horizon.js";
import { Lifter } from "./lifting.js";
import { boxOf, drawSprite, isLarge } from "./sprite.js";
import { Stamper } from "./stamper.js";

const [SPACE, CLIP, RECT, GRADIENT, POLYGON, LINE, PICTURE, BATCH, TEXT, FONT] = Array(10).keys();
const BASELINE = 0.36;
const LARGEST_SPRITE = 6_000_000; // pixels; a registered picture that would be larger is never made whole
const stamper = new Stamper();

/** @typedef {import("./images.js").Images} Images */
/** @typedef {import("./sprite.js").Sprite} Sprite */

/**
 * One method for each command, given the index of its first operand. All of them work in device pixels, and
 * leave their painting until it is known what nearer things hide.
 */
export class Pen {
  /** @type {ArrayLike<number>} */
  numbers = [];
  /** @type {(() => void)[]} */
  #strokes = [];
  /** @type {((horizon: Horizon) => void)[]} */
  #surveys = [];
  #font = ""; // of the next text
  /** @type {{colour: number, stroke: () => void} | undefined} the last box that hid all of the canvas */
  #backdrop;
  #liftsText = false;
  #lifter;
  #canvas;
  #clip;

  /**
   * @param {Context2D} context
   * @param {Images} images
   * @param {number} scale
   * @param {number} left
   * @param {number} top
   * @param {boolean} composing what it paints is kept whole, so the parts need not be
   */
  constructor(context, images, scale, left, top, composing = false) {
    this.composing = composing;
    this.context = context;
    this.images = images;
    this.scale = scale;
    this.left = left;
    this.top = top;
    const { width, height } = context.canvas;
    this.#clip = this.#canvas = { left: 0, top: 0, right: width, bottom: height };
    this.#lifter = new Lifter(this.#canvas);
  }

  /**
   * @param {Drawing} drawing
   * @param {boolean} liftsText leave out the lines that nothing covers, and return them
   */
  run({ numbers, tables = [], texts, pictures }, liftsText = false) {
    const columns = tables instanceof Float64Array ? tables : Float64Array.from(tables); // JSON has only lists
    this.numbers = numbers;
    this.#liftsText = liftsText;
    for (let at = 0; at < numbers.length; ) {
      const command = numbers[at++];
      if (command === POLYGON) at = this.polygon(at);
      else if (command === PICTURE) at = this.picture(at, pictures);
      else if (command === RECT) at = this.rect(at);
      else if (command === BATCH) at = this.batch(at, pictures, columns);
      else if (command === LINE) at = this.line(at);
      else if (command === TEXT) at = this.text(at, texts);
      else if (command === GRADIENT) at = this.gradient(at);
      else if (command === SPACE) at = this.space(at);
      else if (command === CLIP) at = this.clip(at);
      else if (command === FONT) this.#font = texts[numbers[at++]];
      else throw new Error(`unknown draw command ${command}`);
    }
    const { context } = this;
    const horizon = new Horizon(context.canvas);
    for (const survey of this.#surveys.reverse()) survey(horizon);
    context.lineCap = context.lineJoin = "round";
    context.imageSmoothingEnabled = !this.images.sharp;
    context.save();
    for (const stroke of this.#strokes) stroke();
    context.restore();
    return this.#lifter.lines;
  }

  /** @param {number} at */
  space(at) {
    this.scale = this.numbers[at];
    this.left = this.numbers[at + 1];
    this.top = this.numbers[at + 2];
    return at + 3;
  }

  /** @param {number} at */
  clip(at) {
    const { context } = this;
    const box = this.numbers[at + 2] >= 0 ? this.#box(at) : undefined;
    this.#clip = box ? overlap(box, this.#canvas) : this.#canvas;
    this.#strokes.push(() => {
      context.restore();
      context.save();
      if (box) clipTo(context, box);
    });
    return at + 4;
  }

  /** @param {number} at */
  rect(at) {
    const { context, numbers, scale } = this;
    const box = this.#box(at);
    const { left, top } = box;
    const [width, height] = [box.right - left, box.bottom - top];
    const radius = Math.max(0, Math.min(numbers[at + 4] * scale, width / 2, height / 2));
    const band = numbers[at + 5] > 0 ? Math.max(1, Math.round(numbers[at + 5] * scale)) : 0;
    const colour = numbers[at + 6];
    const alpha = numbers[at + 7];
    if (alpha <= 0) return at + 8;
    this.#cover(() => box, band ? grown(box, -band) : undefined);
    if (radius || band) {
      this.#strokes.push(() => {
        this.#ink(colour, alpha);
        context.beginPath();
        context.roundRect(left, top, width, height, radius);
        if (band && 2 * band < Math.min(width, height)) {
          const inner = Math.max(radius - band, 0);
          context.roundRect(left + band, top + band, width - 2 * band, height - 2 * band, inner);
        }
        context.fill("evenodd");
      });
    } else {
      this.#fillBox(box, alpha >= 1, (seen) => {
        this.#ink(colour, alpha);
        context.fillRect(seen.left, seen.top, seen.right - seen.left, seen.bottom - seen.top);
      });
      if (alpha >= 1 && !this.composing && holds(overlap(box, this.#clip), this.#canvas))
        this.#backdrop = { colour, stroke: this.#strokes[this.#strokes.length - 1] };
    }
    return at + 8;
  }

  /**
   * One solid band for each step that the colour takes, which without a GPU beats a real gradient.
   * @param {number} at
   */
  gradient(at) {
    const box = this.#box(at);
    const height = box.bottom - box.top;
    this.#cover(() => box);
    this.#fillBox(box, true, (seen) => {
      const colours = bandsBetween(this.numbers[at + 4], this.numbers[at + 5], height);
      const bands = colours.length;
      this.#fade(1);
      for (let band = 0, top = box.top; band < bands && top < seen.bottom; band++) {
        const bottom = box.top + Math.floor((height * (band + 1)) / bands);
        this.context.fillStyle = colours[band];
        this.context.fillRect(seen.left, top, seen.right - seen.left, bottom - top);
        top = bottom;
      }
    });
    return at + 6;
  }

  /** @param {number} at */
  polygon(at) {
    const { context, numbers, scale, left, top } = this;
    if (numbers[at + 1] > 0) this.#cover(() => this.#around(at + 2));
    this.#strokes.push(() => {
      this.#trace(at + 2, scale, left, top);
      this.#ink(numbers[at], numbers[at + 1]);
      context.fill();
    });
    return at + 3 + 2 * numbers[at + 2];
  }

  /** @param {number} at */
  line(at) {
    const { context, numbers, scale, left, top } = this;
    if (numbers[at + 1] > 0 && numbers[at + 2] > 0) {
      this.#cover(() => grown(this.#around(at + 3), (numbers[at + 2] * scale) / 2));
      this.#strokes.push(() => {
        this.#trace(at + 3, scale, left, top);
        context.strokeStyle = css(numbers[at]);
        this.#fade(numbers[at + 1]);
        context.lineWidth = numbers[at + 2] * scale;
        context.stroke();
      });
    }
    return at + 4 + 2 * numbers[at + 3];
  }

  /**
   * @param {number} at
   * @param {Picture[]} pictures
   */
  picture(at, pictures) {
    const [number, x, y, scaleX, scaleY, angle, alpha, wash, washAmount] = this.#operands(at, 9);
    this.#paintPicture(pictures[number], { x, y, scaleX, scaleY, angle, alpha, wash, washAmount });
    return at + 9;
  }

  /**
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #paintPicture(picture, pose) {
    const { images, scale } = this;
    const { x, y, scaleX, scaleY, angle, alpha, wash, washAmount } = pose;
    if (alpha <= 0 || !this.#isNear(picture, x, y, Math.max(Math.abs(scaleX), Math.abs(scaleY)))) return;
    const isBitmap = images.isRegistered(picture.image);
    const unwieldy = this.composing || picture.width * picture.height * scale * scale > LARGEST_SPRITE;
    const upright = scaleY === 1 && !angle;
    const cornerX = Math.round((x - picture.anchor_x * scaleX) * scale + this.left);
    const cornerY = Math.round((y - picture.anchor_y) * scale + this.top);
    if (unwieldy && !washAmount && isBitmap) this.#stretch(picture, pose);
    else if (upright && scaleX === 1 && cornerX >= this.#canvas.right)
      this.#strokes.push(() => images.prepare(picture, scale));
    else if (upright && scaleX === 1)
      this.#place(images.sprite(picture, scale, wash, washAmount), cornerX, cornerY, alpha);
    else if (images.sharp && isBitmap) this.#pose(images.framed(picture, wash, washAmount), 1, picture, pose);
    else if (upright && scaleX === -1 && !washAmount)
      this.#place(images.mirrored(picture, scale), cornerX, cornerY, alpha);
    else this.#pose(images.sprite(picture, scale, wash, washAmount), scale, picture, pose);
  }

  /**
   * @param {Sprite} sprite
   * @param {number} madeAt the scale of the sprite
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #pose(sprite, madeAt, picture, { x, y, scaleX, scaleY, angle, alpha }) {
    const { context, scale } = this;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => (part * scale) / madeAt);
    const [anchorX, anchorY] = [x * scale + this.left, y * scale + this.top];
    const [cornerX, cornerY] = [-picture.anchor_x * madeAt, -picture.anchor_y * madeAt];
    /** @type {Transform} */
    const transform = [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, anchorX, anchorY];
    this.#cover(() => transformed(boxOf(sprite, cornerX, cornerY), transform));
    this.#strokes.push(() => {
      this.#fade(alpha);
      context.setTransform(...transform);
      drawSprite(context, sprite, cornerX, cornerY);
      context.resetTransform();
    });
  }

  /**
   * Each run of plain sprites is painted together.
   * @param {number} at
   * @param {Picture[]} pictures
   * @param {Float64Array} tables
   */
  batch(at, pictures, tables) {
    const batch = new Batch(this.#operands(at, 8), tables);
    let first = 0;
    for (let next = 0; batch.isPosed && next < batch.count; next++) {
      const pose = batch.poseOf(next);
      if (!pose) continue;
      if (first < next) this.#stamp(batch, first, next, pictures);
      this.#paintPicture(pictures[batch.columns.picture[next]], pose);
      first = next + 1;
    }
    this.#stamp(batch, first, batch.count, pictures);
    return at + 8;
  }

  /**
   * @param {Batch} batch
   * @param {number} first
   * @param {number} end
   * @param {Picture[]} pictures
   */
  #stamp({ columns, xs, ys }, first, end, pictures) {
    const { context, scale, left, top } = this;
    /** @type {Sprite[][]} */
    const [byNumber, sprites] = [[], []];
    const corners = new Int32Array(2 * (end - first));
    for (let at = first; at < end; at++) {
      const number = columns.picture[at];
      const picture = pictures[number];
      if (!this.#isNear(picture, xs[at], ys[at], 1)) continue;
      byNumber[number] ??= this.images.sprite(picture, scale);
      corners[2 * sprites.length] = Math.floor((xs[at] - picture.anchor_x) * scale + left + 0.5);
      corners[2 * sprites.length + 1] = Math.floor((ys[at] - picture.anchor_y) * scale + top + 0.5);
      sprites.push(byNumber[number]);
    }
    const count = sprites.length;
    if (stamper.suits(context, sprites)) {
      for (let stamp = 0; stamp < count && !this.#lifter.isEmpty; stamp++)
        this.#cover(() => boxOf(sprites[stamp], corners[2 * stamp], corners[2 * stamp + 1]));
      const backdrop = this.#backdrop?.stroke === this.#strokes.at(-1) ? this.#backdrop : undefined;
      if (backdrop) this.#strokes.pop();
      this.#strokes.push(() => {
        this.#fade(1);
        stamper.paint(context, sprites, corners, backdrop?.colour);
      });
    } else {
      for (let stamp = 0; stamp < count; stamp++)
        this.#place(sprites[stamp], corners[2 * stamp], corners[2 * stamp + 1], 1);
    }
  }

  /**
   * @param {number} at
   * @param {string[]} texts
   */
  text(at, texts) {
    const { context, numbers, scale } = this;
    const [text, size, alpha] = [texts[numbers[at]], numbers[at + 3] * scale, numbers[at + 6]];
    const font = this.#font;
    this.#font = "";
    if (size < 1 || alpha <= 0) return at + 7;
    const width = widthInEms(context, text, font) * size;
    const left = numbers[at + 1] * scale + this.left - numbers[at + 4] * width;
    const baseline = numbers[at + 2] * scale + this.top + BASELINE * size;
    const colour = css(numbers[at + 5]);
    const line = { text, font: familiesOf(font), size, left, baseline, width, colour, alpha };
    if (this.#liftsText) this.#lifter.offer(line, this.#clip);
    this.#strokes.push(() => {
      if (this.#lifter.has(line)) return;
      setFont(context, size, line.font);
      this.#ink(numbers[at + 5], alpha);
      context.fillText(text, left, baseline);
    });
    return at + 7;
  }

  /**
   * Whether a picture shows, however it is turned, or soon may. Only then is it worth rasterising.
   * @param {Picture} picture
   * @param {number} x
   * @param {number} y
   * @param {number} growth
   */
  #isNear({ width, height, anchor_x, anchor_y }, x, y, growth) {
    const reach = 2 * Math.max(width + Math.abs(anchor_x), height + Math.abs(anchor_y)) * growth * this.scale;
    const across = x * this.scale + this.left;
    const down = y * this.scale + this.top;
    const { right, bottom } = this.#canvas;
    return -reach < across && across < right + reach && -reach < down && down < bottom + reach;
  }

  /**
   * @param {number} at
   * @param {number} count
   * @returns {number[]}
   */
  #operands(at, count) {
    return Array.prototype.slice.call(this.numbers, at, at + count);
  }

  /**
   * Say where a command paints, which matters only if it may be over a lifted line.
   * @param {() => Box} box
   * @param {Box} [hole]
   */
  #cover(box, hole) {
    if (!this.#lifter.isEmpty) this.#lifter.cover(overlap(box(), this.#clip), hole);
  }

  /**
   * @param {Box} box
   * @param {boolean} solid
   * @param {(seen: Box) => void} paint given the part that shows
   */
  #fillBox(box, solid, paint) {
    const shown = overlap(box, this.#clip);
    /** @type {Box | undefined} */
    let seen;
    this.#surveys.push((horizon) => {
      seen = horizon.visible(shown);
      if (solid) horizon.cover(shown);
    });
    this.#strokes.push(() => seen && paint(seen));
  }

  /**
   * A registered picture, with no sprite made of it. Square to the screen, its edges are rounded as a box's
   * are, so neighbours meet with no seam.
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #stretch(picture, { x, y, scaleX, scaleY, angle, alpha }) {
    const { context, scale } = this;
    const quarters = angle / (Math.PI / 2);
    const square = Math.abs(quarters - Math.round(quarters)) < 1e-8;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => (square ? Math.round(part) : part));
    const toMiddleX = (picture.width / 2 - picture.anchor_x) * scaleX;
    const toMiddleY = (picture.height / 2 - picture.anchor_y) * scaleY;
    let middleX = (x + toMiddleX * cos - toMiddleY * sin) * scale + this.left;
    let middleY = (y + toMiddleX * sin + toMiddleY * cos) * scale + this.top;
    let width = Math.abs(picture.width * scaleX * scale);
    let height = Math.abs(picture.height * scaleY * scale);
    if (square && cos) {
      [middleX, width] = withWholeEnds(middleX, width);
      [middleY, height] = withWholeEnds(middleY, height);
    } else if (square) {
      [middleX, height] = withWholeEnds(middleX, height);
      [middleY, width] = withWholeEnds(middleY, width);
    }
    const [flipX, flipY] = [Math.sign(scaleX), Math.sign(scaleY)];
    /** @type {Transform} */
    const transform = [cos * flipX, sin * flipX, -sin * flipY, cos * flipY, middleX, middleY];
    const box = { left: -width / 2, top: -height / 2, right: width / 2, bottom: height / 2 };
    this.#cover(() => transformed(box, transform));
    this.#strokes.push(() => {
      this.#fade(alpha);
      context.setTransform(...transform);
      this.images.stretch(context, picture, -width / 2, -height / 2, width, height);
      context.resetTransform();
    });
  }

  /**
   * An unscaled picture, with its corner at a whole pixel.
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   * @param {number} alpha
   */
  #place(sprite, x, y, alpha) {
    const { context } = this;
    const { outline } = sprite;
    this.#cover(() => boxOf(sprite, x, y));
    if (!outline || !isLarge(sprite)) {
      this.#strokes.push(() => {
        this.#fade(alpha);
        drawSprite(context, sprite, x, y);
      });
      return;
    }
    const clip = this.#clip;
    /** @type {Box[]} */
    let seen;
    this.#surveys.push((horizon) => {
      seen = outline.patches.flatMap((patch) => horizon.visible(overlap(moved(patch, x, y), clip)) ?? []);
      if (alpha >= 1)
        horizon.cover(overlap(moved(outline.bounds, x, y), clip), (column) => y + outline.roofs[column - x]);
    });
    this.#strokes.push(() => {
      this.#fade(alpha);
      for (const box of seen) {
        // A clip rather than a source rectangle, which Chromium draws by a slower route.
        context.save();
        clipTo(context, box);
        drawSprite(context, sprite, x, y);
        context.restore();
      }
    });
  }

  /**
   * @param {number} colour
   * @param {number} alpha
   */
  #ink(colour, alpha) {
    this.context.fillStyle = css(colour);
    this.#fade(alpha);
  }

  /**
   * A canvas ignores an alpha outside 0 to 1, and keeps the last one.
   * @param {number} alpha
   */
  #fade(alpha) {
    this.context.globalAlpha = Math.max(0, Math.min(alpha, 1));
  }

  /**
   * @param {number} at
   * @returns {Box}
   */
  #box(at) {
    const { numbers, scale } = this;
    const left = Math.round(numbers[at] * scale + this.left);
    const top = Math.round(numbers[at + 1] * scale + this.top);
    const right = Math.round((numbers[at] + numbers[at + 2]) * scale + this.left);
    const bottom = Math.round((numbers[at + 1] + numbers[at + 3]) * scale + this.top);
    return { left, top, right: Math.max(left, right), bottom: Math.max(top, bottom) };
  }

  /**
   * The box around a count and that many points.
   * @param {number} at
   * @returns {Box}
   */
  #around(at) {
    const { numbers, scale } = this;
    let box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let point = at + 1; point < at + 1 + 2 * numbers[at]; point += 2) {
      const [x, y] = [numbers[point] * scale + this.left, numbers[point + 1] * scale + this.top];
      box = around(box, { left: x, top: y, right: x, bottom: y });
    }
    return box;
  }

  /**
   * Make a path of a count and that many points.
   * @param {number} at
   * @param {number} scale
   * @param {number} left
   * @param {number} top
   */
  #trace(at, scale, left, top) {
    const { context, numbers } = this;
    const end = at + 1 + 2 * numbers[at];
    context.beginPath();
    for (let point = at + 1; point < end; point += 2) {
      context.lineTo(numbers[point] * scale + left, numbers[point + 1] * scale + top);
    }
  }
}

/**
 * @param {number} middle
 * @param {number} length
 */
function withWholeEnds(middle, length) {
  const [start, end] = [Math.round(middle - length / 2), Math.round(middle + length / 2)];
  return [(start + end) / 2, end - start];
}

/**
 * @param {Context2D} context
 * @param {Box} box
 */
function clipTo(context, { left, top, right, bottom }) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}
