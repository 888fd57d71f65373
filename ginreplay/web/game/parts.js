// The parts that the Follow and Play screens share.

import { positionAddress } from "../board/addresses.js";
import { jokerIcon } from "../common/cards.js";
import { button, html, prose } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { cardsIn } from "../common/table.js";
import { asSentence } from "../shell/notices.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Advice, Cards, Notice, Offer } from "#python" */

// Milliseconds, about a frame. A tap that is saved within this is drawn once, not first as pressed and then as made.
const QUICK_REPLY = 20;

/** A card's state in the grid. @param {Cards} cards @param {string} code */
export function whereIs({ hand, gone, upcard }, code) {
  if (code === upcard) return "upcard";
  if (gone.includes(code)) return "gone";
  return cardsIn(hand).includes(code) ? "held" : "live";
}

/** @param {[number, number] | null} score */
export const scoreWords = (score) =>
  score ? tr("You {player}, Joker {joker}", { player: score[0], joker: score[1] }) : tr("Score unknown");

/** @param {Cards} cards */
export const stockView = ({ stock, jokers_drawn }) => [
  tr("Stock {count}", { count: stock ?? "?" }),
  jokers_drawn > 0 && html("span.joker-out", jokerIcon(), tr("1 joker out")),
];

/**
 * `enabled` is only its look. The screen may be behind the game, so `onclick` decides in the tap's turn.
 * @param {string} key @param {Child} label @param {() => unknown} onclick @param {boolean} [enabled]
 */
export const mainButton = (key, label, onclick, enabled = true) =>
  html("button.button.primary", { "data-key": key, "aria-disabled": !enabled, onclick }, label);

/** @param {string} label @param {boolean} on @param {() => unknown} onclick */
export const switchView = (label, on, onclick) =>
  html("button.switch", { role: "switch", "aria-checked": on, "data-key": `switch-${label}`, onclick }, label);

/** @param {Notice & {dropped?: number}} notice */
export function noticeWords({ message, mend, dropped }) {
  const later = dropped ? trn("{count} later tap did not count.", "{count} later taps did not count.", dropped) : "";
  return [message, mend, later].filter(Boolean).map(asSentence);
}

/** @param {Notice} notice @param {(offer: Offer) => unknown} accept @param {() => unknown} dismiss */
export function noticeView(notice, accept, dismiss) {
  const [first, ...rest] = noticeWords(notice);
  return html(
    "div.message",
    { class: notice.refused && "refused" },
    html("p", html("strong", prose(first)), " ", prose(rest.join(" "))),
    html(
      "div.buttons",
      notice.offers.map((offer, index) => button(`offer-${index}`, prose(offer.label), () => accept(offer))),
      button("dismiss", notice.offers.length ? tr("Cancel") : tr("OK"), dismiss),
    ),
  );
}

/** @param {Advice} advice @param {Child} [more] */
export function adviceView({ answer, worth, reason, measure, options, remarks, position }, more) {
  /** @param {Advice["options"][number]} option */
  const optionView = ({ label, figure }) => html("li", html("span", prose(label)), html("b.number", figure));
  return html(
    "div.told",
    html("p.answer", prose(answer), " ", html("span.worth", worth)),
    more,
    html("p.why", prose(reason)),
    options.length > 1 && [html("p.note", measure), html("ol.leading", options.map(optionView))],
    remarks.map((remark) => html("p.note", prose(remark))),
    html("a.link", { href: positionAddress(position) }, tr("Open on the board")),
  );
}

/** @param {[string, string][]} keys */
export const keysView = (keys) =>
  html(
    "p.game-keys.with-mouse",
    keys.map(([key, meaning]) => html("span", html("kbd", key), ` ${meaning}`)),
  );

/**
 * Wrap a function that draws, so that it holds up no request and no quick reply. `root` is busy meanwhile.
 * @param {HTMLElement} root @param {() => void} draw @param {() => boolean} replyIsDue @param {AbortSignal} signal
 */
export function afterRequests(root, draw, replyIsDue, signal) {
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  function drawNow() {
    timer = 0;
    draw();
  }
  return () => {
    if (signal.aborted || (timer && replyIsDue())) return;
    root.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(drawNow, replyIsDue() ? QUICK_REPLY : 0);
  };
}
