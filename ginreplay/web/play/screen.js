// Play: a match against the Joker and the engine. This module holds the screen's state, and `view.js` draws it.

import { html, isForOthers } from "../common/dom.js";
import { tr } from "../common/language.js";
import { recall, remember } from "../common/memory.js";
import { cardsIn } from "../common/table.js";
import { cardTyper, keyOf } from "../common/typing.js";
import { askForNote } from "../game/forms.js";
import { afterRequests } from "../game/parts.js";
import { Sitting } from "../game/sitting.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { announce, asSentence, byId, progressView, toast } from "../shell/notices.js";
import { ask, think } from "../shell/requests.js";
import { dayIn } from "./addresses.js";
import { ORDERS, rowsOf } from "./hand.js";
import { RoundReview } from "./review.js";
import { startView } from "./start.js";
import { drawPlay } from "./view.js";

/** @import { Advice, Cards, PlayAct, Playing, Scorecard } from "#python" */
/** @typedef {PlayAct["step"]} Step */

/** @param {HTMLElement} root @param {string} argument @param {AbortSignal} signal */
export async function show(root, argument, signal) {
  root.append(progressView(tr("Opening the game…")));
  const day = dayIn(argument);
  const [name, link] = argument.split("?");
  const state = await (day ? ask("play/day", { day }) : ask("play/open", { game: partsOf(name).game }));
  if (signal.aborted) return;
  /** @type {Play | undefined} */
  let play;
  /** @param {Playing} playing */
  function sitDown(playing) {
    play = new Play(root, playing, signal);
    play.follow(location.hash.slice("#play=".length));
  }
  /** @param {string} rules @param {string | null} seed @param {boolean} tutor */
  async function start(rules, seed, tutor) {
    const dealt = await ask("play/start", { rules, seed, tutor });
    if (!signal.aborted) sitDown(dealt);
  }
  if ("table" in state) sitDown(state);
  else root.replaceChildren(startView(state.presets, new URLSearchParams(link), start));
  return (/** @type {string} */ newer) => play?.follow(newer) ?? false;
}

/** `GAME`, or `GAME/ROUND/PLACE` in a round's review. @param {string} argument */
function partsOf(argument) {
  const [game, round, place = ""] = argument.split("/");
  return { game: gameIn(game), round: Number(round) || 0, place };
}

export class Play {
  /** @type {string | null} The card that the player has picked out, if not the one just drawn. */
  picked = null;
  /** @type {Advice | string | null} The hint, or what to say in its place. */
  hint = null;
  hinting = new AbortController();
  /** Names the choice that is on the table. A hint and a picked card hold only as long as it does. */
  choice = "";
  /** Whether Back has led to an earlier round's review, which then stands in for the table. */
  lookingBack = false;
  /** @type {Scorecard | null} The rounds that are over, against the engine. Null until it has played them. */
  scorecard = null;
  /** Names the rounds for which the scorecard was asked. */
  scored = "";
  /** Whether a second try is being dealt. */
  leaving = false;
  order = Object.keys(ORDERS).find((order) => order === recall("order")) ?? "draws";

  /** @param {HTMLElement} root @param {Playing} state @param {AbortSignal} signal */
  constructor(root, state, signal) {
    this.signal = signal;
    this.review = new RoundReview(state.table.game, () => this.draw(), signal);
    const table = html("div");
    root.replaceChildren(table, this.review.element);
    const replyIsDue = () => this.sitting.waiting.length > 0;
    this.draw = afterRequests(table, () => drawPlay(table, this), replyIsDue, signal);
    const send = (/** @type {Step} */ step) => this.send(step);
    this.sitting = new Sitting({ screen: "play", state, send, onchange: () => this.changed(), signal });
    signal.addEventListener("abort", () => this.hinting.abort());
    this.listenToKeys();
  }

  /** Go where the address says. Returns false if that is another game. @param {string} argument */
  follow(argument) {
    const { game, round, place } = partsOf(argument);
    const { table } = this.sitting;
    if (game !== table.game) return false;
    this.lookingBack = round > 0 && round < table.round;
    if (this.lookingBack || table.result) this.review.show(this.lookingBack ? round : table.round, place);
    this.changed();
    this.review.mounted?.show(place);
    return true;
  }

  /** The card that Discard would throw. */
  get chosen() {
    const { cards } = this.sitting.table;
    if (this.picked || !cards?.drawn) return this.picked;
    // The card just drawn is chosen already, unless a hasty tap would then break a meld.
    return !cards.taken && cards.hand.loose.includes(cards.drawn) ? cards.drawn : null;
  }

  get rows() {
    const { table, draws } = this.sitting.state;
    return rowsOf(/** @type {Cards} */ (table.cards).hand, draws, this.order);
  }

  sortNextWay() {
    const orders = Object.keys(ORDERS);
    this.order = orders[(orders.indexOf(this.order) + 1) % orders.length];
    remember("order", this.order);
    this.draw();
  }

  /** @param {Step} step @returns {Promise<Playing>} */
  send(step) {
    const { game, version } = this.sitting.table;
    return ask(this.tutorOn ? "play/act-with-tutor" : "play/act", { game, version, step });
  }

  get tutorOn() {
    return this.sitting.state.tutor_on;
  }

  changed() {
    this.noticeNewChoice();
    this.keepScore();
    const { game, round, result } = this.sitting.table;
    if (!this.lookingBack && !this.signal.aborted) {
      // The next round is a new entry of the history, so Back returns to the last one's review.
      if (this.review.round && !result && partsOf(location.hash).round) {
        history.pushState(null, "", addressOf("play", game));
      }
      this.review.show(result ? round : 0, "");
    }
    this.draw();
  }

