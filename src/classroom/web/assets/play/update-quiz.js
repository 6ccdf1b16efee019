// The part of the reducer that follows a quiz, whether the player or the teacher asked for it.

import { wholeNumber } from "../shared/digits.js";
import { DOUBLE_TAP_MS, LETTERS, isAsking, isBusy, isPlaying } from "./model.js";
import { isQuizzing, mayAnswer, chosenGame } from "./model-study.js";
import { whyNotAllowed } from "./refusals.js";
import { announce, ask, askOnce, clearNotices } from "./step.js";

/**
 * @import { QuizReport, Voided } from "../../types/events.js"
 * @import { EventOf, State, TopicOf } from "./model.js"
 * @import { Step } from "./step.js"
 * @import { Message } from "./wording.js"
 */

/** @param {Step} step */
export function request(step) {
  const listed = chosenGame(step.state);
  if (listed && !isBusy(step.state)) askOnce(step, "quiz", `quiz ${listed.game}`);
}

/**
 * This takes the place of the news of the task, which would send the player to the menu.
 * @param {State} state
 */
export function foretell(state) {
  state.isQuizDue = true;
  state.news.pop();
  announce(state, "play.news.quiz_set");
}

/**
 * @param {State} state
 * @param {TopicOf<"quiz_started">} start
 */
export function begin(state, start) {
  const old = state.quiz;
  const isResumed = old !== null && old.isInDoubt && old.subject.game === start.game;
  const wasOpen = isResumed && old.isOpen;
  const task = state.startingTask ?? (isResumed ? old.task : null);
  const flags = { isOpen: false, endedWait: state.wait !== null, isInDoubt: false };
  state.quiz = { subject: start, task, question: null, marks: null, loss: null, ...flags };
  if (state.link.stage === "online") clearNotices(state);
  state.wait = null;
  state.isQuizDue = state.isResigning = false;
  if (wasOpen || state.requests[0]?.purpose === "quiz") open(state);
}

/**
 * Shows the quiz, in place of any game that ended before it.
 * @param {State} state
 */
export function open(state) {
  if (!state.quiz || isPlaying(state)) return;
  state.quiz.isOpen = true;
  state.game = state.advice = null;
}

/**
 * @param {State} state
 * @param {EventOf<"prompt">} prompt
 */
export function prompted(state, prompt) {
  const { quiz } = state;
  if (!quiz || prompt.for !== "quiz") return;
  if (quiz.question?.number !== prompt.number) {
    const pile = prompt.legal.findIndex((runs) => runs.length);
    state.choice = { pile: Math.max(0, pile), count: "", tapped: [] };
  }
  quiz.question = prompt;
}

/**
 * An answer cannot be taken back, so even a key is ignored while a question is only just up.
 * @param {Step} step
 * @param {number | "nothing"} [pressed] Without it, the player's choice is the answer.
 */
export function answer(step, pressed) {
  const { state } = step;
  const { quiz, choice, prompt } = state;
  if (!mayAnswer(state) || !quiz?.question || state.now - state.shiftedAt < DOUBLE_TAP_MS) return;
  // A bare 0 would mean "quit" if the quiz had just been ended.
  let line = "take 0";
  if (pressed !== "nothing") {
    const count = pressed ?? wholeNumber(choice.count);
    state.problem = whyNotAllowed(quiz.subject.game, quiz.question.legal, choice.pile, count);
    if (state.problem) return;
    line = `${LETTERS[choice.pile]} ${count}`;
  }
  clearNotices(state);
  state.isResigning = false;
  ask(step, { purpose: "move", turn: prompt?.turn }, line);
}

/**
 * A slip of the thumb must not end a quiz, so that takes a second press. A task's is only put away.
 * @param {Step} step
 */
export function stop(step) {
  const { state } = step;
  if (!isQuizzing(state) || isAsking(state, "resign")) return;
  if (state.isResigning || state.quiz?.task !== null) askOnce(step, "resign", "resign");
  else state.isResigning = true;
}

/**
 * @param {State} state
 * @param {QuizReport} marks
 */
export function marked(state, marks) {
  if (state.quiz) Object.assign(state.quiz, { marks, loss: null, isInDoubt: false });
  else announce(state, { id: "play.quiz.total", right: marks.right, of: marks.of });
  state.isResigning = false;
  open(state);
}

/**
 * Ends the quiz with no marks.
 * @param {State} state
 * @param {Voided | "abandoned"} reason
 */
export function cutShort(state, reason) {
  /** @type {Message} */
  const loss = `play.quiz.${reason === "abandoned" || reason === "lesson_ended" ? reason : "restart"}`;
  if (state.quiz) Object.assign(state.quiz, { loss, isInDoubt: false });
  state.isResigning = false;
  open(state);
}

/**
 * The server has not mentioned the quiz that was in hand when the last connection was lost, so it
 * has been restarted. A task's quiz stays in doubt, to be taken up again.
 * @param {State} state
 */
export function settleDoubt(state) {
  if (state.quiz?.isInDoubt && state.quiz.task === null) cutShort(state, "shutdown");
}

/** @param {State} state */
export function close(state) {
  if (isQuizzing(state)) return;
  clearNotices(state);
  state.quiz = null;
  state.polledAt = -Infinity;
}
