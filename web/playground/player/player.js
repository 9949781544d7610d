// Runs a project from its source, on the canvas page's own runtime. skykit/hosts/playground.py is the other end.

import { Bridge, run, serveRequests } from "../../js/canvas/frames.js";
import { Later } from "../../js/canvas/later.js";
import { filesIn, inflated, unpack } from "../../js/canvas/packs.js";
import { GAME, loadRuntime } from "../../js/canvas/runtime.js";
import { Snapshot } from "../../js/canvas/snapshot.js";
import { Sound } from "../../js/canvas/sound.js";
import { describe, element } from "../../js/page/dom.js";
import { showProgress } from "../../js/page/loading.js";
import { Page } from "../../js/page.js";
import { Painter } from "../../js/painting/painter.js";
import { ProjectAssets } from "./assets.js";
import { Output } from "./output.js";
import { Playback } from "./playback.js";
import { boot, downloadThroughTheEditor, forbidScripts, keepSavesInTheEditor, tell } from "./sandbox.js";
import { interruptBuffer, watched } from "./watchdog.js";

const REPORT_MS = 100;

const { site, isEdited = false } = boot;
if (boot.saves) keepSavesInTheEditor(boot.saves);
const page = new Page(location.href);
const painter = new Painter(page.canvas);
const [sound, bridge, assets] = [
  new Sound(site),
  new Bridge(painter, page),
  new ProjectAssets(site, painter.images),
];
const output = new Output();
page.takesFocus = !isEdited;
if (boot.port) page.download = downloadThroughTheEditor;
serveRequests(page, painter, sound);

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} a `PlaygroundGame` */
let game;
/** @type {Files} those that every project has, such as the usual font */
let kitFiles;
/** @type {Playback} */
let playback;
let fontsReady = Promise.resolve();

/** What skykit/hosts/playground.py calls. */
const editor = {
  alive: () => tell({ type: "alive" }),
  /** @param {string} json */
  adopt(json) {
    const { name, font, pixelArt, colours } = JSON.parse(json);
    const { style } = document.documentElement;
    for (const [key, value] of Object.entries({ ...colours, rendering: pixelArt ? "pixelated" : "auto" }))
      style.setProperty(`--${key}`, String(value));
    document.querySelector("h1")?.replaceChildren(name);
    page.canvas.ariaLabel = name;
    if (painter.images.sharp !== pixelArt) painter.images.cache.drop(() => true);
    painter.images.sharp = pixelArt;
    fontsReady = assets.useFonts(font);
  },
  /** @param {string} text such as "main.py, line 3: NameError: ...", or "" */
  problem(text) {
    const [, file = "", line = 0] = /^(.+?), line (\d+): /.exec(text) ?? [];
    tell({ type: "problem", text, file, line: Number(line) });
    element("still").textContent = text ? "Stopped by an error" : "Paused. Tap or press a key to play on";
    playback.hasProblem = Boolean(text);
    if (!text || (isEdited && playback.hasStarted)) return;
    element("cover").dataset.state = "loading"; // or the first failure would stay
    page.fail(text);
  },
};

/** @param {ArrayBuffer} zip */
async function takeUp(zip) {
  output.clear(); // the new code prints it all afresh
  pyodide.FS.chdir(GAME);
  unpack(pyodide.FS, GAME, zip, kitFiles);
  const listing = JSON.parse(game.list_assets());
  const sizes = await assets.update(new Map([...kitFiles, ...filesIn(zip)]), listing);
  pyodide.FS.writeFile(`${GAME}/.assets.json`, JSON.stringify({ ...listing, sizes }));
  if (!watched(() => game.load())) return;
  await fontsReady;
  if (boot.runsTests) {
    boot.runsTests = false;
    showProgress("Running the tests");
    await new Promise((resume) => setTimeout(resume, 50)); // so that it shows
    if (!watched(() => game.run_tests() ?? game.load())) return;
  }
  if (playback.mode === "paused") watched(() => game.hold());
  else if (playback.hasStarted) playback.play();
  else if (watched(() => game.start())) begin();
}

/** @param {ArrayBuffer} zip */
function load(zip) {
  return playback.whileLoading(() => takeUp(zip).catch((error) => game.refuse(describe(error))));
}

function begin() {
  run(playback.frame.bind(playback), bridge, sound, page.fail.bind(page), () => sound.preload());
  playback.play();
}

/** @param {Command} command */
async function obey(command) {
  if (command.type === "edit") await load(command.project.buffer);
  else if (!playback.hasStarted) return;
  else if (command.type === "seek") playback.seek(command.tick);
  else if (command.type === "pause") playback.stop("paused");
  else if (command.type === "restart") playback.restart();
  else playback.play();
}

/** @param {MessagePort} port */
function listenToTheEditor(port) {
  let queue = Promise.resolve();
  port.onmessage = ({ data }) => (queue = queue.then(() => obey(data)).catch(console.error));
  setInterval(() => {
    const [tick, end] = JSON.parse(game.timeline());
    output.send();
    tell({ type: "time", tick, end, isPlaying: playback.isPlaying });
    document.body.classList.toggle("still", playback.hasStarted && !playback.isPlaying);
  }, REPORT_MS);
}

/** A game that is being edited runs while the maker is in it. */
function followTheFocus() {
  const playOn = () => playback.hasStarted && playback.play();
  addEventListener("blur", () => playback.stop("held"));
  addEventListener("pointerdown", playOn, { capture: true });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.stopPropagation();
        tell({ type: "leave" });
      } else if (!["Tab", "Shift", "Control", "Meta", "Alt"].includes(event.key)) playOn();
    },
    { capture: true },
  );
}

async function start() {
  const later = new Later(site);
  later.fetch();
  pyodide = await loadRuntime(site, async (zip) => (kitFiles = filesIn(zip)), new Snapshot(site), later);
  forbidScripts();
  const print = { batched: output.print.bind(output) };
  if (boot.port) for (const redirect of [pyodide.setStdout, pyodide.setStderr]) redirect(print);
  pyodide.setStdin({ error: true });
  game = pyodide.pyimport("skykit.hosts.playground").PlaygroundGame(window, bridge, editor, isEdited);
  playback = new Playback(game, output, isEdited);
  pyodide.setInterruptBuffer(/** @type {any} */ (interruptBuffer));
  await load(boot.project?.buffer ?? (await inflated(await fetch("project.pack")).arrayBuffer()));
  if (boot.port) listenToTheEditor(boot.port);
  if (isEdited) followTheFocus();
}

start().catch((cause) => page.fail(cause));
