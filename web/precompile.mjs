// Runs precompile.py inside Pyodide, whose Python is the only one that writes bytecode for the page.
// Usage: node precompile.mjs PYODIDE_FOLDER WORK_FOLDER FUNCTION [STDLIB_ZIP]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, work, job, stdLibURL] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({
  indexURL: runtime,
  env: {
    PYTHONHASHSEED: "0",
    PYTHONNODEBUGRANGES: "1", // no columns: the page has no source to point at
    PYTHONPATH: "/job/in", // so that Python starts as it will in the page
  },
  async fsInit(files) {
    files.mkdir("/job");
    files.mount(files.filesystems.NODEFS, { root: work }, "/job");
  },
  ...(stdLibURL && { stdLibURL }),
});
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
  pyodide.globals.get(job)();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
