/**
 * Whether only a new context will sound. After a phone call, iOS may leave one interrupted for good.
 * @param {AudioContext} context
 */
export function isLost(context) {
  return ["closed", "interrupted"].includes(context.state);
}
