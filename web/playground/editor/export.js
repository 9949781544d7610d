// Ways out: a link, the project's folder, and a site for itch.io.

import { download } from "../../js/page/files.js";
import { LONGEST_LINK, linkTo, packed, unzipped, zipped } from "./archive.js";
import { button, bytesOf, fetchBlob, make, notify, playground, showDialog } from "./dom.js";
import { decode, encode, importsAmong, nameOf, outOfTheBin, slugOf, usedFiles } from "./files.js";
import { runtimeFiles, runtimeFor } from "./game.js";

const CHAT_LENGTH = 2000; // characters that any chat or mail will pass on whole

/** @typedef {import("./project.js").Project} Project */

/** @param {Project} project */
export function showSharing(project) {
  const files = usedFiles(project.files, ["main.py", "test_game.py"]);
  const link = linkTo(files);
  const [length, most] = [link.length, LONGEST_LINK].map((number) => number.toLocaleString("en"));
  const box = make("input", {
    readOnly: true,
    value: link,
    ariaLabel: "The link",
    onfocus: () => box.select(),
  });
  const copy = async () => {
    box.select();
    await navigator.clipboard.writeText(link);
    copyButton.textContent = "Copied";
  };
  const copyButton = button("Copy", copy, "primary", "Copy the link");
  const warning =
    link.length > CHAT_LENGTH ? ` It has ${length} characters, and some chat apps cut long links.` : "";
  const ways =
    link.length <= LONGEST_LINK
      ? [
          make("div", { className: "row" }, box, copyButton),
          make("p", {}, `The game is in the link itself.${warning}`),
        ]
      : [
          make(
            "p",
            { role: "alert" },
            `This project needs ${length} characters, and a link holds ${most}. Send the file instead.`,
          ),
        ];
  const list = make(
    "details",
    {},
    make("summary", {}, `${files.size} files are shared`),
    [...files.keys()].sort().join(", "),
  );
  showDialog(
    "Share",
    make("h3", {}, "With a friend"),
    ...ways,
    list,
    make("h3", {}, "On itch.io"),
    make("p", {}, "Upload this zip as an HTML project, and tick “This file will be played in the browser”."),
    button("Download for itch.io", () => downloadSite(project)),
    make("h3", {}, "As a folder"),
    make(
      "p",
      {},
      "The whole project, with its test and its workflow for GitHub Pages. It opens here again, and in Skykit on a computer.",
    ),
    button("Download the project", () => downloadProject(project)),
  );
}

/**
 * The id that its saves go by, wherever it is published.
 * @param {Project} project
 */
function gameId({ files, id }) {
  const own = /^\[tool\.skykit\][^[]*?^id\s*=\s*["']([\w.-]+)["']/ms.exec(
    decode(files.get("pyproject.toml")),
  );
  return own?.[1] ?? `${slugOf(files).slice(0, 40)}-${id}`;
}

/** @param {Project} project */
export async function downloadProject(project) {
  const [files, slug] = [outOfTheBin(project.files), slugOf(project.files)];
  const modules = importsAmong(files, Object.keys(playground.packages));
  const packages = modules.map((name) => `,\n    "${name}"`).join("");
  /** @type {Record<string, string>} */
  const values = { name: nameOf(files), slug, package: `${slug}-game`, id: gameId(project), packages };
  // With no connection, the maker's own files still have to get out.
  const template = await fetchBlob(playground.template).catch(() =>
    notify("The download has only your own files."),
  );
  const isComplete = files.has("pyproject.toml");
  for (const [path, bytes] of template && !isComplete
    ? Object.entries(unzipped(await bytesOf(template)))
    : []) {
    const filled = () => encode(decode(bytes).replace(/@([a-z]+)@/g, (_, name) => values[name]));
    if (!files.has(path)) files.set(path, path.endsWith(".whl") ? bytes : filled());
  }
  download(`${slug}.zip`, zipped(new Map([...files].map(([path, bytes]) => [`${slug}/${path}`, bytes]))));
}

/** @param {Project} project */
async function downloadSite(project) {
  const { site, paths } = runtimeFor(project.files);
  const fetched = await runtimeFiles([...paths, playground.standalone, "notices.txt"]);
  /** @type {Files} */
  const files = new Map([["project.pack", packed(usedFiles(project.files))]]);
  for (const [path, blob] of fetched) files.set(decodeURIComponent(path), await bytesOf(blob));
  const page = new DOMParser().parseFromString(decode(files.get(playground.standalone)), "text/html");
  page.title = nameOf(project.files);
  page.querySelector("h1")?.replaceChildren(page.title);
  page.documentElement.dataset.id = gameId(project);
  page
    .getElementById("site")
    ?.replaceChildren(JSON.stringify({ site, paths: [...paths, "project.pack"] }).replaceAll("<", "\\u003c"));
  files.delete(playground.standalone);
  files.set("index.html", encode(`<!doctype html>\n${page.documentElement.outerHTML}`));
  download(`${slugOf(project.files)}-web.zip`, zipped(files));
}
