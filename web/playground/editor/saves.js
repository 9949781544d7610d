// What a game has saved. It belongs to a project, an example or a link, and no game can reach another's.

import { notify } from "./dom.js";
import { readSaves, writeSave } from "./storage.js";

const MOST_KEYS = 10_000;
const MOST_CHARACTERS = 1_000_000;

export class Saves {
  #owner;

  /**
   * @param {string} owner
   * @param {Map<string, string>} texts
   */
  constructor(owner, texts) {
    this.#owner = owner;
    this.texts = texts;
  }

  /** @param {string} owner */
  static async of(owner) {
    return new Saves(owner, new Map(Object.entries(await readSaves(owner).catch(() => ({})))));
  }

  /**
   * The frame has told the game of the limits, so only one that goes around it meets them here.
   * @param {string} key
   * @param {string | null} text
   */
  set(key, text) {
    const texts = new Map(this.texts);
    if (text === null) texts.delete(key);
    else texts.set(key, text);
    const size = [...texts].reduce((sum, [name, value]) => sum + name.length + value.length, 0);
    if (texts.size > MOST_KEYS || size > MOST_CHARACTERS) return;
    this.texts = texts;
    this.#store(key, text);
  }

  /**
   * When an example becomes a project, or a project becomes a copy.
   * @param {string} owner
   */
  handTo(owner) {
    if (owner === this.#owner) return;
    this.#owner = owner;
    for (const [key, text] of this.texts) this.#store(key, text);
  }

  /**
   * @param {string} key
   * @param {string | null} text
   */
  #store(key, text) {
    writeSave(this.#owner, key, text).catch(() =>
      notify("The game's own saves could not be stored: the browser's storage is full or blocked."),
    );
  }
}
