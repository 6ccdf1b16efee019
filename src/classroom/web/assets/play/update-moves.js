// The part of the reducer that deals with what the player does in a game.

import { wholeNumber } from "../shared/digits.js";
import { LETTERS, isPlaying, questionOf } from "./model.js";
import { whyNotAllowed } from "./refusals.js";
import { ask, askOnce, clearNotices } from "./step.js";

/**
 * @import { Choice, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

/** No pile is drawn with more sticks than this, so no more can be marked. */
export const MOST_DRAWN = 100;

/**
 * @param {Step} step
 * @param {boolean} isFirst
 */
export function go(step, isFirst) {
  if (questionOf(step.state) === "first") answer(step, isFirst ? "yes" : "no");
}

/**
 * @param {Step} step
 * @param {number} [pressed] The count on a button. Without it, the player's choice is taken.
 */
export function take(step, pressed) {
  const { state } = step;
  const { game, choice } = state;
  if (questionOf(state) !== "move" || !game?.legal) return;
  const count = pressed ?? wholeNumber(choice.count);
  state.problem = whyNotAllowed(game.start.game, game.legal, choice.pile, count);
  if (!state.problem) {
    if (choice.tapped.length !== count) state.choice = { ...choice, count: `${count}`, tapped: [] };
    answer(step, `${LETTERS[choice.pile]} ${count}`);
  }
}

/**
 * @param {Step} step
 * @param {string} line
 */
function answer(step, line) {
  const { state } = step;
  clearNotices(state);
  state.isResigning = false;
  if (state.game) state.game.notes = [];
  ask(step, { purpose: "move", turn: state.prompt?.turn }, line);
}

/**
 * @param {Choice} choice
 * @param {number} size That of the chosen pile.
 * @returns {number[]} The sticks that the choice marks, counted from the end of the pile.
 */
export function markedSticks({ count, tapped }, size) {
  if (tapped.length) return tapped;
  const length = Math.min(wholeNumber(count) ?? 0, size, MOST_DRAWN);
  return Array.from({ length }, (_, stick) => stick);
}

/**
 * @param {State} state
 * @param {number} pile
 * @param {number | null} stick It is null for a tap beside the sticks, which only chooses the pile.
 */
export function tap(state, pile, stick) {
  const { game, choice } = state;
  if (questionOf(state) !== "move" || !game?.legal?.[pile]?.length) return;
  if (stick === null && pile === choice.pile) return;
  const marked = pile === choice.pile ? markedSticks(choice, game.piles[pile]) : [];
  const tapped = marked.filter((other) => other !== stick);
  if (stick !== null && !marked.includes(stick)) tapped.push(stick);
  state.choice = { pile, count: tapped.length ? String(tapped.length) : "", tapped };
}

/**
 * A slip of the thumb must not lose a match or a streak, so those take a second press.
 * @param {Step} step
 */
export function resign(step) {
  const { state } = step;
  if (!isPlaying(state)) return;
  if (state.isResigning || state.game?.start.kind === "practice") askOnce(step, "resign", "resign");
  else state.isResigning = true;
}
