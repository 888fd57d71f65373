// One step of a round: the verdict on a move, the question that stands in for it, or the round's end.

import { deckPanel, plainDeckPanel } from "../common/deck.js";
import { button, html, panel, prose } from "../common/dom.js";
import { analysisOf, commandFor } from "../common/explorer.js";
import { feltView } from "../common/felt.js";
import { tr } from "../common/language.js";
import { analysisLayout, reveal } from "../common/layout.js";
import { movesPanel } from "../common/moves.js";
import { questionPanel, questionSlots } from "../common/question.js";
import { row, toldReason, verdictPanel } from "../common/verdict.js";
import { roundChart } from "./charts.js";
import { controlsView } from "./controls.js";
import { endPanels } from "./ending.js";
import { ledgerView } from "./ledger.js";
import { noteButton, notesPanel } from "./notes.js";
import { runOf } from "./steps.js";

/** @import { Slots } from "../common/felt.js" */
/** @import { DecisionJson, OptionJson } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Step } from "./steps.js" */

/**
 * @param {Step} step
 * @param {Reader} reader
 */
export function turnView(step, reader) {
  const { decision, chapter } = step;
  const { ledger } = chapter.round.shown;
  const showLedger = ledger && chapter.steps.every((each) => reader.isOpen(each));
  const common = {
    chart: reader.isOpen(step) && roundChart(step, reader),
    rest: showLedger && panel("account", tr("The round's ledger"), null, ledgerView(ledger)),
  };
  const panelsOf = reader.isOpen(step) ? verdictPanels : questionPanels;
  return [
    controlsView(step, reader),
    decision?.shown.before && html("p.notice", decision.shown.before),
    analysisLayout({ ...common, ...(decision ? panelsOf(step, decision, reader) : endPanels(step, reader)) }),
    html("p.source", chapter.match.shown.heading),
  ];
}

/**
 * @param {Step} step
 * @param {DecisionJson} decision
 * @param {Slots} slots
 */
const tableView = ({ chapter, name }, { position, shown }, slots) =>
  feltView({
    position,
    eyebrow: chapter.name,
    title: name,
    drawn: shown.drawn,
    slots,
  });

/**
 * @param {Step} step
 * @param {DecisionJson} decision
 * @param {Reader} reader
 */
function questionPanels(step, decision, reader) {
  const { draw } = reader.controls;
  /** @param {number | null} index */
  function pick(index) {
    reader.picks.set(step.id, index);
    draw(index === null ? "verdict" : "pick");
    reveal(document.activeElement);
  }
  const question = {
    moves: decision.options.map(({ action, card, shown }, index) => ({ action, card, label: shown.label, index })),
    holding: reader.holding,
    /** @param {string} code */
    onhold(code) {
      reader.holding = code;
      draw("pick-discard");
    },
    onpick: (/** @type {{index: number}} */ { index }) => pick(index),
  };
  return {
    table: tableView(step, decision, questionSlots(question)),
    said: questionPanel(
      question,
      button("answer", tr("Show the answer"), () => pick(null)),
    ),
    deck: plainDeckPanel(decision.position),
  };
}

/**
 * @param {Step} step
 * @param {DecisionJson} decision
 * @param {Reader} reader
 */
function verdictPanels(step, decision, reader) {
  const { explorer, picks, settings } = reader;
  const picked = decision.options[picks.get(step.id) ?? -1];
  const veiled = reader.isVeiled(step);
  const analysis = { ...analysisOf(decision), picked, veiled };
  const run = !reader.noSpoilers && runOf(step);
  const rows = run && row(tr("Repeated"), `${run.name}: ${run.verdict}`);
  const hasStock = decision.position.stock !== null; // Or the board would value the moves on a stock that it assumed.
  const board = hasStock && settings.boardAddress?.(commandFor(decision));
  const tools = [board && html("a.button", { href: board }, tr("Open on the board")), noteButton(step, reader)];
  if (hasStock) explainOnce(decision, reader);
  return {
    table: tableView(step, decision, explorer.slots(analysis)),
    said: [
      picked && pickPanel(picked, veiled),
      verdictPanel(decision, { eyebrow: picks.has(step.id) && tr("In the game"), veiled, rows }),
      !veiled && notesPanel(step, reader),
      !veiled && tools.some(Boolean) && html("div.buttons", tools),
    ],
    moves: movesPanel(analysis, explorer, toldReason(decision)),
    deck: deckPanel(analysis, explorer),
  };
}

/** @type {WeakSet<DecisionJson>} */
const explained = new WeakSet();

/**
 * Once the reader looks into a turn's moves, ask for the reasons that the review left out.
 * @param {DecisionJson} decision
 * @param {Reader} reader
 */
async function explainOnce(decision, reader) {
  const { settings, explorer, controls } = reader;
  const curious = explorer.tapped !== null || explorer.unfolded;
  if (!settings.explain || !curious || explained.has(decision)) return;
  explained.add(decision);
  try {
    await settings.explain(decision);
  } catch {
    explained.delete(decision); // The values and the draw maps are there without it, and the next tap asks again.
    return;
  }
  if (reader.step?.decision === decision) controls.draw();
}

/**
 * The reader's own move, kept apart so that the game's verdict is not taken for a verdict on it.
 * @param {OptionJson} picked
 * @param {boolean} veiled
 */
const pickPanel = ({ shown }, veiled) =>
  html(
    "section.panel.pick",
    { tabindex: -1, "data-key": "pick" },
    html("p.note", tr("Your pick")),
    html("h2", prose(`${shown.label}: ${shown.standing}`)),
    shown.reason && !veiled && html("p", prose(shown.reason)),
  );
