// Back and a reload return to where the reader was. The browser cannot do that for a view that is drawn afterwards.

import { keepInTab, keptInTab } from "./memory.js";

/** @type {Record<string, number>} How far each entry of the history was scrolled. */
const scrolled = keptInTab("scrolled") ?? {};
addEventListener("pagehide", () => keepInTab("scrolled", scrolled));

/** Whether the reader has been at this entry of the history before, and so came by Back, Forward or a reload. */
export const isReturning = () => Boolean(history.state?.visit);

/**
 * Call the function returned once the view for a new address is drawn.
 * @param {AbortSignal} signal
 * @returns {(fromTop: boolean) => void} `fromTop` is whether a first visit starts at the top.
 */
export function keepScroll(signal) {
  let visit = "";
  const note = () => {
    if (visit && visit === history.state?.visit) scrolled[visit] = scrollY;
  };
  addEventListener("scroll", note, { signal, passive: true });
  signal.addEventListener("abort", () => {
    if (!isReturning()) history.scrollRestoration = "auto";
  });
  return (fromTop) => {
    if (isReturning()) {
      scrollTo(0, scrolled[history.state.visit] ?? 0);
    } else {
      rewriteHistory({ ...history.state, visit: `${Math.random()}` });
      if (fromTop) scrollTo(0, 0);
    }
    history.scrollRestoration = "manual";
    visit = history.state?.visit;
    note();
  };
}

/**
 * Change this entry of the history in place.
 * @param {unknown} state
 * @param {string} [address]
 */
export function rewriteHistory(state, address) {
  try {
    history.replaceState(state, "", address);
  } catch {
    // Safari refuses after 100 changes in a few seconds, which a key held down can make.
  }
}
