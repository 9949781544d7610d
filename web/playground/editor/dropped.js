// Files and folders from the maker's computer. Each is checked before any is added.

import { isClutter } from "./archive.js";
import { bytesOf, notify } from "./dom.js";
import { asUtf8, decode, isText, kindOf, MOST_BYTES, MOST_FILES, outOfTheBin, placeFor } from "./files.js";
import { relinkedMaps } from "./maps.js";

/**
 * Each file by its path from the folder that was dropped, or by its name. Call it during the event.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const entries = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Map<string, File>} */
  const found = new Map();
  for (const { entry, file } of entries) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.set(file.name, file);
  }
  return found;
}

/**
 * @param {FileSystemEntry} entry
 * @param {Map<string, File>} found
 */
async function gather(entry, found) {
  const path = entry.fullPath.slice(1);
  if (isClutter(path)) return;
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    found.set(path, await new Promise((give, fail) => file.file(give, fail)));
    if (found.size > 2 * MOST_FILES) throw new Error(`A project can have at most ${MOST_FILES} files.`);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((give, fail) => reader.readEntries(give, fail));
  for (let batch = await next(); batch.length; batch = await next())
    for (const each of batch) await gather(each, found);
}

/**
 * @param {[string, File][]} files
 * @returns {Promise<[string, Bytes][]>}
 */
export function readFiles(files) {
  if (files.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES)
    throw new Error(`A project can hold at most ${MOST_BYTES / 1e6} MB.`);
  return Promise.all(files.map(async ([path, file]) => [path, await bytesOf(file)]));
}

/**
 * Those of no use to a game, such as an artist's working files, are left out.
 * @param {import("./project.js").Project} project
 * @param {File[]} given
 */
export async function addFiles(project, given) {
  const [usable, others] = [true, false].map((wanted) =>
    given.filter(({ name }) => Boolean(placeFor(name)) === wanted),
  );
  const leftOut = listed(others.map(({ name }) => name));
  if (!usable.length)
    throw new Error(`There is no module, picture, sound, font, map or data file in ${leftOut || "that"}.`);
  /** @type {Files} */
  const added = new Map();
  for (const [name, read] of await readFiles(usable.map((file) => [importable(file.name), file]))) {
    const bytes = asUtf8(name, read);
    await checkReadable(name, bytes);
    const namesake = [...outOfTheBin(project.files).keys()].find((path) => path.split("/").pop() === name);
    const path = namesake ?? placeByContents(name, bytes);
    if (added.has(path)) throw new Error(`Two of these files are named ${name}. Rename one of them.`);
    added.set(path, bytes);
  }
  project.change([...new Map([...added, ...relinkedMaps(new Map([...project.files, ...added]))])]);
  notify(`Added ${listed([...added.keys()])}${leftOut && `. Left out ${leftOut}`}`);
}

/** @param {string[]} names */
function listed(names) {
  return names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
}

/**
 * "my enemy.py" becomes "my_enemy.py".
 * @param {string} given
 */
function importable(given) {
  const name = given.normalize("NFC");
  return name.endsWith(".py") ? `${name.slice(0, -3).replace(/[^\p{L}\d_]+|^(?=\d)/gu, "_")}.py` : name;
}

/**
 * The game decodes every picture and font as it starts, so one that is damaged would stop it.
 * @param {string} name
 * @param {Bytes} bytes
 */
async function checkReadable(name, bytes) {
  /** @param {string} why */
  const refuse = (why) => Promise.reject(new Error(`Nothing was added, because ${name} ${why}.`));
  const damaged = () => refuse("is damaged, or is not what its name says");
  if (name.endsWith(".py")) {
    if (!isText(name, bytes)) await refuse("is not UTF-8 text of under 1 MB");
  } else if (/\.svg$/i.test(name)) {
    if (new DOMParser().parseFromString(decode(bytes), "image/svg+xml").querySelector("parsererror"))
      await damaged();
  } else if (kindOf(name) === "art") {
    await createImageBitmap(new Blob([bytes])).then((bitmap) => bitmap.close(), damaged);
  } else if (kindOf(name) === "font") {
    await new FontFace("checked", bytes).load().catch(damaged);
  }
}

/**
 * A map, a tileset and an atlas may all be JSON or XML.
 * @param {string} name
 * @param {Bytes} bytes
 */
function placeByContents(name, bytes) {
  const text = /\.(json|xml)$/i.test(name) ? decode(bytes) : "";
  if (/"tiledversion"|<(map|tileset)\b/.test(text)) return `assets/maps/${name}`;
  return /"frames"|<TextureAtlas\b/.test(text) ? `assets/art/${name}` : placeFor(name);
}
