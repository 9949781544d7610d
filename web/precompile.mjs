// Runs precompile.py inside Pyodide, whose Python is the only one that writes bytecode for the page.
// Usage: node precompile.mjs PYODIDE_FOLDER STDLIB_ZIP WORK_FOLDER FUNCTION

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL, work, job] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const lockFileContents = JSON.parse(readFileSync(join(work, "lock.json"), "utf8"));
const pyodide = await loadPyodide({
  indexURL: runtime,
  stdLibURL,
  lockFileContents,
  packageBaseUrl: join(work, "packages"),
  env: {
    PYTHONHASHSEED: "0",
    PYTHONNODEBUGRANGES: "1", // no columns: the page has no source to point at
    PYTHONPATH: "/job/game:/job/kit", // so that Python starts as it will in the page
  },
  async fsInit(files) {
    files.mkdir("/job");
    files.mount(files.filesystems.NODEFS, { root: work }, "/job");
  },
});
try {
  await pyodide.loadPackage(Object.keys(lockFileContents.packages), { messageCallback() {} });
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
  pyodide.globals.get(job)();
  process.exit(0); // whatever the game's modules may have left running
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
