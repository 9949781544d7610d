// A Tiled map names its tilesets and pictures by where they were on the maker's computer.

import { decode, encode, isText, kindOf, outOfTheBin } from "./files.js";

const REFERENCE = /((?:\b(?:source|template)=|"(?:image|source|template)"\s*:\s*)")([^"]+)"/g;

/**
 * The maps and tilesets that name a file which the project has elsewhere, rewritten to find it there.
 * @param {Files} files
 * @returns {[string, Bytes][]}
 */
export function relinkedMaps(files) {
  const paths = [...outOfTheBin(files).keys()].filter((path) => path.startsWith("assets/"));
  const nameOf = (/** @type {string} */ path) => path.split(/[\\/]/).pop()?.toLowerCase();
  return paths.flatMap((path) => {
    const bytes = files.get(path);
    const isMap = path.startsWith("assets/maps/") && kindOf(path) !== "art";
    if (!bytes || !isMap || !isText(path, bytes)) return [];
    const text = decode(bytes).replace(REFERENCE, (whole, start, reference) => {
      const namesakes = paths.filter((each) => nameOf(each) === nameOf(reference));
      const meant = new URL(`./${reference}`, `file:///${path}`).pathname;
      if (namesakes.length !== 1 || meant === encodeURI(`/${namesakes[0]}`)) return whole;
      return `${start}${"../".repeat(path.split("/").length - 2)}${namesakes[0].slice("assets/".length)}"`;
    });
    return text === decode(bytes) ? [] : [[path, encode(text)]];
  });
}
