// Where the browser forgets storage as it closes, the page says so and lets the player keep it in a file.

import { describe, element, ifAllowed } from "./dom.js";
import { download } from "./files.js";

const VERSION = 1;
const MOST_BYTES = 32 << 20; // several times what any browser stores
const WARNING = "This browser forgets your progress when it closes. Keep it in a file for next time.";

/**
 * WebKit, which is Safari and every browser on an iPhone, keeps the storage of a frame from another origin in
 * memory alone. So does Brave. Nothing but a restart shows that, so this goes by the browser's name.
 */
function findsTemporaryStorage() {
  const isWebKit = navigator.userAgent.includes("AppleWebKit/") && !navigator.userAgent.includes("Chrome/");
  const isFramedByAnother = ifAllowed(() => window.top?.location.href) === undefined;
  return (isWebKit || "brave" in navigator) && isFramedByAnother && Boolean(ifAllowed(() => localStorage));
}

export const HAS_TEMPORARY_STORAGE = findsTemporaryStorage();

/** A button in a margin of its own, and the panel that it opens. The file holds all that the game has stored. */
export class ProgressFile {
  #button = element("progress-button");
  #panel = element("progress");
  #picker = /** @type {HTMLInputElement} */ (element("progress-picker"));
  #isRestarting = false;
  #gameId;
  #stateKey;
  #game;

  /**
   * @param {string} gameId
   * @param {{pause: () => void, flush: () => boolean, restart: () => void}} game
   */
  constructor(gameId, game) {
    this.#gameId = gameId;
    this.#stateKey = `skykit:${gameId}`; // it is there while a file holds all the progress
    this.#game = game;
    document.documentElement.classList.add("temporary");
    this.#button.onclick = () => (this.#panel.hidden ? this.#open() : this.#close());
    element("progress-save").onclick = () => this.#save();
    element("progress-load").onclick = () => this.#picker.click();
    element("progress-close").onclick = () => this.#close();
    this.#picker.onchange = () => this.#load().catch((error) => this.#say(describe(error)));
    for (const type of ["pointerdown", "keydown"])
      element("canvas").addEventListener(type, () => this.#close());
    addEventListener("beforeunload", (event) => this.#isRestarting || this.#isSafe || event.preventDefault());
  }

  /** Whether closing the browser now would lose nothing. */
  get #isSafe() {
    return localStorage.getItem(this.#stateKey) === "saved" || !Object.keys(this.#entries()).length;
  }

  /** The game is on show. The first time in a tab, the panel opens by itself. */
  start() {
    this.#button.hidden = false;
    this.#button.classList.toggle("unsaved", !this.#isSafe);
    if (!sessionStorage.getItem(this.#stateKey)) this.#say(WARNING);
    ifAllowed(() => sessionStorage.setItem(this.#stateKey, "told"));
  }

  noteChange() {
    localStorage.removeItem(this.#stateKey);
    this.#button.classList.add("unsaved");
  }

  #noteSaved() {
    ifAllowed(() => localStorage.setItem(this.#stateKey, "saved")); // storage may be full
    this.#button.classList.remove("unsaved");
  }

  #open() {
    this.#game.pause();
    this.#say(WARNING);
  }

  #close() {
    if (this.#panel.hidden) return;
    this.#panel.hidden = true;
    element("canvas").focus();
  }

  /**
   * @param {string} text
   * @param {() => void} [replace] what to do if the player agrees
   */
  #say(text, replace) {
    this.#panel.hidden = false;
    element("progress-note").textContent = text;
    element("progress-load").hidden = Boolean(replace);
    Object.assign(element("progress-replace"), { hidden: !replace, onclick: replace });
  }

  #save() {
    const isWhole = this.#game.flush();
    const contents = { progress: VERSION, game: this.#gameId, entries: this.#entries() };
    download(`${document.documentElement.dataset.slug}-progress.json`, JSON.stringify(contents));
    this.#noteSaved();
    this.#say(
      isWhole
        ? "Look for the file in your downloads. Save again once you have played on."
        : "The file is in your downloads, but lacks your latest progress, which storage has refused.",
    );
  }

  async #load() {
    const [file] = this.#picker.files ?? [];
    if (!file) return;
    const contents = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    this.#picker.value = "";
    const entries = readEntries(file.name, contents, this.#gameId);
    this.#game.flush();
    if (!Object.keys(this.#entries()).length) this.#restartWith(entries);
    else this.#say(`Replace your progress here with ${file.name}?`, () => this.#restartWith(entries));
  }

  /** @param {Record<string, string>} entries */
  #restartWith(entries) {
    const before = this.#entries();
    try {
      this.#replace(entries);
    } catch {
      this.#replace(before);
      this.#say("This browser has no room for that file. Nothing has changed.");
      return;
    }
    // Again at the last moment, since the game plays and stores until the page goes.
    addEventListener("pagehide", () => {
      this.#replace(entries);
      this.#noteSaved();
    });
    this.#isRestarting = true;
    this.#game.restart();
  }

  /** @returns {Record<string, string>} */
  #entries() {
    const prefix = `${this.#gameId}.`;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]));
  }

  /** @param {Record<string, string>} entries */
  #replace(entries) {
    for (const key of Object.keys(this.#entries())) localStorage.removeItem(`${this.#gameId}.${key}`);
    for (const [key, text] of Object.entries(entries)) localStorage.setItem(`${this.#gameId}.${key}`, text);
  }
}

/**
 * @param {string} name the file's, for a message
 * @param {any} contents as parsed, if they are JSON
 * @param {string} gameId
 * @returns {Record<string, string>}
 */
function readEntries(name, contents, gameId) {
  const { progress, game, entries } = contents ?? {};
  if (progress > VERSION) throw new Error(`${name} is from a newer release of the game.`);
  const isTable =
    entries?.constructor === Object && Object.values(entries).every((v) => typeof v === "string");
  if (progress !== VERSION || !isTable) throw new Error(`${name} is not a file that was saved here.`);
  if (game !== gameId) throw new Error(`${name} holds the progress of another game.`);
  return entries;
}
