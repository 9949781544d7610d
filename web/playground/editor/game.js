// The running game. Its code may be a stranger's, so it has a sandboxed frame, and nothing that it says is trusted.

import { ifAllowed } from "../../js/page/dom.js";
import { zipped } from "./archive.js";
import { element, fetchBlob, make, playground } from "./dom.js";
import { importsAmong, outOfTheBin } from "./files.js";

const SILENT_SECONDS = 8; // Python stops its own endless loops far sooner: this is for one that it cannot
const LAST_SEEN = "skykit-playground.running"; // when a visible tab with a game in it was last alive
const FROZEN_MS = 2500;

/** @typedef {import("./saves.js").Saves} Saves */

/**
 * @typedef {object} Listener
 * @property {(problem: Problem | undefined) => void} problem
 * @property {(text: string) => void} print
 * @property {(tick: number, end: number, isPlaying: boolean) => void} time
 * @property {(why: string) => void} stopped
 * @property {(name: string, contents: Blob, taken: () => void) => void} offer
 * @property {() => void} leave
 * @property {() => void} clear
 */

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();

/**
 * The frame has no origin, so it could fetch these only from a host that sends CORS headers.
 * @param {string[]} paths
 */
export async function runtimeFiles(paths) {
  for (const path of paths) if (!downloads.has(path)) downloads.set(path, fetchBlob(path));
  try {
    const blobs = await Promise.all(paths.map((path) => downloads.get(path)));
    return new Map(paths.map((path, at) => [path, /** @type {Blob} */ (blobs[at])]));
  } catch (error) {
    downloads.clear();
    throw error;
  }
}

/**
 * The site's settings and files, with just the packages that a project imports.
 * @param {Files} files
 */
export function runtimeFor(files, runsTests = false) {
  const modules = Object.keys(playground.packages);
  const imported = [...importsAmong(files, modules), ...(runsTests ? ["pytest"] : [])];
  const needed = imported.map((name) => playground.packages[name]);
  const [names, wheels] = [needed.flatMap((each) => each.names), needed.flatMap((each) => each.files)];
  const site = structuredClone(playground.site);
  site.lockFile.packages = Object.fromEntries(names.map((name) => [name, site.lockFile.packages[name]]));
  return { site, paths: [playground.script, ...playground.runtime, ...wheels] };
}

/** @param {boolean} isRunning */
function noteRunning(isRunning) {
  ifAllowed(() =>
    isRunning ? localStorage.setItem(LAST_SEEN, String(Date.now())) : localStorage.removeItem(LAST_SEEN),
  );
}

export class Game {
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {string[]} */
  #paths = [];
  /** @type {number | undefined} none until it has first answered */
  #silentSeconds;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("pagehide", () => noteRunning(false));
    document.addEventListener("visibilitychange", () => noteRunning(!document.hidden && Boolean(this.#port)));
    setInterval(() => {
      if (this.#port && !document.hidden) noteRunning(true);
      if (document.hidden || this.#silentSeconds === undefined || ++this.#silentSeconds < SILENT_SECONDS)
        return;
      this.stop();
      listener.stopped("The game stopped answering, and was closed.");
    }, 1000);
  }

  /** Whether a game froze its tab, as an endless loop can where frames have no process of their own. */
  static get frozeLastTime() {
    const lastSeen = ifAllowed(() => localStorage.getItem(LAST_SEEN));
    return Boolean(lastSeen) && Date.now() - Number(lastSeen) > FROZEN_MS;
  }

  /**
   * Each start has a new frame, so that one project can leave nothing behind for the next.
   * @param {Files} project
   * @param {Saves} saves
   * @param {boolean} isEdited
   */
  async start(project, saves, isEdited, runsTests = false) {
    this.stop();
    const frame = make("iframe", {
      src: playground.frame,
      title: "The game",
      allow: "gamepad *; autoplay *; fullscreen *",
    });
    frame.setAttribute("sandbox", "allow-scripts");
    const loaded = new Promise((resume) => frame.addEventListener("load", resume, { once: true }));
    element("screen").append(frame);
    this.#frame = frame;
    const { site, paths } = runtimeFor(project, runsTests);
    const [files] = await Promise.all([runtimeFiles(paths), loaded]);
    if (this.#frame !== frame) return;
    const { port1, port2: port } = new MessageChannel();
    port1.onmessage = ({ data, ports }) => this.#hear(data, saves, ports[0]);
    [this.#port, this.#paths] = [port1, paths];
    noteRunning(!document.hidden);
    /** @type {Boot} */
    const boot = {
      site,
      files,
      project: zipped(outOfTheBin(project), 0),
      saves: Object.fromEntries(saves.texts),
      isEdited,
      runsTests,
      port,
    };
    frame.contentWindow?.postMessage(boot, "*", [port]);
  }

  stop() {
    this.#port?.close();
    this.#frame?.remove();
    this.#port = this.#frame = this.#silentSeconds = undefined;
    noteRunning(false);
  }

  /**
   * Gives false if the game has to start again instead.
   * @param {Files} project
   */
  edit(project) {
    if (!this.#port || runtimeFor(project).paths.some((path) => !this.#paths.includes(path))) return false;
    this.send({ type: "edit", project: zipped(outOfTheBin(project), 0) });
    return true;
  }

  /** @param {Command} command */
  send(command) {
    this.#port?.postMessage(command);
  }

  focus() {
    this.#frame?.focus();
  }

  /**
   * @param {any} message
   * @param {Saves} saves
   * @param {MessagePort | undefined} reply
   */
  #hear(message, saves, reply) {
    const listener = this.#listener;
    const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value.slice(0, 10_000) : "");
    const count = (/** @type {unknown} */ value) =>
      Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0;
    if (message?.type === "print") listener.print(text(message.text));
    else if (message?.type === "clear") listener.clear();
    else if (message?.type === "leave") listener.leave();
    else if (message?.type === "problem") {
      const problem = { text: text(message.text), file: text(message.file), line: count(message.line) };
      listener.problem(problem.text ? problem : undefined);
    } else if (message?.type === "time") {
      listener.time(count(message.tick), count(message.end), message.isPlaying === true);
    } else if (message?.type === "save") {
      saves.set(text(message.key), typeof message.text === "string" ? message.text : null);
    } else if (message?.type === "file" && message.contents instanceof Blob) {
      listener.offer(text(message.name).slice(0, 100), message.contents, () => reply?.postMessage("taken"));
    }
    if (message?.type === "time" || this.#silentSeconds) this.#silentSeconds = 0;
  }
}
