// Under `skykit web` alone: waits for each save, and hands the running game its new files.

import { inflated, loadPictures, unpack } from "./packs.js";
import { GAME } from "./runtime.js";

const RETRY_MS = 1000;

/**
 * @param {Site} site it is changed in place, for whatever holds it
 * @param {import("../page.js").Page} page
 * @param {import("../painting/images.js").Images} images
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export async function followEdits(site, page, images, pyodide) {
  for (;;) {
    try {
      /** @type {Site & {error?: string}} */
      const next = await (await fetch(`edits?${site.version}`)).json();
      if (next.error) {
        page.onEdit?.(next.error);
      } else if (next.game) {
        // A new name, font or package needs a new page, and so does a game that never started.
        if (next.shell !== site.shell || !page.onEdit) return location.reload();
        const zip = await inflated(await fetch(next.game)).arrayBuffer();
        await loadPictures(images, zip);
        pyodide.FS.chdir(GAME);
        unpack(pyodide.FS, GAME, zip);
        Object.assign(site, next);
        page.onEdit("");
      }
      site.version = next.version;
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY_MS)); // the server may be started again
    }
  }
}
