// Small helpers for the page. Whatever a project holds goes in as text, and never as markup.

export { describe, element } from "../../js/page/dom.js";

import { element } from "../../js/page/dom.js";

/** @type {Playground} */
export const playground = JSON.parse(element("playground").textContent ?? "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 */
export function button(label, act, className = "", ariaLabel = label) {
  return make("button", { type: "button", className, ariaLabel, onclick: () => attempt(act) }, label);
}

/**
 * Do something that the user asked for, and tell them if it fails.
 * @param {() => unknown} act
 */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    showDialog(
      "That did not work",
      make("p", { role: "alert" }, error instanceof Error ? error.message : String(error)),
    );
  }
}

/**
 * @param {string} title
 * @param {(Node | string)[]} contents
 */
export function showDialog(title, ...contents) {
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  element("dialog-title").textContent = title;
  element("dialog-body").replaceChildren(...contents);
  if (!dialog.open) dialog.showModal();
  const first = element("dialog-body").querySelector("input, button, a");
  (first instanceof HTMLElement ? first : element("dialog-close")).focus();
}

export function closeDialog() {
  /** @type {HTMLDialogElement} */ (element("dialog")).close();
}

/** @type {number | undefined} */
let noticeTimer;

/** @param {(Node | string)[]} contents */
export function notify(...contents) {
  element("notice").replaceChildren(...contents);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => element("notice").replaceChildren(), 8000);
}

/** @param {string} path */
export async function fetchBlob(path) {
  const response = await fetch(path).catch(() => undefined);
  const blob = response?.ok && (await response.blob().catch(() => undefined));
  if (!blob) throw new Error(`${path} could not be fetched. Check the connection, and reload the page.`);
  return blob;
}

/** @param {Blob} blob */
export async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
}
