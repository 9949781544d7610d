// One contender's page: ?contender=pixi&renderer=canvas&density=2

const parameters = new URLSearchParams(location.search);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const contender = parameters.get("contender");

if (contender === "stock") {
  // Stock Pyodide's start-up, with nothing to draw.
  const { loadPyodide } = await import("pyodide");
  (await loadPyodide()).runPython("pass");
  requestAnimationFrame(() => window.probe.frameDone());
} else {
  const { loadField } = await import("./field.js");
  /** @type {{start: Contender}} */
  const { start } = await import(`./${contender}.js`);
  const field = await loadField(`field-${parameters.get("density")}`);
  await start(canvas, field, parameters.get("renderer") === "webgl");
}
