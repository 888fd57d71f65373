// Takes the place of the app's transport on the site: requests go to Python in a worker, not to a server.

/** @typedef {{text: string, fraction?: number} | null} Status */

export const where = {
  site: true,
  text:
    "Your games are kept in this browser, on this device, and are never sent anywhere. " +
    "A browser may clear its storage, so export them now and then.",
};

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Status} */
let status = { text: "Starting", fraction: 0 };
/** @type {Map<number, {resolve: (response: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;
let askedToPersist = false;
/** @type {Worker | null} */
let worker = null;

const tooOld = "tooOld" in document.documentElement.dataset;
if (!tooOld) running();

/**
 * @param {object} request
 * @returns {Promise<any>}
 */
export function send(request) {
  return new Promise((resolve, reject) => {
    if (tooOld) throw new Error("This browser is too old to run ginreplay.");
    lastId += 1;
    waiting.set(lastId, { resolve, reject });
    running().postMessage({ id: lastId, request: JSON.stringify(request) });
  });
}

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.add(listener);
  listener(status);
}

/** The worker. One that has failed is started again, so that trying again can succeed. */
function running() {
  if (!worker) {
    worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => fail("ginreplay could not start. Check the connection, and try again.");
  }
  return worker;
}

/** @param {import("./worker/messages.js").Message} message */
function receive(message) {
  if (message.kind === "status") show(message.status);
  else if (message.kind === "started") keepForOffline();
  else if (message.kind === "saved") askToPersist();
  else if (message.kind === "stopped") fail(message.why);
  else {
    const asker = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === "response") asker?.resolve(JSON.parse(message.response));
    else asker?.reject(new Error(message.why));
  }
}

/** @param {Status} next */
function show(next) {
  status = next;
  for (const listener of listeners) listener(status);
}

/** @param {string} why */
function fail(why) {
  worker?.terminate();
  worker = null;
  show(waiting.size ? null : { text: why });
  for (const { reject } of waiting.values()) reject(new Error(why));
  waiting.clear();
}

/** Some browsers put the question to the player, so it waits until there is something to keep. */
function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** Have the service worker store this build, or fetch a newer one. Without HTTPS there is none, and no offline use. */
async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // Offline already, or forbidden. The site works all the same.
  }
}
