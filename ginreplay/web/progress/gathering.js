// Waiting while all the player's games are reviewed, which Progress and Train both need.

import { tr } from "../common/language.js";
import { stepId } from "../review/steps.js";
import { addressOf } from "../shell/addresses.js";
import { progressView } from "../shell/notices.js";
import { think } from "../shell/requests.js";

/** @import { Gathering, Place } from "#python" */
/** @import { Fields, Reply } from "../shell/requests.js" */

/**
 * Ask until the reply is more than a count of the games done.
 * @template {"train/ask" | "progress/show"} Name
 * @param {Name} request
 * @param {Fields<Name>} fields
 * @param {(progress: HTMLElement) => void} meanwhile
 * @param {AbortSignal} signal
 * @returns {Promise<Exclude<Reply<Name>, Gathering>>}
 */
export async function afterGathering(request, fields, meanwhile, signal) {
  for (;;) {
    const reply = await think(request, fields, signal);
    if (!("games" in reply)) return /** @type {Exclude<Reply<Name>, Gathering>} */ (reply);
    const { games_done: done, games } = reply;
    const words = tr("Reviewing your games: {done} of {games}. Each is analysed only once.", { done, games });
    meanwhile(progressView(words, done / games));
  }
}

/** @param {Place} place */
export const placeAddress = (place) => `${addressOf("review", place.game)}/${stepId(place)}`;
