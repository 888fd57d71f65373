// What the board keeps from one position to the next.

import { think } from "../shell/requests.js";

/** @import { Advised } from "#python" */

const POSITIONS_KEPT = 50; // Enough for Back to be instant through a whole round.

export class Board {
  /** @type {Map<string, Advised>} */
  #advice = new Map();

  /** @param {(fromTop: boolean) => void} settleScroll @param {() => void} pickScreenshot */
  constructor(settleScroll, pickScreenshot) {
    this.pickScreenshot = pickScreenshot;
    this.settleScroll = settleScroll;
  }

  /** @param {string} position */
  known(position) {
    return this.#advice.get(position);
  }

  /**
   * @param {string} position
   * @param {AbortSignal} signal
   * @returns {Promise<Advised>}
   */
  async advise(position, signal) {
    const advised = this.known(position) ?? (await think("board/advise", { position }, signal));
    this.#advice.set(position, advised);
    const [oldest] = this.#advice.keys();
    if (this.#advice.size > POSITIONS_KEPT) this.#advice.delete(oldest);
    return advised;
  }
}
