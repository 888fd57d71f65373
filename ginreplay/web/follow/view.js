// Drawing the Follow screen. Every part keeps its place, so that no card moves from under a finger.

import { card } from "../common/cards.js";
import { html, prose } from "../common/dom.js";
import { cardGrid } from "../common/grid.js";
import { tr } from "../common/language.js";
import { patch } from "../common/patch.js";
import { cardSlot, handView, pile } from "../common/table.js";
import { keysView, noticeView, noticeWords, scoreWords, stockView, switchView } from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { icon } from "../shell/icons.js";
import { announce } from "../shell/notices.js";
import { KEYS } from "./keys.js";
import { scrollStrip, stripView } from "./strip.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Cell } from "../common/grid.js" */
/** @import { Hand } from "../common/table.js" */
/** @import { Follow, Step } from "./screen.js" */

/**
 * What the screen is being used for: following the play, entering a deal, correcting a turn, and so on.
 * @typedef {object} Mode
 * @property {string} prompt
 * @property {Child} [buttons] Beside the prompt.
 * @property {Child} [panel] In place of the advice.
 * @property {number} [round] Its number, if it is not the last one dealt.
 * @property {Hand} [hand] In place of the hand held.
 * @property {(code: string) => Cell} [cell]
 * @property {(code: string) => Step | void} [pick] What a tap on a card does.
 * @property {(count: number) => Step} [count] What a tap on a count does.
 * @property {Child} [pad] In place of the grid of cards.
 * @property {Child} [beside] Beside the joker.
 */

/** @param {HTMLElement} root @param {Follow} follow */
export function drawFollow(root, follow) {
  const { mode, sitting } = follow;
  const { notice, waiting, table } = sitting;
  root.className = "game follow";
  root.setAttribute("aria-busy", `${waiting.length > 0}`);
  root.dataset.version = table.version;
  patch(root, [
    feltView(follow, mode),
    stripView(follow, follow.round),
    html("section.panel.counsel", { "aria-label": tr("Advice and messages"), tabindex: 0 }, counselView(follow, mode)),
    html("div.prompt", html("p", prose(mode.prompt)), mode.buttons),
    padView(follow, mode),
    keysView(KEYS),
  ]);
  scrollStrip(/** @type {HTMLElement} */ (root.querySelector(".turns")));
  if (!waiting.length && !follow.coach.advice) announce(notice ? noticeWords(notice).join(" ") : mode.prompt);
}

/** @param {Follow} follow @param {Mode} mode */
function feltView(follow, mode) {
  const { table } = follow.sitting;
  const cards = mode.hand ? null : table.cards;
  const hand = mode.hand ?? cards?.hand;
  const advised = cards && follow.coach.advice?.card;

  /** @param {string} code */
  const slot = (code) =>
    cardSlot(card(code), {
      key: `held-${code}`,
      onclick: () => follow.pick(code),
      raised: code === advised,
      tags: code === advised && html("span.tag.best", tr("Best")),
      fresh: code === cards?.drawn && (cards.taken ? tr("Taken") : tr("Drawn")),
    });

  const upcard = cards?.upcard;
  return html(
    "section.felt",
    { style: { "--groups": hand ? hand.melds.length + Math.min(hand.loose.length, 1) : 1 } },
    html(
      "header",
      html(
        "div",
        html("h1", tr("Round {number}", { number: mode.round ?? (table.round || 1) })),
        html(
          "p.facts",
          html("span", scoreWords(table.score)),
          cards && !table.result && html("span", stockView(cards)),
        ),
      ),
      switchView(tr("Advice"), follow.sitting.state.advice_on, () => follow.toggleAdvice()),
    ),
    html(
      "div.laid",
      { class: upcard && "with-upcard" },
      hand && handView(hand, slot),
      upcard && pile(cardSlot(card(upcard), { key: "upcard", onclick: () => follow.pick(upcard) }), tr("Upcard")),
    ),
  );
}

/** @param {Follow} follow @param {Mode} mode */
function counselView(follow, mode) {
  const { notice } = follow.sitting;
  const { game, rounds } = follow.sitting.table;
  const dismiss = () => follow.change(() => {});
  if (notice) return noticeView(notice, (offer) => follow.accept(offer), dismiss);
  if (mode.panel) return mode.panel;
  if (follow.sitting.state.advice_on) return follow.coach.view();
  return html(
    "div.told.off",
    html(
      "p",
      tr(
        "Tap each card that you draw. If you keep it, tap your discard. If you throw it back, just tap your next draw.",
      ),
    ),
    html("p", tr("Advice marks turns as assisted. Do not take it in games that count against other people.")),
    rounds > 0 && html("a.link", { href: addressOf("review", game) }, tr("Review the game so far")),
  );
}

/** @param {Follow} follow @param {Mode} mode */
function padView(follow, mode) {
  const { cell } = mode;
  const canUndo = Boolean(follow.editor || follow.sitting.state.can_undo);
  const tools = [
    mode.beside,
    html(
      "button.button",
      { "data-key": "undo", "aria-disabled": !canUndo, onclick: () => follow.undo() },
      icon("undo"),
      html("span.label", tr("Undo")),
    ),
    html(
      "button.button.tool",
      { "data-key": "more", "aria-label": tr("More"), onclick: () => follow.openMenu() },
      icon("more"),
    ),
  ];
  if (!cell) return html("div.pad", mode.pad, html("div.beside", tools));
  const pressed = follow.sitting.waiting.map((tap) => tap.card);
  /** @param {string} code */
  function shown(code) {
    const plain = /** @type {NonNullable<Mode["cell"]>} */ (cell)(code);
    return pressed.includes(code) ? { ...plain, state: `${plain.state} pressed`, label: tr("pressed") } : plain;
  }
  return html("div.pad", cardGrid({ cell: shown, onpick: (code) => follow.pick(code), joker: true, beside: tools }));
}
