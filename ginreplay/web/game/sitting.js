// A game in progress as one tab knows it: the last table that Python sent, and the taps that wait their turn.

import { tr } from "../common/language.js";
import { addressOf } from "../shell/addresses.js";
import { ask, Failure } from "../shell/requests.js";

/** @import { Following, Notice, Playing } from "#python" */

const READING_TIME = 700; // Milliseconds. A tap that follows a refusal sooner than this was no answer to it.
const BUZZ = 60; // Milliseconds that a phone vibrates at a refusal.

/**
 * A tap is only turned into a step when its turn comes, since its meaning depends on the taps before it.
 * @template Step
 * @typedef {object} Tap
 * @property {() => Step | void} step Nothing, for a tap that changes only the screen.
 * @property {string} [card] Shown as pressed meanwhile.
 * @property {() => unknown} [saved] Called once the step is saved.
 */

/** @template {Following | Playing} S @template Step */
export class Sitting {
  /** @type {Tap<Step>[]} */
  waiting = [];
  /** @type {(Notice & {dropped?: number}) | null} `dropped` counts the later taps given up with it. */
  notice = null;
  refusedAt = -Infinity;

  /**
   * @param {object} options
   * @param {"follow" | "play"} options.screen
   * @param {S} options.state
   * @param {(step: Step) => Promise<S>} options.send
   * @param {() => void} options.onchange
   * @param {AbortSignal} options.signal
   */
  constructor({ screen, state, send, onchange, signal }) {
    this.screen = screen;
    this.state = state;
    this.send = send;
    this.onchange = onchange;
    this.signal = signal;
    this.notice = state.notice;
    this.showAddress();
    const refresh = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", refresh, { signal });
    addEventListener("focus", refresh, { signal });
  }

  get table() {
    return this.state.table;
  }

  /** @param {Tap<Step>} tap */
  tap(tap) {
    this.waiting.push(tap);
    if (this.waiting.length === 1) this.work();
    else this.onchange();
  }

  /** @param {Step} step */
  act(step) {
    this.tap({ step: () => step });
  }

  // It goes on after the screen is left, so that no tap is lost.
  async work() {
    while (this.waiting.length) {
      const [tap] = this.waiting;
      if (!(tap.card && this.noticeIsUnread())) this.notice = null;
      const step = tap.step();
      if (step) {
        this.onchange();
        await this.make(step, tap);
      }
      this.waiting.shift();
    }
    this.onchange();
  }

  /** A player who is racing through the draws must still learn that one of them did not count. */
  noticeIsUnread() {
    const offersSteps = this.notice?.offers.some((offer) => offer.step);
    return !offersSteps && performance.now() - this.refusedAt < READING_TIME;
  }

  /** @param {Step} step @param {Tap<Step>} tap */
  async make(step, tap) {
    const notice = await this.exchange(step);
    this.notice = notice ?? this.notice;
    this.showAddress();
    if (notice?.refused) {
      this.notice = { ...notice, dropped: this.waiting.splice(1).length }; // They counted on this one.
      this.refusedAt = performance.now();
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
    } else {
      tap.saved?.();
    }
  }

  /** Send a step, and take the game as it then is. @param {Step} step @returns {Promise<Notice | null>} */
  async exchange(step) {
    try {
      this.state = await this.send(step);
      return this.state.notice;
    } catch (error) {
      const { game, version } = this.table;
      this.state = await this.open({ game }).catch(() => this.state);
      const { message } = /** @type {Error} */ (error);
      if (error instanceof Failure && error.kind !== "lost") {
        return { message, mend: error.mend, refused: true, offers: [] };
      }
      // If only the reply was lost, the player must not be led to tap again.
      if (this.table.version !== version) return null;
      return { message: tr("That tap was not confirmed."), mend: message, refused: true, offers: [] };
    }
  }

  /** @param {{game: string, version?: string}} fields */
  open(fields) {
    return /** @type {Promise<S>} */ (ask(`${this.screen}/open`, fields));
  }

  /** Catch up with what another tab or a terminal has done. */
  async refresh() {
    const { game, version } = this.table;
    if (this.waiting.length) return;
    const state = await this.open({ game, version }).catch(() => null);
    const overtaken = this.waiting.length > 0 || this.table.version !== version;
    if (!state || overtaken || state.table.version === version) return;
    this.state = state;
    this.notice = state.notice;
    this.onchange();
  }

  /** Name the game in the address, so that a reload comes back to it. */
  showAddress() {
    const address = addressOf(this.screen, this.table.game);
    if (!this.signal.aborted && location.hash.split("/")[0] !== address) history.replaceState(null, "", address);
  }
}
