// The review with which each round ends.

import { positionAddress } from "../board/addresses.js";
import { html } from "../common/dom.js";
import { mountReview } from "../review/review.js";
import { explain } from "../review/screen.js";
import { addressOf } from "../shell/addresses.js";
import { failureView, progressView } from "../shell/notices.js";
import { reviewOf } from "../shell/requests.js";

/** @import { Table } from "#python" */

export class RoundReview {
  element = html("div.round-review");
  /** The round that is under review, counted from 1. 0 is none. */
  round = 0;
  shown = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.shown.abort());
  }

  /** Review the table's round if it is over, and else show nothing. @param {Table} table */
  follow({ game, rounds, result }) {
    const round = result ? rounds : 0;
    if (round === this.round) return;
    this.round = round;
    this.shown.abort();
    this.shown = new AbortController();
    this.element.replaceChildren();
    scrollTo(0, 0);
    if (game && round) this.load(game, this.shown.signal);
  }

  /** @param {string} game @param {AbortSignal} signal */
  async load(game, signal) {
    this.element.replaceChildren(progressView("Reviewing the round…"));
    try {
      const review = await reviewOf(game, () => {}, signal, this.round);
      const { unmount } = mountReview(this.element, review, {
        embedded: true,
        address: (place) => `${addressOf("review", game)}/${place}`,
        boardAddress: positionAddress,
        explain: (decision) => explain(decision, signal),
      });
      signal.addEventListener("abort", unmount);
    } catch (error) {
      this.element.replaceChildren(failureView(error, () => this.load(game, signal)));
    }
  }
}
