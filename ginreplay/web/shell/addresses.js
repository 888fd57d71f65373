/** The address of a game on one of the screens. @param {string} screen @param {string} game */
export const addressOf = (screen, game) => `#${screen}=${encodeURIComponent(game)}`;

/** The game in an address's argument. One that is badly encoded just names no game. @param {string} argument */
export function gameIn(argument) {
  try {
    return decodeURIComponent(argument);
  } catch {
    return argument;
  }
}
