// Downloads and starts Pyodide, with the game's files in place.

import { showProgress } from "../page/loading.js";

const ARCHIVE = "/game.zip"; // Python imports straight from it, which is quicker than unpacking

/**
 * @param {Site} site
 * @param {(art: Record<string, string>) => Promise<unknown>} prepareArt runs while the runtime is on its way
 */
export async function loadRuntime(site, prepareArt) {
  const absolute = (/** @type {string} */ path) => new URL(path, location.href).href;
  const downloads = startDownloads(site.sizes, absolute);
  const finished = Promise.all([...downloads.values()].map(({ done }) => done));
  finished.then(
    () => showProgress("Starting", 1),
    () => {},
  );

  // Pyodide reports neither progress nor a failed download, so it is handed the ones that we watch.
  const plainFetch = window.fetch;
  window.fetch = (input, options) => downloads.get(String(input))?.response ?? plainFetch(input, options);
  try {
    const download = async (/** @type {string} */ path) => {
      await downloads.get(absolute(path))?.done;
      return fetch(absolute(path));
    };
    const game = download(site.game).then((response) => response.arrayBuffer());
    const [pyodide] = await Promise.all([
      boot(absolute(site.runtime), absolute(site.stdlib), game),
      game,
      download(site.art)
        .then((response) => response.json())
        .then(prepareArt),
      finished,
    ]);
    return pyodide;
  } finally {
    window.fetch = plainFetch;
  }
}

/**
 * @param {string} indexURL
 * @param {string} stdLibURL
 * @param {Promise<ArrayBuffer>} game
 */
async function boot(indexURL, stdLibURL, game) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return loadPyodide({
    indexURL,
    stdLibURL,
    env: { PYTHONPATH: ARCHIVE },
    // A failed download is the caller's to report.
    fsInit: (files) =>
      game.then(
        (bytes) => files.writeFile(ARCHIVE, new Uint8Array(bytes)),
        () => {},
      ),
  });
}

/**
 * @param {Record<string, number>} sizes
 * @param {(path: string) => string} absolute
 */
function startDownloads(sizes, absolute) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  let received = 0;
  showProgress("Loading", 0);

  /**
   * @param {string} path
   * @param {Promise<Response>} response
   */
  async function watch(path, response) {
    const copy = (await response).clone();
    if (!copy.ok || !copy.body)
      throw new Error(`${path} could not be fetched: the server answered ${copy.status}`);
    const reader = copy.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      received += part.value.length;
      showProgress("Loading", received / total);
    }
  }

  return new Map(
    Object.keys(sizes).map((path) => {
      const response = fetch(absolute(path)).catch(() => {
        throw new Error(`${path} could not be fetched: check the connection`);
      });
      return [absolute(path), { response, done: watch(path, response) }];
    }),
  );
}
