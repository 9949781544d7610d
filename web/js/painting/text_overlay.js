// Which lines of text can be left out of a frame, and shown sharply over it: those that nothing covers.
// skykit/hosts/sdl/painting/text_overlay.py is its twin.

import { holds, overlap, touch } from "./boxes.js";

const MOST_LINES = 100;
const WIDEST = 1.5; // times the frame's width
const LARGEST = 0.3; // of the frame's height; larger letters look well enough stretched
const [ABOVE, BELOW] = [0.8, 0.2]; // ems that letters reach from the baseline

export class TextOverlay {
  /** @type {Map<Line, Box>} from back to front */
  #lines = new Map();
  #frame;

  /** @param {Box} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  get lines() {
    return [...this.#lines.keys()];
  }

  get isEmpty() {
    return !this.#lines.size;
  }

  /** @param {Line} line */
  has(line) {
    return this.#lines.has(line);
  }

  /**
   * @param {Line} line
   * @param {Box} clip
   */
  offer(line, clip) {
    const { left, baseline, width, size } = line;
    const frame = this.#frame;
    const whole = {
      left,
      top: baseline - ABOVE * size,
      right: left + width,
      bottom: baseline + BELOW * size,
    };
    if (!touch(whole, clip)) return;
    const box = overlap(whole, frame);
    const fits = width <= WIDEST * frame.right && size <= LARGEST * frame.bottom;
    if (fits && holds(clip, box) && this.#lines.size < MOST_LINES) this.#lines.set(line, box);
    else this.cover(overlap(box, clip));
  }

  /**
   * Something is painted here. The lines under it go back into the frame, as do the lines under those.
   * @param {Box} box
   * @param {Box} [hole] in which nothing is painted
   */
  cover(box, hole) {
    const isUnder = (/** @type {Box} */ place) => touch(place, box) && !(hole && holds(hole, place));
    /** @type {Box[]} */
    const sunk = [];
    for (const [line, place] of [...this.#lines].reverse()) {
      if (isUnder(place) || sunk.some((other) => touch(place, other))) {
        sunk.push(place);
        this.#lines.delete(line);
      }
    }
  }
}
