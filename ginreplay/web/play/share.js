// A finished game as a few lines to send to a friend. They name no card.

import { html } from "../common/dom.js";
import { language, tr } from "../common/language.js";
import { labelled, openDialog } from "../shell/dialog.js";
import { toast } from "../shell/notices.js";
import { where } from "../transport.js";
import { dayAddress, dealAddress, today } from "./addresses.js";
import { signed } from "./scores.js";

/** @import { Playing, Scorecard } from "#python" */

/** @param {string} day */
export const dayName = (day) => new Date(day).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });

/** @param {Playing} state @param {Scorecard} scorecard */
function resultLines(state, { rounds, you, engine, assisted }) {
  const { day, seed, second_try } = state;
  return [
    day ? tr("ginreplay, the deal of {day}", { day: dayName(day) }) : tr("ginreplay, deal no. {seed}", { seed }),
    rounds.map((round) => ["🟥", "🟨", "🟩"][Math.sign(round.you - round.engine) + 1]).join(""),
    tr("Me {you}, the engine {engine}", { you: signed(you), engine: signed(engine) }),
    assisted && tr("I took advice."),
    second_try && tr("This was a second try."),
    invitation(state),
  ].filter(Boolean);
}

/** @param {Playing} state */
function invitation({ day, seed, preset, table: { rules } }) {
  const address = day ? dayAddress(day) : dealAddress(seed, preset);
  if (where.site) return tr("Play the same cards: {link}", { link: location.origin + location.pathname + address });
  // The address of an app on this computer holds its key, and would open nothing for a friend.
  return day === today()
    ? tr("For the same cards in ginreplay, choose Today's deal, or later a match with deal number {seed}.", { seed })
    : tr("For the same cards in ginreplay, play a match with deal number {seed} ({rules}).", { seed, rules });
}

/** @param {Playing} state @param {Scorecard} scorecard @param {AbortSignal} signal */
export function share(state, scorecard, signal) {
  const text = resultLines(state, scorecard).join("\n");
  const field = /** @type {HTMLTextAreaElement} */ (html("textarea.field", { rows: 8, readonly: true }, text));
  const legend = tr("Each square is a round: green if you beat the engine, yellow for a tie, red if it beat you.");
  const note = html("p.note", { role: "status" }, legend);
  async function submit() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      field.select();
      note.textContent = tr("The browser would not copy it. It is selected, for you to copy.");
      return false;
    }
    toast(tr("Your result is copied."));
    return true;
  }
  const content = [labelled(tr("It gives no card away"), field), note];
  openDialog({ title: tr("Share your result"), content, action: tr("Copy"), submit, signal });
}
