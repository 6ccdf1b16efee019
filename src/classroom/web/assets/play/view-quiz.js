// Draws the quiz: its start, a question, or its marks.

import { byId, fill, make, show, withAria, write } from "../shared/dom.js";
import { say } from "../shared/page-language.js";
import { thingsOf } from "../shared/rules-in-words.js";
import { drawMoves, enable, tell } from "./drawing.js";
import { LETTERS, isAsking } from "./model.js";
import { MOST_TAKEN, mayAnswer } from "./model-study.js";
import { taskOf } from "./model-tasks.js";
import { movesInWords } from "./view-advice.js";
import { markOf, rulesOf, sizesOf } from "./wording.js";

/**
 * @import { MarkedAnswer } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Quiz } from "./model-study.js"
 */

/**
 * @param {State} state
 * @param {Quiz} quiz
 */
export function drawQuiz(state, { subject, task, question, marks, loss, isOpen, endedWait }) {
  const isOver = marks !== null || loss !== null;
  const asked = isOpen && !isOver ? question : null;
  tell("quiz-title", { id: "play.quiz.title", game: subject.game });
  write("quiz-rules", rulesOf(subject));
  tell("quiz-number", asked && { ...asked, id: "play.quiz.number" });
  show("quiz-intro", !isOpen && !isOver);
  show("left-queue", endedWait);
  for (const id of ["quiz-felt", "quiz-controls"]) show(id, asked !== null);
  for (const id of ["quiz-end", "close-quiz"]) show(id, isOver);
  tell("close-quiz", state.study.screen === "claims" ? "play.claim.back" : "play.menu");
  tell("quiz-total", marks ? { ...marks, id: "play.quiz.total" } : loss && "play.quiz.no_marks");
  const answers = marks?.answers ?? [];
  tell(
    "quiz-note",
    loss,
    marks && answers.length < marks.of && { id: "play.quiz.stopped", count: answers.length },
    marks && marks.right === marks.of && "play.quiz.all_right",
    marks && markOf(taskOf(state, task)),
  );
  const stop = state.isResigning ? "really_stop" : "stop";
  tell("stop-quiz", `play.quiz.${task === null ? stop : "stop_for_now"}`);
  fill("marks", answers.map(markRow));
  if (asked) drawQuestion(state, subject.game, asked);
}

/**
 * @param {State} state
 * @param {string} game
 * @param {NonNullable<Quiz["question"]>} question
 */
function drawQuestion(state, game, { piles, legal }) {
  const isSingle = piles.length === 1;
  const choices = legal[0].reduce((sum, [least, most]) => sum + most - least + 1, 0);
  const hasButtons = isSingle && choices <= MOST_TAKEN;
  const pileTag = (/** @type {number} */ size, /** @type {number} */ at) => {
    const id = /** @type {const} */ (`play.quiz.${isSingle ? thingsOf(game) : "pile"}`);
    const label = make("small", {}, say(id, { pile: LETTERS[at] }));
    const number = make("b", {}, String(size));
    return isSingle ? make("p", {}, number, " ", label) : make("p", {}, label, " ", number);
  };
  fill("quiz-piles", piles.map(pileTag));
  drawMoves(
    { form: "quiz", row: "quiz-counts", button: "answer" },
    legal,
    hasButtons,
    state.choice,
  );
  byId("quiz-piles").classList.toggle("several", !isSingle);
  byId("quiz-counts").classList.toggle("many", choices > 4);
  show("quiz-counts", hasButtons);
  show("quiz-form", !hasButtons);
  for (const button of byId("quiz-controls").querySelectorAll("button")) {
    enable(button, button.id === "stop-quiz" ? !isAsking(state, "resign") : mayAnswer(state));
  }
}

/**
 * @param {MarkedAnswer} answer
 * @returns {HTMLElement}
 */
function markRow({ piles, given, right, correction, best }) {
  /** @type {(kind: "said" | "best", taking: MarkedAnswer["given"]) => string} */
  const sentence = (kind, taking) =>
    say(`play.quiz.${kind}.${taking ? "move" : "nothing"}`, {
      piles: sizesOf(piles),
      move: taking ? movesInWords([taking], piles) : "",
    });
  const better = make("b", {}, correction === null ? "" : sentence("best", best));
  return make(
    "li",
    { className: right ? "right" : "wrong" },
    withAria("hidden", "true", make("b", {}, right ? "✓" : "✗")),
    make("span", { className: "unseen" }, say(right ? "play.quiz.right" : "play.quiz.wrong")),
    make("span", {}, sentence("said", given), " ", better),
  );
}
