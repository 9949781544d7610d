// The canvas's size, pixel ratio and safe area, and what the player's system prefers.

import { HAS_TEMPORARY_STORAGE } from "./backup.js";
import { element } from "./dom.js";

const MOST_PIXELS = 16_777_216; // iOS refuses a larger canvas

export class Screen {
  /** Device pixels. */
  #pixels = { width: 1, height: 1 };
  #ratio = 1;
  /** @type {ResizeObserverSize | undefined} */
  #reported;
  #sent = { view: "", preferences: "" };
  #coarse = matchMedia("(pointer: coarse)");
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #safeArea = element("safe-area");
  #canvas;
  #emit;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Emit} emit
   */
  constructor(canvas, emit) {
    this.#canvas = canvas;
    this.#emit = emit;
    if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype) {
      new ResizeObserver(([entry]) => {
        this.#reported = entry.devicePixelContentBoxSize[0];
      }).observe(canvas, { box: "device-pixel-content-box" });
    }
  }

  /** Device pixels to a CSS pixel. */
  get ratio() {
    return this.#ratio;
  }

  /** Device pixels to a pixel of the canvas. It is above 1 while dynamic resolution is saving some. */
  get stretch() {
    return this.#pixels.width / this.#canvas.width;
  }

  /** Send what has changed. Asking each frame catches zoom, rotation and a move to another display alike. */
  poll() {
    const box = this.#canvas.getBoundingClientRect();
    const safe = this.#safeArea.getBoundingClientRect();
    const width = Math.max(box.width, 1);
    const height = Math.max(box.height, 1);
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width + 1) / (height + 1)));
    this.#ratio = ratio;
    this.#pixels = {
      width: wholePixels(width * ratio, this.#reported?.inlineSize),
      height: wholePixels(height * ratio, this.#reported?.blockSize),
    };
    // With no GPU, Chromium takes longer to smooth a canvas than we do to paint it, even if it is not stretched.
    // Only a small stretch needs it, since a large one is by a whole number.
    const onScreen = (this.stretch * devicePixelRatio) / ratio;
    this.#canvas.classList.toggle("unsmoothed", onScreen === 1 || onScreen > 1.9);
    const insets = [
      safe.left - box.left,
      safe.top - box.top,
      box.right - safe.right,
      box.bottom - safe.bottom,
    ];
    this.#sendIfChanged("view", {
      type: "Resized",
      width: this.#pixels.width / ratio,
      height: this.#pixels.height / ratio,
      pixel_ratio: ratio,
      insets: insets.map((inset) => Math.max(inset, 0)),
    });
    this.#sendIfChanged("preferences", {
      type: "Preferences",
      touch_screen: this.#coarse.matches,
      reduced_motion: this.#calm.matches,
      fullscreen: Boolean(document.fullscreenElement),
      has_fullscreen: Boolean(document.fullscreenEnabled),
      temporary_storage: HAS_TEMPORARY_STORAGE,
      languages: navigator.languages,
    });
  }

  /** A request for fullscreen is answered even if it changed nothing. */
  repeatPreferences() {
    this.#sent.preferences = "";
  }

  /**
   * Where an event happened, from the picture's corner.
   * @param {MouseEvent} event
   */
  place({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * this.#pixels.width) / this.#ratio / (box.width || 1),
      y: ((clientY - box.top) * this.#pixels.height) / this.#ratio / (box.height || 1),
    };
  }

  /**
   * @param {"view" | "preferences"} topic
   * @param {Message} event
   */
  #sendIfChanged(topic, event) {
    const text = JSON.stringify(event);
    if (text !== this.#sent[topic]) this.#emit(event);
    this.#sent[topic] = text;
  }
}

/**
 * The browser's own count settles which way to round, unless it is a frame old or ignores an emulated ratio.
 * @param {number} exact
 * @param {number | undefined} reported
 */
function wholePixels(exact, reported) {
  return Math.max(1, reported !== undefined && Math.abs(reported - exact) < 1 ? reported : Math.round(exact));
}
