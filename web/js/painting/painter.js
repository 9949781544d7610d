// Paints a draw list on a 2D canvas.

import { widthInEms } from "./fonts.js";
import { Images } from "./images.js";
import { Pen } from "./pen.js";

export class Painter {
  /** @type {Images} */
  images;
  #context;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas, pixelArt = false) {
    this.images = new Images(
      (context, drawing, base) =>
        new Pen(context.canvas, this.images, drawing, base, true).read().paint(context),
      pixelArt,
    );
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("the browser gave no canvas to paint on");
    this.#context = context;
    canvas.addEventListener("contextrestored", () => this.images.cache.drop(() => true));
  }

  /**
   * Paint one frame.
   * @param {Drawing} drawing
   * @param {boolean} overlaysText leave out the lines that nothing covers, and return them
   */
  paint(drawing, overlaysText = false) {
    const pen = new Pen(this.#context.canvas, this.images, drawing);
    pen.overlaysText = overlaysText;
    pen.read().paint(this.#context);
    this.images.cache.endFrame();
    return pen.target.overlay.lines;
  }

  /**
   * A line's width in ems.
   * @param {string} text
   */
  measure(text, font = "") {
    return widthInEms(text, font);
  }
}
