// The reader's switches, kept between visits. Some browsers give a page no storage, and then they are just forgotten.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`ginreplay-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`ginreplay-${name}`, value);
  } catch {
    // The switch still holds until the page is closed.
  }
}

/** What Back and a reload must find again in this tab. @param {string} name @returns {any} */
export function keptInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`ginreplay-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keepInTab(name, value) {
  try {
    sessionStorage.setItem(`ginreplay-${name}`, JSON.stringify(value));
  } catch {
    // Back then starts afresh.
  }
}
