// Gets the files in the build's python/ folder, from the offline copy or else from the host.

import { BUILD_NAME, CACHE_PREFIX } from "../build.js";
import { Trouble, tell } from "./messages.js";

/** @typedef {{size: number, hash: string}} Expected */

export const PYTHON = new URL("../python/", import.meta.url).href;
const STALLED_AFTER = 20_000; // Milliseconds in which no byte has arrived.

// Kept from before `python.js` points `fetch` at what has been downloaded.
const fetchFromHost = fetch;

/** @returns {Promise<{files: Record<string, Expected>, parts: Record<string, string[]>, lock: object}>} */
export async function downloadContents() {
  tell({ kind: "progress", fraction: 0 });
  return fromHost("contents.json", async (blob) => JSON.parse(await blob.text()));
}

/**
 * A file that is known to be right. It joins the offline copy, so that it is never downloaded twice.
 * @param {string} name @param {Expected} expected @param {(bytes: number) => void} [onProgress]
 */
export async function download(name, expected, onProgress = () => {}) {
  // There are no caches without HTTPS, and none where storage is forbidden.
  const cache = await self.caches?.open(CACHE_PREFIX + BUILD_NAME).catch(() => undefined);
  const fromCopy = async () => checked(await (await cache?.match(PYTHON + name))?.blob(), expected);
  const bytes = await fromCopy().catch(async () => {
    const fresh = await fromHost(name, (blob) => checked(blob, expected), onProgress);
    await cache?.put(PYTHON + name, new Response(fresh)).catch(() => {}); // It is of use even with no room.
    return fresh;
  });
  onProgress(expected.size);
  return bytes;
}

/** Download files side by side, showing progress. @param {[string, Expected][]} files */
export async function downloadAll(files) {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  const done = files.map(() => 0);
  let shown = 0;
  /** @param {number} index @param {number} bytes */
  function advance(index, bytes) {
    done[index] = bytes;
    const fraction = Math.floor((100 * done.reduce((sum, each) => sum + each)) / total) / 100;
    if (fraction > shown) tell({ kind: "progress", fraction });
    shown = Math.max(shown, fraction);
  }
  const all = await Promise.all(files.map((file, index) => download(...file, (bytes) => advance(index, bytes))));
  return new Map(files.map(([name], index) => [name, all[index]]));
}

/** @param {Blob | undefined} blob @param {Expected} expected */
async function checked(blob, { size, hash }) {
  if (blob?.size !== size) throw new Trouble("download");
  const bytes = await blob.arrayBuffer();
  const digest = await crypto.subtle?.digest("SHA-256", bytes); // Without HTTPS, the size must do.
  if (digest && btoa(String.fromCharCode(...new Uint8Array(digest))) !== hash) throw new Trouble("download");
  return bytes;
}

/**
 * @template T
 * @param {string} name
 * @param {(blob: Blob) => Promise<T>} accept Rejects a wrong file. The browser may have kept one, so it is bypassed then.
 * @param {(bytes: number) => void} [onProgress]
 */
async function fromHost(name, accept, onProgress = () => {}) {
  try {
    const blob = await read(name, "default", onProgress);
    return await accept(blob).catch(async () => accept(await read(name, "reload", onProgress)));
  } catch {
    throw new Trouble("download");
  }
}

/** @param {string} name @param {RequestCache} cache @param {(bytes: number) => void} onProgress */
async function read(name, cache, onProgress) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALLED_AFTER);
  let timer = watch();
  const response = await fetchFromHost(PYTHON + name, { cache, signal: stalled.signal });
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body).getReader();
  const chunks = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(timer);
    timer = watch();
    chunks.push(chunk.value);
    size += chunk.value.length;
    onProgress(size);
  }
  clearTimeout(timer);
  return new Blob(chunks);
}
