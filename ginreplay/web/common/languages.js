// The languages on offer. The server, the site and the report page each put their own list here: see language.py.

/** @type {Record<string, {name: string, address: string | null}>} With the address of each one's labels. */
export const LANGUAGES = { en: { name: "English", address: null } };

/** @type {string | null} The one that `ginreplay app --lang` named. */
export const PREFERRED = null;
