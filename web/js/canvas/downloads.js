// The files that must arrive before play, with true progress, and with a failure that names its file.

import { serviceWorkers } from "../page/dom.js";
import { showProgress } from "../page/loading.js";

/**
 * @typedef {object} Download
 * @property {Promise<Response>} response unread, and there as soon as its headers are
 * @property {Promise<void>} done fails unless the whole file came
 */

/**
 * @param {Record<string, number>} sizes the bytes of each file, by its path
 * @returns {Map<string, Download>} by full address
 */
export function startDownloads(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  let received = 0;
  showProgress("Loading", 0);

  /**
   * @param {string} path
   * @param {Promise<Response>} response
   */
  async function watch(path, response) {
    const answer = await response;
    if (!answer.ok) throw failure(path, `the server answered ${answer.status}`);
    // What is on the device was checked as it came, and reading it twice would only slow the start.
    const reader = serviceWorkers()?.controller ? undefined : answer.clone().body?.getReader();
    if (!reader) return;
    for (let left = sizes[path]; ; ) {
      const part = await reader.read().catch(() => undefined);
      if (!part || (part.done && left > 0)) throw failure(path, "the download was cut short");
      if (part.done) return;
      left -= part.value.length;
      received += part.value.length;
      showProgress("Loading", received / total);
    }
  }

  return new Map(
    Object.keys(sizes).map((path) => {
      const response = fetch(path).then(withTrueType, () =>
        Promise.reject(failure(path, "check the connection")),
      );
      return [absolute(path), { response, done: watch(path, response) }];
    }),
  );
}

/** @param {string} path */
export function absolute(path) {
  return new URL(path, location.href).href;
}

/**
 * A browser compiles WebAssembly only under its own type, which many servers do not know.
 * @param {Response} response
 */
function withTrueType(response) {
  const type = "application/wasm";
  // A response that is left alone can use the browser's cache of compiled code.
  if (!response.url.endsWith(".wasm") || response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { status: response.status, headers: { "Content-Type": type } });
}

/**
 * @param {string} path
 * @param {string} why
 */
function failure(path, why) {
  return new Error(`${path} could not be fetched: ${why}`);
}
