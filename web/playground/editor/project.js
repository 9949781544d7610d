// The project that is open. Each change is stored at once, and it says "saved" only when storage has it all.

import { BIN, checkedPath, checkProject, nameOf } from "./files.js";
import { readProject, writeProject } from "./storage.js";

const RETRY_MS = 3000;
const otherTabs = new BroadcastChannel("skykit-playground");

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** It sends "change" when its files do, "status", and "copied" when another tab's work made it a copy. */
export class Project extends EventTarget {
  /** @type {"new" | "saving" | "saved" | "failed"} */
  status;
  /** @type {Set<string>} */
  #unsaved = new Set();
  #revision;
  #isWriting = false;

  /**
   * With no revision, it is not stored until it is first changed, or kept.
   * @param {Files} files
   */
  constructor(files, id = newId(), revision = 0) {
    super();
    this.files = files;
    this.id = id;
    this.#revision = revision;
    this.status = revision ? "saved" : "new";
  }

  /** @param {string} id */
  static async open(id) {
    const { entry, files } = await readProject(id);
    if (entry?.isBinned) throw new Error(`${entry.name} is in the bin. Restore it from Projects.`);
    if (!entry) throw new Error("This browser has no such project. To send a game to someone, use Share.");
    return new Project(files, id, entry.revision);
  }

  get isSafe() {
    return this.status === "new" || this.status === "saved";
  }

  /** Until no write is under way. */
  async settled() {
    while (this.status === "saving")
      await new Promise((resume) => this.addEventListener("status", resume, { once: true }));
  }

  /** Take up what other tabs write, for as long as this one has nothing of its own to lose. */
  followOtherTabs() {
    otherTabs.onmessage = async ({ data: id }) => {
      if (id !== this.id) return;
      const { entry, files } = await readProject(id);
      if (!entry || this.status !== "saved" || entry.id !== this.id || entry.revision <= this.#revision)
        return;
      [this.files, this.#revision] = [files, entry.revision];
      this.dispatchEvent(new Event("change"));
    };
  }

  /**
   * As it is typed.
   * @param {string} path
   * @param {Bytes} bytes
   */
  write(path, bytes) {
    this.files.set(path, bytes);
    this.#changed([path]);
  }

  /**
   * Add, replace and, for null, remove. What gives way goes to the project's bin.
   * @param {[string, Bytes | null][]} changes
   * @param {string[]} moved paths whose contents live on under another, and so need no place in the bin
   */
  change(changes, moved = []) {
    const [files, paths] = [new Map(this.files), new Set()];
    for (const [given, bytes] of changes) {
      const path = checkedPath(given);
      const old = files.get(path);
      if (old && !moved.includes(path) && !path.startsWith(BIN)) {
        const binned = `${BIN}${newId()}/${path}`;
        files.set(binned, old);
        paths.add(binned);
      }
      if (bytes) files.set(path, bytes);
      else files.delete(path);
      paths.add(path);
    }
    checkProject(files);
    this.files = files;
    this.#changed(paths);
  }

  async keep() {
    if (this.#isWriting) return;
    this.#isWriting = true;
    this.#setStatus(this.status === "failed" ? "failed" : "saving");
    try {
      do await this.#write();
      while (this.#unsaved.size);
      this.#setStatus("saved");
    } catch {
      this.#setStatus("failed");
      setTimeout(() => this.status === "failed" && this.keep(), RETRY_MS);
    }
    this.#isWriting = false;
  }

  /** @param {Iterable<string>} paths */
  #changed(paths) {
    for (const path of paths) this.#unsaved.add(path);
    this.keep();
    this.dispatchEvent(new Event("change"));
  }

  async #write() {
    const paths = [...(this.#revision ? this.#unsaved : this.files.keys())];
    const [files, revision] = [new Map(this.files), this.#revision + 1];
    const entry = { id: this.id, name: nameOf(files), revision, changed: Date.now(), isBinned: false };
    if (await writeProject(entry, files, paths)) {
      for (const path of this.#unsaved)
        if (this.files.get(path) === files.get(path)) this.#unsaved.delete(path);
      this.#revision = revision;
      otherTabs.postMessage(this.id);
    } else {
      [this.id, this.#revision] = [newId(), 0];
      await this.#write();
      this.dispatchEvent(new Event("copied"));
    }
  }

  /** @param {Project["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.dispatchEvent(new Event("status"));
  }
}
