// Answers the page's requests, one at a time. What a request saves is stored before its response is sent.

import { Trouble, tell } from "./messages.js";
import { Mirror } from "./mirror.js";
import { CACHE_FOLDER, DATA_FOLDER, startPython } from "./python.js";
import { Store } from "./store.js";

const started = start();
/** @type {Promise<unknown>} */
let queue = started.catch(stop);
let waiting = 0;

self.onmessage = ({ data: { id, request } }) => {
  waiting += 1;
  queue = queue.then(() => serve(id, request)).catch(stop);
};

async function start() {
  const [python, store] = await Promise.all([startPython(), Store.open()]);
  const data = new Mirror(python.files, DATA_FOLDER);
  const cache = new Mirror(python.files, CACHE_FOLDER);
  cache.replace(await store.readCache());
  tell({ kind: "status", status: store.trouble ? { text: store.trouble } : null });
  tell({ kind: "started" });
  return { python, store, data, cache };
}

/**
 * @param {number} id
 * @param {string} request
 */
async function serve(id, request) {
  const { python, store, cache } = await started;
  try {
    tell({ kind: "response", id, response: await respond(request) });
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    tell({ kind: "refusal", id, why: error.message });
  }
  waiting -= 1;
  await store.writeCache(cache.takeChanges());
  if (!waiting) python.warmUp();
}

/**
 * Run a request on the files as they are stored now. It is run again if it met a net that had not been fetched,
 * or if another tab saved in the meantime.
 * @param {string} request
 */
async function respond(request) {
  const { python, store, data } = await started;
  for (;;) {
    const stored = await store.readIfChanged();
    if (stored) data.replace(stored);
    const response = python.respond(request);
    const changes = data.takeChanges();
    if (response === null) {
      if (changes.size) store.forget();
      await python.fetchWantedNets();
    } else if (!changes.size) {
      return response;
    } else if (await store.write(changes)) {
      tell({ kind: "saved" });
      return response;
    }
  }
}

/** @param {unknown} error */
function stop(error) {
  const why = error instanceof Trouble ? error.message : `ginreplay stopped, and your games are safe. (${error})`;
  tell({ kind: "stopped", why });
}
