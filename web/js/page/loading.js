// The cover over the canvas: progress while the game loads, and what went wrong if it fails.

import { describe, element } from "./dom.js";

const PATIENCE_MS = 20_000;
const FAILED_DOWNLOAD = /could not be fetched|did not load/;
const PLAIN_WORDS = "Part of the game did not download. Check your connection, and then retry.";

/** @type {number | undefined} */
let stalled;

/**
 * @param {string} status
 * @param {number} [fraction] of the download; without it, the bar shows only that work goes on
 */
export function showProgress(status, fraction) {
  if (element("cover").dataset.state !== "loading") return;
  element("stage").textContent = status;
  if (fraction === undefined) element("bar").removeAttribute("value");
  else element("bar").setAttribute("value", String(fraction));
  element("retry").hidden = true;
  clearTimeout(stalled);
  stalled = window.setTimeout(() => {
    element("stage").textContent = "This is taking longer than it should";
    element("retry").hidden = false;
  }, PATIENCE_MS);
}

export function hideLoading() {
  clearTimeout(stalled);
  element("cover").dataset.state = "playing";
}

/**
 * The first failure stays, since later ones follow from it.
 * @param {string} heading
 * @param {unknown} cause
 */
export function showFailure(heading, cause) {
  if (element("cover").dataset.state === "failed") return;
  clearTimeout(stalled);
  const lines = describe(cause).trim().split("\n");
  element("cover").dataset.state = "failed";
  element("heading").textContent = heading;
  const last = lines[lines.length - 1];
  const isDownload = FAILED_DOWNLOAD.test(last); // its file's name is for the game's maker, under Details
  element("cause").textContent = isDownload ? PLAIN_WORDS : last;
  element("trace").textContent = lines.join("\n");
  element("details").hidden = lines.length === 1 && !isDownload;
  element("retry").hidden = false;
}
