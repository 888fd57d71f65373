// What the worker tells the page.

/**
 * @typedef {{kind: "status", status: {text: string, fraction?: number} | null}
 *   | {kind: "started"}
 *   | {kind: "saved"}
 *   | {kind: "stopped", why: string}
 *   | {kind: "response", id: number, response: string}
 *   | {kind: "refusal", id: number, why: string}} Message
 */

/** A failure whose message is written for the player. */
export class Trouble extends Error {}

/** @param {Message} message */
export function tell(message) {
  postMessage(message);
}
