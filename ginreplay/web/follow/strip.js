// The round's turns in a row. A tap on one corrects it.

import { colourOf, JOKER, jokerIcon, rankText, suitIcon } from "../common/cards.js";
import { html } from "../common/dom.js";

/** @import { Follow } from "./screen.js" */
/** @import { Written, WrittenRound } from "#python" */

/** A card as its rank and its suit. @param {string | null} code */
export function shortCard(code) {
  if (code === JOKER) return html("span.short", { role: "img", "aria-label": "joker" }, jokerIcon());
  if (code?.length !== 2) return html("span.short", code ?? "–");
  return html("span.short", { class: colourOf(code[1]) }, rankText(code[0]), suitIcon(code[1]));
}

/** @param {Follow} follow @param {WrittenRound | null} round */
export function stripView(follow, round) {
  if (!round) return html("p.turns.note", "The turns will be listed here. Tap one to correct it.");
  const { rounds } = follow.sitting.table;

  /** @param {Written} written */
  function chip({ number, turn, words, note }) {
    return html(
      "button.chip",
      { "data-key": `turn-${number}`, title: note || words },
      { "aria-pressed": follow.editing === number, class: note && "noted", onclick: () => follow.correct(number) },
      html("span.spoken", `Correct turn ${number}: ${words}`),
      html(
        "span.sketch",
        { "aria-hidden": true },
        html("small", `${number}`),
        turn.joker_first && shortCard(JOKER),
        shortCard(turn.drawn),
        turn.discard && turn.discard !== turn.drawn && [html("span.arrow", "›"), shortCard(turn.discard)],
      ),
    );
  }

  /** @type {(key: string, label: string, index: number) => HTMLElement} */
  const other = (key, label, index) =>
    html("button.chip", { "data-key": key, onclick: () => follow.lookAt(index) }, label);

  return html(
    "div.turns",
    { role: "group", "aria-label": `The turns of round ${round.number}` },
    round.index > 0 && other("earlier", "‹ Round before", round.index - 1),
    html(
      "button.chip",
      { "data-key": "turn-0", "aria-pressed": follow.editing === 0 },
      { onclick: () => follow.correct(0) },
      html("span.spoken", "Correct "),
      rounds > 1 ? `Deal ${round.number}` : "Deal",
    ),
    round.turns.map(chip),
    round.counts.length > 0 &&
      html(
        "button.chip",
        { "data-key": "count", "aria-pressed": follow.editing === "count", onclick: () => follow.correctCount() },
        html("span.spoken", "Correct "),
        `Count ${round.count ?? "?"}`,
      ),
    round.index < rounds - 1 && other("later", "Round after ›", round.index + 1),
  );
}

/**
 * Show the latest turn, or else stay by the one being corrected. An edge fades where there is more beyond it.
 * @param {HTMLElement} strip
 */
export function scrollStrip(strip) {
  const open = strip.querySelector("[aria-pressed=true]");
  if (open) open.scrollIntoView({ block: "nearest", inline: "nearest" });
  else strip.scrollLeft = strip.scrollWidth;
  function fade() {
    strip.classList.toggle("more-before", strip.scrollLeft > 1);
    strip.classList.toggle("more-after", strip.scrollLeft + strip.clientWidth < strip.scrollWidth - 1);
  }
  strip.onscroll = fade;
  fade();
}
