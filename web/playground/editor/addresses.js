// What the page's address names: a link, a stored project, a program of the manual, or an example.

import { LINK_PREFIX, projectAt, projectIn } from "./archive.js";
import { bytesOf, fetchBlob, playground } from "./dom.js";
import { encode } from "./files.js";
import { Project } from "./project.js";
import { Saves } from "./saves.js";
import { listProjects } from "./storage.js";

/**
 * @typedef {object} Opened
 * @property {Project} project
 * @property {Saves} saves
 * @property {string} hash
 * @property {boolean} isLink someone else's game, which is played and not edited
 */

/**
 * An empty one gives the latest project, or else the first example.
 * @param {string} hash
 * @returns {Promise<Opened>}
 */
export async function openAddress(hash) {
  if (hash.startsWith(LINK_PREFIX)) {
    const project = new Project(await projectAt(hash));
    // Nobody can make a link that has another's digest, and so none can read another's saves.
    const digest = new Uint32Array(await crypto.subtle.digest("SHA-256", encode(hash)));
    return { project, saves: await Saves.of(`link ${digest.join()}`), hash, isLink: true };
  }
  const [, kind, name] = /^#(\w+)=(.*)/s.exec(hash) ?? [];
  if (kind === "project")
    return { project: await Project.open(name), saves: await Saves.of(name), hash, isLink: false };
  if (kind === "manual" && /^[\w-]+$/.test(name)) return openZip(`../docs/programs/${name}.zip`, hash);
  const last = kind ? undefined : (await listProjects().catch(() => [])).find(({ isBinned }) => !isBinned);
  if (last) return openAddress(`#project=${last.id}`);
  const example = playground.examples.find((each) => each.name === name) ?? playground.examples[0];
  return openZip(example.path, `#example=${example.name}`);
}

/**
 * As a new project of the maker's own.
 * @param {Files} files
 * @returns {Promise<Opened>}
 */
export async function openFiles(files) {
  const project = new Project(files);
  await project.keep();
  return { project, saves: new Saves(project.id, new Map()), hash: "", isLink: false };
}

/**
 * @param {string} path
 * @param {string} hash which owns its saves until it is changed
 */
async function openZip(path, hash) {
  const project = new Project(projectIn(await bytesOf(await fetchBlob(path))));
  return { project, saves: await Saves.of(hash), hash, isLink: false };
}
