// Naming a card from the keyboard: its rank, then its suit.

import { JOKER, RANKS, SUITS } from "./cards.js";
import { isForOthers } from "./dom.js";

/**
 * The key pressed, as a Latin keyboard has it. A Russian layout gives "л" for K, and a Japanese one "ｋ" or "Process".
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code }) {
  const plain = key.normalize("NFKC");
  if (plain !== "Process" && /^[ -~]*$/.test(plain)) return plain;
  return code.match(/^(?:Key|Digit|Numpad)(.)$/)?.[1] ?? { BracketLeft: "[", BracketRight: "]" }[code] ?? plain;
}

/**
 * A listener that calls `oncard` for each card typed, and says whether it used the key.
 * "10" and "t" are both the ten, and "*" is the joker. Backspace after a rank takes back only that.
 * @param {(code: string) => unknown} oncard
 * @returns {(event: KeyboardEvent) => boolean}
 */
export function cardTyper(oncard) {
  let rank = "";
  return (event) => {
    if (isForOthers(event) || event.key === "Shift") return false;
    const [key, before] = [keyOf(event).toUpperCase(), rank];
    rank = "";
    if (key === "*") oncard(JOKER);
    else if (before && key.toLowerCase() in SUITS) oncard(before + key.toLowerCase());
    else if (RANKS.includes(key)) rank = key;
    else if (key === "1") rank = "A";
    else if (key === "0") rank = "T";
    else if (!before || key !== "BACKSPACE") return false;
    event.preventDefault();
    return true;
  };
}

/**
 * Whether it is Enter, with no control in focus that it would press.
 * @param {KeyboardEvent} event
 */
export const isBareEnter = ({ key, target }) =>
  key === "Enter" && !(target instanceof Element && target.closest("a, button, summary"));

/**
 * Whether the key belongs to an input method, as while Japanese is being composed. Safari tells only by the code.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
