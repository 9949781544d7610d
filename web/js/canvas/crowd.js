// The CROWD command, which skykit/engine/graphics/draw_list.py defines.

let stamps = new Float64Array();

/**
 * The picture, x and y of each member that is within the command's bounds. The next call writes over them.
 * @param {ArrayLike<number>} numbers
 * @param {number} at the command's first operand
 * @param {ArrayLike<number>} tables
 */
export function stampsOfCrowd(numbers, at, tables) {
  const operands = Array.from({ length: 10 }, (_, operand) => numbers[at + operand]);
  const [members, count, places, rows, pictures, back, left, top, right, bottom] = operands;
  const [xs, ys, earlierXs, earlierYs, widths, heights] = [0, 1, 2, 3, 4, 5].map(
    (each) => places + each * rows,
  );
  if (stamps.length < 3 * count) stamps = new Float64Array(6 * count);
  let length = 0;
  for (let member = members; member < members + count; member++) {
    const row = tables[member + count];
    let x = tables[xs + row];
    let y = tables[ys + row];
    x = x + (tables[earlierXs + row] - x) * back + tables[widths + row] * 0.5;
    y = y + (tables[earlierYs + row] - y) * back + tables[heights + row] * 0.5;
    if (left <= x && x < right && top <= y && y < bottom) {
      stamps[length++] = tables[pictures + tables[member]];
      stamps[length++] = x;
      stamps[length++] = y;
    }
  }
  return stamps.subarray(0, length);
}
