// Pictures as bitmaps: art, registered images and composed ones, each made once per scale.

import { decodeBytes } from "../page/dom.js";
import { BRIEF, LASTING, SpriteCache } from "./cache.js";
import { stepsBetween, WHITE } from "./colour.js";
import { bitmapOf, contextOf, framed, isLarge, mirrored, stretched, trimmed, washed } from "./sprite.js";

const UNSEEN_STEPS = 6; // of 255, between two neighbours for a few frames
const LARGEST_TILE = 256 * 256; // pixels
const BAND_PIXELS = 1_000_000; // recoloured at a time
const LONGEST_SIDE = 16_384;
const MOST_PIXELS = 16_000_000; // iOS refuses a larger canvas; past either limit a picture is stretched

/** @typedef {import("./sprite.js").Sprite} Sprite */
/** @typedef {(context: Context2D, drawing: Drawing, base: number[]) => void} PaintInto */

export class Images {
  cache = new SpriteCache();
  /** @type {Map<string, {image: HTMLImageElement, width: number, height: number}>} */
  #art = new Map();
  /** @type {Map<string, {bitmap?: ImageBitmap, shrink: number}>} */
  #registered = new Map();
  /** @type {Map<string, ComposeImage>} */
  #composed = new Map();
  /** @type {Map<string, Set<string>>} for each image, those composed from it */
  #users = new Map();
  /** @type {WeakMap<Picture, string>} */
  #keys = new WeakMap();
  /** @type {WeakMap<Sprite, [colour: number, level: number]>} */
  #washes = new WeakMap();
  #washedInFrame = -1;
  #cutInFrame = -1;
  #paintInto;

  /**
   * @param {PaintInto} paintInto
   * @param {boolean} sharp bitmaps are never smoothed
   */
  constructor(paintInto, sharp) {
    this.sharp = sharp;
    this.#paintInto = paintInto;
  }

  /**
   * One of the project's pictures, in place of any that had its names. Gives its size.
   * @param {string} path
   * @param {string[]} names
   * @param {Blob} data
   */
  async addFile(path, names, data) {
    const refuse = () => Promise.reject(new Error(`assets/${path} cannot be read as a picture`));
    const image = await (/\.svg$/i.test(path) ? decodeSvg(data) : decodeBitmap(data)).catch(refuse);
    for (const name of names) {
      this.#remove(name);
      if (image instanceof ImageBitmap) this.#registered.set(name, { bitmap: image, shrink: 1 });
      else this.#art.set(name, { image, width: image.width, height: image.height });
    }
    return [image.width, image.height];
  }

