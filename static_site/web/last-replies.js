// The replies from which Home and the open game were last drawn. A return visit draws from them while Python starts.
// They decide nothing: a move names the version of the game that it was made on, and Python refuses a stale one.

import { BUILD_NAME } from "./build.js";
import { language } from "./common/language.js";
import { recall, remember } from "./common/memory.js";

/** @typedef {{ask: string, game?: string, start?: number}} Request */

export const HOME = { ask: "home/list" };
const GAME_SCREENS = ["follow", "play"];
/** Another build's replies may have another shape. */
const STAMP = `${BUILD_NAME} ${language}`;

/** @param {Request} request */
const keyOf = ({ ask, game, start }) => `${ask} ${game ?? start ?? ""}`;

/** @returns {Record<string, object>} */
function replies() {
  return JSON.parse(recall("last-replies") || "{}")[STAMP] ?? {};
}

/** @param {Record<string, object>} all */
function keep(all) {
  remember("last-replies", JSON.stringify({ [STAMP]: all }));
}

/** @param {Request} request */
export const lastReply = (request) => replies()[keyOf(request)];

/** A request that has saved may outdate any of them. Advice only notes that it was seen. @param {string} ask */
export function forgetReplies(ask) {
  if (!ask.startsWith("advice/")) keep({});
}

/** @param {Request} request @param {any} reply */
export function noteReply(request, reply) {
  const [screen] = request.ask.split("/");
  const home = keyOf(HOME);
  if (keyOf(request) === home && !reply.failure) {
    keep({ ...replies(), [home]: reply });
  } else if (GAME_SCREENS.includes(screen) && reply.table?.game) {
    const opening = keyOf({ ask: `${screen}/open`, game: reply.table.game });
    keep({ [home]: replies()[home], [opening]: { ...reply, notice: null } });
  }
}
