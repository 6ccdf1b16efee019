// A game's name and its rules, worded from its fields.

/**
 * @import { ListedGame } from "../../types/events.js"
 * @import { Language } from "./language.js"
 */

/** @typedef {Pick<ListedGame, "game" | "take" | "last_stick" | "piles">} GameFields */

/** Any other game is one that the host has named. */
const BUILT_IN = /** @type {const} */ ([
  "sticks",
  "candies",
  "gaps",
  "nim",
  "marienbad",
  "ours",
  "own",
]);

/**
 * @param {Language} language
 * @param {string} game
 * @returns {string} Like "Sticks" or "Our game".
 */
export function gameName(language, game) {
  const known = BUILT_IN.find((name) => name === game);
  return known ? language.say(`game.${known}`) : game;
}

/**
 * @param {string} game
 * @returns {"sticks" | "candies"} What its piles are made of.
 */
export function thingsOf(game) {
  return game === "candies" ? "candies" : "sticks";
}

/**
 * @param {Language} language
 * @param {string} game
 * @param {number | string} count It may be a choice, like "1 to 3".
 * @returns {string} Like "4 candies".
 */
export function amountInWords(language, game, count) {
  return language.say(`shared.${thingsOf(game)}`, { count });
}

/**
 * @param {Language} language
 * @param {string[]} choices
 * @returns {string} Like "1, 3 or 4".
 */
export function eitherOf(language, choices) {
  const others = choices.slice(0, -1).join(language.say("rules.comma"));
  const last = choices[choices.length - 1];
  return others ? language.say("rules.or", { others, last }) : last;
}

/**
 * @param {Language} language
 * @param {[number, number][]} runs Each has the least and the most of some counts with no gap.
 * @returns {string} Like "1 to 3 or 5".
 */
export function runsInWords(language, runs) {
  const choices = runs.flatMap(([least, most]) =>
    most - least > 1
      ? [language.say("rules.run", { least, most })]
      : [...new Set([`${least}`, `${most}`])],
  );
  return eitherOf(language, choices);
}

/**
 * @param {Language} language
 * @param {GameFields} fields
 * @returns {string} Two sentences: what a move may take, and who wins.
 */
export function rulesInWords(language, { game, take, last_stick, piles }) {
  const things = thingsOf(game);
  const amount =
    take === "any"
      ? language.say(`rules.any.${things}`)
      : amountInWords(language, game, runsInWords(language, runsOf(take)));
  return language.say("rules.whole", {
    take: language.say(piles.length > 1 ? "rules.take.several" : "rules.take.one", { amount }),
    last: language.say(`rules.${last_stick}.${things}`),
  });
}

/**
 * @param {number[]} counts They are in ascending order.
 * @returns {[number, number][]}
 */
function runsOf(counts) {
  const starts = counts.filter((count, at) => counts[at - 1] !== count - 1);
  const ends = counts.filter((count, at) => counts[at + 1] !== count + 1);
  return starts.map((least, at) => [least, ends[at]]);
}
