// The words for the game that the teacher plays on the board, which both pages must agree on.

import { amountInWords } from "./rules-in-words.js";

/**
 * @import {DemonstratedGame} from "../../types/api.js"
 * @import {Language} from "./language.js"
 */

/**
 * @param {number} index
 * @returns {string}
 */
export function pileLetter(index) {
  return String.fromCharCode("A".charCodeAt(0) + index);
}

/**
 * @param {Language} language
 * @param {DemonstratedGame} game
 * @returns {string}
 */
export function turnOrWinner(language, { to_move, winner }) {
  const player = (winner ?? to_move) + 1;
  return language.say(winner === null ? "board.game.turn" : "board.game.won", { player });
}

/**
 * @param {Language} language
 * @param {DemonstratedGame} game
 * @returns {string}
 */
export function lastMove(language, { game, moves, piles }) {
  const last = moves.at(-1);
  if (!last) return language.say("board.game.start");
  return language.say(piles.length > 1 ? "board.game.took.from" : "board.game.took", {
    player: ((moves.length - 1) % 2) + 1,
    amount: amountInWords(language, game, last.count),
    pile: last.pile,
  });
}
