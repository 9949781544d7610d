// Stands for pygbag's pythons.js. It starts Pyodide 0.27, whose Python is 3.12 like pygbag's, with pygbag's own
// pygame-ce, and hands runtime.py the page's bootstrap.
const here = new URL(".", import.meta.url).href;
const script = [...document.scripts].find(({ type, src }) => type === "module" && src.includes("pythons.js"));
const bytes = async (name) => new Uint8Array(await (await fetch(here + name)).arrayBuffer());
window.window_resize ??= () => {};

const { loadPyodide } = await import(`${here}pyodide.mjs`);
const python = await loadPyodide({ indexURL: here });
python._api._skip_unwind_fatal_error = true;
python.canvas.setCanvas2D(document.getElementById("canvas"));
window.Module = python._module;
window.rigPython = python;
python.unpackArchive(await bytes("pygame.whl"), "zip", { extractDir: "/env" });
// pygbag's interpreter has this part of Emscripten, and Pyodide's does not: a key's PC scan code, by its name.
const letters = (row) => [...row].map((letter) => `Key${letter}`);
const SCAN_CODES = [
  ...["", "Escape", ...[..."1234567890"].map((digit) => `Digit${digit}`), "Minus", "Equal", "Backspace", "Tab"],
  ...[...letters("QWERTYUIOP"), "BracketLeft", "BracketRight", "Enter", "ControlLeft", ...letters("ASDFGHJKL")],
  ...["Semicolon", "Quote", "Backquote", "ShiftLeft", "Backslash", ...letters("ZXCVBNM"), "Comma", "Period"],
  ...["Slash", "ShiftRight", "NumpadMultiply", "AltLeft", "Space"],
];
const ARROWS = { ArrowUp: 0xe048, ArrowLeft: 0xe04b, ArrowRight: 0xe04d, ArrowDown: 0xe050 };
const scanCode = (address) => {
  const name = Module.UTF8ToString(address);
  return ARROWS[name] ?? Math.max(SCAN_CODES.indexOf(name), 0);
};
Module.mergeLibSymbols({ emscripten_compute_dom_pk_code: scanCode }, "rig");
await python._api.loadDynlib("/env/pygame/base.cpython-312-wasm32-emscripten.so", true);
for (const name of ["limits.py", "runtime.py"]) python.FS.writeFile(`/env/${name}`, await bytes(name));
python.runPython("import sys; sys.path.append('/env')");

const runtime = python.pyimport("runtime");
runtime.start(script.text, Boolean(window.testClock));
while (runtime.is_loading()) {
  runtime.step(0);
  await new Promise((resume) => setTimeout(resume, 5));
}
requestAnimationFrame(function frame(now) {
  runtime.step(now);
  requestAnimationFrame(frame);
});
