// Interrupts Python when it has run for long, so that skykit/hosts/playground.py can stop an endless loop.

const CHECK_MS = 400; // of unbroken Python, after which it is asked whether it is getting anywhere
const SIGINT = 2;

let deadline = Infinity;

/**
 * Call Python, with a watch for endless loops.
 * @template T
 * @param {() => T} call
 */
export function watched(call) {
  deadline = performance.now() + CHECK_MS;
  try {
    return call();
  } finally {
    deadline = Infinity;
  }
}

/** Pyodide polls this for signals. It needs no shared memory, since the getter itself reads the clock. */
export const interruptBuffer = {
  get 0() {
    if (performance.now() < deadline) return 0;
    deadline = performance.now() + CHECK_MS;
    return SIGINT;
  },
  set 0(_) {},
};
