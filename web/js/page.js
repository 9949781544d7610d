// Everything that both pages do for the game. skykit/hosts/page.py is the other end.

import { HAS_TEMPORARY_STORAGE, ProgressFile } from "./page/backup.js";
import { element, ifAllowed } from "./page/dom.js";
import { download, Files } from "./page/files.js";
import { Gamepads, listenForInput } from "./page/input.js";
import { Leaving } from "./page/leaving.js";
import { hideLoading, showFailure } from "./page/loading.js";
import { Offline } from "./page/offline.js";
import { Screen } from "./page/screen.js";
import { SharpText } from "./page/sharp_text.js";
import { askText, copyLink, ScreenReader, setFullscreen } from "./page/widgets.js";

const EMULATED_GPUS = /swiftshader|llvmpipe|software|basic render/i;

export class Page {
  /** @type {Message[]} */
  #events = [];
  #emit = (/** @type {Message} */ event) => void this.#events.push(event);
  #gamepads = new Gamepads(this.#emit);
  #files = new Files(this.#emit);
  #screenReader = new ScreenReader(this.#emit);
  #offline = new Offline(this.#emit);
  #address;
  #leaving;
  #progress;
  #worker;
  #hasStored = false;
  #askedToKeep = false;
  /** @type {boolean | undefined} */
  #hasGpu;
  #started = false;
  /** @type {{state: () => string, replay: (text: string) => string, recording: () => string} | undefined} */
  #game;
  #timings = { python_ms: 0, paint_ms: 0 };

