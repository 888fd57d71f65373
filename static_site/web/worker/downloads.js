// Fetches the files in the build's python/ folder.

import { Trouble, tell } from "./messages.js";

export const PYTHON = new URL("../python/", import.meta.url).href;
/** The share of the progress bar that downloading takes. Starting Python takes the rest. */
const DOWNLOADING = 0.8;
const FAILED = "Part of ginreplay could not be downloaded. Check the connection, and try again.";

// Kept from before `python.js` points `fetch` at what has been downloaded.
const fetchFromHost = fetch;

/**
 * @param {string} name
 * @param {(bytes: number) => void} [onPart]
 * @returns {Promise<Blob>}
 */
export async function download(name, onPart = () => {}) {
  try {
    const response = await fetchFromHost(PYTHON + name);
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const parts = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      onPart(part.value.length);
    }
    return new Blob(parts);
  } catch {
    throw new Trouble(FAILED);
  }
}

/**
 * Download files side by side, showing progress.
 * @param {Record<string, number>} sizes Bytes, by name.
 * @returns {Promise<Map<string, Blob>>}
 */
export async function downloadAll(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  let shown = -1;
  /** @param {number} bytes */
  const advance = (bytes) => {
    done += bytes;
    const percent = Math.floor((100 * done) / total);
    if (percent === shown) return;
    shown = percent;
    tell({ kind: "status", status: { text: "Loading the engine", fraction: (DOWNLOADING * percent) / 100 } });
  };
  const names = Object.keys(sizes);
  const files = await Promise.all(names.map((name) => download(name, advance)));
  if (done !== total) throw new Trouble(FAILED);
  tell({ kind: "status", status: { text: "Starting the engine", fraction: DOWNLOADING } });
  return new Map(names.map((name, index) => [name, files[index]]));
}
