// What a project's files are: their kinds, their limits, and which of them a player needs.

export const MOST_FILES = 500;
export const MOST_BYTES = 20_000_000;
/** A file that is deleted or replaced is kept here, and is in no link or download. */
export const BIN = ".bin/";

const FOLDERS = {
  art: /\.(png|svg|webp|jpe?g|gif|bmp)$/i,
  sound: /\.(wav|ogg|mp3|flac)$/i,
  font: /\.(ttf|otf|woff2?)$/i,
  maps: /\.(tm[xj]|ts[xj]|tx|tj)$/i,
};
const TEXT = /(\.(py|txt|md|toml|ya?ml|json|xml|csv|po|svg|tm[xj]|ts[xj]|tx|tj)|\.gitignore)$/i;
const ASSET_DATA = /\.(txt|json|xml|csv|po)$/i;
const UTF16_MARKS = new Map([
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);

export const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
export const decode = (/** @type {Bytes | undefined} */ bytes) => new TextDecoder().decode(bytes);

/** @param {string} path */
export function kindOf(path) {
  return Object.entries(FOLDERS).find(([, pattern]) => pattern.test(path))?.[0] ?? "";
}

/**
 * Whether the editor can open it, and save it again unharmed.
 * @param {string} path
 * @param {Bytes} bytes
 */
export function isText(path, bytes) {
  if (!TEXT.test(path) || bytes.length >= 1_000_000 || bytes.includes(0)) return false;
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * Notepad and PowerShell can write a module as UTF-16, which Python cannot import.
 * @param {string} path
 * @param {Bytes} bytes
 */
export function asUtf8(path, bytes) {
  const encoding = UTF16_MARKS.get(bytes.subarray(0, 2).join());
  return encoding && path.endsWith(".py") ? encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/**
 * Where a dropped file goes, or "" if a game has no use for it.
 * @param {string} name
 */
export function placeFor(name) {
  if (name.endsWith(".py")) return name;
  if (kindOf(name)) return `assets/${kindOf(name)}/${name}`;
  return ASSET_DATA.test(name) ? `assets/${name}` : "";
}

/**
 * Returns it as code would type it.
 * @param {string} path
 */
export function checkedPath(path) {
  const parts = path.normalize("NFC").split("/");
  if (path.length > 200 || parts.some((part) => /^\.{0,2}$|[\\:*?"<>|\p{Cc}]/u.test(part)))
    throw new Error(`"${path.slice(0, 200)}" cannot be the name of a file.`);
  return parts.join("/");
}

/** @param {Files} files */
export function checkProject(files) {
  const paths = [...outOfTheBin(files).keys()];
  if (!files.has("main.py")) throw new Error("A project needs a main.py.");
  if (paths.length > MOST_FILES) throw new Error(`A project can have at most ${MOST_FILES} files.`);
  if (paths.reduce((sum, path) => sum + (files.get(path)?.length ?? 0), 0) > MOST_BYTES)
    throw new Error(`A project can hold at most ${MOST_BYTES / 1e6} MB.`);
  const clash = paths.find((path) => paths.some((other) => other.startsWith(`${path}/`)));
  if (clash) throw new Error(`${clash} cannot be both a file and a folder.`);
}

/** @param {Files} files */
export function outOfTheBin(files) {
  return new Map([...files].filter(([path]) => !path.startsWith(BIN)));
}

/**
 * The assets, and the modules that main.py reaches by their names. Nothing else is ever shared or published.
 * @param {Files} files
 * @param {string[]} roots
 * @returns {Files}
 */
export function usedFiles(files, roots = ["main.py"]) {
  const all = [...outOfTheBin(files)];
  const reached = new Set(roots.filter((root) => files.has(root)));
  for (const path of reached) {
    const source = decode(files.get(path));
    const statements =
      source.match(/^\s*(import .*|from \S+ import (\([^)]*|.*))|["'][\w.]+(:\w+)?["']/gm) ?? [];
    const words = new Set(statements.join(" ").match(/[\p{L}\d_]+/gu));
    for (const [other] of all.filter(([each]) => each.endsWith(".py"))) {
      const [name, folder] = other.slice(0, -3).split("/").reverse();
      if (words.has(name === "__init__" ? folder : name)) reached.add(other);
    }
  }
  const isAsset = (/** @type {string} */ path) =>
    path.startsWith("assets/") && !path.includes("/.") && (kindOf(path) || ASSET_DATA.test(path));
  return new Map(all.filter(([path]) => reached.has(path) || isAsset(path)));
}

/**
 * Those of these modules that the game imports.
 * @param {Files} files
 * @param {string[]} modules
 */
export function importsAmong(files, modules) {
  const source = [...usedFiles(files)].map(([path, bytes]) => (path.endsWith(".py") ? decode(bytes) : ""));
  return modules.filter((name) =>
    new RegExp(`^\\s*(from|import)( .*,)? +${name}\\b`, "m").test(source.join("\n")),
  );
}

/** @param {Files} files */
export function nameOf(files) {
  const found = /Project\((?:[^)]*?\bname\s*=)?\s*(["'])(.+?)\1/s.exec(
    decode(files.get("main.py")).slice(-20_000),
  );
  return found?.[2].slice(0, 60) ?? "Untitled";
}

/** @param {Files} files */
export function slugOf(files) {
  return (
    nameOf(files)
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "game"
  );
}
