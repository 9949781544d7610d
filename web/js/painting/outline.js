// Where a picture is clear and where it is solid. A clear pixel costs as much to draw as any other, and most
// of a cloud or a skyline is clear.

import { area, around } from "./boxes.js";

const BAND = 16; // rows
const PIXELS_A_CALL = 12_000; // what can be blended in the time of one more clipped `drawImage`

/**
 * `bounds` holds all that is not clear, and so do the `patches` between them. Each column is solid from its
 * entry in `roofs` down to the foot of `bounds`.
 * @typedef {{bounds: Box, patches: Box[], roofs: Uint16Array}} Outline
 */

/**
 * @param {ImageData} image
 * @returns {Outline}
 */
export function outlineOf({ data, width, height }) {
  const pixels = new Uint32Array(data.buffer);
  /** @type {Box[]} */
  const patches = [];
  for (let top = 0; top < height; top += BAND) {
    const band = inkBetween(pixels, width, top, Math.min(top + BAND, height));
    if (!band) continue;
    const last = patches.pop();
    const both = last ? around(last, band) : band;
    if (last && area(both) > area(last) + area(band) + PIXELS_A_CALL) patches.push(last, band);
    else patches.push(both);
  }
  const bounds = patches.reduce(around, patches[0] ?? { left: 0, top: 0, right: 1, bottom: 1 });
  return { bounds, patches, roofs: roofsOf(pixels, width, bounds.bottom) };
}

/**
 * @param {Uint32Array} pixels
 * @param {number} width
 * @param {number} from the first row
 * @param {number} to
 */
function inkBetween(pixels, width, from, to) {
  const box = { left: width, top: to, right: 0, bottom: from };
  for (let y = from; y < to; y++) {
    let [left, right] = [0, width];
    while (left < right && !pixels[y * width + left]) left++;
    if (left === right) continue;
    while (right > box.right && !pixels[y * width + right - 1]) right--;
    box.left = Math.min(box.left, left);
    box.top = Math.min(box.top, y);
    box.right = right;
    box.bottom = y + 1;
  }
  return box.right ? box : undefined;
}

/**
 * @param {Uint32Array} pixels
 * @param {number} width
 * @param {number} foot
 */
function roofsOf(pixels, width, foot) {
  const roofs = new Uint16Array(width).fill(foot);
  for (let y = foot - 1, rising = true; y >= 0 && rising; y--) {
    rising = false;
    for (let x = 0; x < width; x++) {
      if (roofs[x] !== y + 1 || pixels[y * width + x] >>> 24 !== 255) continue;
      roofs[x] = y;
      rising = true;
    }
  }
  return roofs;
}
