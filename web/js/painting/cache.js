// Bitmaps kept between frames, within a budget. skykit/hosts/sdl/painting/cache.py is its twin.

const BUDGET = 32_000_000; // pixels, half of what iOS allows; only a single frame's needs can take it higher
const BRIEF_BUDGET = 6_000_000; // pixels of brief bitmaps that one frame should add
const SCALE_LIFE = 60; // frames that a scale's bitmaps outlive its last use

/** Frames that a bitmap outlives its own last use. */
export const BRIEF = 2;
export const LASTING = Infinity;

/**
 * @typedef {import("./sprite.js").Sprite} Sprite
 * @typedef {Sprite & {image: string, scale: number, life: number, used: number}} Entry
 */

export class SpriteCache {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Map<number, number>} */
  #scalesUsed = new Map();
  #briefPixels = 0; // added in this frame
  frame = 0;
  pixels = 0;

  get hasRoomForBrief() {
    return this.#briefPixels <= BRIEF_BUDGET;
  }

  /**
   * @param {string} key
   * @param {() => Sprite} make
   * @param {number} life
   * @param {string} image
   * @param {number} scale
   * @returns {Sprite}
   */
  get(key, make, life, image, scale) {
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = { ...make(), image, scale, life, used: 0 };
      this.#entries.set(key, entry);
      this.pixels += entry.bitmap.width * entry.bitmap.height;
      if (life === BRIEF) this.#briefPixels += entry.bitmap.width * entry.bitmap.height;
    }
    entry.used = this.frame;
    this.#scalesUsed.set(scale, this.frame);
    return entry;
  }

  /** @param {(entry: Entry) => boolean} unwanted */
  drop(unwanted) {
    for (const [key, entry] of this.#entries) if (unwanted(entry)) this.#drop(key, entry);
  }

  endFrame() {
    const frame = this.frame++;
    this.#briefPixels = 0;
    for (const [scale, used] of this.#scalesUsed)
      if (frame - used >= SCALE_LIFE) this.#scalesUsed.delete(scale);
    this.drop(({ used, life, scale }) => frame - used >= life || !this.#scalesUsed.has(scale));
    if (this.pixels <= BUDGET) return;
    for (const [key, entry] of [...this.#entries].sort(([, a], [, b]) => a.used - b.used)) {
      if (this.pixels <= BUDGET || entry.used === frame) break;
      this.#drop(key, entry);
    }
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  #drop(key, { bitmap }) {
    this.pixels -= bitmap.width * bitmap.height;
    bitmap.close();
    this.#entries.delete(key);
  }
}
