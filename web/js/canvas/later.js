// The packs of Python that the first frame does not need. web/sitecustomize.py imports from them.

import { serviceWorkers } from "../page/dom.js";

const LIKELY = "later"; // the pack that is fetched ahead; the others hold the rest of the standard library

export class Later {
  /** The game has imported from a pack other than the likely one. */
  hasUsedOthers = false;
  /** @type {Map<string, Uint8Array>} */
  #packs = new Map();
  /** @type {Map<string, Promise<void>>} */
  #fetches = new Map();
  #paths;

  /** @param {Site} site */
  constructor(site) {
    this.#paths = site.later;
    const scene = new URLSearchParams(location.search).get("scene") ?? "";
    const mayBeNeeded = location.hash || site.laterScenes.includes(scene);
    if (mayBeNeeded || isOnTheDevice()) this.#fetch([LIKELY]);
    serviceWorkers()?.addEventListener("controllerchange", () => this.fetch());
  }

  /** The offline copy is read whole, since in Chromium and WebKit a blocking request cannot reach it. */
  fetch() {
    return this.#fetch(isOnTheDevice() ? Object.keys(this.#paths) : [LIKELY]);
  }

  /**
   * Waits for the packs that the game must not start without.
   * @param {boolean} mayNeedAll
   */
  ready(mayNeedAll) {
    return mayNeedAll && isOnTheDevice() ? this.fetch() : this.#fetch([]);
  }

  /**
   * A failure is reported only if the game comes to need that pack, and a second try fails too.
   * @param {string[]} names
   */
  #fetch(names) {
    for (const name of names)
      if (!this.#fetches.has(name))
        this.#fetches.set(
          name,
          this.#download(name).catch(() => {}),
        );
    return Promise.all(this.#fetches.values());
  }

  /** @param {string} name */
  async #download(name) {
    const response = await fetch(this.#paths[name]);
    if (response.ok) this.#packs.set(name, new Uint8Array(await response.arrayBuffer()));
  }

  /**
   * An import cannot wait, so if its pack has not come yet the page stands still until it does.
   * @param {string} name
   */
  bytesNow = (name) => {
    this.hasUsedOthers ||= name !== LIKELY;
    const fetched = this.#packs.get(name);
    if (fetched) return fetched;
    const path = this.#paths[name];
    const request = new XMLHttpRequest();
    request.open("GET", path, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // a byte to a character
    try {
      request.send();
    } catch {
      // Its status says so.
    }
    if (request.status !== 200) throw new Error(`${path} could not be fetched: check the connection`);
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  };
}

function isOnTheDevice() {
  return Boolean(serviceWorkers()?.controller);
}
