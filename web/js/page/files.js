// Files to and from the player: download, picker and drop.

import { decodeBytes, describe, element } from "./dom.js";
import { inGesture } from "./gesture.js";

/** @typedef {(name: string, contents: BlobPart) => unknown} Deliver gives the player a file */

export class Files {
  /** The most bytes that may be picked or dropped at once. The game sets it. */
  limit = 0;
  #picker = /** @type {HTMLInputElement} */ (element("picker"));
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
    this.#picker.onchange = () => this.#open([...(this.#picker.files ?? [])]);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /**
   * @param {string} name
   * @param {string} base64
   * @param {Deliver} deliver
   */
  async save(name, base64, deliver) {
    await inGesture(() => deliver(name, decodeBytes(base64)));
    this.#emit({ type: "FileSaved", place: "your downloads" });
  }

  /** @param {string[]} extensions */
  async pick(extensions) {
    // A phone greys out every file whose extension it has not heard of.
    const filter = matchMedia("(pointer: coarse)").matches ? [] : extensions;
    this.#picker.accept = filter.map((extension) => extension.replace(/^\.?/, ".")).join(",");
    this.#picker.value = "";
    await inGesture(() => {
      // A gamepad's press is no gesture, and the browser would say nothing.
      if (navigator.userActivation.isActive) this.#picker.click();
      else
        this.#emit({ type: "FilesOpened", files: [], error: "To choose a file, tap, click or use a key." });
    });
  }

  /** @param {File[]} chosen */
  async #open(chosen) {
    if (!chosen.length || !this.limit) return;
    try {
      let room = this.limit;
      for (const { name, size } of chosen) {
        room -= size;
        if (room < 0) throw new Error(`${name} is too large: the limit is ${this.limit >> 20} MB`);
      }
      const files = await Promise.all(chosen.map(async (file) => [file.name, await encode(file)]));
      this.#emit({ type: "FilesOpened", files });
    } catch (error) {
      this.#emit({ type: "FilesOpened", files: [], error: describe(error) });
    }
  }
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {File} file
 * @returns {Promise<string>} its contents as base64
 */
function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
