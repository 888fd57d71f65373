// Answers the page's requests, one at a time. What a request saves is stored before its response is sent.

import { Trouble, tell } from "./messages.js";
import { Mirror } from "./mirror.js";
import { CACHE_FOLDER, DATA_FOLDER, startPython } from "./python.js";
import { Store } from "./store.js";

/** @typedef {{ask: string, game?: string}} Request */

const started = start();
/** @type {Promise<unknown>} */
let queue = started.catch(stop);
let waiting = 0;

self.onmessage = ({ data: { id, request } }) => {
  waiting += 1;
  queue = queue.then(() => serve(id, request)).catch(stop);
};

async function start() {
  const store = new Store();
  const [python, trouble] = await Promise.all([startPython(), store.connect().then(() => null, nameOf)]);
  const data = new Mirror(python.files, DATA_FOLDER);
  const cache = new Mirror(python.files, CACHE_FOLDER);
  cache.replace(await store.readCache());
  tell({ kind: "started", trouble: trouble === "lost" ? null : trouble }); // A request may yet reconnect.
  return { python, store, data, cache };
}

/**
 * @param {number} id
 * @param {Request} request
 */
async function serve(id, request) {
  const { python, store, cache } = await started;
  try {
    tell({ kind: "response", id, response: await respond(request) });
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    tell({ kind: "refusal", id, trouble: error.trouble });
  }
  waiting -= 1;
  await store.writeCache(cache.takeChanges());
  if (!waiting) python.warmUp();
}

/**
 * Run a request on the files as they are stored now. It is run again if it met a part that had not been fetched,
 * or if another tab saved in the meantime.
 * @param {Request} request
 */
async function respond(request) {
  const { python, store, data } = await started;
  for (;;) {
    // With the games out of reach, an answer from an empty folder would say that there are none.
    const stored = await store.readIfChanged().catch((error) => (needsGames(request) ? Promise.reject(error) : null));
    if (stored) data.replace(stored);
    const response = python.respond(request);
    const changes = data.takeChanges();
    if (response === null) {
      if (changes.size) store.forget();
      await python.fetchWantedParts();
    } else if (!changes.size) {
      return response;
    } else {
      try {
        if (!(await store.write(changes))) continue;
        tell({ kind: "saved", ask: request.ask });
      } catch (error) {
        if (!onlyReads(request)) throw error;
      }
      return response;
    }
  }
}

/**
 * These write only the info that old games lack, which can be made again. So full storage does not stop them.
 * @param {Request} request
 */
function onlyReads({ ask }) {
  return ask.startsWith("home/") || ["archive/export", "games/download"].includes(ask);
}

/** @param {Request} request */
function needsGames({ ask, game }) {
  return !(ask.startsWith("board/") || ["home/rules", "train/strategies"].includes(ask) || game === "sample");
}

/** @param {unknown} error */
function nameOf(error) {
  return error instanceof Trouble ? error.trouble : "crashed";
}

/** @param {unknown} error */
function stop(error) {
  tell({ kind: "stopped", trouble: nameOf(error), details: error instanceof Trouble ? "" : `(${error})` });
}
