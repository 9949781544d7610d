// Hiding, closing and reloading the page. No animation frame comes then, so the game is called directly.

export class Leaving {
  /** Stores everything, and says whether storage took it. The game sets it. */
  flush = () => true;
  #address;

  /**
   * @param {URL} address the one that the page restarts at
   * @param {Emit} emit
   */
  constructor(address, emit) {
    this.#address = address;
    const bookmark = history.state?.bookmark;
    emit({ type: "Reloadable", bookmark: typeof bookmark === "string" ? bookmark : "" });
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && this.isSafe());
    addEventListener("pagehide", () => this.isSafe());
    addEventListener("beforeunload", (event) => this.isSafe() || event.preventDefault());
  }

  /**
   * It goes in this tab's history and not in the address, where it would mean nothing to anyone else.
   * @param {string} bookmark
   */
  mark(bookmark) {
    if (bookmark) this.#address.hash = "";
    history.replaceState({ bookmark }, "", bookmark ? location.pathname + location.search : location.href);
  }

  /** Stores everything, and says whether storage has it all. */
  isSafe() {
    try {
      return this.flush();
    } catch {
      return true; // the game has stopped, and staying would save nothing more
    }
  }
}
