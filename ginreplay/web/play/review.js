// The review with which each round ends. Its address is `#play=GAME/ROUND/PLACE`, so that Back steps through it.

import { positionAddress } from "../board/addresses.js";
import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { mountReview } from "../review/review.js";
import { explain } from "../review/screen.js";
import { addressOf } from "../shell/addresses.js";
import { failureView, progressView } from "../shell/notices.js";
import { reviewOf } from "../shell/requests.js";

export class RoundReview {
  element = html("div.round-review");
  /** The round that is under review, counted from 1. 0 is none. */
  round = 0;
  shown = new AbortController();
  /** @type {ReturnType<typeof mountReview> | undefined} */
  mounted;

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    signal.addEventListener("abort", () => this.shown.abort());
  }

  /** @param {number} round 0 shows nothing. @param {string} place */
  show(round, place) {
    if (round === this.round) return;
    this.round = round;
    this.shown.abort();
    this.shown = new AbortController();
    this.mounted = undefined;
    this.element.replaceChildren();
    scrollTo(0, 0);
    if (round) this.load(place, this.shown.signal);
  }

  /** @param {string} place @param {AbortSignal} signal */
  async load(place, signal) {
    const { game, round } = this;
    this.element.replaceChildren(progressView(tr("Reviewing the round…")));
    try {
      this.mounted = mountReview(this.element, await reviewOf(game, () => {}, signal, round), {
        embedded: true,
        place,
        address: (to) => `${addressOf("play", game)}/${round}/${to}`,
        boardAddress: positionAddress,
        explain: (decision) => explain(decision, signal),
      });
      signal.addEventListener("abort", this.mounted.unmount);
    } catch (error) {
      this.element.replaceChildren(failureView(error, () => this.load(place, signal)));
    }
  }
}
