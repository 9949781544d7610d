// A pack is a plain zip inside a zlib stream. The browser inflates it, and the page unpacks it for Python.

const ENTRY = 0x04034b50;

/** @param {Response} response */
export function inflated({ body }) {
  return new Response(body?.pipeThrough(new DecompressionStream("deflate")));
}

/**
 * The files of a zip that is not compressed, by path.
 * @param {ArrayBuffer} zip
 */
export function filesIn(zip) {
  const [view, decoder] = [new DataView(zip), new TextDecoder()];
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (let at = 0; view.getUint32(at, true) === ENTRY; ) {
    const name = new Uint8Array(zip, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    const data = new Uint8Array(zip, start, view.getUint32(at + 18, true));
    files.set(decoder.decode(name), data);
    at = start + data.length;
  }
  return files;
}

/**
 * Make a folder of Python's file system hold a zip's files, and no others.
 * @param {import("pyodide").PyodideAPI["FS"]} system
 * @param {string} folder
 * @param {ArrayBuffer} zip
 * @param {Map<string, Uint8Array>} [more] files that the zip's own come on top of
 */
export function unpack(system, folder, zip, more = new Map()) {
  system.mkdirTree(folder);
  empty(system, folder);
  const made = new Set();
  for (const [name, data] of [...more, ...filesIn(zip)]) {
    const parent = `${folder}/${name.slice(0, name.lastIndexOf("/") + 1)}`;
    if (!made.has(parent)) system.mkdirTree(parent);
    made.add(parent);
    system.writeFile(`${folder}/${name}`, data);
  }
}

/**
 * @param {import("pyodide").PyodideAPI["FS"]} system
 * @param {string} folder
 */
function empty(system, folder) {
  for (const name of system.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (system.isDir(system.lstat(path).mode)) {
      empty(system, path);
      system.rmdir(path);
    } else {
      system.unlink(path);
    }
  }
}

/**
 * Decode each of a project's pictures, under every name that it has.
 * @param {import("../painting/images.js").Images} images
 * @param {ArrayBuffer} zip
 */
export async function loadPictures(images, zip) {
  const files = filesIn(zip);
  /** @type {Record<string, string>} */
  const pictures = JSON.parse(new TextDecoder().decode(files.get(".assets.json"))).pictures;
  const decode = (/** @type {string} */ path) => {
    const names = Object.keys(pictures).filter((name) => pictures[name] === path);
    return images.addFile(path, names, new Blob([files.get(`assets/${path}`) ?? ""]));
  };
  await Promise.all([...new Set(Object.values(pictures))].map(decode));
}
