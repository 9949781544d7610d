// What every contender draws: the Lab's depth field, as an atlas and the way that its dots move.

/** @param {string} name */
export async function loadField(name) {
  const atlas = Object.assign(new Image(), { src: `${name}.png` });
  const [data] = await Promise.all([(await fetch(`${name}.json`)).json(), atlas.decode()]);
  return { ...data, atlas };
}

/**
 * Put an engine's objects, one for each dot, on whole pixels, and hide those out of view.
 * @param {Field} field
 * @param {{x: number, y: number, visible?: boolean}[]} objects
 */
export function place({ width, height, side, dots, period, centre, cameras }, objects) {
  const [cameraX, cameraY] = cameras[window.probe.tick % cameras.length];
  for (let number = 0; number < dots.length; number++) {
    const dot = dots[number];
    const object = objects[number];
    const x = centre[0] + dot[3] * wrap(dot[1] - cameraX, period[0]);
    const y = centre[1] + dot[3] * wrap(dot[2] - cameraY, period[1]);
    object.x = Math.round(x);
    object.y = Math.round(y);
    object.visible = x < width && x + side > 0 && y < height && y + side > 0;
  }
}

/**
 * @param {number} value
 * @param {number} period
 */
function wrap(value, period) {
  return value - period * Math.floor(value / period + 0.5);
}
