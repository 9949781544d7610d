// The service worker: keeps one whole release, and serves it whether or not the server is there.
// The build puts `RELEASE` and `FILES` above this line, so each release has a worker of its own.

const PAGE = "index.html";
const { scope } = registration;
const PREFIX = `${scope} release `; // other apps on this origin have caches too
const CACHE = PREFIX + RELEASE;

/**
 * A file is kept under its hash, so the next release finds whatever it shares with this one.
 * @param {string} path
 */
const keyOf = (path) => `${scope}${path}?${encodeURIComponent(FILES[path])}`;

// If any file fails, so does the installation, and the release before this one carries on.
addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases().then(() => clients.claim())));

addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(skipWaiting());
  if (event.data === "check files") event.waitUntil(fill().catch(() => {}));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length) || PAGE;
  if (Object.hasOwn(FILES, path)) {
    event.respondWith(caches.match(keyOf(path), { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
  }
});

async function fill() {
  const cache = await caches.open(CACHE);
  for (const path of Object.keys(FILES)) {
    const key = keyOf(path);
    if (!(await cache.match(key))) await cache.put(key, (await caches.match(key)) ?? (await download(path)));
  }
}

/**
 * Fails unless the server has this release's copy. Some hosts add to a page, so that goes by the name in it.
 * @param {string} path
 */
async function download(path) {
  const response = await fetch(scope + path, {
    cache: "no-cache",
    integrity: path === PAGE ? "" : FILES[path],
  });
  const body = await response.blob();
  if (!response.ok || (path === PAGE && !(await body.text()).includes(RELEASE))) {
    throw new Error(`${path} is not from release ${RELEASE}`);
  }
  // A new response, since a browser refuses a kept page that came by a redirect.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}
