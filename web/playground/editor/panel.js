// What lies under the game: its buttons, the slider through time, and the console.

import { element, make } from "./dom.js";

const TICKS_A_SECOND = 60;
const MOST_LINES = 300;

export class Panel {
  isPlaying = false;
  #slider = /** @type {HTMLInputElement} */ (element("time"));
  #movedAt = -Infinity;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#slider.oninput = () => {
      this.#movedAt = performance.now();
      game.send({ type: "seek", tick: this.#slider.valueAsNumber });
    };
    element("clear").onclick = () => this.clear();
  }

  /**
   * @param {number} tick
   * @param {number} end
   * @param {boolean} isPlaying
   */
  showTime(tick, end, isPlaying) {
    const slider = this.#slider;
    this.isPlaying = isPlaying;
    element("play").ariaLabel = isPlaying ? "Pause" : "Play";
    element("clock").textContent = slider.ariaValueText = `${(tick / TICKS_A_SECOND).toFixed(2)} s`;
    slider.max = String(Math.max(1, end));
    // The game's answers lag behind a thumb, and would pull the slider from under it.
    if (performance.now() - this.#movedAt > 500) slider.value = String(tick);
  }

  /** @param {string} text */
  print(text) {
    const output = element("output");
    const isAtTheEnd = output.scrollHeight - output.scrollTop - output.clientHeight < 30;
    output.append(
      ...text
        .split("\n")
        .slice(-MOST_LINES)
        .map((line) => make("div", {}, line)),
    );
    while (output.childElementCount > MOST_LINES) output.firstElementChild?.remove();
    if (isAtTheEnd) output.scrollTop = output.scrollHeight;
  }

  clear() {
    element("output").replaceChildren();
  }
}
