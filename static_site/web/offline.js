// The page's side of working offline, and of moving to a new build.

/** Milliseconds to wait for the service worker's answer, after which the present build simply goes on. */
const PATIENCE = 1500;

/** Have the service worker store this build, or fetch a newer one. Without HTTPS there is none, and no offline use. */
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // Offline already, or forbidden. The site works all the same.
  }
}

/**
 * Move to a build that has been fetched, but only as the home screen opens, so never in the middle of a game.
 * Resolves if this build is the one to run.
 */
export async function takeNewBuild() {
  if (location.hash && location.hash !== "#home") return;
  try {
    const newer = (await navigator.serviceWorker.getRegistration())?.waiting;
    if (!newer || !navigator.serviceWorker.controller || !(await takesOver(newer))) return;
  } catch {
    return;
  }
  location.reload();
  await new Promise(() => {});
}

/**
 * @param {ServiceWorker} newer
 * @returns {Promise<boolean>}
 */
function takesOver(newer) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const giveUp = setTimeout(resolve, PATIENCE, false);
    port1.onmessage = ({ data: agreed }) => {
      if (agreed) clearTimeout(giveUp);
      else resolve(false);
    };
    navigator.serviceWorker.addEventListener("controllerchange", () => resolve(true));
    newer.postMessage("take over", [port2]);
  });
}
