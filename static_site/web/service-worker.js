// Keeps one whole build for use offline. The build puts `const BUILD = {name, files}` above this line.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One origin may host the site in several folders.
const PREFIX = `ginreplay ${scope.registration.scope} `;
const CACHE = PREFIX + BUILD.name;

scope.addEventListener("install", (event) => event.waitUntil(storeBuild()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
scope.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.ports[0])));

/** If any file is missing, the install fails, and the build before stays in use. */
async function storeBuild() {
  // A file in the build's own folder never changes, so the copy that the page has just fetched will do.
  const requests = BUILD.files.map(
    (file) => new Request(file, { cache: file.startsWith(BUILD.name) ? "force-cache" : "reload" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  const page = await (await cache.match("index.html"))?.text();
  if (!page?.includes(BUILD.name)) throw new Error("The host is between two builds.");
  // Some hosts redirect index.html to its folder, and a browser refuses a stored redirect as a page.
  await cache.put("index.html", new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === scope.registration.scope ? "index.html" : request;
  return (await caches.match(file, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/**
 * Another tab may be in the middle of a game, and still need the old build's files.
 * @param {MessagePort} asker
 */
async function takeOverIfAlone(asker) {
  const tabs = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = tabs.filter((tab) => tab.url.startsWith(scope.registration.scope)).length <= 1;
  asker.postMessage(alone);
  if (alone) await scope.skipWaiting();
}
