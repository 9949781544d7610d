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
import { boot, forbidScripts, keepSavesInTheEditor, tell } from "./sandbox.js";

const CHECK_MS = 500; // of unbroken Python, after which it is asked whether it is getting anywhere
const PREVIEW_MS = 4000; // that the game runs on after an edit while nobody plays: each tick has to be replayed
const REPORT_MS = 100;
const SIGINT = 2;

const { site, isEdited = false } = boot;
if (boot.saves) keepSavesInTheEditor(boot.saves);
const page = new Page(location.href);
const painter = new Painter(page.canvas);
const [sound, bridge, assets] = [
  new Sound(site),
  new Bridge(painter, page),
  new ProjectAssets(site, painter.images),
];
page.takesFocus = !isEdited;
serveRequests(page, painter, sound);

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} a `PlaygroundGame` */
let game;
/** @type {Files} those that every project has, such as the usual font */
let kitFiles;
/** @type {"starting" | "playing" | "held" | "paused"} a game that is only held goes on after an edit */
let mode = "starting";
/** @type {number | undefined} */
let previewTimer;
/** @type {number | undefined} */
let wantedTick;
let [deadline, isStale, isLoading, hasProblem] = [Infinity, false, false, false];
/** @type {string[]} */
let printed = [];

/**
 * Call Python, with a watch for endless loops.
 * @template T
 * @param {() => T} call
 */
function watched(call) {
  deadline = performance.now() + CHECK_MS;
  try {
    return call();
  } finally {
    deadline = Infinity;
  }
}

/**
 * As `watched`, for what may play old ticks again, whose output is in the console already.
 * @param {() => void} call
 */
function replaying(call) {
  const before = printed;
  watched(call);
  printed = before;
}

/** Pyodide polls this for signals. It needs no shared memory, since the getter itself reads the clock. */
const signals = {
  get 0() {
    if (performance.now() < deadline) return 0;
    deadline = performance.now() + CHECK_MS;
    return SIGINT;
  },
  set 0(_) {},
};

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
    hasProblem = Boolean(text);
    if (!text || (isEdited && mode !== "starting")) return;
    element("cover").dataset.state = "loading"; // or the first failure would stay
    page.fail(text);
  },
};
let fontsReady = Promise.resolve();

/** @param {ArrayBuffer} zip */
async function load(zip) {
  isLoading = true; // no frame may meet some of the files without the rest
  try {
    printed = [];
    tell({ type: "clear" }); // the new code prints it all afresh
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
    if (mode === "starting" && watched(() => game.start())) begin();
    else if (mode === "paused") watched(() => game.hold());
    else if (mode !== "starting") play();
  } catch (error) {
    editor.problem(describe(error));
  } finally {
    [isLoading, isStale] = [false, true];
  }
}

function begin() {
  /** @type {Parameters<typeof run>[0]} */
  const resume = (elapsedMs, events, ...costs) => {
    if (wantedTick !== undefined) replaying(() => game.seek(wantedTick));
    const isDue = mode === "playing" || isStale || wantedTick !== undefined || events !== "[]";
    [wantedTick, isStale] = [undefined, false];
    return isDue ? watched(() => game.frame(isLoading ? 0 : elapsedMs, events, ...costs)) : "";
  };
  run(
    resume,
    bridge,
    sound,
    (cause) => page.fail(cause),
    () => sound.preload(),
  );
  play();
}

function play() {
  if (mode !== "starting") replaying(() => game.play_on());
  mode = "playing";
  clearTimeout(previewTimer);
  if (isEdited) previewTimer = window.setTimeout(() => document.hasFocus() || stop("held"), PREVIEW_MS);
}

/** @param {"held" | "paused"} how */
function stop(how) {
  if (mode === "starting" || mode === "paused") return;
  watched(() => game.hold());
  mode = how;
}

/** @param {Command} command */
async function obey(command) {
  if (command.type === "edit") await load(command.project.buffer);
  else if (mode === "starting") return;
  else if (command.type === "pause" || command.type === "seek") stop("paused");
  else play();
  if (command.type === "seek") wantedTick = command.tick;
  if (command.type === "restart") watched(() => game.restart());
}

function listenToTheEditor() {
  let queue = Promise.resolve();
  if (boot.port)
    boot.port.onmessage = ({ data }) => (queue = queue.then(() => obey(data)).catch(console.error));
  setInterval(() => {
    const [tick, end] = JSON.parse(game.timeline());
    if (printed.length) tell({ type: "print", text: printed.splice(0).join("\n").slice(-10_000) });
    tell({ type: "time", tick, end, isPlaying: mode === "playing" });
    document.body.classList.toggle("still", mode !== "starting" && (mode !== "playing" || hasProblem));
  }, REPORT_MS);
  if (!isEdited) return;
  const takeUp = () => mode !== "starting" && play();
  addEventListener("blur", () => stop("held"));
  addEventListener("pointerdown", takeUp, { capture: true });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.stopPropagation();
        tell({ type: "leave" });
      } else if (!["Tab", "Shift", "Control", "Meta", "Alt"].includes(event.key)) takeUp();
    },
    { capture: true },
  );
}

async function start() {
  const later = new Later(site);
  later.fetch();
  pyodide = await loadRuntime(site, async (zip) => (kitFiles = filesIn(zip)), new Snapshot(site), later);
  forbidScripts();
  const print = { batched: (/** @type {string} */ line) => (printed = [...printed.slice(-300), line]) };
  if (boot.port) for (const redirect of [pyodide.setStdout, pyodide.setStderr]) redirect(print);
  pyodide.setStdin({ error: true });
  game = pyodide.pyimport("skykit.hosts.playground").PlaygroundGame(window, bridge, editor, isEdited);
  pyodide.setInterruptBuffer(/** @type {any} */ (signals));
  await load(boot.project?.buffer ?? (await inflated(await fetch("project.pack")).arrayBuffer()));
  if (boot.port) listenToTheEditor();
}

start().catch((cause) => page.fail(cause));
