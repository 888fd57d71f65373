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
  /** The number of the round that is under review. 0 is none. */
  round = 0;
  shown = new AbortController();
  /** @type {ReturnType<typeof mountReview> | undefined} */
  mounted;
  /** @type {import("#python").ReviewJson | undefined} */
  model;
  failed = false;

  /** @param {string} game @param {() => void} onchange @param {AbortSignal} signal */
  constructor(game, onchange, signal) {
    this.game = game;
    this.onchange = onchange;
    signal.addEventListener("abort", () => this.shown.abort());
  }

  /** @param {number} round 0 shows nothing. @param {string} place */
  show(round, place) {
    if (round === this.round) return;
    this.round = round;
    this.shown.abort();
    this.shown = new AbortController();
    this.mounted = this.model = undefined;
    this.element.replaceChildren();
    scrollTo(0, 0);
    if (round) this.load(place, this.shown.signal);
  }

  /** @param {string} place */
  addressOf(place) {
    return `${addressOf("play", this.game)}/${this.round}/${place}`;
  }

  /** @param {string} place @param {AbortSignal} signal */
  async load(place, signal) {
    this.failed = false;
    this.element.replaceChildren(progressView(tr("Reviewing the round…")));
    try {
      this.model = await reviewOf(this.game, () => {}, signal, this.round);
      this.mounted = mountReview(this.element, this.model, {
        embedded: true,
        place,
        address: (to) => this.addressOf(to),
        boardAddress: positionAddress,
        explain: (decision) => explain(decision, signal),
      });
      signal.addEventListener("abort", this.mounted.unmount);
    } catch (error) {
      this.failed = true;
      this.element.replaceChildren(failureView(error, () => this.load(place, signal)));
    }
    this.onchange();
  }
}
