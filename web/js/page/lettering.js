// Sharp text over a picture that is being stretched. Each line has a small canvas, with the screen's own pixels.

import { element } from "./dom.js";

const MARGIN = 0.3; // ems beside a line, for letters that lean out of it
const RISE = 1.2; // ems from a canvas's top to the baseline
const HEIGHT = 1.6; // ems

export class Lettering {
  /** @type {Map<string, Plate>} those that show, by what is written on them */
  #plates = new Map();
  #holder = element("lettering");
  #ratio = 1;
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
    if (ratio !== this.#ratio) this.#holder.style.transform = `scale(${1 / ratio})`;
    this.#ratio = ratio;

    const keys = keysOf(lines, stretch);
    const last = this.#plates;
    const spare = [...last].filter(([key]) => !keys.includes(key)).map(([, plate]) => plate);
    this.#plates = new Map();
    for (const [order, line] of lines.entries()) {
      const plate = last.get(keys[order]) ?? (spare.pop() ?? new Plate(this.#holder)).write(line, stretch);
      plate.place(line, stretch, order);
      this.#plates.set(keys[order], plate);
    }
    for (const plate of spare) plate.remove();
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
  for (const { text, font, size, colour } of lines) {
    let key = `${size * stretch} ${colour} ${font}:${text}`;
    while (keys.includes(key)) key = `+${key}`;
    keys.push(key);
  }
  return keys;
}

class Plate {
  #canvas = document.createElement("canvas");
  #style = "";

  /** @param {HTMLElement} holder */
  constructor(holder) {
    holder.append(this.#canvas);
  }

  /**
   * @param {Line} line
   * @param {number} stretch
   */
  write(line, stretch) {
    const [size, width] = [line.size * stretch, line.width * stretch];
    this.#canvas.width = Math.ceil(width + 2 * MARGIN * size);
    this.#canvas.height = Math.ceil(HEIGHT * size);
    const context = this.#canvas.getContext("2d");
    if (!context) throw new Error("the browser has no memory left for text");
    context.font = `${size}px ${line.font}`;
    context.textRendering = "geometricPrecision";
    context.fillStyle = line.colour;
    context.fillText(line.text, Math.round(MARGIN * size), Math.round(RISE * size), width + 1);
    return this;
  }

  /**
   * On whole pixels, so that it is not smoothed.
   * @param {Line} line
   * @param {number} stretch
   * @param {number} order
   */
  place({ left, baseline, size, alpha }, stretch, order) {
    const x = Math.round(left * stretch) - Math.round(MARGIN * size * stretch);
    const y = Math.round(baseline * stretch) - Math.round(RISE * size * stretch);
    const style = `transform: translate(${x}px, ${y}px); opacity: ${alpha}; z-index: ${order}`;
    if (style !== this.#style) this.#canvas.style.cssText = this.#style = style;
  }

  remove() {
    this.#canvas.width = this.#canvas.height = 0; // Safari counts a canvas until it is collected
    this.#canvas.remove();
  }
}
