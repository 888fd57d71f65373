// Drawing the Play screen.

import { card, cardBack, jokerCard } from "../common/cards.js";
import { button, html, panel, prose } from "../common/dom.js";
import { cardGrid } from "../common/grid.js";
import { tr } from "../common/language.js";
import { patch } from "../common/patch.js";
import { cardSlot, handView, pile } from "../common/table.js";
import {
  adviceView,
  keysView,
  mainButton,
  noticeView,
  noticeWords,
  scoreWords,
  switchView,
  whereIs,
} from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { announce } from "../shell/notices.js";

/** @import { Cards } from "#python" */
/** @import { Play } from "./screen.js" */

/** @type {[string, string][]} */
const KEYS = [
  ["U", tr("take the upcard")],
  ["D", tr("draw")],
  ["← →", tr("or")],
  ["KS", tr("choose")],
  ["↵", tr("discard")],
  ["G", tr("knock or gin")],
  ["H", tr("hint")],
];

/** @param {HTMLElement} root @param {Play} play */
export function drawPlay(root, play) {
  const { table, notice, waiting, state } = play.sitting;
  const cards = /** @type {Cards} */ (table.cards);
  const justEnded = table.result && root.classList.contains("play");
  root.className = table.result || play.lookingBack ? "round-over" : "game play";
  root.setAttribute("aria-busy", `${waiting.length > 0}`);
  root.dataset.version = table.version;
  if (play.lookingBack) patch(root, backView(play));
  else if (table.result) patch(root, endView(play, cards), justEnded ? "result" : undefined);
  else patch(root, turnView(play, cards));
  if (notice) announce(noticeWords(notice).join(" "));
  else if (!play.hint) announce(table.result ?? state.prompt);
}

/** @param {Play} play @param {Cards} cards */
function turnView(play, cards) {
  const { table, state } = play.sitting;
  return [
    html(
      "section.felt",
      html(
        "header",
        html(
          "div",
          html("h1", tr("Round {number}", { number: table.round })),
          html("p.facts", scoreWords(table.score)),
        ),
        pilesView(play, cards),
      ),
      heldView(play, cards),
    ),
    html("div.moves", movesView(play, cards)),
    html("section.panel.counsel", { "aria-label": tr("Advice and messages"), tabindex: 0 }, counselView(play)),
    html(
      "div.aids",
      switchView(tr("Tutor"), play.tutorOn, () => play.toggleTutor()),
      html("span.note", tr("Match no. {number}", { number: state.seed })),
      table.due === "discard" && button("note", tr("Note"), () => play.askForNote()),
      html("a.button", { href: "#play=new" }, tr("New match")),
    ),
    panel("seen", tr("The cards"), table.rules, cardGrid({ cell: (code) => ({ state: whereIs(cards, code) }) })),
    keysView(KEYS),
  ];
}

/** @param {Play} play @param {Cards} cards */
function pilesView(play, { upcard, gone, stock, jokers_drawn }) {
  const last = gone.at(-1);
  return html(
    "div.piles",
    jokers_drawn > 0 && pile(cardSlot(jokerCard()), tr("Out")),
    last && pile(cardSlot(card(last)), tr("Gone")),
    upcard && pile(cardSlot(card(upcard), { key: "upcard", onclick: () => play.move("take") }), tr("Upcard")),
    pile(
      cardSlot(cardBack(), upcard ? { key: "stock", onclick: () => play.move("draw") } : {}),
      tr("Stock {count}", { count: stock ?? "?" }),
    ),
  );
}

/** @param {Play} play @param {Cards} cards */
function heldView(play, cards) {
  const advised = typeof play.hint === "object" && play.hint?.card;
  const leaving = play.sitting.waiting[0]?.card;
  /** @param {string} code */
  function slot(code) {
    const view = cardSlot(card(code), {
      key: `held-${code}`,
      onclick: cards.upcard ? undefined : () => play.tapCard(code),
      raised: code === play.chosen,
      tags: code === advised && html("span.tag.best", tr("Best")),
      fresh: code === cards.drawn && (cards.taken ? tr("Taken") : tr("Drawn")),
    });
    if (!cards.upcard) view.setAttribute("aria-pressed", `${code === play.chosen}`);
    view.classList.toggle("leaving", code === leaving);
    return view;
  }
  return handView(cards.hand, slot);
}

/** @param {Play} play @param {Cards} cards */
function movesView(play, cards) {
  const hint = button("hint", tr("Hint"), () => play.askForHint());
  if (cards.upcard) {
    return [
      mainButton("take", tr("Take it"), () => play.move("take")),
      mainButton("draw", tr("Draw"), () => play.move("draw")),
      hint,
    ];
  }
  const knock = play.knockOnOffer;
  const advised = typeof play.hint === "object" && play.hint?.action === "knock" && play.hint.card === play.chosen;
  return [
    mainButton("discard", tr("Discard"), () => play.discard(), Boolean(play.chosen)),
    html(
      "button.button",
      {
        "data-key": "knock",
        class: (knock?.gin || advised) && "gin",
        "aria-disabled": !knock,
        onclick: () => play.knock(),
      },
      knock?.gin ? tr("Gin") : tr("Knock"),
    ),
    hint,
  ];
}

/** @param {Play} play */
function counselView(play) {
  const { sitting, hint } = play;
  if (sitting.notice) return warningView(play);
  if (sitting.waiting.length && play.tutorOn) return html("p.thinking", tr("The tutor is looking…"));
  if (typeof hint === "string") return html("p.thinking", hint);
  if (hint) return adviceView(hint);
  const { prompt, note } = sitting.state;
  return html("div.told", html("p.task", prose(prompt)), note && html("p.jotted", note));
}

/** @param {Play} play */
function warningView(play) {
  const { sitting } = play;
  const dismiss = () => play.later(() => {});
  return (
    sitting.notice &&
    noticeView(sitting.notice, ({ step }) => sitting.act(/** @type {import("./screen.js").Step} */ (step)), dismiss)
  );
}

/** @param {Play} play */
function backView({ sitting: { table } }) {
  const label = tr("Back to round {number}", { number: table.round });
  return html("p", html("a.button.primary", { href: addressOf("play", table.game) }, label));
}

/** @param {Play} play @param {Cards} cards */
function endView(play, cards) {
  const { game, round, result, outcome, score } = play.sitting.table;
  const onward = outcome
    ? [
        html("a.button.gin", { href: addressOf("review", game) }, tr("Review the match")),
        html("a.button", { href: "#play=new" }, tr("New match")),
      ]
    : html("button.button.gin", { "data-key": "deal", onclick: () => play.move("deal") }, tr("Next round"));
  return [
    html(
      "section.felt",
      html(
        "div",
        html("p.eyebrow", tr("Round {number}", { number: round })),
        html("h1", { tabindex: -1, "data-key": "result" }, result),
        html("p.facts", outcome ? html("strong", outcome) : scoreWords(score)),
        html("div.buttons", onward),
      ),
      html("div.laid", { style: { "--groups": 4 } }, handView(cards.hand)),
    ),
    play.sitting.notice && html("section.panel", warningView(play)),
  ];
}
