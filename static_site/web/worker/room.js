// When storage is full, the offline copy gives way to the player's games.

import { CACHE_PREFIX, SITE } from "../build.js";
import { PYTHON } from "./downloads.js";
import { tell } from "./messages.js";

/** Python's files are nearly all of the copy, and are in memory by now. The page goes too, since it marks a whole one. */
export const dropPython = () => dropStored((address) => address.startsWith(PYTHON) || address === `${SITE}index.html`);
export const dropAllBuilds = () => dropStored(() => true);

/**
 * It goes file by file, because a deleted cache keeps its room while anything refers to it.
 * @param {(address: string) => boolean} chosen
 */
async function dropStored(chosen) {
  for (const name of (await self.caches?.keys()) ?? []) {
    if (!name.startsWith(CACHE_PREFIX)) continue;
    const cache = await caches.open(name);
    await Promise.all((await cache.keys()).filter(({ url }) => chosen(url)).map((request) => cache.delete(request)));
    tell({ kind: "gave-way" });
  }
}
