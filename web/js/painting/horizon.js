// Most of a sky or a far skyline ends up behind something nearer, and need not be painted at all.

/** For each column of pixels, the row from which nearer things hide all that is below. Fill it near to far. */
export class Horizon {
  #rows;

  /** @param {{width: number, height: number}} canvas */
  constructor({ width, height }) {
    this.#rows = new Int32Array(width).fill(height);
  }

  /**
   * The least box that holds all that shows of one on the canvas.
   * @param {Box} box
   * @returns {Box | undefined}
   */
  visible({ left, top, right, bottom }) {
    const rows = this.#rows;
    while (left < right && rows[left] <= top) left++;
    while (left < right && rows[right - 1] <= top) right--;
    let lowest = top;
    for (let x = left; x < right && lowest < bottom; x++) lowest = Math.max(lowest, rows[x]);
    return lowest > top ? { left, top, right, bottom: Math.min(bottom, lowest) } : undefined;
  }

  /**
   * Something is solid in this box on the canvas. Where it floats above the horizon, it is ignored.
   * @param {Box} box
   * @param {(x: number) => number} [roofAt] where in the box each column starts to be solid
   */
  cover({ left, top, right, bottom }, roofAt) {
    const rows = this.#rows;
    for (let x = left; x < right; x++) {
      if (rows[x] <= bottom) rows[x] = Math.min(rows[x], Math.max(top, roofAt?.(x) ?? top));
    }
  }
}
