// Runs before any page's own scripts. It owns the animation frames, so a page stands still between its turns.

const TICK_MS = 1000 / 60;
const LONGEST_FRAME_MS = 4 * TICK_MS; // the most that Skyslice plays at once
const PATIENCE_MS = 60_000;

const displayFrame = window.requestAnimationFrame.bind(window);
/** @type {() => Promise<number>} */
const nextFrame = () => new Promise(displayFrame);
/** @type {Map<number, FrameRequestCallback>} */
const waiting = new Map();
let requests = 0;
let clockMs = 0;
/** @type {{clockMs: number, realMs: number} | undefined} */
let first;
/** @type {number[]} */
let pythonTimes = [];
/** @type {unknown} */
let failure;

window.skykitParameters = { resolution: "full" }; // as every peer's is, unless the address says otherwise
window.requestAnimationFrame = (callback) => {
  waiting.set(++requests, callback);
  return requests;
};
window.cancelAnimationFrame = (request) => void waiting.delete(request);
addEventListener("error", (event) => {
  failure = event.message;
});

/** @param {number} ms */
function step(ms) {
  clockMs += ms;
  const callbacks = [...waiting.values()];
  waiting.clear();
  for (const callback of callbacks) callback(clockMs);
  if (failure) throw new Error(String(failure));
}

/**
 * @param {() => unknown} condition
 * @param {string} what
 */
async function until(condition, what) {
  const began = performance.now();
  while (!condition()) {
    if ((await nextFrame()) - began > PATIENCE_MS) throw new Error(`${what} never came`);
    step(TICK_MS);
  }
}

/** @param {number} tick */
function skipTo(tick) {
  // Nobody sees these frames, and painting them would take longer than the measurement.
  const context = CanvasRenderingContext2D.prototype;
  const { drawImage, fill, fillRect, fillText, stroke } = context;
  const painting = { drawImage, fill, fillRect, fillText, stroke };
  Object.assign(context, Object.fromEntries(Object.keys(painting).map((name) => [name, () => {}])));
  const state = () => /** @type {{tick: number, paused: boolean}} */ (window.skykit.state());
  for (let now = state(); now.tick < tick; now = state()) {
    if (now.paused) throw new Error(`the recording stopped at tick ${now.tick}`);
    step(LONGEST_FRAME_MS);
  }
  Object.assign(context, painting);
}

/** WebGL queues its frames, and those left over would be painted during the next page's turn. */
function finishPainting() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  context?.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
}

const started = until(() => first, "the first frame");

window.probe = {
  get tick() {
    return first ? Math.round((clockMs - first.clockMs) / TICK_MS) : 0;
  },

  frameDone(pythonMs = 0) {
    first ??= { clockMs, realMs: performance.now() };
    pythonTimes.push(pythonMs);
  },

  async ready() {
    await started;
    const ms = first?.realMs ?? 0;
    const fetched = performance.getEntriesByType("resource").filter(({ startTime }) => startTime < ms);
    const addresses = fetched.map(({ name }) => new URL(name)).filter(({ protocol }) => protocol === "http:");
    return { ms, paths: addresses.map(({ pathname }) => pathname.slice(1)) };
  },

  async play(ms, isStepped = false) {
    const frameTimes = [];
    pythonTimes = [];
    await nextFrame(); // the first timestamp after a rest is stale
    const began = await nextFrame();
    for (let last = began; last - began < ms; ) {
      step(isStepped ? TICK_MS : (frameTimes.at(-1) ?? TICK_MS));
      const now = await nextFrame();
      frameTimes.push(now - last);
      last = now;
    }
    finishPainting();
    if (pythonTimes.length !== frameTimes.length) throw new Error("the page did not draw in every frame");
    const { width, height } = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    return { frame_ms: frameTimes, python_ms: pythonTimes, pixels: `${width}x${height}` };
  },

  advance(frames) {
    for (let frame = 0; frame < frames; frame++) step(LONGEST_FRAME_MS);
  },

  async watch(text, tick) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "bench.replay"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    const button = () =>
      [...document.querySelectorAll("button")].find((each) => each.textContent === "Watch");
    await until(button, "the offer to watch the recording");
    button()?.click();
    await until(() => !button(), "the recording");
    skipTo(tick);
  },
};

// Skyslice's page already times its frames. Asking `skyslice.state()` would add work to each one.
Object.defineProperty(window, "skykitPage", {
  configurable: true,
  /** @param {Window["skykitPage"]} page */
  set(page) {
    Object.defineProperty(window, "skykitPage", { value: page });
    const frameDone = page.frameDone.bind(page);
    page.frameDone = (pythonMs, paintMs) => {
      window.probe.frameDone(pythonMs);
      frameDone(pythonMs, paintMs);
    };
    page.fail = (cause) => {
      failure = cause;
    };
  },
});
