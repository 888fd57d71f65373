// Putting the doubts to the player, one at a time: the frame, the best reading, and every other answer.

import { card } from "../common/cards.js";
import { button, html, prose, redraw } from "../common/dom.js";
import { cardGrid } from "../common/grid.js";
import { tr, trn } from "../common/language.js";
import { announce } from "../shell/notices.js";
import { think } from "../shell/requests.js";
import { evidenceView } from "./evidence.js";

/** @import { Check, Checking, Query } from "#python" */
/** @import { Pictures } from "./evidence.js" */

const MANY = 5; // With so many doubts left, they may all be accepted at once.

/** The sheet is not in the page's head, so that a first visit does not download it. */
export const styled = new Promise((resolve) => {
  const href = new URL("video.css", import.meta.url).href;
  document.head.append(html("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

/**
 * Returns the table as it was last seen, once no doubt is left.
 * @param {HTMLElement} view
 * @param {string} recording
 * @param {Pictures} pictures
 * @param {AbortSignal} signal
 * @param {(query: Query) => string | undefined} [known] The answer to a doubt that need not be asked.
 */
export async function check(view, recording, pictures, signal, known) {
  /** @type {Omit<Check, "recording"> | null} */
  let next = {};
  for (;;) {
    view.ariaBusy = "true";
    /** @type {Checking} */
    const checking = await think("video/check", { recording, ...next }, signal).finally(() => {
      view.ariaBusy = "false";
    });
    const { query, seen } = checking;
    if (!query) return seen;
    const answer = known?.(query);
    next = answer
      ? { answers: { [query.id]: answer } }
      : await new Promise((resolve) => {
          redraw(view, queryView(query, checking, pictures, resolve));
          view.dataset.version = query.id;
          if (view.getBoundingClientRect().top < 0) view.scrollIntoView();
          announce(query.message);
        });
    if (!next) return seen;
  }
}

/**
 * @param {Query} query @param {Checking} checking @param {Pictures} pictures
 * @param {(next: Omit<Check, "recording"> | null) => void} reply With null, the rest stay as they were read.
 */
function queryView(query, { doubts, can_undo }, pictures, reply) {
  const [best, ...others] = query.choices;
  const isCard = query.kind === "card" || query.kind === "discard";
  const { figure, closeUp } = evidenceView(query, pictures);
  /** @param {string} answer */
  const give = (answer) => reply({ answers: { [query.id]: answer } });
  /** @param {string} code */
  const allowed = (code) => query.choices.some(({ answer }) => answer === code);
  const grid = () =>
    cardGrid({
      cell: (code) => {
        if (code === best.answer) return { state: "held", label: tr("as read") };
        return allowed(code) ? { state: "live" } : { state: "gone", disabled: true };
      },
      onpick: (code) => allowed(code) && give(code),
    });
  const buttons = others.map(({ answer, label }) => button(`answer-${answer}`, label, () => give(answer)));
  const left = trn("{count} thing to check", "{count} things to check", doubts);
  return html(
    "div.query",
    html(
      "header",
      html("p.note", pictures.seconds > 0 && [tr("Round {number}", { number: query.round }), " · "], left),
      html("h2", prose(query.message)),
    ),
    figure,
    html(
      "div.reading",
      html("div.pair-up", closeUp, isCard ? card(best.answer) : html("strong", best.label)),
      html("button.button.primary", { "data-key": "confirm", onclick: () => give(best.answer) }, tr("That is right")),
    ),
    html(
      "div.others",
      others.length > 0 && [
        html("p.note", tr("Or tap what is right:")),
        isCard ? grid() : html("div.buttons.answers", buttons),
      ],
      html(
        "div.buttons",
        can_undo && pictures.seconds > 0 && button("undo", tr("Undo"), () => reply({ undo: true })),
        doubts >= MANY && button("rest", tr("Accept the rest unchecked"), () => reply(null)),
      ),
    ),
  );
}
