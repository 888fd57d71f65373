// Keeps whole builds for use offline. The build puts `const BUILD = {name, files, optional}` above this line.
// Each build's files have addresses of their own, so the page that is served decides which build runs.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = scope.registration.scope;
// One origin may host the site in several folders.
const PREFIX = `ginreplay ${SITE} `;
const CACHE = PREFIX + BUILD.name;
const PAGE = "index.html";
// A download has stalled once it has taken this many milliseconds, and one more for each SLOWEST bytes.
const STALLED_AFTER = 20_000;
const SLOWEST = 20;
const AT_ONCE = 6; // Downloads, which is as many as a browser makes from one host.

/** @type {Promise<"whole" | "cut" | "full"> | null} */
let storing = null;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
// A page asks at each visit, which mends a copy that was cut short or cleared. It names its language, whose
// labels it may have downloaded before there was a worker to keep them.
scope.addEventListener("message", (event) => {
  const stored = storeOnce().then((copy) => (copy === "whole" ? storeLabels(event.data) : copy));
  event.waitUntil(stored.then((copy) => event.source?.postMessage({ build: BUILD.name, copy })));
});

/** A build that could not be stored leaves the one before in charge. The first has none to leave, so it goes on. */
async function install() {
  if (scope.registration.active && (await storeOnce()) === "cut") throw new Error("The new build is not whole.");
  await scope.skipWaiting();
}

function storeOnce() {
  storing ??= storeBuild()
    .then(() => /** @type {const} */ ("whole"), failureOf)
    .finally(() => {
      storing = null;
    });
  return storing;
}

/** @param {string} language */
function storeLabels(language) {
  const file = `${BUILD.name}/locale/${language}.js`;
  const stored = file in BUILD.files ? answer(new Request(file)) : Promise.resolve();
  return stored.then(() => "whole", failureOf);
}

/** @param {Error} error */
async function failureOf(error) {
  if (error.name !== "QuotaExceededError") return "cut";
  // Half a copy is of no use, an earlier one would never be replaced, and the games may need their room.
  for (const name of await builds()) {
    const cache = await caches.open(name);
    await Promise.all((await cache.keys()).map((request) => cache.delete(request)));
  }
  return "full";
}

/** Store what is missing. The page comes last, so that a build is not served until all its files are right. */
async function storeBuild() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(BUILD.files).filter((file) => !stored.has(SITE + file));
  async function storeSome() {
    for (let file = missing.pop(); file; file = missing.pop()) {
      const earlier = await inEarlierBuild(file);
      if (!earlier && BUILD.optional.includes(file)) continue;
      await cache.put(file, (earlier && (await checked(file, earlier))) || (await download(file)));
    }
  }
  for (const result of await Promise.allSettled(Array.from({ length: AT_ONCE }, storeSome))) {
    if (result.status === "rejected") throw result.reason;
  }
  if (!stored.has(SITE + PAGE)) await cache.put(PAGE, await downloadPage());
}

/** Most of a build is the same as the one before. @param {string} file */
async function inEarlierBuild(file) {
  for (const cacheName of (await builds()).filter((name) => name !== CACHE)) {
    const stored = await caches.match(file.replace(BUILD.name, cacheName.slice(PREFIX.length)), { cacheName });
    if (stored) return stored;
  }
}

/** The browser's own copy will do if it is right. @param {string} file */
async function download(file) {
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const signal = AbortSignal.timeout(Math.ceil(STALLED_AFTER + BUILD.files[file].size / SLOWEST));
    const response = await checked(file, await fetch(file, { cache, signal }));
    if (response) return response;
  }
  throw new Error(`The host sent something else for ${file}.`);
}

/** The response, or null if it is not that file. @param {string} file @param {Response} response */
async function checked(file, response) {
  const bytes = await response.arrayBuffer();
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return hash === BUILD.files[file].hash ? new Response(bytes, { headers }) : null;
}

/** The page has no hash, because some hosts add to it. */
async function downloadPage() {
  const page = await (await fetch(PAGE, { cache: "reload", signal: AbortSignal.timeout(STALLED_AFTER) })).text();
  if (!page.includes(BUILD.name) || !page.includes("</html>")) throw new Error("The host sent another page.");
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
async function answer(request) {
  const stored = await storedAnswer(request).catch(() => null); // With storage out of reach, the host may still answer.
  if (stored) return stored;
  const file = request.url.replace(SITE, "");
  // Python's worker checks and stores its own files, so that it can show their progress.
  if (!BUILD.optional.includes(file) || file.startsWith(`${BUILD.name}/python/`)) return fetch(request);
  const response = await download(file);
  await (await caches.open(CACHE)).put(file, response.clone()).catch(() => {}); // It is of use even with no room.
  return response;
}

/** @param {Request} request */
async function storedAnswer(request) {
  const { origin, pathname, hash } = new URL(request.url);
  const isPage = [SITE, SITE + PAGE].includes(origin + pathname);
  // A reload in the middle of a game keeps its build. Only the home screen moves to a new one.
  if (isPage && ["", "#home"].includes(hash)) await retireEarlierBuilds();
  for (const cacheName of await builds()) {
    const stored = await caches.match(isPage ? PAGE : request, { cacheName, ignoreVary: true });
    if (stored) return stored;
  }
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
