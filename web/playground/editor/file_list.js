// The project's files: previews, and adding, renaming, deleting and restoring them.

import { projectIn } from "./archive.js";
import { attempt, button, bytesOf, closeDialog, fetchBlob, make, playground, showDialog } from "./dom.js";
import { addFiles } from "./dropped.js";
import { BIN, checkedPath, decode, encode, isText, kindOf, outOfTheBin } from "./files.js";

/** @typedef {import("./project.js").Project} Project */

/**
 * @param {Project} project
 * @param {(path: string) => void} open
 */
export function showFiles(project, open) {
  const again = () => showFiles(project, open);
  const picker = make("input", { type: "file", multiple: true, hidden: true, id: "file-picker" });
  picker.onchange = () => attempt(() => addFiles(project, [...(picker.files ?? [])]).then(again));
  const newModule = () =>
    askName("New module", "helpers.py", (name) => {
      const path = checkedPath(name.includes(".") ? name : `${name}.py`);
      if (!/^([\p{L}_][\p{L}\d_]*\/)*[\p{L}_][\p{L}\d_]*\.py$/u.test(path))
        throw new Error("A module's name has only letters, digits and _, so that it can be imported.");
      move(project, undefined, path);
      closeDialog();
      open(path);
    });

  /** @param {[string, Bytes]} file */
  function card([path, bytes]) {
    const edit = () => {
      closeDialog();
      open(path);
    };
    const rename = () => askName("Rename", path, (name) => [move(project, path, name), again()]);
    const remove = () => [project.change([[path, null]]), again()];
    const actions = isText(path, bytes) ? [button("Open", edit, "", `Open ${path}`)] : [];
    if (path !== "main.py")
      actions.push(
        button("Rename", rename, "", `Rename ${path}`),
        button("Delete", remove, "", `Delete ${path}`),
      );
    return make(
      "li",
      {},
      previewOf(path, bytes),
      make("span", { className: "name" }, path),
      make("div", { className: "row" }, ...actions),
    );
  }

  /** @param {[string, Bytes]} file */
  function binned([place, bytes]) {
    const path = place.split("/").slice(2).join("/");
    const restore = () => [
      project.change([
        [path, bytes],
        [place, null],
      ]),
      again(),
    ];
    return make(
      "li",
      {},
      make("span", { className: "name" }, path),
      button("Restore", restore, "", `Restore ${path}`),
    );
  }

  const inBin = [...project.files].filter(([path]) => path.startsWith(BIN));
  const empty = () => [project.change(inBin.map(([path]) => [path, null])), again()];
  const bin = [
    make("ul", { className: "lines" }, ...inBin.map(binned)),
    button("Erase these for good", empty, "danger"),
  ];
  showDialog(
    "Files",
    make(
      "div",
      { className: "row" },
      button("New module", newModule),
      button("Add files", () => picker.click()),
      button("Borrow from an example", () => showBorrowing(project, again)),
      picker,
    ),
    make(
      "p",
      {},
      "Or drop pictures, sounds, fonts, Tiled maps or a folder of them on the editor. Code names each without its folder or extension.",
    ),
    make(
      "ul",
      { className: "files" },
      ...[...outOfTheBin(project.files)].sort(([one], [other]) => (one < other ? -1 : 1)).map(card),
    ),
    inBin.length
      ? make("details", {}, make("summary", {}, `Deleted or replaced (${inBin.length})`), ...bin)
      : "",
  );
}

/**
 * @param {Project} project
 * @param {() => void} done
 */
function showBorrowing(project, done) {
  /** @param {string} path of an example */
  async function borrow(path) {
    const files = [...projectIn(await bytesOf(await fetchBlob(path)))];
    project.change(files.filter(([each]) => each.startsWith("assets/") && !project.files.has(each)));
    done();
  }
  const choices = playground.examples.map(({ name, path }) => button(name, () => borrow(path)));
  const words = make("p", {}, "Its pictures, sounds, fonts and maps are copied into your project.");
  showDialog("Borrow from an example", words, make("div", { className: "row" }, ...choices));
}

/**
 * @param {Project} project
 * @param {string | undefined} from none for a new, empty file
 * @param {string} to
 */
function move(project, from, to) {
  if (from === to) return;
  if (project.files.has(checkedPath(to)) || to.startsWith(BIN)) throw new Error(`There is already a ${to}.`);
  if (from)
    project.change(
      [
        [to, project.files.get(from) ?? null],
        [from, null],
      ],
      [from],
    );
  else project.change([[to, encode("")]]);
}

/**
 * @param {string} title
 * @param {string} value
 * @param {(name: string) => unknown} use
 */
function askName(title, value, use) {
  const [box, problem] = [
    make("input", { value, ariaLabel: "Name", spellcheck: false, autocapitalize: "off" }),
    make("p", { role: "alert" }),
  ];
  const form = make("form", { className: "row" }, box, make("button", { className: "primary" }, "OK"));
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      use(box.value.trim());
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  showDialog(title, form, problem);
  box.setSelectionRange(value.lastIndexOf("/") + 1, value.lastIndexOf("."));
}

/**
 * Data addresses, since an SVG at a blob's address would have this page's origin if it were opened.
 * @param {string} path
 * @param {Bytes} bytes
 */
function previewOf(path, bytes) {
  const [kind, preview] = [kindOf(path), make("div", { className: "preview" })];
  if (kind === "art" || kind === "sound") {
    const reader = new FileReader();
    const shown = kind === "art" ? make("img", { alt: "" }) : make("audio", { preload: "none" });
    reader.onload = () => shown.setAttribute("src", String(reader.result));
    reader.readAsDataURL(
      new Blob([bytes], {
        type: /\.svg$/i.test(path)
          ? "image/svg+xml"
          : `${kind === "art" ? "image" : "audio"}/${path.split(".").pop()}`,
      }),
    );
    preview.append(
      shown instanceof HTMLAudioElement ? button("▶", () => shown.play(), "round", `Play ${path}`) : shown,
    );
  } else if (kind === "font") {
    const face = new FontFace(`preview-${document.fonts.size}`, bytes);
    document.fonts.add(face);
    preview.style.font = `36px ${face.family}`;
    preview.append("Aa 12");
  } else {
    preview.append(make("pre", {}, isText(path, bytes) ? decode(bytes.subarray(0, 400)) : ""));
  }
  return preview;
}
