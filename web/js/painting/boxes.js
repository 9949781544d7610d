/**
 * @param {Box} one
 * @param {Box} other
 * @returns {Box}
 */
export function around(one, other) {
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}

/** @param {Box} box */
export function area({ left, top, right, bottom }) {
  return (right - left) * (bottom - top);
}

/**
 * Where there is none, its sides are the wrong way round.
 * @param {Box} one
 * @param {Box} other
 * @returns {Box}
 */
export function overlap(one, other) {
  return {
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @returns {Box}
 */
export function moved({ left, top, right, bottom }, x, y) {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
export function touch(one, other) {
  return (
    Math.max(one.left, other.left) < Math.min(one.right, other.right) &&
    Math.max(one.top, other.top) < Math.min(one.bottom, other.bottom)
  );
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export function holds(outer, { left, top, right, bottom }) {
  return outer.left <= left && outer.top <= top && outer.right >= right && outer.bottom >= bottom;
}

/**
 * @param {Box} box
 * @param {number} by on every side
 * @returns {Box}
 */
export function grown({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/**
 * Where a box lands under a canvas's transform.
 * @param {Box} box
 * @param {Transform} transform
 * @returns {Box}
 */
export function transformed({ left, top, right, bottom }, [a, b, c, d, x, y]) {
  const [middleX, middleY] = [(left + right) / 2, (top + bottom) / 2];
  const across = (Math.abs(a) * (right - left) + Math.abs(c) * (bottom - top)) / 2;
  const down = (Math.abs(b) * (right - left) + Math.abs(d) * (bottom - top)) / 2;
  const around = { left: -across, top: -down, right: across, bottom: down };
  return moved(around, a * middleX + c * middleY + x, b * middleX + d * middleY + y);
}
