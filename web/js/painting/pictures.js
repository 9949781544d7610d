// Paints pictures, batches and pixels. skykit/hosts/sdl/painting/pictures.py is its twin.

import { moved, overlap, transformed } from "./boxes.js";
import { WHITE } from "./colour.js";
import { regionAt } from "./images.js";
import { boxOf, drawSprite, isLarge, withScratch } from "./sprite.js";
import { Stamper } from "./stamper.js";
import { clipTo, fade } from "./target.js";

const LARGEST_SPRITE = 6_000_000; // pixels; a registered picture that would be larger is never made whole
const UNBLURRED = 1.25; // times that an SVG's bitmap can be enlarged and still look sharp
const stamper = new Stamper();

/** @typedef {import("./sprite.js").Sprite} Sprite */

export class PicturePen {
  tint = WHITE;
  /** @type {{colour: number, stroke: unknown} | undefined} the last box that hid all of the canvas */
  backdrop;

  /**
   * @param {import("./target.js").RenderTarget} target
   * @param {import("./images.js").Images} images
   * @param {boolean} composing what it paints is kept whole, so the parts need not be
   */
  constructor(target, images, composing) {
    this.target = target;
    this.images = images;
    this.composing = composing;
  }

  /**
   * @param {Picture} picture
   * @param {Pose} pose
   */
  picture(picture, pose) {
    const { images, target, tint } = this;
    const { scale, artScale } = target;
    const { x, y, scaleX, scaleY, angle, alpha, wash, washAmount } = pose;
    if (alpha <= 0 || !this.#isNear(picture, x, y, Math.max(Math.abs(scaleX), Math.abs(scaleY)))) return;
    const isBitmap = images.isRegistered(picture.image);
    const unwieldy = this.composing || picture.width * picture.height * scale * scale > LARGEST_SPRITE;
    const hasOwnColours = !washAmount && tint === WHITE;
    const isUpright = scaleY === 1 && !angle;
    const isPlain = isUpright && scaleX === 1;
    const cornerX = Math.round((x - picture.anchor_x * scaleX) * scale + target.left);
    const cornerY = Math.round((y - picture.anchor_y) * scale + target.top);
    const growth = (Math.max(Math.abs(scaleX), Math.abs(scaleY)) * scale) / artScale;
    const madeAt =
      growth > UNBLURRED && images.isSvg(picture.image) ? finer(picture, artScale, growth) : artScale;
    const sprite = () => images.sprite(picture, madeAt, tint, wash, washAmount);
    if (unwieldy && hasOwnColours && isBitmap) this.#stretch(picture, pose);
    else if (isPlain && cornerX >= target.bounds.right)
      target.strokes.push(() => images.prepare(picture, madeAt));
    else if (isPlain && scale === artScale) this.#place(sprite(), cornerX, cornerY, alpha);
    else if (isPlain) this.#fit(sprite(), madeAt, picture, pose);
    else if (images.sharp && isBitmap)
      this.#pose(images.framed(picture, tint, wash, washAmount), 1, picture, pose);
    else if (isUpright && scaleX === -1 && hasOwnColours && scale === artScale)
      this.#place(images.mirrored(picture, scale), cornerX, cornerY, alpha);
    else this.#pose(sprite(), madeAt, picture, pose);
  }

  /**
   * Each run of plain sprites is painted together.
   * @param {import("./batch.js").Batch} batch
   * @param {Picture[]} pictures
   */
  batch(batch, pictures) {
    const isStretched = this.target.scale !== this.target.artScale;
    let first = 0;
    for (let next = 0; (batch.isPosed || isStretched) && next < batch.count; next++) {
      const pose = batch.poseOf(next);
      const isPlain = pose.scaleX === 1 && pose.scaleY === 1 && pose.alpha === 1;
      if (isPlain && !pose.angle && !pose.washAmount && !isStretched) continue;
      if (first < next) this.#stamp(batch, first, next, pictures);
      this.picture(pictures[batch.columns.picture[next]], pose);
      first = next + 1;
    }
    this.#stamp(batch, first, batch.count, pictures);
  }

  /**
   * @param {ImageData} image
   * @param {Box} box
   * @param {number} alpha
   * @param {boolean} smooth
   */
  pixels(image, box, alpha, smooth) {
    this.target.touch(() => box);
    this.target.strokes.push((context) =>
      withScratch(image.width, image.height, (scratch) => {
        scratch.putImageData(image, 0, 0);
        fade(context, alpha);
        context.imageSmoothingEnabled = smooth;
        context.drawImage(scratch.canvas, box.left, box.top, box.right - box.left, box.bottom - box.top);
        context.imageSmoothingEnabled = !this.images.sharp;
      }),
    );
  }

  /**
   * @param {import("./batch.js").Batch} batch
   * @param {number} first
   * @param {number} end
   * @param {Picture[]} pictures
   */
  #stamp({ columns, xs, ys }, first, end, pictures) {
    const { target } = this;
    const { scale, left, top, strokes } = target;
    /** @type {Sprite[][]} */
    const [byNumber, sprites] = [[], []];
    const corners = new Int32Array(2 * (end - first));
    for (let at = first; at < end; at++) {
      const number = columns.picture[at];
      const picture = pictures[number];
      if (!this.#isNear(picture, xs[at], ys[at], 1)) continue;
      byNumber[number] ??= this.images.sprite(picture, scale, this.tint);
      corners[2 * sprites.length] = Math.floor((xs[at] - picture.anchor_x) * scale + left + 0.5);
      corners[2 * sprites.length + 1] = Math.floor((ys[at] - picture.anchor_y) * scale + top + 0.5);
      sprites.push(byNumber[number]);
    }
    if (!target.isPlain || target.painted || !stamper.suits(target.canvas, sprites)) {
      for (const [at, sprite] of sprites.entries())
        this.#place(sprite, corners[2 * at], corners[2 * at + 1], 1);
      return;
    }
    for (let at = 0; at < sprites.length && target.isWatched; at++)
      target.touch(() => boxOf(sprites[at], corners[2 * at], corners[2 * at + 1]));
    const backdrop = this.backdrop?.stroke === strokes.at(-1) ? this.backdrop : undefined;
    if (backdrop) strokes.pop();
    strokes.push((context) => {
      fade(context, 1);
      stamper.paint(context, sprites, corners, backdrop?.colour);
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
    const { target } = this;
    const { outline } = sprite;
    target.touch(() => boxOf(sprite, x, y));
    if (!outline || !isLarge(sprite) || !target.isPlain) {
      target.strokes.push((context) => {
        fade(context, alpha);
        drawSprite(context, sprite, x, y);
      });
      return;
    }
    const { clip } = target;
    /** @type {Box[]} */
    let seen;
    target.surveys.push((horizon) => {
      seen = outline.patches.flatMap((patch) => horizon.visible(overlap(moved(patch, x, y), clip)) ?? []);
      if (alpha >= 1)
        horizon.cover(overlap(moved(outline.bounds, x, y), clip), (column) => y + outline.roofs[column - x]);
    });
    target.strokes.push((context) => {
      fade(context, alpha);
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
   * A picture in a stretched space. Its edges are rounded as a box's are, so neighbours meet with no seam.
   * @param {Sprite} sprite
   * @param {number} madeAt the scale of the sprite
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #fit(sprite, madeAt, picture, { x, y, alpha }) {
    const box = this.target.box(x - picture.anchor_x, y - picture.anchor_y, picture.width, picture.height);
    const { width, height } = regionAt(picture, madeAt);
    const [across, down] = [(box.right - box.left) / width, (box.bottom - box.top) / height];
    this.#through([across, 0, 0, down, box.left, box.top], boxOf(sprite, 0, 0), alpha, (context) =>
      drawSprite(context, sprite, 0, 0),
    );
  }

  /**
   * @param {Sprite} sprite
   * @param {number} madeAt the scale of the sprite
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #pose(sprite, madeAt, picture, { x, y, scaleX, scaleY, angle, alpha }) {
    const { scale, left, top } = this.target;
    const [cos, sin] = [(Math.cos(angle) * scale) / madeAt, (Math.sin(angle) * scale) / madeAt];
    const [cornerX, cornerY] = [-picture.anchor_x * madeAt, -picture.anchor_y * madeAt];
    this.#through(
      [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x * scale + left, y * scale + top],
      boxOf(sprite, cornerX, cornerY),
      alpha,
      (context) => drawSprite(context, sprite, cornerX, cornerY),
    );
  }

  /**
   * A registered picture, with no sprite made of it. Square to the screen, its edges are rounded as a box's are.
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #stretch(picture, { x, y, scaleX, scaleY, angle, alpha }) {
    const { scale, left, top } = this.target;
    const quarters = angle / (Math.PI / 2);
    const square = Math.abs(quarters - Math.round(quarters)) < 1e-8;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => (square ? Math.round(part) : part));
    const toMiddleX = (picture.width / 2 - picture.anchor_x) * scaleX;
    const toMiddleY = (picture.height / 2 - picture.anchor_y) * scaleY;
    let middleX = (x + toMiddleX * cos - toMiddleY * sin) * scale + left;
    let middleY = (y + toMiddleX * sin + toMiddleY * cos) * scale + top;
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
    this.#through(
      [cos * flipX, sin * flipX, -sin * flipY, cos * flipY, middleX, middleY],
      { left: -width / 2, top: -height / 2, right: width / 2, bottom: height / 2 },
      alpha,
      (context) => this.images.stretch(context, picture, -width / 2, -height / 2, width, height),
    );
  }

  /**
   * @param {Transform} transform
   * @param {Box} box where `paint` paints, before that
   * @param {number} alpha
   * @param {(context: Context2D) => void} paint
   */
  #through(transform, box, alpha, paint) {
    const { turn } = this.target;
    this.target.touch(() => transformed(box, transform));
    this.target.strokes.push((context) => {
      fade(context, alpha);
      context.transform(...transform);
      paint(context);
      context.setTransform(...turn);
    });
  }

  /**
   * Whether a picture shows, however it is turned, or soon may. Only then is it worth rasterising.
   * @param {Picture} picture
   * @param {number} x
   * @param {number} y
   * @param {number} growth
   */
  #isNear({ width, height, anchor_x, anchor_y }, x, y, growth) {
    const { scale, left, top, bounds } = this.target;
    const reach = 2 * Math.max(width + Math.abs(anchor_x), height + Math.abs(anchor_y)) * growth * scale;
    const across = x * scale + left;
    const down = y * scale + top;
    const isBeside = bounds.left - reach < across && across < bounds.right + reach;
    return isBeside && bounds.top - reach < down && down < bounds.bottom + reach;
  }
}

/**
 * The scale at which to rasterise an enlarged SVG. It doubles, so that a tween needs few bitmaps.
 * @param {Picture} picture
 * @param {number} scale
 * @param {number} growth
 */
function finer({ width, height }, scale, growth) {
  const [area, wanted] = [Math.max(1, width * height), (scale * growth) / UNBLURRED];
  while (scale < wanted && 4 * area * scale * scale <= LARGEST_SPRITE) scale *= 2;
  return scale;
}

/**
 * @param {number} middle
 * @param {number} length
 */
function withWholeEnds(middle, length) {
  const [start, end] = [Math.round(middle - length / 2), Math.round(middle + length / 2)];
  return [(start + end) / 2, end - start];
}
