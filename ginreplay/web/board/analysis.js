// A position with every move's value, and the ways to play on. Each move leads to a new address, so Back undoes it.

import { JOKER } from "../shared/cards.js";
import { deckPanel, plainDeckPanel, stateAfter } from "../shared/deck.js";
import { button, html, isForOthers, legend, panel, prose, redraw } from "../shared/dom.js";
import { analysisOfHint, Explorer } from "../shared/explorer.js";
import { feltView, movesAt } from "../shared/felt.js";
import { cardGrid } from "../shared/grid.js";
import { analysisLayout, oneColumn, reveal } from "../shared/layout.js";
import { movesPanel } from "../shared/moves.js";
import { cardTyper } from "../shared/typing.js";
import { announce, asSentence, failureView, progressView, setTitle } from "../shell/notices.js";
import { ask } from "../shell/requests.js";
import { positionAddress, setupAddress } from "./addresses.js";
import { typedPanel } from "./typed.js";

/** @import { Analysis } from "../shared/explorer.js" */
/** @import { Option, Position } from "../shared/model.js" */
/** @import { Setup } from "./addresses.js" */
/** @import { Advised, Board, Moved } from "./board.js" */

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
   * @param {{position: Position, setup: Setup, may_draw: boolean}} shown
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
      const onControl = event.target instanceof Element && event.target.closest("a, button");
      if (event.key === "Enter" && !onControl)
        this.view.querySelector("button[data-key=play]")?.dispatchEvent(new MouseEvent("click"));
    };
    addEventListener("keydown", onkeydown, { signal });
    oneColumn.addEventListener("change", () => this.draw(), { signal });
    this.view.inert = false;
    setTitle("Board");
    this.draw();
    board.settleScroll(true);

    this.advised = await board.advise(this.words, signal);
    if (signal.aborted) return;
    const { hint, why } = this.advised;
    const asked = analysisOfHint(hint).options.findIndex(({ action, card }) => action === "discard" && card === why);
    if (asked >= 0) this.explorer.tapped = asked;
    this.draw();
    board.settleScroll(false);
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
    } else if (analysis && movesAt(analysis.options, code).length) {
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
      /** @type {Moved} */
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
    const { position, analysis, explorer, arrival, outcome } = this;
    const table = feltView({
      position,
      eyebrow: "The board",
      title: this.advised?.hint.answer ?? "Thinking…",
      facts: [this.setup.rules ?? null],
      drawn: arrival?.drawn ?? position.taken,
      slots: analysis && explorer.slots(analysis),
    });
    const drawing = this.mayDraw && !outcome?.over;
    const deck = analysis ? deckPanel(analysis, explorer) : plainDeckPanel(position);
    const layout = analysisLayout({
      table,
      said: [this.playPanel(analysis), drawing && oneColumn.matches && this.drawPanel(), this.advicePanel()],
      moves: analysis && movesPanel(analysis, explorer),
      chart: drawing && !oneColumn.matches && this.drawPanel(),
      deck: (!drawing || position.upcard) && deck,
      rest: this.typed,
    });
    redraw(this.view, layout, focusKey);
  }

  /** @param {Analysis | undefined} analysis */
  playPanel(analysis) {
    const { outcome, arrival, failure } = this;
    const news = (outcome ?? arrival)?.news;
    const option = analysis && !outcome && this.explorer.lookingAt(analysis);
    return html(
      "div.playing",
      news && html("p.notice.news", { role: outcome && "status" }, prose(news)),
      failure !== undefined && failureView(failure),
      html(
        "div.buttons",
        option && this.playButton(option),
        news && button("take-back", "Take back", () => this.takeBack()),
        html("a.button", { href: setupAddress(this.setup), "data-key": "edit" }, "Change cards"),
      ),
    );
  }

  /** @param {Option} option */
  playButton({ action, card, shown }) {
    const onclick = () => (action === "draw" ? this.move("draw", {}) : this.move("play", { action, card }));
    const label = action === "draw" ? "Draw at random" : shown.label;
    return html("button.button.primary", { type: "button", "data-key": "play", onclick }, `Play on: ${label}`);
  }

  advicePanel() {
    if (!this.advised) return html("div.panel", progressView("Weighing every move"));
    const { hint, warnings } = this.advised;
    const { principle, advice, engine } = hint.shown;
    return panel(
      "advice",
      "Why",
      null,
      html("p", prose(hint.reason)),
      principle && html("p.principle", principle),
      advice.map(({ advisor, words }) => html("p", html("span.mark", advisor), " ", prose(words))),
      [...warnings, engine].map((words) => words && html("p.note", asSentence(words))),
    );
  }

  drawPanel() {
    const { position } = this;
    const draw = this.advised?.hint.options.find(({ action }) => action === "draw");
    /** @param {string} code */
    const cell = (code) => {
      const state = code === JOKER ? "live" : stateAfter(code, position, draw);
      return { state, disabled: ["held", "gone", "upcard"].includes(state) };
    };
    const random = button("random", "At random", () => this.move("draw", {}));
    return panel(
      "drawing",
      "Which card comes off the stock?",
      null,
      cardGrid({ cell, onpick: (card) => this.move("draw", { card }), joker: true, beside: random }),
      legend(
        draw?.shown.meld_outs?.length && [html("span.cell.meld-out"), "Makes a meld"],
        draw?.gin_outs?.length && [html("span.cell.gin-out"), "Gives gin"],
      ),
    );
  }
}
