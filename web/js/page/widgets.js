// What only the page's own elements can do: a text box, the clipboard, fullscreen, a screen reader's view.

import { element } from "./dom.js";
import { inGesture } from "./gesture.js";

/**
 * @param {string} prompt
 * @param {string} text
 * @returns {Promise<string | null>}
 */
export async function askText(prompt, text) {
  const dialog = /** @type {HTMLDialogElement} */ (element("ask"));
  const answer = /** @type {HTMLInputElement} */ (element("answer"));
  if (dialog.open) return null;
  element("question").textContent = prompt;
  element("cancel").onclick = () => dialog.close();
  element("accept").onclick = (event) => {
    event.preventDefault(); // a sandboxed frame may not submit a form
    dialog.close("ok");
  };
  // pygbag's SDL listens on the window, and would cancel the typing.
  dialog.onkeydown = dialog.onkeypress = (event) => event.stopPropagation();
  dialog.returnValue = "";
  answer.value = text;
  dialog.showModal(); // at once, so that no key goes to the game
  answer.select();
  // A phone raises its keyboard only for a box that gets the focus in a gesture.
  inGesture(() => {
    if (!dialog.open || answer.value !== text) return;
    answer.blur();
    answer.focus();
  });
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  element("canvas").focus();
  return dialog.returnValue === "ok" ? answer.value : null;
}

/** @param {{fragment: string, text: string, share: boolean}} request */
export async function copyLink({ fragment, text, share }) {
  const url = `${location.origin}${location.pathname}#${fragment}`;
  const link = text ? `${text} ${url}` : url;
  if (share && navigator.share) {
    try {
      await inGesture(() => navigator.share({ text, url }));
      return { type: "LinkCopied", link, shared: true };
    } catch (error) {
      // The player closed the sheet, or a double tap found it open. Any other refusal leaves the clipboard.
      const settled = error instanceof Error && ["AbortError", "InvalidStateError"].includes(error.name);
      if (settled) return { type: "LinkCopied", link, shared: true };
    }
  }
  try {
    await inGesture(() => navigator.clipboard.writeText(link));
    return { type: "LinkCopied", link };
  } catch {
    return { type: "LinkCopied", link, error: "the browser did not allow copying" };
  }
}

/** @param {boolean} on */
export async function setFullscreen(on) {
  try {
    await inGesture(() => (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()));
  } catch {
    // A gamepad's press is no gesture. The next Preferences says how things stand.
  }
}

/** Unseen copies of the game's buttons and messages, for screen readers. */
export class ScreenReader {
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  /** @param {string[]} labels */
  show(labels) {
    const mirror = element("mirror");
    const hadFocus = mirror.contains(document.activeElement);
    const buttons = labels.map((label) => {
      const onclick = () => this.#emit({ type: "Activated", label });
      // Out of the tab order: the game has its own keyboard focus, which a sighted player can see.
      return Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1, onclick });
    });
    mirror.replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? element("canvas")).focus();
  }

  /** @param {string} text */
  announce(text) {
    element("announcer").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  }
}
