// Where this build is.

export const SITE = new URL("..", import.meta.url).href;
export const BUILD_NAME = import.meta.url.slice(SITE.length).split("/")[0];
/** The service worker gives its caches the same names. */
export const CACHE_PREFIX = `ginreplay ${SITE} `;
