// Downloads and starts Pyodide, with the game's files in place.

import { showProgress } from "../page/loading.js";
import { absolute, startDownloads } from "./downloads.js";
import { inflated } from "./packs.js";

export const GAME = "/game.zip";
const KIT = "/kit.zip";
export const HOST = "skykit.hosts.canvas";

/**
 * @param {Site} site
 * @param {(game: ArrayBuffer) => Promise<unknown>} prepareArt runs while the runtime is on its way
 * @param {import("./snapshot.js").Snapshot} snapshot
 * @param {import("./later.js").Later} later
 */
export async function loadRuntime(site, prepareArt, snapshot, later) {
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
  // Pyodide would not compile its WebAssembly until the snapshot had been read, nor say that it failed to.
  const { instantiateStreaming } = WebAssembly;
  const wasm = downloads.get(absolute(`${site.runtime}pyodide.asm.wasm`))?.response;
  const compiled = wasm && WebAssembly.compileStreaming(wasm);
  WebAssembly.instantiateStreaming = async (source, imports) => {
    if (!compiled || source !== wasm) return instantiateStreaming(source, imports);
    return { module: await compiled, instance: await WebAssembly.instantiate(await compiled, imports) };
  };
  try {
    const [kit, game] = [site.kit, site.game].map(async (path) =>
      (await fetch(absolute(path))).arrayBuffer(),
    );
    const scripts = Promise.all([script(site.scripts[0]), script(site.scripts[1])]);
    const start = async (/** @type {object} */ options) => boot(site, await scripts, kit, game, options);
    const python = startPython(start, snapshot, site.isSettled);
    const [pyodide] = await Promise.all([python, kit, game.then(prepareArt), finished, compiled, scripts]);
    pyodide.registerJsModule("skykit_later", later);
    if (site.wheels.length) await later.fetch().then(() => installPackages(pyodide, site.wheels));
    return pyodide;
  } catch (error) {
    // Whatever reads a broken download fails too, in words that name no file.
    await Promise.race([finished, new Promise((resume) => setTimeout(resume, 200))]);
    throw error;
  } finally {
    window.fetch = plainFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * @param {(options: object) => Promise<import("pyodide").PyodideAPI>} boot
 * @param {import("./snapshot.js").Snapshot} snapshot
 * @param {boolean} withProject the snapshot may hold the project's modules, as well as Skykit's
 */
async function startPython(boot, snapshot, withProject) {
  if (!(await snapshot.canBeKept())) return boot({});
  const memory = await snapshot.read();
  if (memory) return boot({ _loadSnapshot: memory });
  const pyodide = await boot({ _makeSnapshot: true });
  const host = pyodide.pyimport(HOST);
  if (withProject) host.import_ahead();
  host.destroy();
  snapshot.make(pyodide);
  pyodide.registerJsModule("js", globalThis); // in place of the stand-in that a snapshot needs
  return pyodide;
}

/** @param {string} path */
function script(path) {
  return import(absolute(path)).catch(() => Promise.reject(new Error(`${path} could not be fetched`)));
}

/**
 * @param {Site} site
 * @param {[typeof import("pyodide"), any]} scripts
 * @param {Promise<ArrayBuffer>} kit
 * @param {Promise<ArrayBuffer>} game
 * @param {object} options for loadPyodide
 */
function boot(site, [{ loadPyodide }, glue], kit, game, options) {
  return loadPyodide({
    ...options,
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
