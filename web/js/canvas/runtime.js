// Downloads and starts Pyodide, with the game's files in place.

import { showProgress } from "../page/loading.js";
import { absolute, startDownloads } from "./downloads.js";

const ARCHIVE = "/game.zip"; // Python imports straight from it, which is quicker than unpacking

/**
 * @param {Site} site
 * @param {(art: Record<string, string>) => Promise<unknown>} prepareArt runs while the runtime is on its way
 */
export async function loadRuntime(site, prepareArt) {
  const downloads = startDownloads(site.sizes);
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
      boot(site, game),
      game,
      download(site.art)
        .then((response) => response.json())
        .then(prepareArt),
      finished,
    ]);
    return pyodide;
  } catch (error) {
    // Whatever reads a broken download fails too, in words that name no file.
    await Promise.race([finished, new Promise((resume) => setTimeout(resume, 200))]);
    throw error;
  } finally {
    window.fetch = plainFetch;
  }
}

/**
 * @param {Site} site
 * @param {Promise<ArrayBuffer>} game
 */
async function boot(site, game) {
  const script = (/** @type {string} */ name) => {
    const path = `${site.runtime}${name}.${site.extension}`;
    return import(absolute(path)).catch(() => Promise.reject(new Error(`${path} could not be fetched`)));
  };
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, glue] = await Promise.all([script("pyodide"), script("pyodide.asm")]);
  return loadPyodide({
    indexURL: absolute(site.runtime),
    stdLibURL: absolute(site.stdlib),
    createPyodideModule: glue.default,
    env: { PYTHONPATH: ARCHIVE },
    // A failed download is the caller's to report.
    fsInit: (files) =>
      game.then(
        (bytes) => files.writeFile(ARCHIVE, new Uint8Array(bytes)),
        () => {},
      ),
  });
}
