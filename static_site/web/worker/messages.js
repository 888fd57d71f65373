// What the worker tells the page.

/**
 * @typedef {"download" | "tooOld" | "crashed" | "forbidden" | "lost" | "full" | "newer"} TroubleName
 * @typedef {{kind: "progress", fraction: number}
 *   | {kind: "started", trouble: TroubleName | null}
 *   | {kind: "saved", ask: string}
 *   | {kind: "gave-way"}
 *   | {kind: "stopped", trouble: TroubleName, details: string}
 *   | {kind: "response", id: number, response: string}
 *   | {kind: "refusal", id: number, trouble: TroubleName}} Message
 */

/** A failure that the page has words for, in `troubles.js`. */
export class Trouble extends Error {
  /** @param {TroubleName} trouble */
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/** @param {Message} message */
export function tell(message) {
  postMessage(message);
}
