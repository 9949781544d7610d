// Downloads and starts Pyodide, with the game's files in place.

import { showProgress } from "../page/loading.js";
import { absolute, startDownloads } from "./downloads.js";
import { inflated } from "./packs.js";

export const GAME = "/game.zip";
const KIT = "/kit.zip";

/**
 * @param {Site} site
 * @param {(game: ArrayBuffer) => Promise<unknown>} prepareArt runs while the runtime is on its way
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
  /** @param {string} address */
  const watched = (address) => {
    const response = downloads.get(address)?.response;
    return address.endsWith(".pack") ? response?.then(inflated) : response;
  };
  window.fetch = (input, options) => watched(String(input)) ?? plainFetch(input, options);
  try {
    const [kit, game] = [site.kit, site.game].map(async (path) =>
      (await fetch(absolute(path))).arrayBuffer(),
    );
    const [pyodide] = await Promise.all([boot(site, kit, game), kit, game.then(prepareArt), finished]);
    if (site.wheels.length) await installPackages(pyodide, site.wheels);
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
 * @param {Promise<ArrayBuffer>} kit
 * @param {Promise<ArrayBuffer>} game
 */
async function boot(site, kit, game) {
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
    env: { PYTHONPATH: `${GAME}:${KIT}` },
    fsInit: async (files) => {
      // A failed download is the caller's to report.
      for (const [path, zip] of Object.entries({ [KIT]: kit, [GAME]: game })) {
        await zip.then((bytes) => files.writeFile(path, new Uint8Array(bytes))).catch(() => {});
      }
    },
  });
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} wheels
 */
async function installPackages(pyodide, wheels) {
  /** @type {string[]} */
  const errors = [];
  const errorCallback = (/** @type {string} */ error) => void errors.push(error);
  await pyodide.loadPackage(wheels.map(absolute), { messageCallback() {}, errorCallback });
  if (errors.length) throw new Error(errors.join("\n"));
}
