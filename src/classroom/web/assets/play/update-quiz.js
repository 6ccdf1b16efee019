// The part of the reducer that follows a quiz, whether the player or the teacher asked for it.

import { wholeNumber } from "../shared/digits.js";
import { DOUBLE_TAP_MS, LETTERS, isAsking, isBusy, isPlaying } from "./model.js";
import { isQuizzing, mayAnswer, studiedGame } from "./model-study.js";
import { announce, ask, askOnce, clearNotices } from "./step.js";
import { causeOfLoss, whyNotAllowed } from "./wording.js";

/**
 * @import { QuizReport } from "../../types/events.js"
 * @import { EventOf, State, TopicOf } from "./model.js"
 * @import { Quiz } from "./model-study.js"
 * @import { Step } from "./step.js"
 */

/** @param {Step} step */
export function request(step) {
  const listed = studiedGame(step.state);
  if (listed && !isBusy(step.state)) askOnce(step, "quiz", `quiz ${listed.game}`);
}

/**
 * This takes the place of the news of the task, which would send the player to the menu.
 * @param {State} state
 */
export function foretell(state) {
  state.isQuizDue = true;
  state.news.pop();
  announce(state, "Your teacher has set a quiz. It starts when you have finished this game.");
}

/**
 * @param {string} game
 * @param {string} rules
 * @returns {Quiz}
 */
function freshQuiz(game, rules) {
  const flags = { isOpen: false, endedWait: false, isInDoubt: false };
  return { game, rules, task: null, question: null, marks: null, loss: "", ...flags };
}

/**
 * @param {State} state
 * @param {TopicOf<"quiz_started">} start
 */
export function begin(state, { game, rules }) {
  const old = state.quiz;
  const isResumed = old !== null && old.isInDoubt && old.game === game;
  const wasOpen = isResumed && old.isOpen;
  const task = state.startingTask ?? (isResumed ? old.task : null);
  const endedWait = state.wait !== null;
  state.quiz = { ...freshQuiz(game, rules), task, endedWait };
  if (state.link.stage === "online") clearNotices(state);
  state.wait = state.wanted = null;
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
    state.problem = whyNotAllowed(quiz.game, quiz.question.legal, choice.pile, count);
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
  state.quiz = { ...(state.quiz ?? freshQuiz(marks.game, "")), marks, loss: "", isInDoubt: false };
  state.isResigning = false;
  open(state);
}

/**
 * Ends the quiz with no marks.
 * @param {State} state
 * @param {string} loss
 */
function lose(state, loss) {
  if (state.quiz) Object.assign(state.quiz, { loss, isInDoubt: false });
  state.isResigning = false;
  open(state);
}

/**
 * @param {State} state
 * @param {TopicOf<"void" | "abandoned">} text
 */
export function cutShort(state, text) {
  if (text.topic === "abandoned")
    lose(state, "You were away for too long, so your quiz has ended.");
  else if (text.reason === "lesson_ended") lose(state, "The lesson ended during your quiz.");
  else lose(state, "The server stopped during your quiz.");
}

/**
 * The server has not mentioned the quiz that was in hand when the last connection was lost. A
 * task's stays in doubt, to be taken up again.
 * @param {State} state
 */
export function settleDoubt(state) {
  if (!state.quiz?.isInDoubt || state.quiz.task !== null) return;
  if (state.code) lose(state, "Your quiz ended while you were away.");
  else lose(state, `${causeOfLoss(state.link)}, and a guest’s quiz cannot be taken up again.`);
}

/** @param {State} state */
export function close(state) {
  if (isQuizzing(state)) return;
  clearNotices(state);
  state.quiz = null;
  state.polledAt = -Infinity;
}
