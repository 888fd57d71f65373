// The addresses that deal a game. They name a day or a number, and so give no card away.

const DAY = /^day-(\d{4}-\d\d-\d\d)$/;

/** The date on the player's own calendar, such as 2026-12-31. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** @param {string} day */
export const dayAddress = (day) => `#play=day-${day}`;

/** A date that does not exist, such as 30 February, names no day. @param {string} argument */
export function dayIn(argument) {
  const day = argument.match(DAY)?.[1];
  return day && new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/** The form for a new match, filled in. @param {string} seed @param {string} rules */
export const dealAddress = (seed, rules) => `#play=new?${new URLSearchParams({ deal: seed, rules })}`;