  async keepScore() {
    const { game, round, result } = this.sitting.table;
    const ended = result ? round : round - 1;
    if (this.scored === `${ended}`) return;
    this.scored = `${ended}`;
    // Until a round has ended there is nothing to ask the engine, which may still be loading.
    this.scorecard = ended ? null : { rounds: [], you: 0, engine: 0, verdict: "", assisted: false };
    if (!ended) return;
    try {
      this.scorecard = await think("rival/score", { game }, this.signal);
      this.draw();
    } catch {
      this.scored = ""; // The next tap asks again.
    }
  }

  async tryAgain() {
    const { game, version } = this.sitting.table;
    if (this.leaving) return;
    this.leaving = true;
    try {
      const { table } = await ask("play/again", { game, version });
      if (table.game === game) await this.sitting.refresh();
      else if (!this.signal.aborted) location.hash = addressOf("play", table.game);
    } catch (error) {
      toast(asSentence(/** @type {Error} */ (error).message));
    }
    this.leaving = false;
  }

  noticeNewChoice() {
    const { round, cards, due } = this.sitting.table;
    const choice = [round, due, cards?.stock].join();
    if (choice === this.choice) return;
    this.hinting.abort();
    Object.assign(this, { choice, picked: null, hint: null });
  }

  /** Decide on a step once the earlier taps are saved. @param {() => Step | void} step @param {string} [card] */
  later(step, card) {
    const decide = () => {
      this.noticeNewChoice();
      return step();
    };
    this.sitting.tap({ step: decide, card });
  }

  /** Pick out a card, or throw it if it is picked out already. @param {string} code */
  tapCard(code) {
    this.later(() => (code === this.chosen ? { do: "discard", card: code } : this.pick(code)), code);
  }

  /** @param {string} code */
  pick(code) {
    const { cards, due } = this.sitting.table;
    if (due === "discard" && cards && cardsIn(cards.hand).includes(code)) this.picked = code;
  }

  /** @param {number} by */
  pickNext(by) {
    const { cards } = this.sitting.table;
    if (!cards) return;
    const codes = this.rows.flat().flatMap((group) => group.cards);
    this.pick(codes.at((codes.indexOf(this.chosen ?? cards.drawn ?? "") + by) % codes.length) ?? "");
  }

  /** @param {"take" | "draw" | "deal"} what */
  move(what) {
    const due = what === "deal" ? "deal" : "draw";
    this.later(() => (this.sitting.table.due === due ? { do: what } : undefined));
  }

  /** As `later`, but dropped if a card has been drawn since, and none picked. @param {() => Step | void} step */
  onWhatWasSeen(step) {
    const { choice } = this;
    this.later(() => (this.picked || this.choice === choice ? step() : undefined), this.chosen ?? undefined);
  }

  discard() {
    this.onWhatWasSeen(() => (this.chosen ? { do: "discard", card: this.chosen } : undefined));
  }

  /** The knock on offer: with the chosen card, unless the player has picked none and another card gives gin. */
  get knockOnOffer() {
    const knocks = this.sitting.table.cards?.knocks ?? [];
    const withChosen = knocks.find((knock) => knock.card === this.chosen);
    if (withChosen?.gin || this.picked) return withChosen;
    return knocks.find((knock) => knock.gin) ?? withChosen;
  }

  knock() {
    this.onWhatWasSeen(() =>
      this.chosen || this.knockOnOffer ? { do: "knock", card: this.knockOnOffer?.card ?? this.chosen } : undefined,
    );
  }

  askForHint() {
    this.sitting.tap({
      step: () => (this.sitting.table.result ? undefined : { do: "see-advice" }),
      saved: () => this.fetchHint(),
    });
  }

  async fetchHint() {
    const { game, version } = this.sitting.table;
    this.noticeNewChoice();
    this.hinting.abort();
    this.hinting = new AbortController();
    this.hint = tr("Thinking…");
    const { picked } = this;
    try {
      const advice = await think("advice/move", { game, version }, this.hinting.signal);
      this.hint = advice;
      if (advice.card && this.picked === picked) this.pick(advice.card); // A card picked meanwhile stays.
      announce(advice.answer);
    } catch (error) {
      this.hint = asSentence(/** @type {Error} */ (error).message);
    }
    this.draw();
  }

  toggleTutor() {
    this.sitting.tap({ step: () => ({ do: "advice", on: !this.tutorOn }) });
  }

  askForNote() {
    const save = (/** @type {string} */ text) => this.sitting.act({ do: "note", text });
    askForNote(tr("A note on this turn"), this.sitting.state.note, save, this.signal);
  }

  listenToKeys() {
    /** The focus leaves any button, so that Enter then throws the card. @param {() => void} pick */
    const choose = (pick) => {
      byId("screen").focus({ preventScroll: true });
      this.later(pick);
    };
    const typeCard = cardTyper((code) => choose(() => this.pick(code)));
    /** @type {Record<string, () => unknown>} */
    const keys = {
      arrowleft: () => choose(() => this.pickNext(-1)),
      arrowright: () => choose(() => this.pickNext(1)),
      enter: () => this.discard(),
      escape: () => this.later(() => {}),
      u: () => this.move("take"),
      d: () => this.move("draw"),
      g: () => this.knock(),
      h: () => this.askForHint(),
    };
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
      const key = keyOf(event).toLowerCase();
      const onControl = event.target instanceof Element && event.target.closest("a, button");
      // Once the round is over, the keys are its review's.
      if (this.review.round || isForOthers(event) || (key === "enter" && (onControl || event.repeat))) return;
      if (typeCard(event) || !Object.hasOwn(keys, key)) return;
      event.preventDefault();
      keys[key]();
    };
    addEventListener("keydown", listener, { signal: this.signal });
  }
}
