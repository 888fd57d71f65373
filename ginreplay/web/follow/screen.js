// Follow: tap in a game that is played elsewhere. This module holds the screen's state, and `view.js` draws it.

import { recall, remember } from "../common/memory.js";
import { askForNote, askForScore, openMenu } from "../game/forms.js";
import { afterRequests } from "../game/parts.js";
import { Sitting } from "../game/sitting.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { progressView, toast } from "../shell/notices.js";
import { ask } from "../shell/requests.js";
import { catchUpEditor } from "./catch-up.js";
import { Coach } from "./coach.js";
import { countEditor, dealEditor, turnEditor } from "./correct.js";
import { Draft, dealMode, stockMode } from "./deal.js";
import { listenToKeys } from "./keys.js";
import { countMode, overMode, turnMode } from "./live.js";
import { drawFollow } from "./view.js";

/** @import { FollowAct, Following, Offer, Written, WrittenRound } from "#python" */
/** @import { Step } from "../game/sitting.js" */
/** @import { Mode } from "./view.js" */

/** @param {HTMLElement} root @param {string} argument @param {AbortSignal} signal */
export async function show(root, argument, signal) {
  root.append(progressView("Opening the game…"));
  const state = await ask("follow/open", { game: gameIn(argument) });
  if (!signal.aborted) new Follow(root, state, signal).changed();
}

export class Follow {
  draft = new Draft();
  /** The size of the stock at the deal, which tells the rules. 0 until the player has said. */
  stock = Number(recall("stock"));
  /** @type {(() => Mode) | null} What is being corrected, if anything. */
  editor = null;
  /** @type {number | "count" | null} The turn that the editor is on. The deal is 0. */
  editing = null;
  /** @type {WrittenRound | null} An earlier round whose turns are listed in place of the last one's. */
  earlier = null;
  /** A count being typed. */
  digits = "";
  /** The version of the game that was last drawn. */
  shown = "";

  /** @param {HTMLElement} root @param {Following} state @param {AbortSignal} signal */
  constructor(root, state, signal) {
    this.signal = signal;
    // The switch belongs to the game, so that no later game is marked as assisted by surprise.
    this.adviceOn = state.table.game !== null && recall("advice") === state.table.game;
    const replyIsDue = () => this.sitting.waiting.length > 0;
    this.draw = afterRequests(root, () => drawFollow(root, this), replyIsDue, signal);
    const send = (/** @type {Step} */ step) => this.send(step);
    this.sitting = new Sitting({ screen: "follow", state, send, onchange: () => this.changed(), signal });
    this.coach = new Coach(this.sitting, this.draw);
    listenToKeys(this);
  }

  /** @returns {Mode} */
  get mode() {
    const { game, due, cards } = this.sitting.table;
    if (this.editor) return this.editor();
    if (!game && !this.stock) return stockMode(this);
    if (due === "nothing") return overMode(this);
    if (!cards || due === "deal" || due === "upcard" || this.dealBegun) return dealMode(this);
    return due === "count" ? countMode(this) : turnMode(this, cards);
  }

  /** Whether the player has gone on to the next deal. */
  get dealBegun() {
    return this.draft.version === this.sitting.table.version;
  }

  /** The round whose turns are listed. */
  get round() {
    return this.earlier ?? this.sitting.state.written;
  }

  /** What the first deal of a new game is sent with. */
  get start() {
    return this.sitting.table.game ? {} : { start: { stock: this.stock, score: this.draft.score } };
  }

  /** @param {Step} step @returns {Promise<Following>} */
  async send(step) {
    const { game, version } = this.sitting.table;
    const state = await ask("follow/act", {
      game,
      version,
      step: /** @type {FollowAct["step"]} */ (step),
      helped: this.adviceOn || this.sitting.advised,
    });
    if (state.notice?.refused) return state;
    if (this.adviceOn) remember("advice", state.table.game ?? "");
    if (step.do === "deal" || step.do === "restate") this.draft.change({ version: "", cards: [], score: [0, 0] });
    else if (step.do !== "undo" && this.dealBegun) this.draft.change({ version: state.table.version });
    this.closeEditor();
    this.shown = state.table.version;
    return state;
  }

  changed() {
    // Another tab may have changed the very turn that is being corrected.
    if (this.shown !== this.sitting.table.version) this.closeEditor();
    this.shown = this.sitting.table.version;
    this.coach.update(this.adviceOn);
    this.draw();
  }

  closeEditor() {
    Object.assign(this, { editor: null, editing: null, earlier: null });
  }

  /** Change only the screen, in its turn among the taps. @param {() => unknown} change */
  change(change) {
    this.sitting.tap({ step: () => void change() });
  }

  /** @param {string} card */
  pick(card) {
    const step = () => {
      if (!this.editor) this.earlier = null;
      return this.mode.pick?.(card);
    };
    this.sitting.tap({ card, step });
  }

