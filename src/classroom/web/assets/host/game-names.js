// What a game is called in a sentence.

/** @type {Map<string, string>} The server's names for games whose rules were made up. */
const MADE_UP = new Map([
  ["ours", "our game"],
  ["own", "their own game"],
]);

/**
 * @param {string} key A game's name, which may be followed by a space and its made-up rules.
 * @returns {string} Like “sticks”, “our game” or “our game (1-3,5 wins)”.
 */
export function gameInWords(key) {
  const [name, ...rules] = key.split(" ");
  return (MADE_UP.get(name) ?? name) + (rules.length > 0 ? ` (${rules.join(" ")})` : "");
}
