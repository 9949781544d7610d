// Stands in for what the sandboxed frame lacks.

const MOST_SAVED = 1_000_000; // characters; the editor holds the game to this too

export const boot = window.skykitBoot;

/** @param {object} message */
export function tell(message) {
  boot.port?.postMessage(message);
}

/** Whatever the runtime fetches is already here. */
function serveFiles() {
  const blobs = new Map([...boot.files].map(([path, blob]) => [new URL(path, location.href).href, blob]));
  const plainFetch = window.fetch;
  window.fetch = async (input, options) => {
    const address = new URL(String(input), location.href);
    const blob = blobs.get(address.href);
    const type = address.pathname.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return blob ? new Response(blob, { headers: { "Content-Type": type } }) : plainFetch(input, options);
  };
  const addressOf = (/** @type {string} */ path) =>
    URL.createObjectURL(new Blob([boot.files.get(path) ?? ""], { type: "text/javascript" }));
  const { site } = boot;
  site.scripts = [addressOf(site.scripts[0]), addressOf(site.scripts[1])];
  for (const [name, path] of Object.entries(site.later)) site.later[name] = addressOf(path);
}

/** @param {Map<string, string>} saves */
function storageThroughTheEditor(saves) {
  return {
    get length() {
      return saves.size;
    },
    key: (/** @type {number} */ index) => [...saves.keys()][index] ?? null,
    getItem: (/** @type {string} */ key) => saves.get(key) ?? null,
    setItem(/** @type {string} */ key, /** @type {string} */ text) {
      const size = [...new Map(saves).set(key, text)].reduce((sum, each) => sum + each.join("").length, 0);
      if (size > MOST_SAVED) throw new Error("storage is full");
      saves.set(key, text);
      tell({ type: "save", key, text });
    },
    removeItem(/** @type {string} */ key) {
      saves.delete(key);
      tell({ type: "save", key, text: null });
    },
  };
}

/**
 * It settles once the player has taken the file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function downloadThroughTheEditor(name, contents) {
  const { port1, port2 } = new MessageChannel();
  boot.port?.postMessage({ type: "file", name, contents: new Blob([contents]) }, [port2]);
  return new Promise((taken) => (port1.onmessage = taken));
}

/** From here on no script can be added, not even in a frame of the game's own making. */
export function forbidScripts() {
  const policy = { httpEquiv: "Content-Security-Policy", content: "script-src 'wasm-unsafe-eval'" };
  if (boot.port) document.head.append(Object.assign(document.createElement("meta"), policy));
}

/** @param {Record<string, string>} saves */
export function keepSavesInTheEditor(saves) {
  Object.defineProperty(window, "localStorage", {
    value: storageThroughTheEditor(new Map(Object.entries(saves))),
  });
}

serveFiles();
