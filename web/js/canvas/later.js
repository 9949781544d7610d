// The Python that the first frame does not need. web/sitecustomize.py imports from it.

import { serviceWorkers } from "../page/dom.js";

export class Later {
  /** @type {Uint8Array | undefined} */
  #bytes;
  /** @type {Promise<void> | undefined} */
  #fetched;
  #path;

  /** @param {Site} site */
  constructor(site) {
    this.#path = site.later;
    const scene = new URLSearchParams(location.search).get("scene") ?? "";
    const mayBeNeeded = site.wheels.length || location.hash || site.laterScenes.includes(scene);
    const isOnTheDevice = serviceWorkers()?.controller;
    this.isDueAtOnce = Boolean(mayBeNeeded || isOnTheDevice);
  }

  /** A failure is reported only if the game comes to need it, and a second try fails too. */
  fetch() {
    this.#fetched ??= this.#download().catch(() => {});
    return this.#fetched;
  }

  async #download() {
    const response = this.#path ? await fetch(this.#path) : undefined;
    if (response?.ok) this.#bytes = new Uint8Array(await response.arrayBuffer());
  }

  /** An import cannot wait, so if the pack has not come yet the page stands still until it does. */
  bytesNow = () => {
    if (this.#bytes) return this.#bytes;
    const request = new XMLHttpRequest();
    request.open("GET", this.#path ?? "", false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // a byte to a character
    try {
      request.send();
    } catch {
      // Its status says so.
    }
    if (request.status !== 200) throw new Error(`${this.#path} could not be fetched: check the connection`);
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  };
}
