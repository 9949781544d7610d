/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} base64 */
export function decodeBytes(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @param {unknown} cause */
export function describe(cause) {
  return cause instanceof Error ? cause.message : String(cause);
}

/**
 * Gives undefined where the browser refuses. In a sandboxed frame, even reading `window.caches` throws.
 * @template T
 * @param {() => T} read
 * @returns {T | undefined}
 */
export function ifAllowed(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function serviceWorkers() {
  return ifAllowed(() => navigator.serviceWorker);
}
