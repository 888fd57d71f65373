// The basic strategy: a few rules to follow at the table. `#strategy=PRESET` picks the preset.

import { positionAddress } from "../board/addresses.js";
import { card } from "../common/cards.js";
import { html, prose, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { keepScroll } from "../common/scrolling.js";
import { handView, pile } from "../common/table.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { progressView } from "../shell/notices.js";
import { ask } from "../shell/requests.js";

/** @import { HabitShown } from "#python" */

/**
 * @param {HTMLElement} root
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function show(root, argument, signal) {
  const settleScroll = keepScroll(signal);
  redraw(root, [html("h1.spoken", tr("Basic strategy")), progressView(tr("Fetching the strategy"))]);
  const { strategies } = await ask("train/strategies");
  if (signal.aborted) return;
  const shown = strategies.find(({ preset }) => preset === gameIn(argument)) ?? strategies[0];
  const tabs = strategies.map(({ preset, label }) =>
    html("a", { href: addressOf("strategy", preset), "aria-current": preset === shown.preset }, label),
  );
  const top = html(
    "section.felt.headline",
    html(
      "div",
      html("h1", tr("Basic strategy")),
      html("p.intro", shown.intro),
      html("p.facts", shown.summary),
      html("a.button", { href: "#train" }, tr("Practise with puzzles")),
    ),
  );
  const habits = html("ol.habits", shown.habits.map(habitView));
  redraw(root, html("div.column", html("nav.tabs", { "aria-label": tr("Rules") }, tabs), top, habits));
  settleScroll(true);
}

/**
 * @param {HabitShown} habit
 * @param {number} index
 */
function habitView({ title, text, price, example, position }, index) {
  const { upcard, discards, jokers_drawn, shown } = position;
  const piles = [
    upcard && pile(card(upcard), tr("Upcard")),
    discards.length > 0 && pile(html("div.gone", discards.map(card)), tr("Gone")),
  ];
  return html(
    "li.panel.habit",
    html("h2", html("span.sign.noted", `${index + 1}`), title),
    html("p", prose(text)),
    html("p.note", price),
    html(
      "div.felt",
      html(
        "header",
        html(
          "div",
          html(
            "a.button",
            { href: positionAddress(example), "aria-label": tr("What is the move? {habit}", { habit: title }) },
            tr("What is the move?"),
          ),
          jokers_drawn > 0 && html("p.facts", tr("One joker has come")),
        ),
        html("div.piles", piles),
      ),
      handView(shown),
    ),
  );
}
