// Keys, fingers, the mouse and gamepads.

import { ifAllowed } from "./dom.js";

const BUTTON_BITS = [1, 4, 2]; // in `buttons`, for the main, middle and secondary button
const WHEEL_UNITS = [1, 33, 600]; // CSS px in a pixel, a line and a page
const BROWSER_KEYS = /^(Tab|F(?!3$)\d+)$/;
const GAME_SHORTCUTS = /^[zycvxsad]$/i; // with Ctrl or Cmd; reload, zoom, tabs and the rest stay the browser's

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./screen.js").Screen} screen
 * @param {Emit} emit
 */
export function listenForInput(canvas, screen, emit) {
  listenToKeys(canvas, emit);
  listenToPointers(canvas, screen, emit);
  addEventListener("blur", () => emit({ type: "FocusLost" }));
  document.addEventListener("visibilitychange", () => document.hidden && emit({ type: "FocusLost" }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Emit} emit
 */
function listenToKeys(canvas, emit) {
  /** @type {Map<string, string>} */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    if (held.has(code)) emit({ type: "Key", code, down: false, label: held.get(code) });
    held.delete(code);
  };
  addEventListener("keydown", (event) => {
    if (event.target !== canvas && event.target !== document.body) return;
    const shortcut = event.ctrlKey || event.metaKey;
    if (shortcut && event.key.length === 1 && !GAME_SHORTCUTS.test(event.key)) return;
    if (!BROWSER_KEYS.test(event.code) && !event.altKey) event.preventDefault();
    if (event.repeat || !event.code) return;
    release(event.code);
    const label = [...event.key].length === 1 ? event.key.trim().toLowerCase() : "";
    held.set(event.code, label);
    emit({ type: "Key", code: event.code, down: true, label });
  });
  addEventListener(
    "keyup",
    // macOS reports no release for a key that went up while Cmd was down.
    (event) => (event.key === "Meta" ? [...held.keys()] : [event.code]).forEach(release),
    { capture: true },
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./screen.js").Screen} screen
 * @param {Emit} emit
 */
function listenToPointers(canvas, screen, emit) {
  /**
   * @param {string} phase
   * @param {PointerEvent} event
   */
  const send = (phase, event, sample = event, button = Math.max(event.button, 0)) => {
    const touch = event.pointerType !== "mouse";
    if (button <= 2)
      emit({ type: "Pointer", phase, id: event.pointerId, ...screen.place(sample), touch, button });
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    send("down", event);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    // A second mouse button, pressed or released while another is held, arrives as a move.
    if (event.isTrusted && event.button >= 0 && event.pointerType === "mouse") {
      const down = Boolean(event.buttons & BUTTON_BITS[event.button]);
      if (event.buttons & ~BUTTON_BITS[event.button]) return send(down ? "down" : "up", event);
    }
    const held = BUTTON_BITS.findIndex((bit) => event.buttons & bit);
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) send("move", event, sample, Math.max(held, 0));
  });
  canvas.addEventListener("pointerup", (event) => send("up", event));
  canvas.addEventListener("pointercancel", (event) => send("cancel", event));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      emit({ type: "Wheel", ...screen.place(event), amount: event.deltaY * WHEEL_UNITS[event.deltaMode] });
    },
    { passive: false },
  );
  // No menu, no scrolling by the middle button, no magnifier, and no mouse click after a tap.
  for (const type of ["contextmenu", "mousedown", "touchstart"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}

export class Gamepads {
  /** @type {Map<number, string>} */
  #sent = new Map();
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  poll() {
    const unplugged = new Set(this.#sent.keys());
    // An embedding page may forbid them, and plain http has none.
    for (const pad of ifAllowed(() => navigator.getGamepads()) ?? []) {
      if (!pad?.connected) continue;
      const event = report(pad);
      const text = JSON.stringify(event);
      if (text !== this.#sent.get(pad.index)) this.#emit(event);
      this.#sent.set(pad.index, text);
      unplugged.delete(pad.index);
    }
    for (const id of unplugged) {
      this.#sent.delete(id);
      this.#emit({ type: "Gamepad", id, connected: false });
    }
  }
}

/**
 * A pad that the browser cannot map goes as it is, for skykit/hosts/gamepad_mapping.py to sort out.
 * @param {Gamepad} pad
 */
function report({ index, mapping, buttons, axes }) {
  const pressed = buttons.map((button) => button.pressed);
  if (mapping !== "standard") return { type: "UnmappedPad", number: index, pressed, axes };
  const held = pressed.flatMap((down, number) => (down ? [number] : []));
  const [stick_x, stick_y, aim_x, aim_y] = axes;
  return { type: "Gamepad", id: index, buttons: held, stick_x, stick_y, aim_x, aim_y };
}
