// The words for the game that the teacher plays on the board, which both pages must agree on.

/** @import {DemonstratedGame} from "../../types/api.js" */

const SIDES = ["Player 1", "Player 2"];

/**
 * @param {number} index
 * @returns {string}
 */
export function pileLetter(index) {
  return String.fromCharCode("A".charCodeAt(0) + index);
}

/**
 * @param {DemonstratedGame} game
 * @returns {string}
 */
export function turnOrWinner({ to_move, winner }) {
  return winner === null ? `${SIDES[to_move]} to move` : `${SIDES[winner]} wins`;
}

/**
 * @param {DemonstratedGame} game
 * @returns {string}
 */
export function lastMove({ moves, piles }) {
  const last = moves.at(-1);
  if (!last) return "Nobody has moved yet.";
  const from = piles.length > 1 ? ` from ${last.pile}` : "";
  return `${SIDES[(moves.length - 1) % 2]} took ${last.count}${from}.`;
}
