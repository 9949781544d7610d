// The canvas page: Pyodide runs the game, and each animation frame resumes its loop once.

import { Bridge, run, serveRequests } from "./canvas/frames.js";
import { Later } from "./canvas/later.js";
import { loadPictures } from "./canvas/packs.js";
import { HOST, loadRuntime } from "./canvas/runtime.js";
import { Snapshot } from "./canvas/snapshot.js";
import { Sound } from "./canvas/sound.js";
import { element } from "./page/dom.js";
import { Page } from "./page.js";
import { loadFonts } from "./painting/fonts.js";
import { Painter } from "./painting/painter.js";

/** @type {Site} */
const site = JSON.parse(element("site").textContent ?? "");
window.skykitParameters = { ...site.parameters, ...window.skykitParameters };
const snapshot = new Snapshot(site);
const later = new Later(site);
const page = new Page(location.href, site.worker); // last, since guard.js reports failures only until it exists
start().catch(fail);

/** @param {unknown} cause */
async function fail(cause) {
  // The snapshot may be the cause, and an ordinary start will show whether it was.
  if (snapshot.isOnTrial && (await snapshot.discard())) page.restart();
  else page.fail(cause);
}

async function start() {
  const painter = new Painter(page.canvas, site.pixelArt);
  const sound = new Sound(site);
  serveRequests(page, painter, sound);

  const prepareArt = (/** @type {ArrayBuffer} */ zip) => loadPictures(painter.images, zip);
  const [pyodide] = await Promise.all([
    loadRuntime(site, prepareArt, snapshot, later),
    loadFonts(site.fonts),
  ]);
  if (site.version) {
    const { followEdits } = await import("./canvas/edits.js");
    followEdits(site, page, painter.images, pyodide);
  }

  const bridge = new Bridge(painter, page);
  const resume = pyodide.pyimport(HOST).start(window, bridge, Boolean(site.version));
  if (typeof resume === "string") return fail(resume);
  run(resume, bridge, sound, fail, () => {
    later.fetch();
    sound.preload();
    snapshot.approve(later.hasUsedOthers);
  });
}
