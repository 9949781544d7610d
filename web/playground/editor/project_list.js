// Examples, the maker's own projects, and the bin.

import { projectIn } from "./archive.js";
import { attempt, button, bytesOf, make, playground, showDialog } from "./dom.js";
import { MOST_BYTES } from "./files.js";
import { eraseProject, listProjects, setBinned } from "./storage.js";

/** @typedef {import("./storage.js").Entry} Entry */

/** @param {File} file */
export async function readZip(file) {
  if (file.size > 2 * MOST_BYTES)
    throw new Error(`This zip is too large: a project holds at most ${MOST_BYTES / 1e6} MB.`);
  return projectIn(await bytesOf(file));
}

/**
 * @param {(hash: string) => Promise<void>} go
 * @param {(files: Files) => Promise<void>} adopt
 * @param {(id: string) => Promise<void>} binned
 */
export async function showProjects(go, adopt, binned) {
  const entries = await listProjects().catch(() => []);
  const again = () => showProjects(go, adopt, binned);
  const picker = make("input", { type: "file", accept: ".zip", hidden: true, id: "zip-picker" });
  picker.onchange = () => attempt(async () => picker.files?.[0] && adopt(await readZip(picker.files[0])));

  /** @param {Playground["examples"][number]} example */
  function example({ name, about, picture }) {
    const card = button("", () => go(`#example=${name}`), "example", name);
    card.append(make("img", { src: picture, alt: "" }), make("strong", {}, name), make("span", {}, about));
    return make("li", {}, card);
  }

  /** @param {Entry} entry */
  function line({ id, name, changed, isBinned }) {
    const date = make(
      "small",
      {},
      new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    );
    const erase = () =>
      showDialog(
        "Erase for good?",
        make("p", {}, `${name} could never be restored.`),
        make(
          "div",
          { className: "row" },
          button("Keep it", again),
          button("Erase", () => eraseProject(id).then(again), "danger"),
        ),
      );
    const actions = isBinned
      ? [
          button("Restore", () => setBinned(id, false).then(again), "", `Restore ${name}`),
          button("Erase", erase, "", `Erase ${name}`),
        ]
      : [
          button("Open", () => go(`#project=${id}`), "", `Open ${name}`),
          button(
            "Delete",
            () =>
              setBinned(id, true)
                .then(() => binned(id))
                .then(again),
            "",
            `Delete ${name}`,
          ),
        ];
    return make("li", {}, make("span", { className: "name" }, name, date), ...actions);
  }

  const [own, bin] = [false, true].map((wanted) =>
    entries.filter(({ isBinned }) => isBinned === wanted).map(line),
  );
  showDialog(
    "Projects",
    make("h3", {}, "Yours, in this browser"),
    own.length
      ? make("ul", { className: "lines" }, ...own)
      : make("p", {}, "An example becomes yours as soon as you change it."),
    button("Open a zip", () => picker.click()),
    picker,
    make("h3", {}, "Start from an example"),
    make("ul", { className: "examples" }, ...playground.examples.map(example)),
    bin.length
      ? make(
          "details",
          {},
          make("summary", {}, `Bin (${bin.length})`),
          make("ul", { className: "lines" }, ...bin),
        )
      : "",
  );
}
