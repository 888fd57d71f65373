// Keeps whole builds for use offline. The build puts `const BUILD = {name, files}` above this line.
// Each build's files have addresses of their own, so the page that is served decides which build runs.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = scope.registration.scope;
// One origin may host the site in several folders.
const PREFIX = `ginreplay ${SITE} `;
const CACHE = PREFIX + BUILD.name;
const PAGE = "index.html";

scope.addEventListener("install", (event) => event.waitUntil(storeBuild()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/** The page is stored last, so a build that has one is whole. If a file is missing, the build before stays in use. */
async function storeBuild() {
  const page = await (await fetch(PAGE, { cache: "reload" })).text();
  if (!page.includes(BUILD.name)) throw new Error("The host is between two builds.");
  // A file in the build's own folder never changes, so the copy that the page has just fetched will do.
  const requests = BUILD.files
    .filter((file) => file !== PAGE)
    .map((file) => new Request(file, { cache: file.startsWith(BUILD.name) ? "default" : "reload" }));
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await scope.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname, hash } = new URL(request.url);
  const isPage = [SITE, SITE + PAGE].includes(origin + pathname);
  // A reload in the middle of a game keeps its build. Only the home screen moves to a new one.
  if (isPage && ["", "#home"].includes(hash)) await retireEarlierBuilds();
  for (const cacheName of await builds()) {
    const stored = await caches.match(isPage ? PAGE : request, { cacheName, ignoreVary: true });
    if (stored) return stored;
  }
  return fetch(request);
}

/** The stored builds, from the earliest. The first that has a page is the one in use. */
async function builds() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** Earlier builds lose their pages. Their other files stay while a tab is open, since it may still be running one. */
async function retireEarlierBuilds() {
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const inUse = windows.some((tab) => tab.url.startsWith(SITE));
  const names = await builds();
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) {
    if (inUse) await (await caches.open(name)).delete(PAGE);
    else await caches.delete(name);
  }
}
