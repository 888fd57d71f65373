// Follow: tap in a game that is played elsewhere. This module holds the screen's state, and `view.js` draws it.

import { tr } from "../common/language.js";
import { recall, remember } from "../common/memory.js";
import { askForNote, askForScore, openMenu } from "../game/forms.js";
import { afterRequests } from "../game/parts.js";
import { Sitting } from "../game/sitting.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { progressView, toast } from "../shell/notices.js";
import { acceptScreenshots } from "../shell/pictures.js";
import { ask } from "../shell/requests.js";
import { catchUpEditor, newCatchUp } from "./catch-up.js";
import { Coach } from "./coach.js";
import { countEditor, dealEditor, turnEditor } from "./correct.js";
import { dealMode, rulesMode } from "./deal.js";
import { listenToKeys } from "./keys.js";
import { countMode, overMode, turnMode } from "./live.js";
import { HAND_SIZE } from "./parts.js";
import { drawFollow } from "./view.js";

/** @import { FollowAct, Following, LastSeen, Offer, Written, WrittenRound } from "#python" */
/** @import { Mode } from "./view.js" */
/** @typedef {FollowAct["step"]} Step */

/** @param {HTMLElement} root @param {string} argument @param {AbortSignal} signal */
export async function show(root, argument, signal) {
  root.append(progressView(tr("Opening the game…")));
  const state = await ask("follow/open", { game: gameIn(argument) });
  if (!signal.aborted) new Follow(root, state, signal).changed();
}

export class Follow {
  /** @type {(() => Mode) | null} A form that changes nothing until it is saved. */
  editor = null;
  /** The key of the chip, in the row of turns, that the editor is on. */
  editing = "";
  /** @type {WrittenRound | null} An earlier round whose turns are listed in place of the last one's. */
  earlier = null;
  /** A count being typed. */
  digits = "";
  /** The version of the game that was last drawn. */
  shown = "";

  /** @param {HTMLElement} root @param {Following} state @param {AbortSignal} signal */
  constructor(root, state, signal) {
    this.signal = signal;
    /** The rules last chosen on this device, which a new match starts with. */
    this.usualRules = state.presets.find(({ name }) => name === recall("rules"))?.name ?? null;
    const replyIsDue = () => this.sitting.waiting.length > 0;
    this.draw = afterRequests(root, () => drawFollow(root, this), replyIsDue, signal);
    const send = (/** @type {Step} */ step) => this.send(step);
    this.sitting = new Sitting({ screen: "follow", state, send, onchange: () => this.changed(), signal });
    this.coach = new Coach(this.sitting, this.draw);
    listenToKeys(this);
    const midRound = () => this.roundIsOpen;
    this.pickScreenshot = acceptScreenshots({ fill: (seen) => this.fillIn(seen), midRound }, signal);
    addEventListener("resize", this.draw, { signal }); // Keeps the last turn in view.
  }

  /** @returns {Mode} */
  get mode() {
    const { table, draft } = this.sitting.state;
    if (this.editor) return this.editor();
    if (!this.preset) return rulesMode(this);
    if (draft) return dealMode(this, draft);
    if (table.due === "nothing" || !table.cards) return overMode(this);
    return table.due === "count" ? countMode(this) : turnMode(this, table.cards);
  }

  /** The match's rules. There are none until the player has been asked. */
  get preset() {
    const { rules, presets } = this.sitting.state;
    return presets.find(({ name }) => name === (rules ?? this.usualRules));
  }

  get roundIsOpen() {
    const { table, draft } = this.sitting.state;
    return !draft && (table.due === "draw" || table.due === "discard");
  }

  /** The round whose turns are listed. */
  get round() {
    return this.earlier ?? this.sitting.state.written;
  }

  /** @param {Step} step @returns {Promise<Following>} */
  async send(step) {
    const { game, version } = this.sitting.table;
    const state = await ask("follow/act", { game, version, step, usual_rules: this.usualRules });
    if (state.notice?.refused) return state;
    if (step.do !== "note" && step.do !== "advice") this.closeEditor();
    this.shown = state.table.version;
    return state;
  }

  changed() {
    // Another tab may have changed the very turn that is being corrected.
    if (this.shown !== this.sitting.table.version) this.closeEditor();
    this.shown = this.sitting.table.version;
    this.coach.update();
    this.draw();
  }

  closeEditor() {
    Object.assign(this, { editor: null, editing: "", earlier: null });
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
    this.sitting.tap({ step: () => (this.editor ? undefined : { do: "knock" }) });
  }

  /** @param {number} count */
  count(count) {
    this.sitting.tap({ step: () => this.mode.count?.(count) });
  }

  undo() {
    this.sitting.tap({
      step: () => {
        if (this.editor) this.closeEditor();
        else if (this.sitting.state.can_undo) return { do: "undo" };
      },
    });
  }

  /** Save the editor's form, in the tap's turn. A second tap finds it closed. @param {() => Step | void} step */
  save(step) {
    const { editor } = this;
    this.sitting.tap({ step: () => (editor && editor === this.editor ? step() : undefined) });
  }

