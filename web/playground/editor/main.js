// The playground: an editor beside the running game.

import { download } from "../../js/page/files.js";
import { openAddress, openFiles } from "./addresses.js";
import { projectAmong } from "./archive.js";
import { CodeEditor } from "./code.js";
import { loadApi } from "./completion.js";
import {
  attempt,
  button,
  closeDialog,
  describe,
  element,
  make,
  notify,
  playground,
  showDialog,
} from "./dom.js";
import { addFiles, droppedFiles, readFiles } from "./dropped.js";
import { downloadProject, showSharing } from "./export.js";
import { showFiles } from "./file_list.js";
import { decode, encode, isText, nameOf, outOfTheBin } from "./files.js";
import { Game, runtimeFiles } from "./game.js";
import { Panel } from "./panel.js";
import { Project } from "./project.js";
import { readZip, showProjects } from "./project_list.js";
import { Saves } from "./saves.js";

const TYPING_MS = 350; // of quiet, before the game takes up an edit
const STATUS = { new: "Example", saving: "Saving…", saved: "Saved", failed: "Not saved" };

let [project, saves, isLink] = [new Project(new Map()), new Saves("", new Map()), false];
/** @type {Problem | undefined} */
let problem;
/** @type {number | undefined} */
let editTimer;
/** @type {unknown} the last thing that the maker asked to open, which a slower one must not replace */
let wanted;

const code = new CodeEditor(element("code"), (path, text) => project.write(path, encode(text)), play);
const game = new Game({
  problem: showProblem,
  print: (text) => panel.print(text),
  time: (tick, end, isPlaying) => panel.showTime(tick, end, isPlaying),
  clear: () => panel.clear(),
  stopped: showStopped,
  offer: offerFile,
  leave: () => code.focus(),
});
const panel = new Panel(game);

const go = (/** @type {string} */ hash) => open(() => openAddress(hash));
const adopt = (/** @type {Files} */ files) => open(() => openFiles(files));

/**
 * It waits for writes before reading, which may be of this same project, and after, for what was typed meanwhile.
 * @param {() => Promise<import("./addresses.js").Opened>} read
 * @returns {Promise<void>}
 */
async function open(read) {
  wanted = read;
  await project.settled();
  const opened = await read();
  await project.settled();
  if (wanted !== read) return;
  if (project.status === "failed") return showUnsaved(() => open(async () => opened));
  const isFirst = !project.files.size;
  ({ project, saves, isLink } = opened);
  const isOpen = () => project === opened.project;
  project.addEventListener("change", () => isOpen() && changed());
  project.addEventListener("status", () => isOpen() && showStatus());
  project.addEventListener("copied", () =>
    notify("Another tab changed or deleted this project, so your work here is now a copy."),
  );
  project.followOtherTabs();
  document.body.dataset.mode = isLink ? "link" : "edit";
  history.replaceState(null, "", opened.hash || location.pathname);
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

async function start(runsTests = false) {
  clearTimeout(editTimer);
  editTimer = undefined;
  element("stopped").hidden = true;
  await game.start(project.files, saves, !isLink, runsTests).catch((error) => showStopped(describe(error)));
  if (isLink) game.focus();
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

/** @param {"play" | "restart"} type */
function play(type = "play") {
  if (editTimer || !element("stopped").hidden) applyEdit();
  game.send({ type });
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
  tabs[paths.indexOf(path)].scrollIntoView({ block: "nearest", inline: "nearest" });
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
  if (project.status !== "saved") return;
  history.replaceState(null, "", `#project=${project.id}`);
  saves.handTo(project.id);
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

/**
 * The game may be a stranger's, so nothing is downloaded unasked.
 * @param {string} name
 * @param {Blob} contents
 * @param {() => void} taken
 */
function offerFile(name, contents, taken) {
  const take = () => {
    download(name, contents);
    notify();
    taken();
    game.focus();
  };
  notify(`The game has a file for you: ${name}`, button("Download", take));
}

/** @param {DragEvent} event */
async function dropped(event) {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  event.stopPropagation(); // or the editor would paste a text file's contents
  const files = [...(await droppedFiles(event.dataTransfer))];
  if (files.some(([path]) => path.endsWith("/main.py"))) await adopt(projectAmong(await readFiles(files)));
  else if (files.length === 1 && /\.zip$/i.test(files[0][0])) await adopt(await readZip(files[0][1]));
  else if (!isLink)
    await addFiles(
      project,
      files.map(([, file]) => file),
    );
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
  restart: () => play("restart"),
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
