// A copy of Python's memory, made on the device before the game begins. A returning player starts from it.

import { ifAllowed, serviceWorkers } from "../page/dom.js";
import { withoutZeros, withZeros } from "./sparse.js";

export class Snapshot {
  /** This start is from the copy, and has not yet reached a frame. */
  isOnTrial = false;
  /** False only if the start that made this copy reached a frame without the rarely used packs. */
  needsAllPacks = true;
  /** @type {Promise<Cache | undefined>} */
  #cache;
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #made;
  #key;
  #inUse;

  /** @param {Site} site */
  constructor(site) {
    const scope = new URL(".", location.href).href;
    this.#key = `${scope}snapshot?${site.release}`;
    this.#inUse = `${scope}snapshot?in-use`;
    // It is kept where a release is kept for offline play, and nowhere else.
    const isWanted = site.worker && serviceWorkers() && window.top === window;
    const caches = isWanted ? ifAllowed(() => window.caches) : undefined;
    this.#cache = Promise.resolve(caches?.open(`${scope} snapshot`)).catch(() => undefined);
  }

  async canBeKept() {
    return Boolean(await this.#cache);
  }

  /** This release's copy. One whose last start never reached a frame is not tried again. */
  read() {
    return this.#withCache(async (cache) => {
      const [kept, failed] = await Promise.all([cache.match(this.#key), cache.match(this.#inUse)]);
      if (!kept || failed) return undefined;
      const [bytes] = await Promise.all([kept.arrayBuffer(), cache.put(this.#inUse, new Response())]);
      const memory = withZeros(bytes);
      this.isOnTrial = true;
      this.needsAllPacks = kept.headers.get("Needs-All-Packs") !== "false";
      return memory;
    });
  }

  /** @param {import("pyodide").PyodideAPI} pyodide */
  make(pyodide) {
    try {
      this.#made = /** @type {any} */ (pyodide).makeMemorySnapshot();
    } catch (error) {
      console.warn("The next start will be an ordinary one:", error);
    }
  }

  /**
   * The game has drawn a frame, so the copy that it started from, or that it made, is a good one.
   * @param {boolean} neededAllPacks
   */
  approve(neededAllPacks) {
    const made = this.#made;
    this.#made = undefined;
    this.isOnTrial = false;
    return this.#withCache(async (cache) => {
      if (made) {
        await Promise.all((await cache.keys()).map((other) => cache.delete(other)));
        const headers = { "Needs-All-Packs": String(neededAllPacks) };
        await cache.put(this.#key, new Response(withoutZeros(made), { headers }));
      }
      await cache.delete(this.#inUse);
    });
  }

  /** Says whether it has gone. */
  discard() {
    return this.#withCache((cache) => cache.delete(this.#key));
  }

  /**
   * Storage that is full or refused costs only the quick start.
   * @template T
   * @param {(cache: Cache) => Promise<T>} use
   */
  #withCache(use) {
    return this.#cache.then((cache) => cache && use(cache)).catch(() => undefined);
  }
}
