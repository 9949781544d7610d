// Downloads and starts Pyodide, with the game's files in place.

import { showProgress } from "../page/loading.js";
import { absolute, startDownloads } from "./downloads.js";
import { inflated, unpack } from "./packs.js";

export const GAME = "/game";
// Pyodide insists on fetching a zip of the standard library. Ours is unpacked, so it is handed an empty file.
const NOTHING = "#nothing";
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
    if (address.endsWith(NOTHING)) return Promise.resolve(new Response());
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
    const [game, kit, stdlib] = [site.game, site.kit, site.stdlib].map(async (path) =>
      (await fetch(absolute(path))).arrayBuffer(),
    );
    const scripts = Promise.all([script(site.scripts[0]), script(site.scripts[1])]);
    const folders = { [GAME]: game, "/kit": kit, "/stdlib": stdlib };
    const start = async (/** @type {object} */ options) => boot(site, await scripts, folders, options);
    const python = startPython(start, snapshot, site.cacheImports);
    const steps = [kit, stdlib, game.then(prepareArt), finished, compiled, scripts];
    const [pyodide] = await Promise.all([python, ...steps]);
    pyodide.registerJsModule("skykit_later", later);
    await later.ready(snapshot.needsAllPacks);
    await installPackages(pyodide, Object.keys(site.lockFile.packages));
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
 * @param {Record<string, Promise<ArrayBuffer>>} folders the zip of each, in the order of Python's path
 * @param {object} options for loadPyodide
 */
function boot(site, [{ loadPyodide }, glue], folders, options) {
  return loadPyodide({
    ...options,
    indexURL: absolute(site.runtime),
    stdLibURL: absolute(site.stdlib) + NOTHING,
    lockFileContents: site.lockFile,
    packageBaseUrl: absolute(site.packages),
    createPyodideModule: glue.default,
    env: { PYTHONPATH: Object.keys(folders).join(":") },
    fsInit: async (files) => {
      // A failed download is the caller's to report, and Python must not start without it.
      const never = () => /** @type {Promise<never>} */ (new Promise(() => {}));
      for (const [folder, zip] of Object.entries(folders)) unpack(files, folder, await zip.catch(never));
      files.chdir(GAME);
    },
  });
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} names
 */
async function installPackages(pyodide, names) {
  /** @type {string[]} */
  const errors = [];
  const errorCallback = (/** @type {string} */ error) => void errors.push(error);
  await pyodide.loadPackage(names, { messageCallback() {}, errorCallback });
  if (errors.length) throw new Error(errors.join("\n"));
}
