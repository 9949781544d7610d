// The floor: stock Pyodide and no engine. One Python loop fills a float array for a 2D canvas.

import { loadPyodide } from "pyodide";

/** @type {Contender} */
export async function start(canvas, field) {
  const { width, height, side, atlas } = field;
  const images = await Promise.all(field.frames.map((x) => createImageBitmap(atlas, x, 0, side, side)));
  const pyodide = await loadPyodide();
  pyodide.runPython(await (await fetch("bare.py")).text());
  const places = pyodide.globals.get("field")(JSON.stringify(field));
  const context = Object.assign(canvas, { width, height }).getContext("2d", { alpha: false });
  if (!context) throw new Error("the browser gave no canvas");

  requestAnimationFrame(function frame() {
    const began = performance.now();
    const array = places(window.probe.tick);
    const buffer = array.getBuffer("f32");
    const pythonMs = performance.now() - began;
    context.fillStyle = `#${field.colour.toString(16).padStart(6, "0")}`;
    context.fillRect(0, 0, width, height);
    const { data } = buffer;
    for (let at = 0; at < data.length; at += 3)
      context.drawImage(images[data[at]], Math.round(data[at + 1]), Math.round(data[at + 2]));
    buffer.release();
    array.destroy();
    window.probe.frameDone(pythonMs);
    requestAnimationFrame(frame);
  });
}