  /** @param {RegisterImage} request */
  async register({ name, data, tint, colour_key }) {
    this.#remove(name);
    if (data === null) return;
    /** @type {{bitmap?: ImageBitmap, shrink: number}} */
    const slot = { shrink: 1 };
    this.#registered.set(name, slot);
    slot.bitmap = await decodeBitmap(new Blob([decodeBytes(data)]))
      .then((bitmap) => {
        if (tint === WHITE && colour_key === null) return bitmap;
        // Recolouring takes a canvas, which cannot be as large as an image can.
        while (bitmap.width * bitmap.height * slot.shrink ** 2 > MOST_PIXELS) slot.shrink /= 2;
        const recoloured = recolour(bitmap, slot.shrink, tint, colour_key);
        bitmap.close();
        return recoloured;
      })
      .catch(() => undefined);
    if (this.#registered.get(name) === slot) this.#repaint(name);
    else slot.bitmap?.close();
  }

  /** @param {ComposeImage} request */
  compose(request) {
    this.#remove(request.name);
    this.#composed.set(request.name, request);
    for (const { image } of request.drawing.pictures) {
      this.#users.set(image, (this.#users.get(image) ?? new Set()).add(request.name));
    }
  }

  /**
   * @param {Picture} picture
   * @param {number} scale
   */
  sprite(picture, scale, tint = WHITE, wash = 0, washAmount = 0) {
    let region = this.#keys.get(picture);
    if (region === undefined) {
      const { x, y, width, height, rotated, colour_key, image } = picture;
      region = [x, y, width, height, rotated, colour_key, image].join();
      this.#keys.set(picture, region);
    }
    let key = `${scale} ${region}`;
    let plain = this.cache.get(key, () => this.#cut(picture, scale), LASTING, picture.image, scale);
    if (tint !== WHITE) {
      key = `${tint}x${key}`;
      const make = () => ({ ...plain, bitmap: recolour(plain.bitmap, 1, tint, null) });
      plain = this.cache.get(key, make, BRIEF, picture.image, scale);
    }
    const level = Math.round(Math.min(washAmount, 1) * 255);
    if (level <= 0) return plain;
    const [colour, strength] = this.#washFor(plain, wash, level);
    const make = () => washed(plain, colour, strength);
    return this.cache.get(`${colour}:${strength}:${key}`, make, BRIEF, picture.image, scale);
  }

  /** @param {string} name */
  isRegistered(name) {
    return this.#registered.has(name);
  }

  /** @param {string} name */
  isSvg(name) {
    return this.#art.has(name);
  }

  /**
   * Stretch a registered picture over a box, straight from its image. It costs what shows, at any size.
   * @param {Context2D} context
   * @param {Picture} picture
   * @param {number} left
   * @param {number} top
   * @param {number} width
   * @param {number} height
   */
  stretch(context, picture, left, top, width, height) {
    const { image, colour_key: key = null } = picture;
    const { bitmap: original, shrink = 1 } = this.#registered.get(image) ?? {};
    if (!original) return;
    if (picture.rotated) {
      const stored = { ...picture, width: picture.height, height: picture.width, rotated: false };
      context.save();
      context.transform(0, -1, 1, 0, left, top + height);
      this.stretch(context, stored, 0, 0, height, width);
      context.restore();
      return;
    }
    const keyed = () => ({ bitmap: recolour(original, 1, WHITE, key), left: 0, top: 0, width, height });
    const bitmap =
      key === null ? original : this.cache.get(`key ${key} ${image}`, keyed, LASTING, image, 0).bitmap;
    const [x, y] = [picture.x, picture.y].map((place) => Math.round(place * shrink));
    const [across, down] = [picture.width, picture.height].map((side) => Math.round(side * shrink) || 1);
    const whole = !x && !y && across === bitmap.width && down === bitmap.height;
    const small = across * down <= LARGEST_TILE;
    context.imageSmoothingEnabled = !this.sharp;
    // Better than "low" averages all of the image first, which costs too much for a large one.
    const averaged = width < across && (small || (whole && across * down <= MOST_PIXELS / 4));
    context.imageSmoothingQuality = averaged ? "high" : "low";
    if (whole || !small || !this.cache.hasRoomForBrief) {
      context.drawImage(bitmap, x, y, across, down, left, top, width, height);
    } else {
      // Cut before scaling, so that a tile takes no colour from its neighbours.
      const cut = () => {
        const region = contextOf(across, down, true);
        region.drawImage(bitmap, -x, -y);
        return stretched(region, across, down);
      };
      const tile = this.cache.get(`cut ${[x, y, across, down, key, image]}`, cut, BRIEF, image, 0);
      context.drawImage(tile.bitmap, left, top, width, height);
    }
    context.imageSmoothingQuality = "low";
  }

  /**
   * Rasterise a picture that may soon come into view, unless this frame has already had to do so.
   * @param {Picture} picture
   * @param {number} scale
   */
  prepare(picture, scale) {
    if (this.#cutInFrame !== this.cache.frame) this.sprite(picture, scale);
  }

  /**
   * When the light changes a little, one large picture a frame takes it up, and the rest wait their turn.
   * @param {Sprite} sprite
   * @param {number} colour
   * @param {number} level
   */
  #washFor(sprite, colour, level) {
    const last = this.#washes.get(sprite);
    if (last && (last[0] !== colour || last[1] !== level) && isLarge(sprite)) {
      const alike = Math.max(stepsBetween(last[0], colour), Math.abs(last[1] - level)) <= UNSEEN_STEPS;
      if (alike && this.#washedInFrame === this.cache.frame) return last;
      this.#washedInFrame = this.cache.frame;
    }
    this.#washes.set(sprite, [colour, level]);
    return [colour, level];
  }

  /**
   * Art that faces the other way, as a bitmap of its own: drawing through a transform is far slower.
   * @param {Picture} picture
   * @param {number} scale
   */
  mirrored(picture, scale) {
    const plain = this.sprite(picture, scale);
    const key = `mirrored ${scale} ${this.#keys.get(picture)}`;
    return this.cache.get(key, () => mirrored(plain), LASTING, picture.image, scale);
  }

  /**
   * A picture at its own size, inside one clear pixel. A canvas smooths the outer edge of whatever it stretches
   * or turns, and here that edge holds nothing.
   * @param {Picture} picture
   * @param {number} tint
   * @param {number} wash
   * @param {number} washAmount
   */
  framed(picture, tint, wash, washAmount) {
    const plain = this.sprite(picture, 1, tint, wash, washAmount);
    const key = `framed ${tint} ${wash} ${washAmount} ${this.#keys.get(picture)}`;
    return this.cache.get(
      key,
      () => framed(plain),
      washAmount || tint !== WHITE ? BRIEF : LASTING,
      picture.image,
      1,
    );
  }

  /** @param {string} name */
  #remove(name) {
    this.#registered.get(name)?.bitmap?.close();
    this.#registered.delete(name);
    for (const { image } of this.#composed.get(name)?.drawing.pictures ?? [])
      this.#users.get(image)?.delete(name);
    this.#composed.delete(name);
    this.#repaint(name);
  }

  /**
   * Drop an image's bitmaps, and those of whatever is composed from it.
   * @param {string} name
   */
  #repaint(name) {
    const stale = new Set([name]);
    for (const image of stale) {
      for (const user of this.#users.get(image) ?? []) stale.add(user);
    }
    this.cache.drop(({ image }) => stale.has(image));
  }

  /**
   * Only the region is rasterised, so a long strip or a whole level never needs one huge canvas.
   * @param {Picture} picture
   * @param {number} scale
   * @returns {Sprite}
   */
  #cut(picture, scale) {
    this.#cutInFrame = this.cache.frame;
    const { width, height } = regionAt(picture, scale);
    const shrink = Math.min(
      1,
      LONGEST_SIDE / Math.max(width, height),
      Math.sqrt(MOST_PIXELS / width / height),
    );
    if (shrink < 1) return stretched(this.#rasterise(picture, scale * shrink * 0.999), width, height);
    return trimmed(this.#rasterise(picture, scale));
  }

  /**
   * @param {Picture} picture
   * @param {number} scale
   */
  #rasterise(picture, scale) {
    const { left, top, width, height } = regionAt(picture, scale);
    const composed = this.#composed.get(picture.image);
    const registered = this.#registered.get(picture.image);
    const art = this.#art.get(picture.image);
    const context = contextOf(width, height, true);
    if (composed) {
      context.rect(-left, -top, Math.round(composed.width * scale), Math.round(composed.height * scale));
      context.clip();
      this.#paintInto(context, decodeDrawing(composed.drawing), [scale, -left, -top]);
    } else if (registered) {
      this.stretch(context, picture, 0, 0, width, height);
    } else if (art) {
      // Stretched by under a pixel, so that the region's edges fall on whole pixels and no neighbour shows.
      const [across, down] = [width / picture.width, height / picture.height];
      context.setTransform(across, 0, 0, down, -picture.x * across, -picture.y * down);
      context.drawImage(art.image, 0, 0);
    } else {
      throw new Error(`there is no picture '${picture.image}' in assets/art`);
    }
    return context;
  }
}

/** @param {ComposeImage["drawing"]} drawing */
export function decodeDrawing(drawing) {
  return { ...drawing, tables: new Float64Array(decodeBytes(drawing.tables).buffer) };
}

/** @param {Blob} data */
function decodeBitmap(data) {
  return createImageBitmap(data, { colorSpaceConversion: "none" });
}

/** @param {Blob} data */
async function decodeSvg(data) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([data], { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

/**
 * @param {Picture} picture
 * @param {number} scale
 */
export function regionAt({ x, y, width, height }, scale) {
  const left = Math.round(x * scale);
  const top = Math.round(y * scale);
  return {
    left,
    top,
    width: Math.max(1, Math.round((x + width) * scale) - left),
    height: Math.max(1, Math.round((y + height) * scale) - top),
  };
}

/**
 * @param {ImageBitmap} bitmap
 * @param {number} shrink
 * @param {number} tint
 * @param {number | null} colourKey
 */
function recolour(bitmap, shrink, tint, colourKey) {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * shrink));
  return bitmapOf(width, height, (context) => {
    context.imageSmoothingEnabled = false; // a blend would not match the colour key
    context.drawImage(bitmap, 0, 0, width, height);
    const rows = Math.ceil(BAND_PIXELS / width);
    for (let top = 0; top < height; top += rows) {
      const pixels = context.getImageData(0, top, width, Math.min(rows, height - top));
      const { data } = pixels;
      for (let at = 0; at < data.length; at += 4) {
        if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colourKey) data[at + 3] = 0;
        data[at] *= (tint >> 16) / 255;
        data[at + 1] *= ((tint >> 8) & 255) / 255;
        data[at + 2] *= (tint & 255) / 255;
      }
      context.putImageData(pixels, 0, top);
    }
  });
}
