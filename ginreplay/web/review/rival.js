// The player's hand and the engine's, on the same cards, turn by turn.

import { card } from "../common/cards.js";
import { html, panel, prose } from "../common/dom.js";
import { tr } from "../common/language.js";
import { cardSlot, cardsIn, handView } from "../common/table.js";

/** @import { SideShown } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Chapter } from "./steps.js" */

/**
 * It opens on the turn where the two parted.
 * @param {Chapter} chapter
 * @param {Reader} reader
 */
export function rivalPanel({ id, round }, { rivalTurns, controls, settings }) {
  const { rival } = round.shown;
  if (!rival) return null;
  const { turns } = rival;
  const parted = turns.findIndex((turn) => turn.parted);
  const at = Math.min(rivalTurns.get(id) ?? Math.max(parted, 0), turns.length - 1);
  /** @type {(key: string, index: number, label: string, name?: string) => HTMLElement} */
  const to = (key, index, label, name) => {
    const leads = index !== at && index in turns;
    const onclick = () => leads && rivalTurns.set(id, index) && controls.draw();
    const attributes = { type: "button", "data-key": `rival-${key}`, "data-repeats": true, "aria-label": name };
    return html("button.button", attributes, { "aria-disabled": !leads, onclick }, label);
  };
  /** A side whose turns have ended keeps its last hand. @param {"you" | "engine"} side */
  const latest = (side) => turns.findLast((turn, index) => index <= at && turn[side])?.[side] ?? null;
  const [you, engine] = [latest("you"), latest("engine")];
  return panel(
    "rival",
    tr("The engine on your cards"),
    tr("In hindsight. It changes no grade."),
    !settings.embedded && html("p", prose(rival.words)),
    turns.length > 0 && [
      html(
        "div.buttons",
        to("back", at - 1, "←", tr("Both hands a turn earlier")),
        html("strong.number", { "aria-live": "polite" }, tr("Turn {turn}", { turn: turns[at].turn })),
        to("next", at + 1, "→", tr("Both hands a turn later")),
        to("end", turns.length - 1, "»", tr("Both hands at the end")),
        parted >= 0 && to("parted", parted, tr("First difference")),
      ),
      html(
        "div.felt.both-hands",
        sideView(tr("You"), you, engine, Boolean(turns[at].you)),
        sideView(tr("The engine"), engine, you, Boolean(turns[at].engine)),
      ),
      html("p.note", tr("Raised cards are those that the other hand does not hold.")),
    ],
  );
}

/** @param {string} name @param {SideShown | null} side @param {SideShown | null} other @param {boolean} moved */
function sideView(name, side, other, moved) {
  /** @param {string} code */
  const slot = (code) => cardSlot(card(code), { raised: Boolean(other && !cardsIn(other).includes(code)) });
  return html(
    "div",
    { style: { "--groups": side ? side.melds.length + Math.sign(side.loose.length) : 1 } },
    html("h3", name, " ", side && html("span.facts", tr("Deadwood {count}", { count: side.deadwood }))),
    html("p.facts", side && moved ? side.did : tr("No move on this turn")),
    side && handView(side, slot),
  );
}
