// Draws the quiz: its start, a question, or its marks.

import { byId, fill, make, show, withAria, write } from "../shared/dom.js";
import { countsOf, enable, hasChanged, markedButton, setValue } from "./drawing.js";
import { LETTERS, isAsking, thingsOf } from "./model.js";
import { MOST_TAKEN, mayAnswer } from "./model-study.js";
import { taskOf } from "./model-tasks.js";
import { markSentence } from "./wording-tasks.js";

/**
 * @import { MarkedAnswer, QuizReport } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Quiz } from "./model-study.js"
 */

/**
 * @param {State} state
 * @param {Quiz} quiz
 */
export function drawQuiz(state, quiz) {
  const { question, marks, loss, isOpen } = quiz;
  const isOver = marks !== null || loss !== "";
  const asked = isOpen && !isOver ? question : null;
  write("quiz-game", quiz.game);
  write("quiz-rules", quiz.rules);
  write("quiz-number", asked ? `Question ${asked.number} of ${asked.of}` : "");
  show("quiz-intro", !isOpen && !isOver);
  show("left-queue", quiz.endedWait);
  show("quiz-felt", asked !== null);
  show("quiz-controls", asked !== null);
  show("quiz-end", isOver);
  show("close-quiz", isOver);
  write("close-quiz", state.study.screen === "claims" ? "Back to my claim" : "Menu");
  write("quiz-total", marks ? `You got ${marks.right} out of ${marks.of}` : loss && "No marks");
  const mark = markSentence(taskOf(state, quiz.task));
  write("quiz-note", marks ? `${noteOn(marks)} ${mark}`.trim() : loss);
  const stop = state.isResigning ? "Yes, stop the quiz" : "Stop the quiz";
  write("stop-quiz", quiz.task === null ? stop : "Stop for now");
  if (hasChanged("marks", marks)) fill("marks", marks?.answers.map(markRow) ?? []);
  if (asked) drawQuestion(state, quiz.game, asked);
}

/**
 * @param {State} state
 * @param {string} game
 * @param {NonNullable<Quiz["question"]>} question
 */
function drawQuestion(state, game, { piles, legal }) {
  const isSingle = piles.length === 1;
  const counts = isSingle ? countsOf(legal[0]) : [];
  const hasButtons = isSingle && counts.length <= MOST_TAKEN;
  if (hasChanged("quiz-question", [game, piles, legal])) {
    const pileTag = (/** @type {number} */ size, /** @type {number} */ pile) => {
      const label = make("small", {}, isSingle ? thingsOf(game)[1] : `Pile ${LETTERS[pile]}`);
      const number = make("b", {}, String(size));
      return isSingle ? make("p", {}, number, " ", label) : make("p", {}, label, " ", number);
    };
    fill("quiz-piles", piles.map(pileTag));
    const button = (/** @type {string} */ count) =>
      markedButton({ id: `answer-${count}` }, { count }, `Take ${count}`);
    fill("quiz-counts", hasButtons ? counts.map(button) : []);
    fill(
      "quiz-pile",
      legal.map((runs, pile) => make("option", { disabled: !runs.length }, LETTERS[pile])),
    );
  }
  byId("quiz-piles").classList.toggle("several", !isSingle);
  byId("quiz-counts").classList.toggle("many", counts.length > 4);
  show("quiz-counts", hasButtons);
  show("quiz-form", !hasButtons);
  show("quiz-pile-field", !isSingle);
  setValue("quiz-pile", LETTERS[state.choice.pile]);
  setValue("quiz-count", state.choice.count);
  for (const button of byId("quiz-controls").querySelectorAll("button")) {
    enable(button, button.id === "stop-quiz" ? !isAsking(state, "resign") : mayAnswer(state));
  }
}

/**
 * @param {QuizReport} marks
 * @returns {string}
 */
function noteOn({ answers, right, of }) {
  if (answers.length < of) return `You stopped after answering ${answers.length}.`;
  return right === of ? "Every one right!" : "";
}

/**
 * @param {MarkedAnswer} answer
 * @returns {HTMLElement}
 */
function markRow({ piles, given, right, correction }) {
  const from = given && piles.length > 1 ? ` from ${given.pile}` : "";
  const said = given ? `take ${given.count}${from}` : "nothing wins";
  return make(
    "li",
    { className: right ? "right" : "wrong" },
    withAria("hidden", "true", make("b", {}, right ? "✓" : "✗")),
    make("span", { className: "unseen" }, right ? "Right." : "Wrong."),
    make("span", {}, `At ${piles.join(", ")} you said ${said}. `, make("b", {}, correction ?? "")),
  );
}
