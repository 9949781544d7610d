// Whether the game is running, and which animation frames it is given.

import { watched } from "./watchdog.js";

const PREVIEW_MS = 4000; // that the game runs on after an edit while nobody plays: each tick has to be replayed

export class Playback {
  /** @type {"starting" | "playing" | "held" | "paused"} a game that is only held goes on after an edit */
  mode = "starting";
  hasProblem = false;
  #isLoading = false;
  #needsDrawing = false;
  /** @type {number | undefined} */
  #previewTimer;
  /** @type {number | undefined} */
  #wantedTick;
  /** @type {{type: string}[]} */
  #resizes = [];
  #game;
  #output;
  #isEdited;

  /**
   * @param {any} game a `PlaygroundGame`
   * @param {import("./output.js").Output} output
   * @param {boolean} isEdited
   */
  constructor(game, output, isEdited) {
    this.#game = game;
    this.#output = output;
    this.#isEdited = isEdited;
  }

  get hasStarted() {
    return this.mode !== "starting";
  }

  get isPlaying() {
    return this.mode === "playing" && !this.hasProblem;
  }

  play() {
    if (this.hasStarted) this.#replay(() => this.#game.play_on());
    this.mode = "playing";
    clearTimeout(this.#previewTimer);
    if (this.#isEdited)
      this.#previewTimer = window.setTimeout(() => document.hasFocus() || this.stop("held"), PREVIEW_MS);
  }

  /** @param {"held" | "paused"} how */
  stop(how) {
    if (!this.hasStarted || this.mode === "paused") return;
    watched(() => this.#game.hold());
    this.mode = how;
  }

  /** @param {number} tick only the last one before a frame is gone to */
  seek(tick) {
    this.stop("paused");
    this.#wantedTick = tick;
  }

  restart() {
    this.play();
    this.#output.clear();
    watched(() => this.#game.restart());
  }

  /**
   * No tick may meet some of the project's files without the rest.
   * @param {() => Promise<void>} load
   */
  async whileLoading(load) {
    this.#isLoading = true;
    await load();
    [this.#isLoading, this.#needsDrawing] = [false, true];
  }

  /**
   * Gives any failure.
   * @param {number} elapsedMs
   * @param {string} given the events, as JSON
   * @param {number[]} costs
   * @returns {string}
   */
  frame(elapsedMs, given, ...costs) {
    if (this.#wantedTick !== undefined && !this.#isLoading) {
      this.#replay(() => this.#game.seek(this.#wantedTick));
      [this.#wantedTick, this.#needsDrawing] = [undefined, true];
    }
    const events = this.#deferResizes(given);
    const isDue = this.mode === "playing" || this.#needsDrawing || events !== "[]";
    this.#needsDrawing = false;
    return isDue ? watched(() => this.#game.frame(this.#isLoading ? 0 : elapsedMs, events, ...costs)) : "";
  }

  /**
   * A game that an error has stopped cannot draw itself at a new size, so its canvas keeps the old one.
   * @param {string} json
   */
  #deferResizes(json) {
    if (!this.hasProblem && !this.#resizes.length) return json;
    const events = [...this.#resizes.splice(0), ...JSON.parse(json)];
    if (!this.hasProblem) return JSON.stringify(events);
    this.#resizes = events.filter(({ type }) => type === "Resized").slice(-1);
    return JSON.stringify(events.filter(({ type }) => type !== "Resized"));
  }

  /** @param {() => void} call */
  #replay(call) {
    this.#output.muted(() => watched(call));
  }
}
