// Drawing the Play screen.

import { card, cardBack, jokerCard } from "../common/cards.js";
import { button, html, prose } from "../common/dom.js";
import { cardGrid } from "../common/grid.js";
import { tr } from "../common/language.js";
import { reveal } from "../common/layout.js";
import { patch } from "../common/patch.js";
import { cardSlot, pile } from "../common/table.js";
import { adviceView, keysView, mainButton, noticeView, noticeWords, switchView, whereIs } from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { announce } from "../shell/notices.js";
import { bannerView } from "./banner.js";
import { heldView, ORDERS } from "./hand.js";
import { withMotion } from "./motion.js";
import { roundName, scoresView } from "./scores.js";
import { dayName } from "./share.js";

/** @import { Cards } from "#python" */
/** @import { Play } from "./screen.js" */

const TOLD = ".message, .answer"; // On half a screen, a refusal or a hint begins below the fold.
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
  const wasTelling = root.querySelector(TOLD);
  root.className = table.result || play.lookingBack ? "round-over" : "play";
  root.setAttribute("aria-busy", `${waiting.length > 0}`);
  root.dataset.version = table.version;
  if (play.lookingBack) patch(root, backView(play));
  else if (table.result) patch(root, endView(play), justEnded ? "result" : undefined);
  else withMotion(root, () => patch(root, turnView(play, cards)));
  if (!wasTelling) reveal(root.querySelector(TOLD));
  if (notice) announce(noticeWords(notice).join(" "));
  else if (!play.hint) announce(table.result ?? state.prompt);
}

/** @param {Play} play @param {Cards} cards */
function turnView(play, cards) {
  const { table, state } = play.sitting;
  const deal = state.day ? dayName(state.day) : tr("Deal no. {number}", { number: state.seed });
  return html(
    "section.felt.card-table",
    html("header", html("h1", roundName(state)), scoresView(play)),
    pilesView(play, cards),
    heldView(play.rows, (code) => heldCard(play, cards, code)),
    html(
      "div.moves",
      html("p.deadwood", html("span", tr("Deadwood")), " ", html("b.number", `${cards.hand.deadwood}`)),
      movesView(play, cards),
    ),
    html("div.panel.seen", cardGrid({ cell: (code) => ({ state: whereIs(cards, code) }) })),
    html(
      "div.advising",
      html("section.panel.counsel", { "aria-label": tr("Advice and messages"), tabindex: 0 }, counselView(play)),
    ),
    html(
      "div.aids",
      switchView(tr("Tutor"), play.tutorOn, () => play.toggleTutor()),
      html(
        "button.button",
        { "data-key": "order", "data-repeats": true, title: tr("Sort the loose cards another way") },
        { onclick: () => play.sortNextWay() },
        `⇅ ${ORDERS[play.order]}`,
      ),
      html(
        "button.button",
        { "data-key": "note", disabled: table.due !== "discard", onclick: () => play.askForNote() },
        tr("Note"),
      ),
      html("a.button", { href: "#play=new" }, tr("New match")),
      html(
        "p.facts",
        [deal, table.rules, state.second_try && tr("Second try, left out of your figures")].filter(Boolean).join(" · "),
      ),
    ),
    keysView(KEYS),
  );
}

/** A card's place, by which it is followed as it moves. @param {string} code @param {HTMLElement} slot */
function tracked(code, slot) {
  slot.dataset.code = code;
  return slot;
}

/** The three places are always there, so nothing shifts under a finger. @param {Play} play @param {Cards} cards */
function pilesView(play, { upcard, gone, stock, jokers_drawn }) {
  const top = upcard ?? gone.at(-1);
  const vacant = () => html("span.no-card");
  const take = upcard ? { key: "upcard", onclick: () => play.move("take") } : {};
  const draw = upcard ? { key: "stock", onclick: () => play.move("draw") } : {};
  return html(
    "div.piles",
    pile(tracked("stock", cardSlot(cardBack(), draw)), tr("Stock {count}", { count: stock ?? "?" })),
    pile(top ? tracked(top, cardSlot(card(top), take)) : vacant(), upcard ? tr("Upcard") : tr("Gone")),
    jokers_drawn ? pile(tracked("joker", cardSlot(jokerCard())), tr("1st joker")) : pile(vacant(), tr("No joker")),
  );
}

/** @param {Play} play @param {Cards} cards @param {string} code */
function heldCard(play, cards, code) {
  const advised = typeof play.hint === "object" && play.hint?.card;
  const view = cardSlot(card(code), {
    key: `held-${code}`,
    onclick: cards.upcard ? undefined : () => play.tapCard(code),
    raised: code === play.chosen,
    tags: code === advised && html("span.tag.best", tr("Best")),
    fresh: code === cards.drawn && (cards.taken ? tr("Taken") : tr("Drawn")),
  });
  if (!cards.upcard) view.setAttribute("aria-pressed", `${code === play.chosen}`);
  view.classList.toggle("leaving", code === play.sitting.waiting[0]?.card);
  return tracked(code, view);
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
  const hintNote = html("p.note", tr("A hint leaves its whole turn out of your figures."));
  if (hint) return adviceView(hint, hintNote);
  const { prompt, note, table } = sitting.state;
  const rival = tr("You score against the Joker, and the engine plays the same cards. Can you beat its total?");
  const welcome = table.round === 1 && table.cards?.upcard && [html("p.note", rival), hintNote];
  return html("div.told", html("p.task", prose(prompt)), note && html("p.jotted", note), welcome);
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

/** @param {Play} play */
const endView = (play) => [bannerView(play), play.sitting.notice && html("section.panel", warningView(play))];