  cancel() {
    this.change(() => this.closeEditor());
  }

  /** @param {Offer} offer */
  accept({ step, place }) {
    if (step) this.sitting.act(/** @type {Step} */ (step));
    else if (place) this.edit(place);
  }

  /** @param {string} name */
  setRules(name) {
    const saved = () => {
      remember("rules", name);
      this.usualRules = name;
    };
    this.sitting.tap({ step: () => ({ do: "rules", preset: name }), saved });
  }

  toggleAdvice() {
    this.sitting.tap({ step: () => ({ do: "advice", on: !this.sitting.state.advice_on }) });
  }

  /** Go on to the next deal, though the round is unfinished or its count unknown. */
  startDeal() {
    this.sitting.act({ do: "hand", cards: [] });
  }

  /** @param {string} place `rules`, `deal`, `turn-N`, `catch-up-N` or `count`. */
  edit(place) {
    this.change(() => Object.assign(this, { editor: this.editorFor(place), editing: place }));
  }

  /** @param {string} place */
  editorFor(place) {
    const { round } = this;
    if (place === "rules") return () => rulesMode(this);
    if (!round) return null;
    if (place === "count") return countEditor(this, round);
    const written = round.turns.find(({ number }) => place === `turn-${number}`);
    if (written) return turnEditor(this, round, written);
    const catchUp = round.catch_ups.find(({ number }) => place === `catch-up-${number}`);
    if (catchUp) return catchUpEditor(this, round, catchUp);
    return place === "deal" ? dealEditor(this, round) : null;
  }

  /** Catch up with missed turns or, at a deal, join a round late. */
  catchUp() {
    this.change(() => Object.assign(this, { editor: newCatchUp(this), editing: "", earlier: null }));
  }

  /** Enter what a screenshot shows: a deal, a hand alone, or a round to catch up with. @param {LastSeen} seen */
  fillIn({ hand, upcard, discards: gone, jokers_drawn }) {
    /** @returns {Step | void} */
    const step = () => {
      const { draft } = this.sitting.state;
      if (!draft && !this.roundIsOpen)
        return toast(tr("A screenshot can fill in a deal, or a round that is being played."));
      // Until the rules have been chosen, there can be no deal.
      if (draft && upcard && this.preset) return { do: "deal", hand, upcard };
      if (draft && hand.length === HAND_SIZE && !gone.length) return { do: "hand", cards: hand };
      const editor = newCatchUp(this, { hand, gone, ...(jokers_drawn ? { jokers_drawn } : {}) });
      Object.assign(this, { editor, editing: "", earlier: null });
    };
    this.sitting.tap({ step });
  }

  /** List the turns of another round. @param {number} index */
  async lookAt(index) {
    try {
      const earlier = await ask("follow/round", { game: this.sitting.table.game, index });
      this.change(() => Object.assign(this, { earlier, editor: null, editing: "" }));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  }

  askForScore() {
    const { table, draft } = this.sitting.state;
    let title = tr("The score before round {number}", { number: draft ? table.next_round : table.round });
    if (table.result) title = tr("The score after round {number}", { number: table.round });
    if (!table.rounds) title = tr("The score at the start");
    askForScore(title, table.score, (score) => this.sitting.act({ do: "score", score }), this.signal);
  }

  /** @param {WrittenRound} round @param {Written} written */
  askForNote({ index }, { number, turn }) {
    /** @param {string} text */
    const save = (text) =>
      this.sitting.tap({
        step: () => ({ do: "note", round: index, turn: number, text }),
        saved: () => Object.assign(turn, { note: text }), // An open editor still shows the turn as it was sent.
      });
    askForNote(tr("A note on turn {number}", { number }), turn.note, save, this.signal);
  }

  openMenu() {
    const { table, written, draft } = this.sitting.state;
    const dealt = table.rounds > 0;
    const open = this.roundIsOpen;
    const last = written?.turns.at(-1);
    /** @param {string} address */
    const goTo = (address) => () => location.assign(address);
    openMenu(
      [
        dealt && { label: tr("Review the game"), run: goTo(addressOf("review", table.game)) },
        written && last ? { label: tr("Add a note to this turn"), run: () => this.askForNote(written, last) } : null,
        open && { label: tr("Catch up with missed turns"), run: () => this.catchUp() },
        open && { label: tr("Leave this round, and deal again"), run: () => this.startDeal() },
        draft && this.preset ? { label: tr("Join a round late"), run: () => this.catchUp() } : null,
        open && { label: tr("Catch up from a screenshot"), run: this.pickScreenshot },
        { label: tr("Set the score"), run: () => this.askForScore() },
        { label: tr("Change the rules"), run: () => this.edit("rules") },
        dealt && { label: tr("Follow another match"), run: goTo("#follow=new") },
        { label: tr("Home"), run: goTo("#home") },
      ],
      this.signal,
    );
  }
}
