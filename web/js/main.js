// The canvas page: Pyodide runs the game, and each animation frame resumes its loop once.

import { Later } from "./canvas/later.js";
import { loadPictures } from "./canvas/packs.js";
import { HOST, loadRuntime } from "./canvas/runtime.js";
import { Snapshot } from "./canvas/snapshot.js";
import { Sound } from "./canvas/sound.js";
import { element } from "./page/dom.js";
import { Page } from "./page.js";
import { loadFonts } from "./painting/fonts.js";
import { Painter } from "./painting/painter.js";

/** @type {Site} */
const site = JSON.parse(element("site").textContent ?? "");
const snapshot = new Snapshot(site);
const later = new Later(site);
const page = new Page(location.href, site.worker); // last, since guard.js reports failures only until it exists
start().catch(fail);

/** @param {unknown} cause */
async function fail(cause) {
  // The snapshot may be the cause, and an ordinary start will show whether it was.
  if (snapshot.isOnTrial && (await snapshot.discard())) page.restart();
  else page.fail(cause);
}

async function start() {
  const painter = new Painter(page.canvas, site.pixelArt);
  const sound = new Sound(site);
  Object.assign(page.handlers, {
    PlaySound: sound.play.bind(sound),
    ChangeSound: sound.change.bind(sound),
    StopSound: sound.stop.bind(sound),
    PlayMusic: (/** @type {import("./canvas/sound.js").Music} */ { name, volume, layers }) =>
      sound.playMusic(name, volume, layers),
    RegisterImage: (/** @type {RegisterImage} */ request) => painter.images.register(request),
    ComposeImage: (/** @type {ComposeImage} */ request) => painter.images.compose(request),
  });

  const prepareArt = (/** @type {ArrayBuffer} */ zip) => loadPictures(painter.images, zip);
  const [pyodide] = await Promise.all([
    loadRuntime(site, prepareArt, snapshot, later),
    loadFonts(site.fonts),
  ]);
  if (site.version) {
    const { followEdits } = await import("./canvas/edits.js");
    followEdits(site, page, painter.images, pyodide);
  }

  const bridge = new Bridge(painter);
  const resume = pyodide.pyimport(HOST).start(window, bridge, Boolean(site.version));
  if (typeof resume === "string") fail(resume);
  else run(resume, bridge, sound);
}

/** What skykit/hosts/canvas.py calls. */
class Bridge {
  paintMs = 0;
  /** @type {Picture[]} */
  #pictures = [];
  #painter;

  /** @param {Painter} painter */
  constructor(painter) {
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
    const { canvas } = page;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const buffer = numbers.getBuffer("f64");
    try {
      const all = /** @type {Float64Array} */ (buffer.data);
      const [commands, tables] = [all.subarray(0, count), all.subarray(count)];
      const drawing = { numbers: commands, tables, texts, pictures: this.#pictures };
      page.lettering.show(this.#painter.paint(drawing, page.screen.stretch > 1));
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
 */
function run(resume, bridge, sound) {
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
    if (last === undefined) {
      later.fetch();
      sound.preload();
      snapshot.approve();
    }
    last = now;
    requestAnimationFrame(frame);
  });
}
