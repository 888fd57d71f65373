// The parts of Python's model of a review that the browser draws. `ginreplay/views/model/` says what each means.
// A test holds these names to that.

/**
 * @typedef {object} Position
 * @property {string[]} hand
 * @property {string[]} discards
 * @property {number} jokers_drawn
 * @property {number} stock
 * @property {string} [upcard]
 * @property {string} [taken]
 * @property {PositionShown} shown
 *
 * @typedef {object} PositionShown
 * @property {Meld[]} melds
 * @property {string[]} loose
 * @property {number} deadwood
 * @property {number} jokers_left
 * @property {number} forgotten
 * @property {number} gone
 * @property {string | null} score
 * @property {string} command
 *
 * @typedef {object} Meld
 * @property {string} name
 * @property {string[]} cards
 */

/**
 * @typedef {object} Option
 * @property {"take" | "draw" | "discard" | "knock"} action
 * @property {string} [card]
 * @property {number} value
 * @property {number} deadwood
 * @property {string[]} [gin_outs]
 * @property {string} [then_discard]
 * @property {number} [win_chance]
 * @property {OptionShown} shown
 *
 * @typedef {object} OptionShown
 * @property {string} label
 * @property {string} words
 * @property {string} figure
 * @property {string} gap
 * @property {boolean} too_close
 * @property {number} share
 * @property {string} standing
 * @property {string[]} facts
 * @property {string | null} reason
 * @property {string[] | null} meld_outs
 * @property {DrawMap | null} draws
 *
 * @typedef {object} DrawMap
 * @property {string} title
 * @property {string} plus
 * @property {string} minus
 * @property {string[]} cards
 * @property {string[]} gains
 * @property {number[]} levels
 * @property {KeyDraw[]} key
 * @property {string | null} summary
 *
 * @typedef {object} KeyDraw
 * @property {string} name
 * @property {string} gain
 * @property {string} favours
 * @property {string} effect
 */

/**
 * @typedef {object} Decision
 * @property {number} turn
 * @property {number | null} line
 * @property {Position} position
 * @property {string | null} reason
 * @property {"points" | "match"} basis
 * @property {boolean} assisted
 * @property {Option[]} options
 * @property {DecisionShown} shown
 *
 * @typedef {object} DecisionShown
 * @property {string} name
 * @property {number} played
 * @property {number} best
 * @property {number[]} order
 * @property {string | null} drawn
 * @property {string} did
 * @property {string} grade
 * @property {string} verdict
 * @property {string | null} better
 * @property {string | null} leak
 * @property {string | null} principle
 * @property {string} measure
 * @property {Mark[]} marks
 * @property {Comment[]} comments
 * @property {string | null} luck
 * @property {boolean} joker
 * @property {string[]} notes
 * @property {string | null} before
 *
 * @typedef {object} Mark
 * @property {string} name
 * @property {string} meaning
 *
 * @typedef {object} Comment
 * @property {string} advisor
 * @property {string} kind
 * @property {string} severity
 * @property {string} message
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} ending
 * @property {Note[]} notes
 * @property {Decision[]} decisions
 * @property {Position} end
 * @property {RoundShown} shown
 *
 * @typedef {object} RoundShown
 * @property {string} name
 * @property {string} result
 * @property {string | null} score_after
 * @property {string | null} chance
 * @property {string} lost
 * @property {Counts} counts
 * @property {Flag[]} flags
 * @property {Knocks | null} knocks
 * @property {string | null} hindsight
 * @property {Ledger | null} ledger
 * @property {string | null} partial
 * @property {string} draws
 * @property {Comment[]} comments
 *
 * @typedef {object} Note
 * @property {number} turn
 * @property {string} text
 *
 * @typedef {object} Flag
 * @property {number[]} decisions
 * @property {string} name
 * @property {string} grade
 * @property {string} verdict
 *
 * @typedef {object} Knocks
 * @property {string} summary
 * @property {string} measure
 * @property {Knock[]} rows
 *
 * @typedef {object} Knock
 * @property {number} decision
 * @property {number} turn
 * @property {number} deadwood
 * @property {string} knock
 * @property {string} wait
 * @property {string} undercut
 * @property {boolean} closest
 *
 * @typedef {object} Ledger
 * @property {LedgerRow[]} rows
 * @property {number} total
 * @property {string} figure
 * @property {string} verdict
 *
 * @typedef {object} LedgerRow
 * @property {string} name
 * @property {string} kind
 * @property {string} meaning
 * @property {number} points
 * @property {string} figure
 *
 * @typedef {object} Counts
 * @property {number} blunder
 * @property {number} mistake
 * @property {number} inaccuracy
 * @property {string} words
 */

/**
 * @typedef {object} Match
 * @property {Round[]} rounds
 * @property {MatchShown} shown
 *
 * @typedef {object} MatchShown
 * @property {string} heading
 * @property {string} result
 * @property {string | null} engine
 * @property {Counts} counts
 * @property {Ledger | null} ledger
 * @property {string | null} partial
 * @property {Chance[]} chances
 *
 * @typedef {object} Chance
 * @property {string} name
 * @property {string} score
 * @property {number} chance
 * @property {string} figure
 */

/**
 * @typedef {object} Review
 * @property {Match[]} matches
 * @property {ReviewShown} shown
 *
 * @typedef {object} ReviewShown
 * @property {boolean} one_turn
 * @property {Counts} counts
 * @property {string[]} totals
 * @property {Costly[]} costliest
 * @property {Problem[]} problems
 *
 * @typedef {object} Costly
 * @property {number} match
 * @property {number} round
 * @property {number} decision
 * @property {string} grade
 * @property {string} verdict
 *
 * @typedef {object} Problem
 * @property {string} level
 * @property {string} cause
 * @property {string} details
 * @property {boolean} general
 */

/**
 * @typedef {object} Hint
 * @property {string} answer
 * @property {string} reason
 * @property {Position} position
 * @property {Option[]} options
 * @property {HintShown} shown
 *
 * @typedef {object} HintShown
 * @property {number} best
 * @property {number[]} order
 * @property {string | null} engine
 * @property {string} measure
 * @property {string | null} principle
 * @property {Advice[]} advice
 *
 * @typedef {object} Advice
 * @property {string} advisor
 * @property {string} words
 */

export {};
