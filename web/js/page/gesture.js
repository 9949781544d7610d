// Browsers allow sound, pickers, the clipboard and fullscreen only in answer to a gesture. The game answers a
// frame later, which WebKit no longer counts. It does count a timer begun in the gesture's own handler and due
// within a second, so each gesture starts a row of those, and whatever the game asks for runs in the next one.

const DELAYS_MS = [0, 20, 40, 60, 80, 120, 160, 200, 300, 400, 500, 650, 800, 950];
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown", "click"]; // browsers differ on which count

let fingerIsDown = false; // a finger's gesture comes as it lifts
/** @type {Set<number>} */
const timers = new Set();
/** @type {(() => void)[]} */
const waiting = [];

/**
 * Call a function inside every gesture from now on.
 * @param {(event: Event) => void} listener
 */
export function onGesture(listener) {
  for (const type of GESTURES) addEventListener(type, listener, true);
}

/**
 * Run an action as part of the gesture that led to it. With no gesture to join, it is tried at once.
 * @template T
 * @param {() => T | PromiseLike<T>} action
 * @returns {Promise<T>}
 */
export function inGesture(action) {
  return new Promise((resolve, reject) => {
    waiting.push(() => {
      try {
        resolve(action());
      } catch (error) {
        reject(error);
      }
    });
    if (!timers.size) runWaiting();
  });
}

function runWaiting() {
  if (fingerIsDown) return;
  for (const run of waiting.splice(0)) run();
}

function startTimers() {
  for (const timer of timers) clearTimeout(timer);
  timers.clear();
  for (const delay of DELAYS_MS) {
    const timer = window.setTimeout(() => {
      timers.delete(timer);
      runWaiting();
    }, delay);
    timers.add(timer);
  }
}

onGesture((event) => {
  if (event instanceof PointerEvent)
    fingerIsDown = event.type === "pointerdown" && event.pointerType !== "mouse";
  if (event.isTrusted) startTimers();
});
addEventListener(
  "pointercancel",
  () => {
    fingerIsDown = false;
    runWaiting();
  },
  true,
);
