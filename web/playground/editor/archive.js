// Projects as zips and as links. Both come from strangers, so each is measured before it is unpacked.

import { gzipSync, unzipSync, zipSync, zlibSync } from "fflate";
import { decodeBytes } from "../../js/page/dom.js";
import { asUtf8, BIN, checkedPath, checkProject, isText, MOST_BYTES, MOST_FILES } from "./files.js";

export const LONGEST_LINK = 80_000; // characters
export const LINK_PREFIX = "#play=";
const LINK_VERSION = "1";
const NOT_THE_PROJECT =
  /(^|\/)(\.git|\.venv|venv|node_modules|__pycache__|__MACOSX|\.\w+_cache|\.DS_Store)(\/|$)|\/$/;
const BUILT = /^(site|build|dist)\//;
const DIRECTORY_END = 0x06054b50;

class TooLarge extends Error {}

/**
 * @param {Files} files
 * @param {0 | 6} level
 */
export function zipped(files, level = 6) {
  return /** @type {Bytes} */ (zipSync(Object.fromEntries(files), { level, mtime: new Date(2000, 0) }));
}

/**
 * A project from a zip, which may hold its folder or its files.
 * @param {Bytes} zip
 * @returns {Files}
 */
export function projectIn(zip) {
  return projectAmong(Object.entries(unzipped(zip)));
}

/**
 * Whether a dropped folder's file or folder was made by a tool, and so is not worth reading.
 * @param {string} path that starts with the dropped folder
 */
export function isClutter(path) {
  return NOT_THE_PROJECT.test(path) || BUILT.test(`${path.slice(path.indexOf("/") + 1 || path.length)}/`);
}

/**
 * The folder that has the outermost main.py.
 * @param {[string, Bytes][]} given
 * @returns {Files}
 */
export function projectAmong(given) {
  const entries = given.map(([path, data]) => ({ path: path.replaceAll("\\", "/"), data }));
  const mains = entries.map(({ path }) => path).filter((path) => /(^|\/)main\.py$/.test(path));
  const folder = mains.sort((one, other) => one.length - other.length)[0]?.slice(0, -"main.py".length) ?? "";
  /** @type {Files} */
  const files = new Map();
  for (const { path, data } of entries) {
    const inside = path.slice(folder.length);
    if (path.startsWith(folder) && !BUILT.test(inside) && !inside.startsWith(BIN))
      files.set(checkedPath(inside), asUtf8(inside, data));
  }
  checkProject(files);
  if (!isText("main.py", files.get("main.py") ?? new Uint8Array()))
    throw new Error("This project's main.py is not UTF-8 text of under 1 MB.");
  return files;
}

/** @param {Bytes} zip */
export function unzipped(zip) {
  let [count, bytes] = [0, 0];
  /** @type {string[]} */
  const names = [];
  /** @param {import("fflate").UnzipFileInfo} file */
  function filter({ name, originalSize }) {
    names.push(name);
    if (NOT_THE_PROJECT.test(name.replaceAll("\\", "/"))) return false;
    bytes += originalSize;
    if (++count > 2 * MOST_FILES || bytes > 2 * MOST_BYTES) throw new TooLarge();
    return true;
  }
  try {
    const files = /** @type {Record<string, Bytes>} */ (unzipSync(zip, { filter }));
    for (const [at, checksum] of checksumsIn(zip, names.length).entries())
      if (Object.hasOwn(files, names[at]) && crc32(files[names[at]]) !== checksum) throw new Error();
    return files;
  } catch (error) {
    if (!(error instanceof TooLarge)) throw new Error("This zip is damaged or cut off, or is not a zip.");
    throw new Error(
      `This zip is too large: a project has at most ${MOST_FILES} files and ${MOST_BYTES / 1e6} MB.`,
    );
  }
}

/**
 * fflate does not check these, and would give a damaged file as if it were whole.
 * @param {Bytes} zip
 * @param {number} count
 */
function checksumsIn(zip, count) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  let end = zip.length - 22;
  while (view.getUint32(end, true) !== DIRECTORY_END) end--;
  let at = view.getUint32(end + 16, true);
  return Array.from({ length: count }, () => {
    const checksum = view.getUint32(at + 16, true);
    at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
    return checksum;
  });
}

/**
 * A gzip stream ends with it, and then the length.
 * @param {Bytes} data
 */
function crc32(data) {
  return new DataView(gzipSync(data, { level: 0 }).slice(-8).buffer).getUint32(0, true);
}

/**
 * As the site's own packs are: a plain zip in a zlib stream.
 * @param {Files} files
 */
export function packed(files) {
  return /** @type {Bytes} */ (zlibSync(zipped(files, 0), { level: 9 }));
}

/** @param {Files} files */
export function linkTo(files) {
  const base64 = btoa(Array.from(packed(files), (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}${LINK_PREFIX}${LINK_VERSION}.${text}`;
}

/** @param {string} hash */
export async function projectAt(hash) {
  if (hash.length > LONGEST_LINK)
    throw new Error(
      `This link is too long: one holds at most ${LONGEST_LINK.toLocaleString("en")} characters.`,
    );
  const [version, text = ""] = hash.slice(LINK_PREFIX.length).split(".");
  if (/^\d+$/.test(version) && text && version !== LINK_VERSION)
    throw new Error("This link is from a later release. Reload the page to get that.");
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new TooLarge();
      onward.enqueue(chunk);
    },
  });
  let zip;
  try {
    const stream = new Blob([decodeBytes(text.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    zip = await new Response(
      stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).arrayBuffer();
  } catch {
    if (size > MOST_BYTES) throw new Error(`This link unpacks to more than ${MOST_BYTES / 1e6} MB.`);
    throw new Error("This link is cut off or damaged. Ask for it again, or for the project as a file.");
  }
  return projectIn(new Uint8Array(zip));
}
