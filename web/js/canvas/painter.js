// Paints a draw list on a 2D canvas.

import { Images } from "./images.js";
import { Pen, setFont } from "./pen.js";

const MEASURING_SIZE = 1000;

export class Painter {
  images = new Images((context, drawing, scale, left, top) =>
    new Pen(context, this.images, scale, left, top, true).run(drawing),
  );
  #context;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("the browser gave no canvas to paint on");
    this.#context = context;
    canvas.addEventListener("contextrestored", () => this.images.cache.drop(() => true));
  }

  /**
   * Paint one frame.
   * @param {Drawing} drawing
   */
  paint(drawing) {
    new Pen(this.#context, this.images, 1, 0, 0).run(drawing);
    this.images.cache.endFrame();
  }

  /**
   * A line's width in ems.
   * @param {string} text
   */
  measure(text) {
    setFont(this.#context, MEASURING_SIZE);
    return this.#context.measureText(text).width / MEASURING_SIZE;
  }
}
