// A position with every move's value, and the ways to play on. Each move leads to a new address, so Back undoes it.

import { JOKER } from "../common/cards.js";
import { deckPanel, plainDeckPanel, stateAfter } from "../common/deck.js";
import { button, html, isForOthers, legend, panel, prose, redraw } from "../common/dom.js";
import { analysisOfHint, Explorer } from "../common/explorer.js";
import { feltView, movesAt } from "../common/felt.js";
import { cardGrid } from "../common/grid.js";
import { tr } from "../common/language.js";
import { analysisLayout, oneColumn, reveal } from "../common/layout.js";
import { movesPanel } from "../common/moves.js";
import { rewriteHistory } from "../common/scrolling.js";
import { cardTyper, isBareEnter } from "../common/typing.js";
import { announce, asSentence, failureView, progressView, setTitle } from "../shell/notices.js";
import { ask, Failure } from "../shell/requests.js";
import { positionAddress, setupAddress } from "./addresses.js";
import { typedPanel } from "./typed.js";

/** @import { Slots } from "../common/felt.js" */
/** @import { Analysis } from "../common/explorer.js" */
/** @import { Advised, Moved, OptionJson, PositionJson, Shown } from "#python" */
/** @import { Board } from "./board.js" */

const HOW_TO = tr("Tap any card or move to weigh it, or play on from here:");
const OUTCOMES = { joker: tr("Draw again"), over: tr("The round is over") };

