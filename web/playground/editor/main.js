// The playground: an editor beside the running game.

import { LINK_PREFIX, projectAt, projectIn } from "./archive.js";
import { CodeEditor } from "./code.js";
import { loadApi } from "./completion.js";
import {
  attempt,
  button,
  bytesOf,
  closeDialog,
  describe,
  element,
  fetchBlob,
  make,
  notify,
  playground,
  showDialog,
} from "./dom.js";
import { downloadProject, showSharing } from "./export.js";
import { addFiles, showFiles } from "./file_list.js";
import { decode, encode, isText, nameOf, outOfTheBin } from "./files.js";
import { Game, runtimeFiles } from "./game.js";
import { Panel } from "./panel.js";
import { Project } from "./project.js";
import { readZip, showProjects } from "./project_list.js";
import { listProjects } from "./storage.js";

const TYPING_MS = 350; // of quiet, before the game takes up an edit
const STATUS = { new: "Example", saving: "Saving…", saved: "Saved", failed: "Not saved" };

let project = new Project(new Map());
/** @type {Problem | undefined} */
let problem;
/** @type {number | undefined} */
let editTimer;
/** Whose saves the game has, while it is someone's link and not yet a project. */
let linkId = "";

const code = new CodeEditor(element("code"), (path, text) => project.write(path, encode(text)), play);
const game = new Game({
  problem: showProblem,
  print: (text) => panel.print(text),
  time: (tick, end, isPlaying) => panel.showTime(tick, end, isPlaying),
  clear: () => panel.clear(),
  stopped: showStopped,
  leave: () => code.focus(),
  unsaved: () =>
    notify("The game's own saves could not be stored: the browser's storage is full or blocked."),
});
const panel = new Panel(game);

/** @param {string} hash */
async function go(hash) {
  const [, kind, name] = /^#(\w+)=(.*)/s.exec(hash) ?? [];
  const zipAt = async (/** @type {string} */ path) =>
    new Project(projectIn(await bytesOf(await fetchBlob(path))));
  const example = playground.examples.find((each) => each.name === name) ?? playground.examples[0];
  if (hash.startsWith(LINK_PREFIX)) return open(new Project(await projectAt(hash)), hash);
  if (kind === "project") return open(await Project.open(name), hash);
  if (kind === "manual" && /^[\w-]+$/.test(name))
    return open(await zipAt(`../docs/programs/${name}.zip`), hash);
  const last = kind ? undefined : (await listProjects().catch(() => [])).find(({ isBinned }) => !isBinned);
  if (last) return go(`#project=${last.id}`);
  return open(await zipAt(example.path), `#example=${example.name}`);
}

/**
 * @param {Project} opened
 * @param {string} hash
 * @returns {Promise<void>}
 */
async function open(opened, hash) {
  if (project.status === "saving") await new Promise((resume) => project.addEventListener("status", resume));
  if (project.status === "failed") return showUnsaved(() => open(opened, hash));
  const isFirst = !project.files.size;
  project = opened;
  const isOpen = () => project === opened;
  opened.addEventListener("change", () => isOpen() && changed());
  opened.addEventListener("status", () => isOpen() && showStatus());
  opened.addEventListener("copied", () =>
    notify("Another tab changed or deleted this project, so your work here is now a copy."),
  );
  opened.followOtherTabs();
  // Nobody can make a link that has another's digest, and so none can read another's saves.
  const digest = hash.startsWith(LINK_PREFIX) && (await crypto.subtle.digest("SHA-256", encode(hash)));
  linkId = digest ? `link ${new Uint32Array(digest).join()}` : "";
  document.body.dataset.mode = linkId ? "link" : "edit";
  history.replaceState(null, "", hash || location.pathname);
  closeDialog();
  code.forget();
  panel.clear();
  showProblem(undefined);
  showFile("main.py");
  showStatus();
  if (isFirst && Game.frozeLastTime)
    showStopped("The game froze the page last time, so it has not been started.");
  else await start();
}

/** @param {Files} files */
async function adopt(files) {
  const own = new Project(files);
  await own.keep();
  await open(own, "");
}

async function start(runsTests = false) {
  clearTimeout(editTimer);
  editTimer = undefined;
  element("stopped").hidden = true;
  const [started, link] = [project, linkId];
  await game
    .start(started.files, () => link || started.id, !link, runsTests)
    .catch((error) => showStopped(describe(error)));
  if (link) game.focus();
}

