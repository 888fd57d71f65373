// What Python sends of a game in progress. `app/table.py` and `app/sitting.py` say what each field means.

/** @import { Hand } from "../common/table.js" */

/**
 * @typedef {object} Cards
 * @property {Hand} hand
 * @property {string | null} drawn
 * @property {string | null} upcard
 * @property {string | null} taken
 * @property {string[]} gone
 * @property {number} stock
 * @property {number} jokers_drawn
 * @property {{card: string | null, gin: boolean}[]} knocks
 */

/**
 * @typedef {object} Table
 * @property {string | null} game
 * @property {string} version
 * @property {"deal" | "upcard" | "draw" | "discard" | "count" | "nothing"} due
 * @property {string} rules
 * @property {number} round
 * @property {number} rounds
 * @property {number} next_round
 * @property {[number, number] | null} score
 * @property {Cards | null} cards
 * @property {string | null} result
 * @property {string | null} outcome
 */

/** @typedef {{do: string} & Record<string, unknown>} Step */
/** @typedef {{label: string, step: Step | null, turn: number | null}} Offer */

/**
 * @typedef {object} Notice
 * @property {string} message
 * @property {string} mend
 * @property {boolean} refused
 * @property {Offer[]} offers
 * @property {number} [dropped] How many later taps were given up with the one refused.
 */

/** @typedef {{table: Table, prompt: string, notice: Notice | null}} State */

/**
 * @typedef {object} Advice
 * @property {string} answer
 * @property {string} worth
 * @property {string} reason
 * @property {string | null} card
 * @property {string} action
 * @property {string} measure
 * @property {{label: string, figure: string}[]} options
 * @property {string[]} remarks
 * @property {string} position
 */

export {};
