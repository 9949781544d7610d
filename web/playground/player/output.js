// What the game prints, on its way to the editor's console.

import { tell } from "./sandbox.js";

const MOST_LINES = 300;
const MOST_CHARACTERS = 10_000;

export class Output {
  /** @type {string[]} */
  #lines = [];

  /** @param {string} line */
  print(line) {
    if (this.#lines.push(line) > MOST_LINES) this.#lines.shift();
  }

  /**
   * For what may play old ticks again, whose output is in the console already.
   * @param {() => void} call
   */
  muted(call) {
    const before = [...this.#lines];
    call();
    this.#lines = before;
  }

  send() {
    if (this.#lines.length)
      tell({ type: "print", text: this.#lines.splice(0).join("\n").slice(-MOST_CHARACTERS) });
  }

  clear() {
    this.#lines = [];
    tell({ type: "clear" });
  }
}
