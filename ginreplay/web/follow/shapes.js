// What Python sends of a followed game, as `app/follow.py` describes it, and what the screen's modes have in common.

/** @import { Child } from "../common/dom.js" */
/** @import { Cell } from "../common/grid.js" */
/** @import { Hand } from "../common/table.js" */
/** @import { State, Step } from "../game/shapes.js" */

/** @typedef {{drawn: string, discard: string | null, knock: boolean, joker_first: boolean}} Turn */
/** @typedef {{number: number, turn: Turn, words: string, held: string[], note: string}} Written */

/**
 * @typedef {object} Round
 * @property {number} index
 * @property {number} number
 * @property {string[]} hand
 * @property {string | null} upcard
 * @property {Written[]} turns
 * @property {number | null} count
 * @property {number[]} counts
 */

/**
 * @typedef {object} Followed
 * @property {Round | null} written
 * @property {string[]} waiting_hand
 * @property {string} place
 * @property {boolean} can_undo
 * @property {{stock: number, words: string}[]} stocks
 */

/** @typedef {State & Followed} Following */
/** @typedef {{words: string, draws: Record<string, "keep" | "gin-out">}} Keepers */

/**
 * What the screen is being used for: following the play, entering a deal, correcting a turn, and so on.
 * @typedef {object} Mode
 * @property {string} prompt
 * @property {Child} [buttons] Beside the prompt.
 * @property {Child} [panel] In place of the advice.
 * @property {number} [round] Its number, if it is not the last one dealt.
 * @property {Hand} [hand] In place of the hand held.
 * @property {(code: string) => Cell} [cell]
 * @property {(code: string) => Step | void} [pick] What a tap on a card does.
 * @property {Child} [pad] In place of the grid of cards.
 * @property {Child} [beside] Beside the joker.
 * @property {() => void} [undo] In place of taking back a saved step.
 */

export {};
