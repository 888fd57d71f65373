// How requests reach Python: here, by POST to the server of `ginreplay app`. The static site replaces this module.

import { language, sentences, tr } from "./common/language.js";

/**
 * Work in progress has a `fraction`, which is null if it is not known. A warning has none.
 * @typedef {{text: string, fraction?: number | null} | null} Status
 */

export const where = { site: false, text: tr("Games are saved on this computer, in the files that the commands use.") };

const PATIENCE = 600; // Milliseconds without a reply before the server is asked what it is doing.
const KEPT = tr("Every move that was confirmed is saved.");

/** @type {((status: Status) => void)[]} */
const listeners = [];
let unanswered = 0;
let watching = false;

/** @param {(status: Status) => void} listener Told what is taking time, and then null when that is over. */
export function onStatus(listener) {
  listeners.push(listener);
}

/**
 * Only the static site has an offline copy, so here the listener is never told anything.
 * @typedef {{copy: "whole" | "storing" | "cut" | "full" | "forbidden", update: boolean}} Offline
 * @type {(listener: (offline: Offline) => void, signal: AbortSignal) => void}
 */
export const onOffline = () => {};

/**
 * @param {object} request
 * @returns {Promise<any>} The response. A rejection has a message that is fit to show.
 */
export async function send(request) {
  unanswered += 1;
  const timer = setTimeout(watch, PATIENCE);
  try {
    return await post("ask", request);
  } finally {
    clearTimeout(timer);
    unanswered -= 1;
    if (!unanswered) tell(null);
  }
}

/** @param {string} path @param {object} request */
async function post(path, request) {
  const headers = { "content-type": "application/json", "accept-language": language };
  const options = { method: "POST", headers, body: JSON.stringify(request) };
  const response = await fetch(path, options).catch(() => {
    throw new Error(sentences(tr("The app has stopped."), KEPT, tr("Run “ginreplay app” to go on.")));
  });
  if (response.status === 403) {
    throw new Error(sentences(tr("The app was restarted."), KEPT, tr("Go on at the address that it printed.")));
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function watch() {
  if (watching) return;
  watching = true;
  while (unanswered) {
    const status = await post("status", {}).catch(() => null);
    if (unanswered) tell(status);
    await new Promise((resolve) => setTimeout(resolve, PATIENCE));
  }
  watching = false;
}

/** @param {Status} status */
function tell(status) {
  for (const listener of listeners) listener(status);
}
