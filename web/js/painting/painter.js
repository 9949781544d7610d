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
      (context, drawing, scale, left, top) =>
        new Pen(context, this.images, scale, left, top, true).run(drawing),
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
   * @param {boolean} liftsText leave out the lines that nothing covers, and return them
   */
  paint(drawing, liftsText = false) {
    const lifted = new Pen(this.#context, this.images, 1, 0, 0).run(drawing, liftsText);
    this.images.cache.endFrame();
    return lifted;
  }

  /**
   * A line's width in ems.
   * @param {string} text
   */
  measure(text, font = "") {
    return widthInEms(this.#context, text, font);
  }
}