  knock() {
    this.sitting.act({ do: "knock" });
  }

  /** @param {number} count */
  count(count) {
    const step = () =>
      this.editing === "count" ? { do: "correct", round: this.round?.index, count } : { do: "count", count };
    this.sitting.tap({ step });
  }

  correctCount() {
    this.change(() => {
      if (this.round) Object.assign(this, { editor: countEditor(this, this.round), editing: "count" });
    });
  }

  undo() {
    /** A deal that is taken back keeps its ten cards, since it is often only the upcard that was wrong. */
    const keepHand = (/** @type {Following} */ { table, written }) => {
      if (!written || this.sitting.table.rounds === table.rounds) return;
      this.draft.change({ version: this.sitting.table.version, cards: written.hand, score: table.score ?? [0, 0] });
    };
    const step = () => {
      const { undo } = this.mode;
      if (this.editor) this.closeEditor();
      else if (undo) undo();
      else if (this.sitting.table.due !== "deal" && this.dealBegun) {
        this.draft.change({ version: "" });
      } else if (this.sitting.state.can_undo) return { do: "undo" };
    };
    this.sitting.tap({ step, saved: keepHand });
  }

  /** @param {Step} step */
  save(step) {
    this.sitting.act(step);
  }

  /** Save what is being corrected, in the tap's turn. A second tap finds that closed. @param {() => Step | void} step */
  saveCorrection(step) {
    const { editor } = this;
    this.sitting.tap({ step: () => (editor && editor === this.editor ? step() : undefined) });
  }

  /** @param {Offer} offer */
  accept({ step, turn }) {
    if (step) this.save(step);
    else if (turn !== null) this.correct(turn);
  }

  /** @param {number} stock */
  setStock(stock) {
    remember("stock", `${stock}`);
    this.change(() => {
      this.stock = stock;
    });
  }

  toggleAdvice() {
    this.adviceOn = !this.adviceOn;
    remember("advice", (this.adviceOn && this.sitting.table.game) || "");
    const open = () => this.adviceOn && !this.editor && this.sitting.table.due === "discard";
    this.sitting.tap({ step: () => (open() ? { do: "see-advice" } : undefined) });
  }

  /** Go on to the next deal, though the round is unfinished or its count unknown. */
  startDeal() {
    this.change(() => this.draft.change({ version: this.sitting.table.version, cards: [] }));
  }

  cancel() {
    this.change(() => this.closeEditor());
  }

  /** @param {number} turn The deal is 0. */
  correct(turn) {
    this.change(() => {
      const { round } = this;
      if (!round) return;
      const written = round.turns.find(({ number }) => number === turn);
      this.editor = written ? turnEditor(this, round, written) : dealEditor(this, round);
      this.editing = written ? turn : 0;
    });
  }

  /** @param {boolean} newRound */
  catchUp(newRound) {
    this.change(() => Object.assign(this, { editor: catchUpEditor(this, newRound), editing: null, earlier: null }));
  }

  /** List the turns of another round. @param {number} index */
  async lookAt(index) {
    try {
      const earlier = await ask("follow/round", { game: this.sitting.table.game ?? "", index });
      this.change(() => Object.assign(this, { earlier, editor: null, editing: null }));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  }

  askForScore() {
    const { game, round, score, result } = this.sitting.table;
    if (!game) {
      const keep = (/** @type {[number, number]} */ score) => this.change(() => this.draft.change({ score }));
      askForScore("The score at the start", this.draft.score, keep, this.signal);
    } else {
      const title = `The score ${result ? "after" : "before"} round ${round}`;
      askForScore(title, score, (score) => this.save({ do: "score", score }), this.signal);
    }
  }

  /** @param {WrittenRound} round @param {Written} written */
  askForNote({ index }, { number, note }) {
    const save = (/** @type {string} */ text) => this.save({ do: "note", round: index, turn: number, text });
    askForNote(`A note on turn ${number}`, note, save, this.signal);
  }

  openMenu() {
    const { table, written } = this.sitting.state;
    const open = table.due === "draw" || table.due === "discard";
    const last = written?.turns.at(-1);
    /** @param {string} address */
    const goTo = (address) => () => location.assign(address);
    openMenu(
      [
        table.game ? { label: "Review the game", run: goTo(addressOf("review", table.game)) } : null,
        written && last ? { label: "Add a note to this turn", run: () => this.askForNote(written, last) } : null,
        open && { label: "Catch up with missed turns", run: () => this.catchUp(false) },
        open && { label: "Leave this round, and deal again", run: () => this.startDeal() },
        table.due === "deal" && { label: "Join a round late", run: () => this.catchUp(true) },
        { label: "Set the score", run: () => this.askForScore() },
        table.game ? { label: "Follow another match", run: goTo("#follow=new") } : null,
      ],
      this.signal,
    );
  }
}
