// The Follow screen's keyboard.

import { isForOthers } from "../common/dom.js";
import { tr } from "../common/language.js";
import { cardTyper, keyOf } from "../common/typing.js";
import { FORGOTTEN } from "./parts.js";

/** @import { Follow } from "./screen.js" */

/** @type {[string, string][]} */
export const KEYS = [
  ["KS", tr("a card")],
  ["*", tr("joker")],
  ["?", tr("forgotten")],
  ["G", tr("knock or gin")],
  ["14 ↵", tr("the count")],
  ["U", tr("undo")],
];

/** @param {Follow} follow */
export function listenToKeys(follow) {
  const typeCard = cardTyper((code) => follow.pick(code));
  /** @type {Record<string, () => unknown>} */
  const commands = {
    [FORGOTTEN]: () => follow.pick(FORGOTTEN),
    g: () => follow.knock(),
    u: () => follow.undo(),
    backspace: () => follow.undo(),
    escape: () => follow.cancel(),
  };
  /** Whether the last key was one of these. A space or Enter is then only a gap, and must press no button. */
  let typing = false;

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
  function use(event) {
    const { digits } = follow;
    const key = keyOf(event).toLowerCase();
    follow.digits = /^\d$/.test(key) ? (digits + key).slice(-2) : "";
    if (follow.sitting.table.due === "count") follow.draw();
    if (typeCard(event)) return true;
    if (digits && key === "enter") follow.count(Number(digits));
    else if (Object.hasOwn(commands, key)) commands[key]();
    else return typing && (key === " " || key === "enter");
    return true;
  }

  /** @param {KeyboardEvent} event */
  function listener(event) {
    if (isForOthers(event) || event.repeat || event.key === "Shift") return;
    typing = use(event);
    if (typing) event.preventDefault();
  }
  addEventListener("keydown", listener, { signal: follow.signal });
}
