// Where the reader is in a review, and how much of it they may see.

import { Explorer } from "../common/explorer.js";
import { recall } from "../common/memory.js";
import { chaptersOf, isMistake } from "./steps.js";

/** @import { ReviewJson } from "#python" */
/** @import { Settings } from "./review.js" */
/** @import { Step } from "./steps.js" */

export const SUMMARY = "summary";

/**
 * What the views can ask of the mounted review.
 * @typedef {object} Controls
 * @property {(focusKey?: string) => void} draw
 * @property {(id: string) => void} go
 * @property {(id: string) => {href: string, onclick: (event: MouseEvent) => void}} link
 */

export class Reader {
  /** The id asked for, which may name no step. */
  place = SUMMARY;
  noSpoilers = recall("no-spoilers") === "true";
  /** @type {Map<string, number | null>} The option picked at each step. Null is a reader who asked for the answer. */
  picks = new Map();
  /** @type {string | null} The card picked, while it is still open whether to knock on it. */
  holding = null;
  /** @type {Map<string, number>} How much of each long list has been asked for. */
  lengths = new Map();
  /** @type {Map<string, boolean>} The folds that the reader has opened or closed. */
  folds = new Map();
  /** @type {Map<string, number>} The place among its turns at which each round's two hands are shown. */
  rivalTurns = new Map();
  /** @type {Map<string, {text: string, failure?: string, saving?: boolean}>} The notes being written, by step. */
  drafts = new Map();

  /**
   * @param {ReviewJson} review
   * @param {Settings} settings
   * @param {Controls} controls
   */
  constructor(review, settings, controls) {
    this.review = review;
    this.chapters = chaptersOf(review);
    this.settings = settings;
    this.controls = controls;
    this.explorer = new Explorer(() => controls.draw());
  }

  /** @param {ReviewJson} review */
  load(review) {
    this.review = review;
    this.chapters = chaptersOf(review);
  }

  get steps() {
    return this.chapters.flatMap((chapter) => chapter.steps);
  }

  /** The step shown. A round's own id leads to its first. */
  get step() {
    const first = this.chapters.find(({ id }) => id === this.place)?.steps[0];
    return first ?? this.steps.find(({ id }) => id === this.place);
  }

  /** @param {string} id */
  moveTo(id) {
    if (id === this.place) return;
    this.place = id;
    this.holding = null;
    this.explorer.reset();
  }

  /**
   * Whether the verdict may show. A round's end tells of all its turns, so it waits for them all.
   * @param {Step} step
   * @returns {boolean}
   */
  isOpen(step) {
    if (!this.noSpoilers) return true;
    if (step.decision) return this.picks.has(step.id);
    return step.chapter.steps.every((each) => !each.decision || this.isOpen(each));
  }

  /**
   * Whether this is the choice of the upcard, and the same turn's discard is still to be picked.
   * @param {Step} step
   */
  isVeiled({ decision, chapter }) {
    if (!decision?.position.upcard) return false;
    const discard = chapter.steps.find((each) => each.decision !== decision && each.decision?.turn === decision.turn);
    return discard !== undefined && !this.isOpen(discard);
  }

  /** The steps that the keys and buttons lead to. From the summary, they lead to the first of each kind. */
  get neighbours() {
    const { steps, step, chapters } = this;
    const at = step ? steps.indexOf(step) : -1;
    const round = step ? chapters.indexOf(step.chapter) : -1;
    // To land on a mistake is to be told the verdict.
    const mistakes = this.noSpoilers ? [] : steps.map(isMistake);
    return {
      back: steps[at - 1],
      next: steps[at + 1],
      roundBack: chapters[round - 1]?.steps[0],
      nextRound: chapters[round + 1]?.steps[0],
      mistakeBack: steps.findLast((_, index) => index < at && mistakes[index]),
      nextMistake: steps.find((_, index) => index > at && mistakes[index]),
    };
  }
}
