// Hands a project's pictures, sounds and fonts to the page, as a build would have prepared them.

import { loadFonts } from "../../js/painting/fonts.js";

/**
 * @typedef {object} Listing the path in `assets` of each file, by every name that it has
 * @property {string[]} paths
 * @property {Record<string, string>} pictures
 * @property {Record<string, string>} sounds
 * @property {Record<string, string>} fonts
 */

export class ProjectAssets {
  /** @type {Map<string, {key: string, bytes: Bytes, address: string, size?: number[]}>} by path */
  #known = new Map();
  /** @type {Record<string, string>} */
  #fonts = {};
  #fontsLoaded = "";
  #site;
  #images;

  /**
   * @param {Site} site
   * @param {import("../../js/painting/images.js").Images} images
   */
  constructor(site, images) {
    this.#site = site;
    this.#images = images;
  }

  /**
   * Only what has changed is decoded again. Gives the size of each picture.
   * @param {Files} files
   * @param {Listing} listing
   */
  async update(files, { pictures, sounds, fonts }) {
    const fileAt = (/** @type {string} */ path, key = "") =>
      this.#file(path, files.get(`assets/${path}`) ?? new Uint8Array(), key);
    const addresses = (/** @type {Record<string, string>} */ named) =>
      Object.fromEntries(Object.entries(named).map(([name, path]) => [name, fileAt(path).address]));
    this.#site.sounds = addresses(sounds);
    this.#fonts = addresses(fonts);
    const sizes = [...new Set(Object.values(pictures))].map(async (path) => {
      const names = Object.keys(pictures).filter((name) => pictures[name] === path);
      const file = fileAt(path, names.join());
      file.size ??= await this.#images.addFile(
        path,
        names,
        new Blob([/\.svg$/i.test(path) ? withASize(file.bytes) : file.bytes]),
      );
      return [path, file.size];
    });
    return Object.fromEntries(await Promise.all(sizes));
  }

  /** @param {string} usual the name of the project's own font */
  async useFonts(usual) {
    const wanted = JSON.stringify([usual, this.#fonts]);
    if (wanted === this.#fontsLoaded || !this.#fonts[usual]) return;
    this.#fontsLoaded = wanted;
    document.fonts.add(new FontFace("Game", `url("${this.#fonts[usual]}")`)); // the last one added is used
    await loadFonts(this.#fonts);
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   * @param {string} key
   */
  #file(path, bytes, key) {
    let file = this.#known.get(path);
    if (
      file?.key !== key ||
      file.bytes.length !== bytes.length ||
      file.bytes.some((byte, at) => byte !== bytes[at])
    ) {
      file = { key, bytes: bytes.slice(), address: URL.createObjectURL(new Blob([bytes])) };
      this.#known.set(path, file);
    }
    return file;
  }
}

/**
 * An SVG that has only a `viewBox` is as large as that.
 * @param {Bytes} bytes
 */
function withASize(bytes) {
  const svg = new DOMParser().parseFromString(
    new TextDecoder().decode(bytes),
    "image/svg+xml",
  ).documentElement;
  if (!(svg instanceof SVGSVGElement) || !svg.hasAttribute("viewBox")) return bytes;
  for (const side of /** @type {const} */ (["width", "height"]))
    if (/^$|%$/.test(svg.getAttribute(side) ?? "")) svg.setAttribute(side, String(svg.viewBox.baseVal[side]));
  return new XMLSerializer().serializeToString(svg);
}
