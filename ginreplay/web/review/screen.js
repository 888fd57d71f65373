// The app's screen for a game's review: `#review=GAME`, or `#review=GAME/PLACE`.

import { positionAddress } from "../board/addresses.js";
import { html, redraw } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { failureView, progressView } from "../shell/notices.js";
import { ask, reviewOf, think } from "../shell/requests.js";
import { mountReview } from "./review.js";

/** @import { DecisionJson, ReviewJson } from "#python" */
/** @import { Step } from "./steps.js" */

/**
 * @param {HTMLElement} root
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export function show(root, argument, signal) {
  let [game, place] = partsOf(argument);
  let leave = new AbortController();
  /** @type {ReturnType<typeof mountReview> | undefined} */
  let mounted;

  async function load() {
    leave.abort();
    leave = new AbortController();
    mounted = undefined;
    const left = leave.signal;
    /** @type {(...children: Element[]) => void} */
    const meanwhile = (...children) => redraw(root, [html("h1.spoken", tr("Review")), children]);
    /** @type {(done: number, total: number) => void} */
    const onProgress = (done, total) =>
      meanwhile(
        progressView(
          trn("Reviewed {done} of {count} round", "Reviewed {done} of {count} rounds", total, { done }),
          done / total,
        ),
      );
    meanwhile(progressView(tr("Reviewing the game")));
    try {
      mounted = mountGame(root, game, await reviewOf(game, onProgress, left), place, left);
    } catch (error) {
      meanwhile(failureView(error, load), html("a.button", { href: "#home" }, tr("Home")));
    }
  }

  signal.addEventListener("abort", () => leave.abort());
  load();
  return (/** @type {string} */ newer) => {
    const shown = game;
    [game, place] = partsOf(newer);
    if (game !== shown) load();
    else mounted?.show(place);
  };
}

/** @param {string} argument */
function partsOf(argument) {
  const [game, ...place] = argument.split("/");
  return [gameIn(game), place.join("/")];
}

/**
 * @param {HTMLElement} root
 * @param {string} game
 * @param {ReviewJson & {takes_notes: boolean, headline: string}} first
 * @param {string} place
 * @param {AbortSignal} signal
 */
function mountGame(root, game, first, place, signal) {
  let review = first;

  /** @type {(step: Step, text: string) => Promise<void>} */
  async function onnote({ chapter: { match, round }, decision }, text) {
    const where = { match: review.matches.indexOf(match) + 1, round: match.rounds.indexOf(round) + 1 };
    const turn = decision?.turn ?? 0;
    const replaces = round.notes.find((note) => note.turn === turn)?.text ?? "";
    await ask("review/note", { game, ...where, turn, text, replaces, hand: decision?.position.hand ?? null });
    review = await reviewOf(game, () => {}, signal);
    mounted.update(review);
  }

  const mounted = mountReview(root, review, {
    place,
    headline: review.headline,
    address: (to) => `${addressOf("review", game)}/${to}`,
    boardAddress: positionAddress,
    onnote: review.takes_notes ? onnote : undefined,
    explain: (decision) => explain(decision, signal),
  });
  signal.addEventListener("abort", mounted.unmount);
  return mounted;
}

/**
 * Fill in every option's reason, outs and draw map.
 * @param {DecisionJson} decision
 * @param {AbortSignal} signal
 */
export async function explain({ position, options, shown }, signal) {
  const { action, card } = options[shown.played];
  /** @type {{decision: DecisionJson}} */
  const { decision } = await think("board/explain", { position: position.shown.command, action, card }, signal);
  for (const option of options) {
    const whole = decision.options.find((each) => each.action === option.action && each.card === option.card);
    if (!whole) continue;
    option.shown.reason ??= whole.shown.reason;
    option.shown.meld_outs = whole.shown.meld_outs;
    option.shown.draws = whole.shown.draws;
  }
}
