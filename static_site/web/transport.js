// Takes the place of the app's transport on the site: requests go to Python in a worker, not to a server.

import { language, tr } from "./common/language.js";
import { forgetReplies, HOME, lastReply, noteReply } from "./last-replies.js";
import { keepForOffline, setCopy } from "./offline.js";
import { TROUBLES } from "./troubles.js";

export { onOffline } from "./offline.js";

/** @import { Request } from "./last-replies.js" */
/** @import { Message, TroubleName } from "./worker/messages.js" */
/** @typedef {{text: string, fraction?: number} | null} Status */

export const where = {
  site: true,
  text: tr("Your games are kept in this browser, on this device, and are never sent anywhere."),
};

const STALLED_AFTER = 20_000; // Milliseconds in which the worker's own scripts have not arrived.
const IDLE_AFTER = 2000; // Milliseconds after a save. Home's reply is then renewed, without delaying a run of taps.
/** The share of the progress bar that downloading takes. Starting Python takes the rest. */
const DOWNLOADING = 0.8;

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Status} */
let status = null;
/** @type {Map<number, {resolve: (response: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;
/** @type {Worker | null} */
let worker = null;
let stallTimer = 0;
let idleTimer = 0;
/** Whether Python has yet to start or fail for the first time. */
let starting = true;
let drawnFromLastReply = false;
let askedToPersist = false;

const flags = document.documentElement.dataset; // Shared with first-script.js.
flags.started = "";
if (!("tooOld" in flags)) running();

/**
 * @param {Request} request
 * @returns {Promise<any>}
 */
export async function send(request) {
  if ("tooOld" in flags) throw new Error(TROUBLES.tooOld);
  const last = starting && lastReply(request);
  if (last) {
    drawnFromLastReply = true;
    return last;
  }
  const reply = await new Promise((resolve, reject) => {
    lastId += 1;
    waiting.set(lastId, { resolve, reject });
    running().postMessage({ id: lastId, request: { ...request, language } });
  });
  noteReply(request, reply);
  return reply;
}

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.add(listener);
  listener(status);
}

/** The worker. One that has failed is started again, so that trying again can succeed. */
function running() {
  if (!worker) {
    show({ text: tr("Loading the engine"), fraction: 0 });
    worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => fail(TROUBLES.download);
    stallTimer = setTimeout(() => fail(TROUBLES.download), STALLED_AFTER);
  }
  return worker;
}

/** @param {Message} message */
function receive(message) {
  clearTimeout(stallTimer);
  if (message.kind === "progress") showProgress(message.fraction);
  else if (message.kind === "started") onStarted(message.trouble);
  else if (message.kind === "saved") onSaved(message.ask);
  else if (message.kind === "gave-way") setCopy("full");
  else if (message.kind === "stopped") fail(`${TROUBLES[message.trouble]} ${message.details}`.trim());
  else {
    const asker = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === "response") asker?.resolve(JSON.parse(message.response));
    else asker?.reject(new Error(TROUBLES[message.trouble]));
  }
}

/** @param {Status} next */
function show(next) {
  status = next;
  for (const listener of listeners) listener(status);
}

/** @param {number} downloaded */
function showProgress(downloaded) {
  const text = downloaded < 1 ? tr("Loading the engine") : tr("Starting the engine");
  show({ text, fraction: DOWNLOADING * downloaded });
}

/** @param {TroubleName | null} trouble */
function onStarted(trouble) {
  show(trouble && { text: TROUBLES[trouble] });
  keepForOffline();
  starting = false;
  // A screen asks again when it comes back into view, as it now must if it was drawn from an old reply.
  if (drawnFromLastReply) document.dispatchEvent(new Event("visibilitychange"));
}

/** @param {string} ask */
function onSaved(ask) {
  forgetReplies(ask);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => lastReply(HOME) || send(HOME).catch(() => {}), IDLE_AFTER);
  // Some browsers put this question to the player, so it waits until there is something to keep.
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

/** @param {string} why */
function fail(why) {
  clearTimeout(stallTimer);
  worker?.terminate();
  worker = null;
  starting = false;
  show(waiting.size ? null : { text: why });
  for (const { reject } of waiting.values()) reject(new Error(why));
  waiting.clear();
}
