// `#position=` is followed by the arguments of `hint`. `#board=` holds a position that is still being set up.

/** @import { LastSeen, Setup as WholeSetup } from "#python" */
/** @typedef {Omit<WholeSetup, "rules"> & {rules?: string}} Setup With no rules, Python picks them. */

const CARD = /[2-9ATJQK][shdc]/g;

/** @param {string} position */
export const positionAddress = (position) => `#position=${encodeURIComponent(position)}`;

/**
 * A link that was cut short, or typed with a bare %, is read as far as it can be.
 * @param {string} argument
 */
export const positionIn = (argument) =>
  new URLSearchParams(`position=${argument.replaceAll("&", "%26")}`).get("position") ?? "";

/** @param {Setup} setup */
export function setupAddress(setup) {
  const given = Object.entries(setup)
    .map(([name, value]) => [name, Array.isArray(value) ? value.join("") : `${value || ""}`])
    .filter(([, value]) => value);
  return given.length ? `#board=${new URLSearchParams(given)}` : "#board";
}

/** Go to the position in a screenshot, under the rules and the score that the board has. @param {LastSeen} seen */
export function setUpAsSeen(seen) {
  const { rules, score } = setupIn(location.hash.match(/^#board=(.*)/)?.[1] ?? "");
  location.hash = setupAddress({ ...setupIn(""), rules, score, ...seen });
}

/**
 * @param {string} argument
 * @returns {Setup}
 */
export function setupIn(argument) {
  const given = new URLSearchParams(argument);
  /** @param {string} name */
  const cards = (name) => [...new Set(given.get(name)?.match(CARD))];
  return {
    hand: cards("hand"),
    discards: cards("discards"),
    upcard: cards("upcard")[0] ?? "",
    taken: cards("taken")[0] ?? "",
    jokers_drawn: given.get("jokers_drawn") === "1" ? 1 : 0,
    stock: given.get("stock") ?? "",
    score: given.get("score") ?? "",
    rules: given.get("rules") ?? undefined,
  };
}
