// The packs of Python that the first frame does not need. web/sitecustomize.py imports from them.

import { serviceWorkers } from "../page/dom.js";

const LIKELY = "later"; // the pack that is fetched ahead; the others hold the rest of the standard library

export class Later {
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
    if (mayBeNeeded || isOnTheDevice()) this.fetch();
    serviceWorkers()?.addEventListener("controllerchange", () => this.fetch());
  }

  /**
   * The offline copy is read whole, since in Chromium and WebKit a blocking request cannot reach it.
   * A failure is reported only if the game comes to need that pack, and a second try fails too.
   */
  fetch() {
    for (const name of isOnTheDevice() ? Object.keys(this.#paths) : [LIKELY])
      if (!this.#fetches.has(name))
        this.#fetches.set(
          name,
          this.#download(name).catch(() => {}),
        );
  }

  /** Waits for the packs that have been asked for. */
  ready() {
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
