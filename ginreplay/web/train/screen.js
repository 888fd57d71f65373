// Train: the drill, a position at a time, with the draw map after each answer. `#train=LEAK` drills one leak.

import { positionAddress } from "../board/addresses.js";
import { deckPanel, plainDeckPanel } from "../common/deck.js";
import { button, html, isForOthers, prose, redraw } from "../common/dom.js";
import { analysisOf, commandFor, Explorer } from "../common/explorer.js";
import { feltView } from "../common/felt.js";
import { tr } from "../common/language.js";
import { analysisLayout, oneColumn, reveal } from "../common/layout.js";
import { recall, remember } from "../common/memory.js";
import { movesPanel } from "../common/moves.js";
import { questionPanel, questionSlots } from "../common/question.js";
import { rewriteHistory } from "../common/scrolling.js";
import { cardTyper, isBareEnter } from "../common/typing.js";
import { toldReason, verdictPanel, verdictWords } from "../common/verdict.js";
import { afterGathering, placeAddress } from "../progress/gathering.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { announce, failureView, progressView } from "../shell/notices.js";
import { think } from "../shell/requests.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Slots } from "../common/felt.js" */
/** @import { Asked, ChoiceShown, Judged, QuestionShown } from "#python" */

/** @type {{leak: string, asked: Asked, judged: Judged} | undefined} Kept for the way back from the board or a review. */
let lastAnswer;

