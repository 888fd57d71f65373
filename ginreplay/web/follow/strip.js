// The round's turns in a row. A tap on one corrects it.

import { JOKER } from "../common/cards.js";
import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { shortCard, THROWN_BACK } from "./parts.js";

/** @import { Written, WrittenCatchUp, WrittenRound } from "#python" */
/** @import { Follow } from "./screen.js" */
/** @import { Child } from "../common/dom.js" */

/** @param {Follow} follow @param {WrittenRound | null} round */
export function stripView(follow, round) {
  if (!round) return html("p.turns.note", tr("The turns will be listed here. Tap one to correct it."));
  const { rounds } = follow.sitting.table;

  /** @type {(place: string, spoken: string, sketch: Child, note?: string) => HTMLElement} */
  const chip = (place, spoken, sketch, note) =>
    html(
      "button.chip",
      { "data-key": place, title: note || spoken, class: note && "noted" },
      { "aria-pressed": follow.editing === place, onclick: () => follow.edit(place) },
      html("span.spoken", spoken),
      html("span.sketch", { "aria-hidden": true }, sketch),
    );

  /** @param {Written} written */
  function turnChip({ number, turn, words }) {
    const sketch = [
      html("small", `${number}`),
      turn.joker_first && shortCard(JOKER),
      shortCard(turn.drawn),
      turn.discard && turn.discard !== THROWN_BACK && [html("span.arrow", "›"), shortCard(turn.discard)],
    ];
    return chip(`turn-${number}`, tr("Correct turn {number}: {moves}", { number, moves: words }), sketch, turn.note);
  }

  /** @param {WrittenCatchUp} catchUp */
  const catchUpChip = ({ number, joins }) =>
    joins
      ? chip(`catch-up-${number}`, tr("Correct how you joined"), tr("Joined"))
      : chip(`catch-up-${number}`, tr("Correct the catch-up"), tr("Caught up"));

  /** The catch-ups that follow this turn. @param {number} turn */
  const after = (turn) => round.catch_ups.filter(({ after_turn }) => after_turn === turn).map(catchUpChip);

  /** @type {(key: string, label: string, index: number) => HTMLElement} */
  const other = (key, label, index) =>
    html("button.chip", { "data-key": key, onclick: () => follow.lookAt(index) }, label);

  const { index, number, upcard, turns, counts } = round;
  const count = round.count ?? "?";
  return html(
    "div.turns",
    { role: "group", "aria-label": tr("The turns of round {number}", { number }) },
    index > 0 && other("earlier", tr("‹ Round before"), index - 1),
    upcard &&
      chip(
        "deal",
        tr("Correct the deal"),
        rounds > 1 ? tr("Deal {number}", { number }) : tr("Deal", { context: "noun" }),
      ),
    after(0),
    turns.map((written) => [turnChip(written), after(written.number)]),
    counts.length > 0 && chip("count", tr("Correct the count: {count}", { count }), tr("Count {count}", { count })),
    index < rounds - 1 && other("later", tr("Round after ›"), index + 1),
  );
}

/** What the strip showed when it was last scrolled. Until that changes, it stays where the player has put it. */
const scrolledFor = new WeakMap();

/**
 * Show the latest turn, or else stay by the one being corrected. An edge fades where there is more beyond it.
 * @param {HTMLElement} strip
 */
export function scrollStrip(strip) {
  const open = strip.querySelector("[aria-pressed=true]");
  const showing = `${strip.textContent} ${strip.clientWidth}`;
  if (open) open.scrollIntoView({ block: "nearest", inline: "nearest" });
  else if (scrolledFor.get(strip) !== showing) strip.scrollLeft = strip.scrollWidth;
  scrolledFor.set(strip, open ? "" : showing);
  function fade() {
    strip.classList.toggle("more-before", strip.scrollLeft > 1);
    strip.classList.toggle("more-after", strip.scrollLeft + strip.clientWidth < strip.scrollWidth - 1);
  }
  strip.onscroll = fade;
  fade();
}
