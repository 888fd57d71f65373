// Has the service worker keep the site for use offline, and tells the page how that stands.

import { BUILD_NAME, SITE } from "./build.js";
import { language } from "./common/language.js";

/**
 * @typedef {"whole" | "storing" | "cut" | "full" | "forbidden"} Copy
 * @typedef {{copy: Copy, update: boolean}} Offline
 */

/** @type {Offline} */
let offline = { copy: "storing", update: false };
const changes = new EventTarget();

/** @param {(offline: Offline) => void} listener Told now, and at each change. @param {AbortSignal} signal */
export function onOffline(listener, signal) {
  changes.addEventListener("change", () => listener(offline), { signal });
  listener(offline);
}

/** @param {Copy} copy */
export function setCopy(copy, update = false) {
  offline = { copy, update };
  changes.dispatchEvent(new Event("change"));
}

/** Store this build, mend it or find a newer one: now, and whenever the player or the connection comes back. */
export function keepForOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return setCopy("forbidden"); // As without HTTPS.
  serviceWorker.onmessage = ({ data: { build, copy } }) => setCopy(copy, copy === "whole" && build !== BUILD_NAME);
  serviceWorker.oncontrollerchange = () => serviceWorker.controller?.postMessage(language);
  addEventListener("online", check);
  document.onvisibilitychange = ({ isTrusted }) => isTrusted && !document.hidden && check();
  check();
}

async function check() {
  navigator.serviceWorker.controller?.postMessage(language); // Registering waits for any update that is under way.
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    if (!navigator.serviceWorker.controller) registration.active?.postMessage(language);
    registration.update().catch(() => {}); // Offline.
    rememberRedirect();
  } catch (error) {
    if (!navigator.serviceWorker.controller) setCopy(error instanceof TypeError ? "cut" : "forbidden");
  }
}

/**
 * The address without its last slash is beyond a service worker's reach. But hosts redirect it for good, and a browser
 * that has been told so once follows the redirect offline too.
 */
function rememberRedirect() {
  if (navigator.onLine && new URL(SITE).pathname !== "/") fetch(SITE.slice(0, -1)).catch(() => {});
}