function changed() {
  showFile(project.files.has(code.path) ? code.path : "main.py");
  clearTimeout(editTimer);
  editTimer = window.setTimeout(applyEdit, TYPING_MS);
}

function applyEdit() {
  clearTimeout(editTimer);
  editTimer = undefined;
  if (!game.edit(project.files)) start();
}

function play() {
  if (editTimer || !element("stopped").hidden) applyEdit();
  game.send({ type: "play" });
  game.focus();
}

/** @param {string} path */
function showFile(path) {
  const isAnother = path !== code.path;
  code.show(path, decode(project.files.get(path)));
  if (isAnother) code.mark(problem);
  element("test").hidden = !/(^|\/)test_[^/]*\.py$/.test(path);
  document.title = `${nameOf(project.files)} · Skykit playground`;
  element("name").textContent = nameOf(project.files);
  const modules = [...outOfTheBin(project.files)].filter(
    ([each, bytes]) => each.endsWith(".py") && isText(each, bytes),
  );
  const paths = [...new Set(["main.py", ...modules.map(([each]) => each).sort(), path])];
  if (!isAnother && paths.join("") === element("tabs").textContent) return;
  const tabs = paths.map((each) => button(each, () => openFile(each)));
  element("tabs").replaceChildren(...tabs);
  tabs[paths.indexOf(path)].ariaCurrent = "true";
}

/**
 * @param {string} path
 * @param {number} [line]
 */
function openFile(path, line) {
  if (project.files.has(path)) showFile(path);
  code.focus(line);
}

/** @param {Problem | undefined} found */
function showProblem(found) {
  problem = found;
  code.mark(found);
  const jump = found && button(found.text, () => openFile(found.file, found.line));
  element("problem").replaceChildren(jump ?? "");
}

function showStatus() {
  const status = element("status");
  status.dataset.status = project.status;
  status.textContent = STATUS[project.status];
  if (project.status === "saved") history.replaceState(null, "", `#project=${project.id}`);
}

/** @param {() => unknown} [carryOn] */
function showUnsaved(carryOn) {
  const discard = () => {
    project.status = "new";
    return carryOn?.();
  };
  showDialog(
    "Your latest changes are not saved",
    make(
      "p",
      {},
      "The browser's storage is full or blocked. Download the project, or make room by erasing projects from the bin. Saving goes on as soon as there is room.",
    ),
    make(
      "div",
      { className: "row" },
      button("Download the project", () => downloadProject(project), "primary"),
      carryOn ? button("Leave it unsaved", discard, "danger") : "",
    ),
  );
}

/** @param {string} why */
function showStopped(why) {
  game.stop();
  element("stopped").hidden = false;
  element("why").textContent = why;
}

/** @param {DragEvent} event */
async function dropped(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  event.stopPropagation(); // or the editor would paste a text file's contents
  if (/\.zip$/i.test(files[0].name)) await adopt(await readZip(files[0]));
  else if (!linkId) await addFiles(project, files);
}

const afterBinning = async (/** @type {string} */ id) =>
  id === project.id && project.isSafe ? go("") : undefined;
const actions = {
  projects: () => showProjects(go, adopt, afterBinning),
  files: () => showFiles(project, openFile),
  share: () => showSharing(project),
  remix: () => adopt(new Map(project.files)),
  status: () => (project.status === "failed" ? showUnsaved() : actions.projects()),
  play: () => (panel.isPlaying ? game.send({ type: "pause" }) : play()),
  restart: () => [game.send({ type: "restart" }), game.focus()],
  run: () => start(),
  test: () => start(true),
  "dialog-close": closeDialog,
};
for (const [id, act] of Object.entries(actions)) element(id).onclick = () => attempt(act);
// A press on Pause first takes the focus from the game, which stops it, and the click must not start it again.
element("play").onmousedown = (event) => event.preventDefault();
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => attempt(() => dropped(event)), { capture: true });
addEventListener("hashchange", () => attempt(() => go(location.hash)));
addEventListener("beforeunload", (event) => project.isSafe || event.preventDefault());

runtimeFiles([playground.script, ...playground.runtime]).catch(() => {}); // ahead; `start` reports a failure
go(location.hash)
  .catch(async (error) => {
    await attempt(() => go(""));
    showDialog("That could not be opened", make("p", { role: "alert" }, describe(error)));
  })
  .then(loadApi);
