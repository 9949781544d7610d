export const WHITE = 0xffffff;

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

/** @type {Map<number, CanvasGradient>} */
const glows = new Map();

/**
 * A glow with a radius of 1, about (0, 0). skykit/hosts/sdl/painting/blending.py has the same falloff.
 * @param {Context2D} context
 * @param {number} colour
 */
export function glowOf(context, colour) {
  let glow = glows.get(colour);
  if (!glow) {
    if (glows.size > 256) glows.clear();
    glow = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (let step = 0; step <= 12; step++) {
      const alpha = Math.round(255 * (1 - (step / 12) ** 2) ** 2);
      glow.addColorStop(step / 12, css(colour) + alpha.toString(16).padStart(2, "0"));
    }
    glows.set(colour, glow);
  }
  return glow;
}
