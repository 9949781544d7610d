// Sharp text over a picture that is being stretched. Each line has a small canvas, with the screen's own pixels.

import { writeLine } from "../painting/fonts.js";
import { element } from "./dom.js";

const MARGIN = 0.3; // ems beside a line, for letters that lean out of it
const RISE = 1.2; // ems from a canvas's top to the baseline
const HEIGHT = 1.6; // ems
const MOST_HIDDEN = 24; // kept for a line that comes back, as a counter's digits do
const LARGEST_HIDDEN = 100_000; // pixels

export class SharpText {
  /** @type {Map<string, Plate>} by what is written on them; the longest hidden is first */
  #plates = new Map();
  #holder = element("sharp-text");
  #screen;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /**
   * Show these in place of the last frame's.
   * @param {Line[]} lines from back to front
   */
  show(lines) {
    if (!lines.length && !this.#plates.size) return;
    const { stretch, ratio } = this.#screen;
    const plates = this.#plates;
    for (const [order, key] of keysOf(lines, stretch).entries()) {
      const plate = plates.get(key) ?? new Plate(this.#holder, lines[order], stretch);
      plate.place(lines[order], stretch, ratio, order);
      plates.delete(key);
      plates.set(key, plate);
    }
    const unused = [...plates].slice(0, plates.size - lines.length);
    const kept = lines.length ? MOST_HIDDEN : 0;
    for (const [age, [key, plate]] of unused.reverse().entries()) {
      if (age < kept && plate.pixels <= LARGEST_HIDDEN) plate.hide();
      else {
        plate.remove();
        plates.delete(key);
      }
    }
  }
}

/**
 * What makes each line look as it does. Twins are told apart, since each needs a canvas.
 * @param {Line[]} lines
 * @param {number} stretch
 */
function keysOf(lines, stretch) {
  /** @type {string[]} */
  const keys = [];
  for (const { text, font, size, colour, outline, outline_colour } of lines) {
    let key = `${size * stretch} ${colour} ${outline} ${outline_colour} ${font}:${text}`;
    while (keys.includes(key)) key = `+${key}`;
    keys.push(key);
  }
  return keys;
}

class Plate {
  #canvas = document.createElement("canvas");
  #style = "";

  /**
   * @param {HTMLElement} holder
   * @param {Line} line
   * @param {number} stretch
   */
  constructor(holder, line, stretch) {
    const [size, width] = [line.size * stretch, line.width * stretch];
    this.#canvas.width = Math.ceil(width + 2 * MARGIN * size);
    this.#canvas.height = Math.ceil(HEIGHT * size);
    const context = this.#canvas.getContext("2d");
    if (!context) throw new Error("the browser has no memory left for text");
    writeLine(context, line, Math.round(MARGIN * size), Math.round(RISE * size), stretch);
    holder.append(this.#canvas);
  }

  get pixels() {
    return this.#canvas.width * this.#canvas.height;
  }

  /**
   * On whole pixels, so that it is not smoothed.
   * @param {Line} line
   * @param {number} stretch
   * @param {number} ratio
   * @param {number} order
   */
  place({ left, baseline, size, alpha }, stretch, ratio, order) {
    const x = Math.round(left * stretch) - Math.round(MARGIN * size * stretch);
    const y = Math.round(baseline * stretch) - Math.round(RISE * size * stretch);
    // Scaled one by one: a scaled holder would be composited apart, as a picture that spans them all.
    const transform = `scale(${1 / ratio}) translate(${x}px, ${y}px)`;
    this.#restyle(`transform: ${transform}; opacity: ${alpha}; z-index: ${order}`);
  }

  hide() {
    this.#restyle("visibility: hidden");
  }

  remove() {
    this.#canvas.width = this.#canvas.height = 0; // Safari counts a canvas until it is collected
    this.#canvas.remove();
  }

  /** @param {string} style */
  #restyle(style) {
    if (style !== this.#style) this.#canvas.style.cssText = this.#style = style;
  }
}
