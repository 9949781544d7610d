// Projects in IndexedDB. docs/playground.md describes the format.

import { openDB } from "idb";

const VERSION = 1;

/**
 * @typedef {object} Entry a project, without its files
 * @property {string} id
 * @property {string} name
 * @property {number} revision goes up with each write
 * @property {number} changed ms since 1970
 * @property {boolean} isBinned
 */

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opened;

function database() {
  opened ??= openDB("skykit-playground", VERSION, {
    upgrade(made) {
      made.createObjectStore("projects", { keyPath: "id" });
      made.createObjectStore("files"); // by [project, path]
      made.createObjectStore("saves"); // the games' own, by [project, key]
    },
    terminated() {
      opened = undefined;
    },
  }).catch((error) => {
    opened = undefined; // so that the next write tries again
    throw error;
  });
  return opened;
}

/** @param {string} id */
const allOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Entry[]>} the latest first */
export async function listProjects() {
  return (await (await database()).getAll("projects")).sort((one, other) => other.changed - one.changed);
}

/**
 * @param {string} id
 * @returns {Promise<{entry: Entry | undefined, files: Files}>}
 */
export async function readProject(id) {
  const reading = (await database()).transaction(["projects", "files"]);
  const [entry, files] = await Promise.all([
    reading.objectStore("projects").get(id),
    readAll(reading.objectStore("files"), id),
  ]);
  return { entry, files: new Map(files) };
}

/**
 * Whole or not at all. It gives false, and writes nothing, if another tab has changed the project.
 * @param {Entry} entry with the revision that it will have
 * @param {Files} files
 * @param {Iterable<string>} paths those that have changed
 */
export async function writeProject(entry, files, paths) {
  const writing = (await database()).transaction(["projects", "files"], "readwrite", {
    durability: "strict",
  });
  const [projects, store] = [writing.objectStore("projects"), writing.objectStore("files")];
  /** @type {Entry | undefined} */
  const stored = await projects.get(entry.id);
  if ((stored?.revision ?? 0) !== entry.revision - 1 || stored?.isBinned) return false;
  const writes = [...paths].map((path) =>
    files.has(path) ? store.put(files.get(path), [entry.id, path]) : store.delete([entry.id, path]),
  );
  await Promise.all([...writes, projects.put(entry), writing.done]);
  return true;
}

/**
 * @param {string} id
 * @param {boolean} isBinned
 */
export async function setBinned(id, isBinned) {
  const writing = (await database()).transaction("projects", "readwrite");
  const entry = await writing.store.get(id);
  await Promise.all([entry && writing.store.put({ ...entry, isBinned }), writing.done]);
}

/**
 * Unless another tab has restored it meanwhile.
 * @param {string} id
 */
export async function eraseProject(id) {
  const writing = (await database()).transaction(["projects", "files", "saves"], "readwrite");
  if (!(await writing.objectStore("projects").get(id))?.isBinned) return;
  const rest = ["files", "saves"].map((name) => writing.objectStore(name).delete(allOf(id)));
  await Promise.all([...rest, writing.objectStore("projects").delete(id), writing.done]);
}

/**
 * @param {string} id
 * @returns {Promise<Record<string, string>>}
 */
export async function readSaves(id) {
  return Object.fromEntries(await readAll((await database()).transaction("saves").store, id));
}

/**
 * @param {string} id
 * @param {string} key
 * @param {string | null} text
 */
export async function writeSave(id, key, text) {
  const stored = await database();
  await (text === null ? stored.delete("saves", [id, key]) : stored.put("saves", text, [id, key]));
}

/**
 * @param {{getAllKeys(range: IDBKeyRange): Promise<any[]>, getAll(range: IDBKeyRange): Promise<any[]>}} store
 * @param {string} id
 * @returns {Promise<[string, any][]>}
 */
async function readAll(store, id) {
  const [keys, values] = await Promise.all([store.getAllKeys(allOf(id)), store.getAll(allOf(id))]);
  return keys.map((key, at) => [key[1], values[at]]);
}
