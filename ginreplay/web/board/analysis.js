// A position with every move's value, and the ways to play on. Each move leads to a new address, so Back undoes it.

import { JOKER } from "../common/cards.js";
import { deckPanel, plainDeckPanel, stateAfter } from "../common/deck.js";
import { button, html, isForOthers, legend, panel, prose, redraw } from "../common/dom.js";
import { analysisOfHint, Explorer } from "../common/explorer.js";
import { feltView, movesAt } from "../common/felt.js";
import { cardGrid } from "../common/grid.js";
import { analysisLayout, oneColumn, reveal } from "../common/layout.js";
import { movesPanel } from "../common/moves.js";
import { cardTyper, isBareEnter } from "../common/typing.js";
import { announce, asSentence, failureView, progressView, setTitle } from "../shell/notices.js";
import { ask } from "../shell/requests.js";
import { positionAddress, setupAddress } from "./addresses.js";
import { typedPanel } from "./typed.js";

/** @import { Analysis } from "../common/explorer.js" */
/** @import { Advised, Moved, PositionJson, Shown } from "#python" */
/** @import { Board } from "./board.js" */

const HOW_TO = "Tap any card or move to weigh it, or play on from here:";
const OUTCOMES = { joker: "Draw again", over: "The round is over" };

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
  if (!view.children.length) redraw(view, progressView("Reading the position"));
  try {
    const shown = await ask("board/read", { position: words });
    if (!signal.aborted) await new AnalysisView(view, words, shown, typed, board, signal).start();
  } catch (error) {
    if (signal.aborted) return;
    view.inert = false;
    const lost = error instanceof Error && "kind" in error && error.kind === "lost";
    redraw(view, [
      html("h1.part", "This position cannot be shown"),
      failureView(error, lost ? again : undefined),
      html("div.column", typed, html("p", html("a.button", { href: "#board" }, "Set one up by taps"))),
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
  explorer = new Explorer(() => this.draw());

  /**
   * @param {HTMLElement} view
   * @param {string} words
   * @param {Shown} shown
   * @param {HTMLElement} typed
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(view, words, { position, setup, may_draw }, typed, board, signal) {
    this.view = view;
    this.words = words;
    this.position = position;
    this.setup = setup;
    this.mayDraw = may_draw;
    this.typed = typed;
    this.board = board;
    this.signal = signal;
    this.arrival = board.arrivals.get(words);
  }

  async start() {
    const { signal, board } = this;
    const typeCard = cardTyper((code) => this.typedCard(code));
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (isForOthers(event) || typeCard(event)) return;
      const play = this.view.querySelector("[data-key=play]");
      if (isBareEnter(event) && play instanceof HTMLElement) play.click();
    };
    addEventListener("keydown", onkeydown, { signal });
    oneColumn.addEventListener("change", () => this.draw(), { signal });
    this.view.inert = false;
    setTitle("Board");
    this.advised = board.known(this.words);
    this.draw();
    board.settleScroll(true);

    this.advised = await board.advise(this.words, signal);
    if (signal.aborted) return;
    const { hint, why } = this.advised;
    const asked = analysisOfHint(hint).options.findIndex(({ action, card }) => action === "discard" && card === why);
    if (asked >= 0) this.explorer.tapped = asked;
    this.draw();
    setTitle(hint.answer.replace(/\.$/, ""));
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
      this.explorer.slots(analysis)(code).onclick?.();
    }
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
        this.board.arrivals.set(moved.position, moved);
        location.hash = positionAddress(moved.position);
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
    const advice = this.advised?.hint.answer ?? "Thinking…";
    const table = feltView({
      position,
      eyebrow: "The board",
      title: outcome ? OUTCOMES[outcome.over ? "over" : "joker"] : advice,
      facts: [this.setup.rules ?? null],
      drawn: arrival?.drawn ?? position.taken,
      endedByJoker: outcome?.over && outcome.drawn === JOKER,
      slots: analysis && explorer.slots(analysis),
    });
    const stock = this.mayDraw && !outcome?.over && this.drawPanel(position);
    const deck = analysis ? deckPanel(analysis, explorer) : plainDeckPanel(position);
    const layout = analysisLayout({
      table,
      said: [this.playPanel(analysis), oneColumn.matches && stock, !outcome && this.advicePanel()],
      moves: analysis && movesPanel(analysis, explorer),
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
    const option = analysis && this.explorer.lookingAt(analysis);
    /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
    const play = (label, onclick) =>
      html("button.button.primary", { type: "button", "data-key": "play", onclick }, label);
    const plays = option && option.action !== "draw";
    return html(
      "div.playing",
      news ? html("p.notice.news", { role: outcome && "status" }, prose(news)) : html("p.note", HOW_TO),
      failure !== undefined && failureView(failure),
      html(
        "div.buttons",
        plays && play(option.shown.label, () => this.move("play", { action: option.action, card: option.card })),
        !plays && this.mayDraw && !outcome?.over && play("Draw at random", () => this.move("draw", {})),
        news && button("take-back", "Take back", () => this.takeBack()),
        html("a.button", { href: setupAddress(this.setup), "data-key": "edit" }, "Change cards"),
      ),
    );
  }

  /** The move that is tapped, or else the best. */
  advicePanel() {
    const { advised, analysis, explorer } = this;
    if (!advised || !analysis) return html("div.panel", progressView("Weighing every move"));
    const { principle, advice, engine } = advised.hint.shown;
    const option = explorer.lookingAt(analysis);
    const { label, standing, figure, reason } = option.shown;
    return html(
      "section.panel.advice",
      html("header", html("h2", prose(`${label}: ${standing}`)), html("strong.number", figure)),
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
      "Or tap the card that comes off the stock",
      null,
      cardGrid({ cell, onpick, joker: true, label: "The card drawn" }),
      legend(
        draw?.shown.meld_outs?.length && [html("span.cell.meld-out"), "Makes a meld"],
        draw?.gin_outs?.length && [html("span.cell.gin-out"), "Gives gin"],
      ),
    );
  }
}