  /** Under pygbag: SDL's audio will never sound again, so the host must open it afresh. */
  soundIsLost = false;
  /** @type {((error: string) => void) | undefined} under `skykit web`: the files have changed, or failed to build */
  onEdit;
  /** At its first frame. Beside an editor it does not. */
  takesFocus = true;
  /** @type {import("./page/files.js").Deliver} a sandboxed frame has to ask its parent */
  download = download;
  /** What its storage keys begin with. */
  gameId = document.documentElement.dataset.id ?? "";
  canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  screen = new Screen(this.canvas, this.#emit);
  sharpText = new SharpText(this.screen);

  /**
   * What to do for each kind of request. A host adds those that it serves itself.
   * @type {Record<string, (request: any) => unknown>}
   */
  handlers = {
    SaveFile: ({ name, data }) => this.#files.save(name, data, this.download),
    PickFiles: ({ extensions }) => this.#files.pick(extensions),
    CopyLink: async (request) => this.#emit(await copyLink(request)),
    Bookmark: ({ text }) => this.#leaving.mark(text),
    AskText: async ({ prompt, text }) =>
      this.#emit({ type: "TextEntered", text: await askText(prompt, text) }),
    SetFullscreen: ({ on }) => setFullscreen(on).then(() => this.screen.repeatPreferences()),
    ShowCursor: ({ on }) => this.canvas.classList.toggle("no-cursor", !on),
    MirrorButtons: ({ labels }) => {
      this.#screenReader.show(labels);
      this.#askToKeepIfPaused(); // new buttons may be a pause menu's
    },
    Announce: ({ text }) => this.#screenReader.announce(text),
    OpenPage: ({ path }) => location.assign(`./${path}`),
    ApplyUpdate: () => this.restart(),
  };

  /**
   * @param {string} address the page's own, with its query and fragment
   * @param {string | null} worker the service worker's, if the page can play offline
   */
  constructor(address, worker = null) {
    this.#worker = worker;
    this.#address = new URL(address);
    this.#leaving = new Leaving(this.#address, this.#emit);
    this.#progress = HAS_TEMPORARY_STORAGE ? this.#offerProgressFile() : undefined;
    this.#openLink(this.#address);
    addEventListener("hashchange", (event) => this.#openLink(new URL(event.newURL)));
    listenForInput(this.canvas, this.screen, this.#emit);
    document.addEventListener("visibilitychange", () => document.hidden && this.#askToKeep());
    element("retry").onclick = () => this.restart();
    window.skykitPage = this;
    window.skykit = { state: () => this.#state(), replay: (text) => this.#replay(text) };
    const { slug = "skykit" } = document.documentElement.dataset;
    if (!(slug in window)) Object.assign(window, { [slug]: window.skykit });
  }

  parameters() {
    return JSON.stringify({ ...window.skykitParameters, ...Object.fromEntries(this.#address.searchParams) });
  }

  /**
   * @param {() => string} state
   * @param {(text: string) => string} replay
   * @param {() => string} recording of the game being played, as JSON: its `text` and a `note` for the player
   * @param {() => boolean} flush stores everything, and says whether storage took it
   * @param {number} maxFileBytes
   */
  connect(state, replay, recording, flush, maxFileBytes) {
    this.#leaving.flush = flush;
    this.#game = { state, replay, recording };
    this.#files.limit = maxFileBytes;
  }

  /** The events since the last frame, as JSON, beginning with any change of size. */
  takeEvents() {
    // A press on the loading page was not meant for the game.
    const input = this.#events
      .splice(0)
      .filter(({ type }) => this.#started || !["Key", "Pointer"].includes(type));
    this.screen.poll();
    this.#gamepads.poll();
    return JSON.stringify([...this.#events.splice(0), ...input]);
  }

  hasGpu() {
    this.#hasGpu ??= findsGpu();
    return this.#hasGpu;
  }

  takeSoundLoss() {
    const lost = this.soundIsLost;
    this.soundIsLost = false;
    return lost;
  }

  /** @param {string} json */
  request(json) {
    const request = JSON.parse(json);
    this.handlers[request.type](request);
  }

  /**
   * Under pygbag: the lines that were left out of the frame.
   * @param {string} json
   */
  showLines(json) {
    this.sharpText.show(JSON.parse(json));
  }

  /**
   * @param {number} python_ms
   * @param {number} paint_ms
   */
  frameDone(python_ms, paint_ms) {
    this.#timings = { python_ms, paint_ms };
    if (this.#started) return;
    this.#started = true;
    hideLoading();
    if (this.takesFocus) this.canvas.focus();
    this.#progress?.start();
    if (this.#worker) this.#offline.start(this.#worker);
  }

  /** The game has stored something, so there is something to lose. */
  keepStorage() {
    const isFirst = !this.#hasStored;
    this.#hasStored = true;
    if (isFirst) this.#askToKeepIfPaused();
    this.#progress?.noteChange();
  }

  /** The game is in mid-frame, and can be asked only once that is over. */
  #askToKeepIfPaused() {
    if (!this.#hasStored || this.#askedToKeep) return;
    queueMicrotask(() => ifAllowed(() => this.#state())?.paused && this.#askToKeep());
  }

  /** Asks the browser not to clear storage when space is short. Firefox asks the player, so never in play. */
  #askToKeep() {
    if (!this.#hasStored || this.#askedToKeep) return;
    this.#askedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {unknown} cause */
  fail(cause) {
    showFailure(this.#started ? "The game stopped" : "The game could not load", cause);
    // The next release may be the cure, and Retry takes it.
    if (this.#worker && !this.#started) this.#offline.start(this.#worker);
    this.#offerRecording();
  }

  /**
   * For the REST store, whose answers are due at once. Gives [status, body] as JSON; 0 is no connection.
   * @param {string} method
   * @param {string} address
   * @param {string | null | undefined} body
   */
  http(method, address, body) {
    const request = new XMLHttpRequest();
    try {
      request.open(method, address, false);
      request.setRequestHeader("Content-Type", "application/json");
      request.setRequestHeader("Cache-Control", "no-cache");
      request.send(body);
    } catch {
      return JSON.stringify([0, ""]);
    }
    return JSON.stringify([request.status, request.responseText]);
  }

  async restart() {
    await this.#offline.takeUpdate();
    history.replaceState(history.state, "", this.#address);
    location.reload();
  }

  /** @param {URL} address */
  #openLink({ hash }) {
    this.#address.hash = hash;
    if (hash) this.#emit({ type: "LinkOpened", fragment: hash.slice(1) });
  }

  #offerProgressFile() {
    return new ProgressFile(this.gameId, {
      pause: () => this.#emit({ type: "FocusLost" }),
      flush: () => this.#leaving.isSafe(),
      restart: () => {
        this.#leaving.flush = () => true; // what the game still holds is of the progress that has been replaced
        this.restart();
      },
    });
  }

  #offerRecording() {
    try {
      if (!this.#game) return;
      const { text, note } = JSON.parse(this.#game.recording());
      element("recording-note").textContent = note;
      element("recording").onclick = () => this.download("crash.replay", text);
      element("recording").hidden = !text;
    } catch {
      // Python itself may be what broke.
    }
  }

  #state() {
    return this.#game && this.#started ? { ...JSON.parse(this.#game.state()), ...this.#timings } : null;
  }

  /** @param {string} text */
  #replay(text) {
    if (!this.#game) throw new Error("the game has not loaded yet");
    const { result, error } = JSON.parse(this.#game.replay(String(text)));
    if (error) throw new Error(error);
    return result;
  }
}

/** It is slow, since it has to start WebGL. */
function findsGpu() {
  const context = document
    .createElement("canvas")
    .getContext("webgl", { failIfMajorPerformanceCaveat: true });
  const names = context?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? context?.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context) && !EMULATED_GPUS.test(name);
}
