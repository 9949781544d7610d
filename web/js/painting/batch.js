// The BATCH command, which skykit/engine/graphics/batch.py defines.

const POSE = ["scale_x", "scale_y", "angle", "alpha", "wash", "wash_amount"];
const PLACE = ["previous_row", "offset_x", "offset_y", "period_x", "period_y", "parallax"];
const COLUMNS = ["picture", "x", "y", ...POSE, ...PLACE];

export class Batch {
  /** @type {Record<string, Float64Array>} those that are present */
  columns = {};

  /**
   * @param {number[]} operands
   * @param {Float64Array} tables
   */
  constructor([start, count, present, previous, rows, back, cameraX, cameraY], tables) {
    for (const [index, name] of COLUMNS.filter((_, bit) => (present >> bit) & 1).entries())
      this.columns[name] = tables.subarray(start + index * count, start + (index + 1) * count);
    this.count = count;
    this.isPosed = POSE.some((name) => name in this.columns);
    this.xs = this.#places("x", tables.subarray(previous), back, cameraX);
    this.ys = this.#places("y", tables.subarray(previous + rows), back, cameraY);
  }

  /**
   * @param {number} at
   * @returns {Pose}
   */
  poseOf(at) {
    const { scale_x, scale_y, angle, alpha, wash, wash_amount } = this.columns;
    return {
      x: this.xs[at],
      y: this.ys[at],
      scaleX: scale_x?.[at] ?? 1,
      scaleY: scale_y?.[at] ?? 1,
      angle: angle?.[at] ?? 0,
      alpha: alpha?.[at] ?? 1,
      wash: wash?.[at] ?? 0,
      washAmount: wash_amount?.[at] ?? 0,
    };
  }

  /**
   * Where each sprite's anchor lands.
   * @param {"x" | "y"} axis
   * @param {Float64Array} previous
   * @param {number} back
   * @param {number} camera
   */
  #places(axis, previous, back, camera) {
    const { previous_row: rows, parallax } = this.columns;
    const [offsets, periods] = [this.columns[`offset_${axis}`], this.columns[`period_${axis}`]];
    const places = this.columns[axis].slice();
    for (let at = 0; at < places.length; at++) {
      let place = places[at];
      if (rows) place += (previous[rows[at]] - place) * back;
      if (offsets) place += offsets[at];
      if (periods?.[at]) place -= periods[at] * Math.floor((place - camera) / periods[at] + 0.5);
      places[at] = parallax ? camera + (place - camera) * parallax[at] : place;
    }
    return places;
  }
}
