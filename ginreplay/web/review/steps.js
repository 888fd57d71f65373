// A review as a line of steps: each round's decisions, and then its end. A step's id is its link.

import { isFault } from "../common/grades.js";
import { tr } from "../common/language.js";

/** @import { DecisionJson, MatchJson, ReviewJson, RoundJson } from "#python" */

/**
 * @typedef {object} Chapter A round, with its place in the review.
 * @property {string} id
 * @property {string} name
 * @property {RoundJson} round
 * @property {MatchJson} match
 * @property {Step[]} steps
 */

/**
 * @typedef {object} Step
 * @property {string} id
 * @property {string} name
 * @property {Chapter} chapter
 * @property {DecisionJson | null} decision Null at a round's end.
 */

/**
 * @param {ReviewJson} review
 * @returns {Chapter[]}
 */
export function chaptersOf({ matches }) {
  /** @type {Set<string>} */
  const ids = new Set();
  /** @type {(wanted: string) => string} A log can repeat a round's number, and each step needs a link of its own. */
  function unique(wanted) {
    let id = wanted;
    for (let copy = 2; ids.has(id); copy++) id = `${wanted}.${copy}`;
    ids.add(id);
    return id;
  }
  const numbers = matches.flatMap(({ rounds }) => rounds.map(({ number }) => number));
  const needsMatch = matches.length > 1 && new Set(numbers).size < numbers.length;
  return matches.flatMap((match, matchIndex) =>
    match.rounds.map((round) => {
      const id = unique(`m${matchIndex + 1}-r${round.number}`);
      const name = needsMatch
        ? tr("Match {match}, round {round}", { match: matchIndex + 1, round: round.number })
        : round.shown.name;
      /** @type {Chapter} */
      const chapter = { id, name, round, match, steps: [] };
      for (const decision of round.decisions) {
        const upcard = Boolean(decision.position.upcard);
        const link = stepId({ match: matchIndex + 1, round: round.number, turn: decision.turn, upcard });
        chapter.steps.push({ id: unique(link), name: decision.shown.name, chapter, decision });
      }
      chapter.steps.push({ id: `${id}-end`, name: tr("The end"), chapter, decision: null });
      return chapter;
    }),
  );
}

/** @param {{match: number, round: number, turn: number, upcard: boolean}} place */
export const stepId = ({ match, round, turn, upcard }) => `m${match}-r${round}-t${turn}${upcard ? "-upcard" : ""}`;

/** @param {Step} step */
export const fullName = (step) => `${step.chapter.name} · ${step.name}`;

/** @param {Step} step */
const commentsOn = ({ decision, chapter }) => (decision ?? chapter.round).shown.comments;

/**
 * Whether the engine or a plugin graded it as a fault.
 * @param {Step} step
 */
export const isMistake = (step) =>
  isFault(step.decision?.shown.grade) || commentsOn(step).some(({ severity }) => severity !== "info");

/**
 * What marks a step out in a list: its grade, or else a plugin's finding.
 * @param {Step} step
 */
export function flagOf(step) {
  const grade = step.decision?.shown.grade;
  if (grade && isFault(grade)) return grade;
  return commentsOn(step).length > 0 ? "noted" : null;
}

/**
 * The run of one error, on consecutive turns, that a step is part of.
 * @param {Step} step
 */
export const runOf = (step) =>
  step.chapter.round.shown.flags.find(
    ({ decisions }) => decisions.length > 1 && decisions.includes(step.chapter.steps.indexOf(step)),
  );