/**
 * @param {HTMLElement} root
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export function show(root, argument, signal) {
  new Training(root, gameIn(argument), signal).start();
}

class Training {
  /** @type {Asked | undefined} */
  asked;
  /** @type {Judged | undefined} */
  judged;
  /** @type {string | null} The card picked, while it is still open whether to knock on it. */
  holding = null;
  waiting = false;
  explorer = new Explorer(() => this.draw());

  /**
   * @param {HTMLElement} root
   * @param {string} leak
   * @param {AbortSignal} signal
   */
  constructor(root, leak, signal) {
    this.root = root;
    this.leak = leak;
    this.signal = signal;
    this.started = recall(`sitting-${leak}`) || null;
  }

  get sitting() {
    return { leak: this.leak, started: this.started };
  }

  start() {
    const { signal } = this;
    const typeCard = cardTyper((code) => this.slots()?.(code).onclick?.());
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (isForOthers(event) || event.target instanceof HTMLSelectElement || typeCard(event)) return;
      if (this.judged && isBareEnter(event)) this.next();
    };
    addEventListener("keydown", onkeydown, { signal });
    oneColumn.addEventListener("change", () => this.draw(), { signal });
    if (lastAnswer?.leak === this.leak && history.state?.answered) this.showAnswer(lastAnswer.asked, lastAnswer.judged);
    else this.next();
  }

  /** @param {Child} view */
  showInstead(view) {
    this.asked = undefined;
    this.judged = undefined;
    redraw(this.root, [html("h1.spoken", tr("Train")), view]);
  }

  /** @param {unknown} error */
  showFailure(error) {
    const others = this.leak && html("a.button", { href: "#train" }, tr("Train on all kinds of mistake"));
    this.showInstead([failureView(error, () => this.next()), others]);
  }

  async next() {
    lastAnswer = undefined;
    this.holding = null;
    this.showInstead(progressView(tr("Finding the next position")));
    try {
      const asked = await afterGathering(
        "train/ask",
        { sitting: this.sitting },
        (view) => this.showInstead(view),
        this.signal,
      );
      this.asked = asked;
      this.keepSitting(asked.started);
      this.draw();
      scrollTo(0, 0);
      announce(asked.question?.words ?? asked.tally);
    } catch (error) {
      this.showFailure(error);
    }
  }

  /** @param {string | null} started */
  keepSitting(started) {
    this.started = started;
    remember(`sitting-${this.leak}`, started ?? "");
  }

  /** @param {ChoiceShown} move */
  async answer({ action, card }) {
    const { asked } = this;
    if (!asked?.question || this.waiting) return;
    this.waiting = true;
    this.holding = card ?? action;
    this.draw();
    try {
      const fields = { sitting: this.sitting, question: asked.question.id, action, card };
      const judged = await think("train/answer", fields, this.signal);
      lastAnswer = { leak: this.leak, asked, judged };
      rewriteHistory({ answered: true });
      this.showAnswer(asked, judged);
      reveal(this.root.querySelector(".verdict"));
      announce(verdictWords(judged.decision));
    } catch (error) {
      this.showFailure(error);
    }
    this.waiting = false;
  }

  /**
   * The draw map shows why the answer was wrong, or else why the tempting move would have been.
   * @param {Asked} asked
   * @param {Judged} judged
   */
  showAnswer(asked, judged) {
    const { options, shown } = judged.decision;
    this.asked = asked;
    this.judged = judged;
    this.explorer.reset();
    const lesson = judged.right ? judged.trap : shown.played;
    if (options[lesson].shown.draws) this.explorer.tapped = shown.order.indexOf(lesson);
    this.draw("next");
  }

  /** @param {QuestionShown} question */
  asking({ moves }) {
    /** @param {string} code */
    const onhold = (code) => {
      if (this.waiting) return;
      this.holding = code;
      this.draw("pick-discard");
      reveal(this.root.querySelector(".question"));
    };
    return { moves, holding: this.holding, onhold, onpick: (/** @type {ChoiceShown} */ move) => this.answer(move) };
  }

  /** @returns {Slots | undefined} */
  slots() {
    if (this.judged) return this.explorer.slots(analysisOf(this.judged.decision));
    return this.asked?.question ? questionSlots(this.asking(this.asked.question)) : undefined;
  }

  /** @param {string} [focusKey] */
  draw(focusKey) {
    const { asked } = this;
    if (!asked) return;
    const view = asked.question ? this.positionView(asked.question) : this.closingView(asked);
    redraw(this.root, [this.sittingBar(asked), view, this.otherDrills(asked)], focusKey);
  }

  /** @param {Asked} asked */
  sittingBar({ plan, done, total }) {
    const now = this.judged?.done ?? done;
    return html(
      "div.sitting",
      html("p", html("strong.number", tr("{done} of {total}", { done: now, total })), " ", html("span.note", plan)),
      html("progress", { value: now, max: total, "aria-label": tr("This sitting") }),
    );
  }

  /** @param {Asked} asked */
  otherDrills({ leaks }) {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      location.hash = target.value ? addressOf("train", target.value) : "#train";
    };
    const choices = Object.entries({ "": tr("All kinds of mistake"), ...leaks });
    return html(
      "div.buttons.drills",
      html(
        "select.button",
        { "aria-label": tr("Kind of mistake to drill"), "data-key": "leak", onchange },
        choices.map(([value, label]) => html("option", { value, selected: value === this.leak }, label)),
      ),
      html("a.button", { href: "#strategy" }, tr("Basic strategy")),
    );
  }

  /** @param {QuestionShown} question */
  positionView(question) {
    const { judged, explorer } = this;
    const { kind, words, position, drawn } = question;
    let title = words;
    if (judged) title = judged.right ? tr("Right") : tr("Not this time");
    const table = feltView({ position, eyebrow: kind, title, drawn, slots: this.slots() });
    if (!judged) {
      const said = this.waiting
        ? html("div.panel.question", progressView(tr("Weighing your move")))
        : questionPanel(this.asking(question), null);
      const deck = plainDeckPanel(position);
      return oneColumn.matches ? html("div.column.asking", table, deck, said) : analysisLayout({ table, said, deck });
    }
    const analysis = analysisOf(judged.decision);
    const about = html(
      "section.panel.origin",
      judged.lines.map((line) => html("p", prose(line))),
      html(
        "div.buttons",
        html("a.button", { href: positionAddress(commandFor(judged.decision)) }, tr("Open on the board")),
        judged.origin && html("a.button", { href: placeAddress(judged.origin) }, tr("See it in your game")),
      ),
    );
    const next = html(
      "button.button.primary",
      { type: "button", "data-key": "next", onclick: () => this.next() },
      tr("Next →"),
    );
    return [
      analysisLayout({
        table,
        said: verdictPanel(judged.decision),
        rest: about,
        moves: movesPanel(analysis, explorer, toldReason(judged.decision)),
        deck: deckPanel(analysis, explorer),
      }),
      html("div.onward", next),
    ];
  }

  /** @param {Asked} asked */
  closingView({ tally }) {
    const another = () => {
      this.keepSitting(null);
      this.next();
    };
    return html(
      "section.felt.headline",
      html(
        "div",
        html("p.eyebrow", tr("Train")),
        html("h1", tr("This sitting is done")),
        html("p.facts", tally),
        html(
          "div.buttons",
          button("another", tr("Another sitting"), another),
          html("a.button", { href: "#progress" }, tr("See your progress")),
        ),
      ),
    );
  }
}
