// The reducer. Its parts, the other `update-` files, read no clock, socket, storage or element. They
// change a copy of the state, and list what is to be done as effects.

import { controlsOf, isBusy, screenOf } from "./model.js";
import { isQuizzing, sheetOf } from "./model-study.js";
import { tasksToDo } from "./model-tasks.js";
import * as claims from "./update-claims.js";
import { keepWatch } from "./update-link.js";
import * as lobby from "./update-lobby.js";
import { keepFresh } from "./update-people.js";
import * as quiz from "./update-quiz.js";
import { takeUp } from "./update-tasks.js";

/**
 * @import { State } from "./model.js"
 * @import { Step } from "./step.js"
 */

/** @typedef {(step: Step) => unknown} Action A part of the reducer. What it returns is ignored. */

/**
 * @param {State} before It is left as it is.
 * @param {Action} action
 * @param {number} now
 * @param {number} date
 * @param {string} spareDevice It is for the next player, if the action hands the tab to one.
 * @returns {Step}
 */
export function update(before, action, now, date, spareDevice) {
  /** @type {Step} */
  const step = { state: { ...structuredClone(before), now, date }, effects: [], spareDevice };
  action(step);
  if (layoutOf(step.state) !== layoutOf(before)) step.state.shiftedAt = now;
  return step;
}

/**
 * @param {State} state
 * @returns {string} It changes whenever a button may have taken the place of another.
 */
function layoutOf(state) {
  const { me, dialog, isResigning, inviters } = state;
  const screen = state.link.stage === "asking" ? "asking" : screenOf(state);
  const question = [state.quiz?.isOpen, state.quiz?.question?.number, isQuizzing(state)];
  const sheet = screen === "claims" ? sheetOf(state) : null;
  // Mending a claim takes a button away, but must not hold up the next tap on the strip.
  const answers = JSON.stringify(sheet?.answers);
  const toDo = screen === "menu" ? tasksToDo(state).map(({ id }) => id) : [];
  const rest = [me === null, state.isTournament, dialog, isResigning, inviters, toDo];
  return [screen, controlsOf(state), question, answers, rest].join();
}

/** @param {Step} step */
export function tick(step) {
  keepWatch(step);
  takeUp(step);
  keepFresh(step);
}

/**
 * Does what the screen's own way out does. A stray swipe must not give up a game or a quiz.
 * @param {Step} step
 */
export function goBack(step) {
  const { state } = step;
  if (state.game?.result) lobby.menu(step);
  else if (isBusy(state)) state.problem = "play.refusal.game_in_progress";
  else if (state.quiz) quiz.close(state);
  else if (state.wait) lobby.cancel(step);
  else claims.close(step);
}