/**
 * @param {HTMLElement} view
 * @param {string} words The arguments of `hint`.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export async function showAnalysis(view, words, board, signal) {
  const typed = typedPanel(words);
  const again = () => showAnalysis(view, words, board, signal);
  view.inert = true; // What is shown belongs to the last position.
  if (!view.children.length) redraw(view, progressView(tr("Reading the position")));
  try {
    const shown = await ask("board/read", { position: words });
    if (!signal.aborted) await new AnalysisView(view, words, shown, typed, board, signal).start();
  } catch (error) {
    if (signal.aborted) return;
    view.inert = false;
    typed.toggleAttribute("open", true);
    const lost = error instanceof Failure && error.kind === "lost";
    redraw(view, [
      html("h1.part", tr("This position cannot be shown")),
      failureView(error, lost ? again : undefined),
      html("div.column", typed, html("p", html("a.button", { href: "#board" }, tr("Set one up by taps")))),
    ]);
  }
}

class AnalysisView {
  /** @type {Advised | undefined} */
  advised;
  /** @type {Moved | undefined} A joker or a knock, which leads to no position. */
  outcome;
  /** @type {unknown} */
  failure;
  afterJoker = false;
  moving = false;
  /** Whether the player has tapped or typed a card. Until then Enter plays the advice, whatever the link names. */
  hasTapped = false;
  /** @type {OptionJson | undefined} The move in the advice panel. It follows the cards, and not the list below it. */
  told;
  explorer = new Explorer(() => this.draw());

  /**
   * @param {HTMLElement} view
   * @param {string} words
   * @param {Shown} shown
   * @param {HTMLElement} typed
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(view, words, { position, setup, may_draw, rules }, typed, board, signal) {
    this.view = view;
    this.words = words;
    this.position = position;
    this.setup = setup;
    this.rules = rules;
    this.mayDraw = may_draw;
    this.typed = typed;
    this.board = board;
    this.signal = signal;
    /** @type {Moved | undefined} The move that led here. It belongs to this entry of the history, so Back undoes it. */
    this.arrival = history.state?.arrival;
  }

  async start() {
    const { signal, board } = this;
    const typeCard = cardTyper((code) => this.typedCard(code));
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (isForOthers(event) || typeCard(event)) return;
      const play =
        (this.hasTapped && this.view.querySelector("[data-key=play-other]")) ||
        this.view.querySelector("[data-key=play]");
      if (isBareEnter(event) && play instanceof HTMLElement) play.click();
    };
    addEventListener("keydown", onkeydown, { signal });
    oneColumn.addEventListener("change", () => this.draw(), { signal });
    this.view.inert = false;
    setTitle(tr("Board"));
    this.advised = board.known(this.words);
    this.draw();
    board.settleScroll(true);

    this.advised = await board.advise(this.words, signal);
    if (signal.aborted) return;
    const { hint, why } = this.advised;
    const { options } = analysisOfHint(hint);
    this.told = options.find(({ action, card }) => action === "discard" && card === why);
    if (this.told) this.explorer.tapped = options.indexOf(this.told);
    this.draw();
    setTitle(hint.options[hint.shown.best].shown.label);
    announce(`${this.arrival?.news ?? ""} ${hint.answer}`);
  }

  get analysis() {
    return this.advised && analysisOfHint(this.advised.hint);
  }

  /** @param {string} code */
  typedCard(code) {
    const { analysis } = this;
    if (this.mayDraw) {
      this.move("draw", { card: code });
    } else if (analysis && !this.outcome && movesAt(analysis.options, code).length) {
      this.slots(analysis)(code).onclick?.();
    }
  }

  /** @param {Analysis} analysis @returns {Slots} */
  slots(analysis) {
    return (key) => {
      const slot = this.explorer.slots(analysis)(key);
      const onclick = () => {
        slot.onclick?.();
        this.hasTapped = true;
        this.told = this.explorer.lookingAt(analysis);
        this.draw();
      };
      return slot.onclick ? { ...slot, onclick } : slot;
    };
  }

  /**
   * @param {"play" | "draw"} request
   * @param {{action?: string, card?: string}} fields
   */
  async move(request, fields) {
    if (this.moving || this.outcome?.over) return;
    this.moving = true;
    this.failure = undefined;
    try {
      const joker = request === "draw" ? { after_joker: this.afterJoker } : {};
      const moved = await ask(`board/${request}`, { position: this.words, ...fields, ...joker });
      if (this.signal.aborted) return;
      if (moved.position) {
        location.hash = positionAddress(moved.position);
        rewriteHistory({ arrival: moved });
        return;
      }
      this.outcome = moved;
      this.afterJoker ||= !moved.over;
    } catch (error) {
      if (this.signal.aborted) return;
      this.failure = error;
    }
    this.moving = false;
    this.draw(this.outcome?.over ? "take-back" : undefined);
    reveal(this.view.querySelector(".news, .failure"));
  }

  takeBack() {
    if (!this.outcome) return history.back();
    this.outcome = undefined;
    this.afterJoker = false;
    this.draw("play");
  }

  /** @param {string} [focusKey] */
  draw(focusKey) {
    const { explorer, arrival, outcome } = this;
    const position = outcome?.table ?? this.position;
    // The advice was for the position before the joker or the knock.
    const analysis = outcome ? undefined : this.analysis;
    const advice = this.advised?.hint.answer ?? tr("Thinking…");
    const table = feltView({
      position,
      eyebrow: tr("The board"),
      title: outcome ? OUTCOMES[outcome.over ? "over" : "joker"] : advice,
      facts: [this.rules],
      drawn: arrival?.drawn ?? position.taken,
      endedByJoker: outcome?.over && outcome.drawn === JOKER,
      slots: analysis && this.slots(analysis),
    });
    const stock = this.mayDraw && !outcome?.over && this.drawPanel(position);
    const deck = analysis ? deckPanel(analysis, explorer) : plainDeckPanel(position);
    const layout = analysisLayout({
      table,
      said: [this.playPanel(analysis), oneColumn.matches && stock, !outcome && this.advicePanel()],
      moves: analysis && movesPanel(analysis, explorer, (this.told ?? analysis.best).shown.reason),
      chart: !oneColumn.matches && stock,
      deck: (!stock || position.upcard) && deck,
      rest: this.typed,
    });
    redraw(this.view, layout, focusKey);
  }

  /** @param {Analysis | undefined} analysis */
  playPanel(analysis) {
    const { outcome, arrival, failure } = this;
    const news = (outcome ?? arrival)?.news;
    /** @type {(key: string, option: OptionJson | undefined) => HTMLElement} With no option, it draws. */
    const playButton = (key, option) => {
      const [label, onclick] =
        option && option.action !== "draw"
          ? [option.shown.label, () => this.move("play", { action: option.action, card: option.card })]
          : [tr("Draw at random"), () => this.move("draw", {})];
      return html(
        "button.button",
        { type: "button", class: key === "play" && "primary", "data-key": key, onclick },
        label,
      );
    };
    const other = analysis && this.explorer.lookingAt(analysis);
    return html(
      "div.playing",
      news ? html("p.notice.news", { role: outcome && "status" }, prose(news)) : html("p.note", HOW_TO),
      failure !== undefined && failureView(failure),
      html(
        "div.buttons",
        // The main button is always the advice.
        (analysis || (this.mayDraw && !outcome?.over)) && playButton("play", analysis?.best),
        other !== analysis?.best && playButton("play-other", other),
        news && button("take-back", tr("Take back"), () => this.takeBack()),
        html("a.button", { href: setupAddress(this.setup), "data-key": "edit" }, tr("Change cards")),
      ),
    );
  }

  advicePanel() {
    const { advised, analysis } = this;
    if (!advised || !analysis) return html("div.panel", progressView(tr("Weighing every move")));
    const { principle, advice, engine } = advised.hint.shown;
    const option = this.told ?? analysis.best;
    const { label, standing, figure, reason } = option.shown;
    return html(
      "section.panel.advice",
      html(
        "header",
        html("h2", prose(tr("{move}: {standing}", { move: label, standing }))),
        html("strong.number", figure),
      ),
      reason && html("p", prose(reason)),
      option === analysis.best && principle && html("p.principle", principle),
      advice.map(({ advisor, words }) => html("p", html("span.mark", advisor), " ", prose(words))),
      [...advised.warnings, engine].map((words) => words && html("p.note", asSentence(words))),
    );
  }

  /** @param {PositionJson} position */
  drawPanel(position) {
    const draw = position.upcard ? undefined : this.advised?.hint.options.find(({ action }) => action === "draw");
    /** @param {string} code */
    const cell = (code) => {
      const state = code === JOKER ? "live" : stateAfter(code, position, draw);
      return { state, disabled: ["held", "gone", "upcard"].includes(state) };
    };
    /** @param {string} card */
    const onpick = (card) => cell(card).disabled || this.move("draw", { card });
    return panel(
      "drawing",
      tr("Or tap the card that comes off the stock"),
      null,
      cardGrid({ cell, onpick, joker: true, label: tr("The card drawn") }),
      legend(
        draw?.shown.meld_outs?.length && [html("span.cell.meld-out"), tr("Makes a meld")],
        draw?.gin_outs?.length && [html("span.cell.gin-out"), tr("Gives gin")],
      ),
    );
  }
}
