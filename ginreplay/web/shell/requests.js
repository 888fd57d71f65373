// Asking Python. Requests that save keep their order, and the engine's work waits for them.

import { send } from "../transport.js";

/** @import { Requests } from "#python" */
/** @template {keyof Requests} Name @typedef {Requests[Name]["request"]} Fields */
/** @template {keyof Requests} Name @typedef {Requests[Name]["reply"]} Reply */

/** A request that was not met. The kind "lost" means that no answer came, so nothing is known of its fate. */
export class Failure extends Error {
  /** @param {{kind: string, message: string, mend?: string, details?: string[]}} failure */
  constructor({ kind, message, mend = "", details = [] }) {
    super(message);
    this.kind = kind;
    this.mend = mend;
    this.details = details;
  }
}

/** @type {Promise<unknown>} */
let lastAsked = Promise.resolve();
/** @type {Promise<unknown>} */
let lastThought = Promise.resolve();
const ignore = () => {};

/** @param {string} name @param {object} [fields] */
async function exchange(name, fields) {
  const response = await send({ ask: name, ...fields }).catch((/** @type {Error} */ error) => {
    throw new Failure({ kind: "lost", message: error.message });
  });
  if (response.failure) throw new Failure(response.failure);
  return response;
}

/**
 * Send a request once all earlier ones have been answered.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {{} extends Fields<Name> ? [fields?: Fields<Name>] : [fields: Fields<Name>]} fields
 * @returns {Promise<Reply<Name>>}
 */
export function ask(name, ...[fields]) {
  const reply = lastAsked.then(() => exchange(name, fields));
  lastAsked = reply.catch(ignore);
  return reply;
}

/**
 * The same for the engine's work. Once `signal` is aborted the promise never settles, so no stale advice is shown.
 * @template {keyof Requests} Name
 * @param {Name} name @param {Fields<Name>} fields @param {AbortSignal} [signal]
 * @returns {Promise<Reply<Name>>}
 */
export function think(name, fields, signal) {
  return new Promise((resolve, reject) => {
    lastThought = lastThought.then(async () => {
      await allAnswered();
      if (signal?.aborted) return;
      await exchange(name, fields).then(
        (reply) => signal?.aborted || resolve(reply),
        (failure) => signal?.aborted || reject(failure),
      );
    });
  });
}

async function allAnswered() {
  let awaited;
  while (awaited !== lastAsked) {
    awaited = lastAsked;
    await awaited;
  }
}

/**
 * A game's review, or that of one round. It is made a round to a request, so that taps get through meanwhile.
 * @param {string} game
 * @param {(done: number, total: number) => void} onProgress
 * @param {AbortSignal} signal
 * @param {number} [round] Only the round with this number.
 */
export async function reviewOf(game, onProgress, signal, round = undefined) {
  for (;;) {
    const reply = await think("review/game", { game, round }, signal);
    if (reply.review) return { ...reply.review, takes_notes: reply.takes_notes, headline: reply.headline };
    onProgress(reply.done, reply.total);
  }
}
