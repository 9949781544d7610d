/** @type {Map<number, string>} */
const known = new Map();

/** @param {number} colour 0xRRGGBB */
export function css(colour) {
  let text = known.get(colour);
  if (text === undefined) {
    if (known.size > 4096) known.clear();
    text = `#${colour.toString(16).padStart(6, "0")}`;
    known.set(colour, text);
  }
  return text;
}

/** @type {Map<string, string[]>} */
const gradients = new Map();

/**
 * A colour for each step that a gradient takes, and no more than it has rows.
 * @param {number} start
 * @param {number} end
 * @param {number} rows
 */
export function bandsBetween(start, end, rows) {
  const length = Math.min(rows, stepsBetween(start, end) + 1);
  const key = `${start} ${end} ${length}`;
  let bands = gradients.get(key);
  if (!bands) {
    if (gradients.size > 64) gradients.clear();
    bands = Array.from({ length }, (_, band) => css(mix(start, end, (band + 0.5) / length)));
    gradients.set(key, bands);
  }
  return bands;
}

/**
 * As `mix` in skykit/engine/graphics/draw_list.py.
 * @param {number} start
 * @param {number} end
 * @param {number} amount
 */
function mix(start, end, amount) {
  const part = (/** @type {number} */ shift) =>
    Math.round(((start >> shift) & 255) * (1 - amount) + ((end >> shift) & 255) * amount) << shift;
  return part(16) | part(8) | part(0);
}

/**
 * The most that any one channel differs.
 * @param {number} start
 * @param {number} end
 */
export function stepsBetween(start, end) {
  return Math.max(...[16, 8, 0].map((shift) => Math.abs(((start >> shift) & 255) - ((end >> shift) & 255))));
}
