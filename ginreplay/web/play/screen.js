// Play: a match against the Joker. This module holds the screen's state, and `view.js` draws it.

import { html, isForOthers } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { cardTyper } from "../common/typing.js";
import { askForNote } from "../game/forms.js";
import { afterRequests, cardsIn } from "../game/parts.js";
import { Sitting } from "../game/sitting.js";
import { gameIn } from "../shell/addresses.js";
import { announce, asSentence, byId, progressView } from "../shell/notices.js";
import { ask, think } from "../shell/requests.js";
import { RoundReview } from "./review.js";
import { startView } from "./start.js";
import { drawPlay } from "./view.js";

/** @import { Advice, PlayAct, Playing } from "#python" */
/** @import { Step } from "../game/sitting.js" */

/** @param {HTMLElement} root @param {string} argument @param {AbortSignal} signal */
export async function show(root, argument, signal) {
  root.append(progressView("Opening the game…"));
  const state = await ask("play/open", { game: gameIn(argument) });
  if (signal.aborted) return;
  if ("table" in state) {
    new Play(root, state, signal).changed();
    return;
  }
  /** @param {string} rules @param {string | null} seed @param {boolean} tutor */
  async function start(rules, seed, tutor) {
    const dealt = await ask("play/start", {
      rules,
      seed: /** @type {number | null} */ (/** @type {unknown} */ (seed)),
    });
    if (tutor) remember("tutor", dealt.table.game ?? "");
    if (!signal.aborted) new Play(root, dealt, signal).changed();
  }
  root.replaceChildren(startView(state.presets, start));
}

export class Play {
  /** @type {string | null} The card that the player has picked out, if not the one just drawn. */
  picked = null;
  /** @type {Advice | string | null} The hint, or what to say in its place. */
  hint = null;
  hinting = new AbortController();
  /** Names the choice that is on the table. A hint and a picked card hold only as long as it does. */
  choice = "";

  /** @param {HTMLElement} root @param {Playing} state @param {AbortSignal} signal */
  constructor(root, state, signal) {
    this.signal = signal;
    // The switch belongs to the game, so that no later game is marked as assisted by surprise.
    this.tutorOn = recall("tutor") === state.table.game;
    this.review = new RoundReview(signal);
    const table = html("div");
    root.replaceChildren(table, this.review.element);
    const replyIsDue = () => this.sitting.waiting.length > 0;
    this.draw = afterRequests(table, () => drawPlay(table, this), replyIsDue, signal);
    const send = (/** @type {Step} */ step) => this.send(step);
    this.sitting = new Sitting({ screen: "play", state, send, onchange: () => this.changed(), signal });
    signal.addEventListener("abort", () => this.hinting.abort());
    this.listenToKeys();
  }

  /** The card that Discard would throw. */
  get chosen() {
    const { cards } = this.sitting.table;
    if (this.picked || !cards?.drawn) return this.picked;
    // The card just drawn is chosen already, unless a hasty tap would then break a meld.
    return !cards.taken && cards.hand.loose.includes(cards.drawn) ? cards.drawn : null;
  }

  /** @param {Step} step @returns {Promise<Playing>} */
  send(step) {
    const { game, version } = this.sitting.table;
    return ask(this.tutorOn ? "play/act-with-tutor" : "play/act", {
      game: game ?? "",
      version,
      step: /** @type {PlayAct["step"]} */ (/** @type {unknown} */ (step)),
      helped: this.sitting.advised,
    });
  }

  changed() {
    this.noticeNewChoice();
    if (this.tutorOn && this.sitting.notice?.offers.length) this.sitting.markAdvised();
    this.review.follow(this.sitting.table);
    this.draw();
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
    const codes = cardsIn(cards.hand);
    this.pick(codes.at((codes.indexOf(this.chosen ?? cards.drawn ?? "") + by) % codes.length) ?? "");
  }

  /** @param {"take" | "draw" | "deal"} what */
  move(what) {
    const due = what === "deal" ? "deal" : "draw";
    this.later(() => (this.sitting.table.due === due ? { do: what } : undefined));
  }

  discard() {
    this.later(() => (this.chosen ? { do: "discard", card: this.chosen } : undefined), this.chosen ?? undefined);
  }

  /** The knock on offer: with the chosen card, unless the player has picked none and another card gives gin. */
  get knockOnOffer() {
    const knocks = this.sitting.table.cards?.knocks ?? [];
    const withChosen = knocks.find((knock) => knock.card === this.chosen);
    if (withChosen?.gin || this.picked) return withChosen;
    return knocks.find((knock) => knock.gin) ?? withChosen;
  }

  knock() {
    this.later(() =>
      this.chosen || this.knockOnOffer ? { do: "knock", card: this.knockOnOffer?.card ?? this.chosen } : undefined,
    );
  }

  askForHint() {
    const step = () => (this.sitting.table.result ? undefined : { do: "see-advice" });
    this.sitting.tap({ step, saved: () => this.fetchHint() });
  }

  async fetchHint() {
    const { game, version } = this.sitting.table;
    this.noticeNewChoice();
    this.hinting.abort();
    this.hinting = new AbortController();
    this.hint = "Thinking…";
    try {
      const advice = await think("advice/move", { game: game ?? "", version }, this.hinting.signal);
      this.hint = advice;
      this.sitting.markAdvised();
      announce(advice.answer);
    } catch (error) {
      this.hint = asSentence(/** @type {Error} */ (error).message);
    }
    this.draw();
  }

  toggleTutor() {
    this.tutorOn = !this.tutorOn;
    remember("tutor", (this.tutorOn && this.sitting.table.game) || "");
    this.draw();
  }

  askForNote() {
    const save = (/** @type {string} */ text) => this.sitting.act({ do: "note", text });
    askForNote("A note on this turn", this.sitting.state.note, save, this.signal);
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
      const key = event.key.toLowerCase();
      const onControl = event.target instanceof Element && event.target.closest("a, button");
      // Once the round is over, the keys are its review's.
      if (this.sitting.table.result || isForOthers(event) || (key === "enter" && (onControl || event.repeat))) return;
      if (typeCard(event) || !Object.hasOwn(keys, key)) return;
      event.preventDefault();
      keys[key]();
    };
    addEventListener("keydown", listener, { signal: this.signal });
  }
}
