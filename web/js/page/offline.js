// The page's end of the service worker, web/worker/offline.js.

import { element, serviceWorkers } from "./dom.js";

function sayReady() {
  element("offline").textContent = "Ready to play offline";
}

export class Offline {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  /**
   * Download this release whole, and watch for the next. Where that is not allowed, the game plays online.
   * @param {string} worker
   */
  async start(worker) {
    // A site that frames games gives each upload a new address, where copies would only pile up.
    if (window.top !== window) return;
    const registration = await serviceWorkers()
      ?.register(worker)
      .catch(() => undefined);
    if (!registration) return;
    this.#registration = registration;
    // The first worker takes control once it has the whole release. A later visit finds it active.
    if (!registration.active)
      serviceWorkers()?.addEventListener("controllerchange", sayReady, { once: true });
    const offer = () => registration.active && registration.waiting && this.#emit({ type: "UpdateReady" });
    const watch = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", watch);
    watch();
    offer();
    // The browser, or another app on this origin, may have cleared the files.
    registration.active?.postMessage("check files");
    // An installed game can stay open for weeks.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || registration.update().catch(() => {}),
    );
  }

  /** If a new release is waiting, make it the one that the next load gets. */
  async takeUpdate() {
    const waiting = this.#registration?.waiting;
    if (!waiting) return;
    waiting.postMessage("take over");
    await new Promise((done) => waiting.addEventListener("statechange", done));
  }
}
