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

/**
 * As `mix` in skykit/engine/drawlist.py.
 * @param {number} start
 * @param {number} end
 * @param {number} amount
 */
export function mix(start, end, amount) {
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
