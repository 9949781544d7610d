// Joins Python's main loop to the page: each animation frame resumes it once, and paints what it describes.

/** @typedef {import("../page.js").Page} Page */
/** @typedef {import("../painting/painter.js").Painter} Painter */
/** @typedef {import("./sound.js").Sound} Sound */

/**
 * @param {Page} page
 * @param {Painter} painter
 * @param {Sound} sound
 */
export function serveRequests(page, painter, sound) {
  Object.assign(page.handlers, {
    PlaySound: sound.play.bind(sound),
    ChangeSound: sound.change.bind(sound),
    StopSound: sound.stop.bind(sound),
    PlayMusic: (/** @type {import("./sound.js").Music} */ { name, volume, layers }) =>
      sound.playMusic(name, volume, layers),
    RegisterImage: (/** @type {RegisterImage} */ request) => painter.images.register(request),
    ComposeImage: (/** @type {ComposeImage} */ request) => painter.images.compose(request),
  });
}

/** What skykit/hosts/canvas.py calls. */
export class Bridge {
  paintMs = 0;
  /** @type {Picture[]} */
  #pictures = [];
  #painter;

  /**
   * @param {Painter} painter
   * @param {Page} page
   */
  constructor(painter, page) {
    this.page = page;
    this.#painter = painter;
  }

  /**
   * @param {string} text
   * @param {string} font
   */
  measure(text, font) {
    return this.#painter.measure(text, font);
  }

  /**
   * @param {import("pyodide/ffi").PyBuffer} numbers read in place, in Python's memory
   * @param {number} count of those that are commands; the tables follow them
   * @param {string} json the canvas's size, the texts, and the pictures that are new from an index on
   */
  paint(numbers, count, json) {
    const began = performance.now();
    const [width, height, texts, firstNew, added] = JSON.parse(json);
    this.#pictures.length = firstNew;
    for (const picture of added) this.#pictures.push(picture);
    const { page } = this;
    const { canvas } = page;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const buffer = numbers.getBuffer("f64");
    try {
      const all = /** @type {Float64Array} */ (buffer.data);
      const [commands, tables] = [all.subarray(0, count), all.subarray(count)];
      const drawing = { numbers: commands, tables, texts, pictures: this.#pictures };
      page.sharpText.show(this.#painter.paint(drawing, page.screen.stretch > 1));
    } finally {
      buffer.release();
    }
    this.paintMs = performance.now() - began;
  }
}

/**
 * @param {(elapsedMs: number, events: string, pythonMs: number, busyMs: number) => string} resume gives any failure
 * @param {Bridge} bridge
 * @param {Sound} sound
 * @param {(cause: unknown) => unknown} fail
 * @param {() => void} afterTheFirst
 */
export function run(resume, bridge, sound, fail, afterTheFirst) {
  const { page } = bridge;
  /** @type {number | undefined} */
  let last;
  let [began, pythonMs, busyMs] = [0, 0, 0];
  // The browser does most of the painting after a frame's script has ended, and then delivers this.
  const { port1: painted, port2: afterPainting } = new MessageChannel();
  painted.onmessage = () => {
    busyMs = performance.now() - began;
  };
  requestAnimationFrame(function frame(now) {
    const events = page.takeEvents();
    began = performance.now();
    bridge.paintMs = 0;
    try {
      const failure = resume(now - (last ?? now), events, pythonMs, busyMs);
      if (failure) throw failure;
    } catch (error) {
      sound.silence();
      fail(error);
      return;
    }
    pythonMs = performance.now() - began - bridge.paintMs;
    afterPainting.postMessage(null);
    page.frameDone(pythonMs, bridge.paintMs);
    if (last === undefined) afterTheFirst();
    last = now;
    requestAnimationFrame(frame);
  });
}
