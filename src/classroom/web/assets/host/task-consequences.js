// What each change to a task would do just now, in sentences for its confirmation.

import { counted } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { isInQuiz, isPlaying, thoseThatApply } from "./consequences.js";
import { QUIZ_QUESTIONS } from "./marks.js";
import { classSize, isMarked } from "./task-words.js";

/**
 * @import {PupilsWork, TaskSummary} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofStartingQuiz({ lesson, pupils }) {
  const here = pupils.filter(({ online }) => online);
  const playing = here.filter(isPlaying).length;
  const sitting = here.filter(isInQuiz).length;
  return thoseThatApply(
    `Each pupil gets ${QUIZ_QUESTIONS} questions on ${gameInWords(lesson.game)}, with positions of their own, and has one go.`,
    here.length > 0 &&
      `It starts now for the ${counted(here.length, "pupil who is", "pupils who are")} here.`,
    playing > 0 &&
      `${counted(playing, "of them is", "of them are")} playing, and will finish that game first.`,
    sitting > 0 && `${counted(sitting, "of them is", "of them are")} in another quiz.`,
    "Anybody who is away can do it later, until you close it.",
    lesson.guests > 0 && "Guests without a name get none.",
    lesson.pause !== null && "It waits until you resume.",
  );
}

/**
 * @param {TaskSummary} task
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofClosingTask({ started, done }, { pupils }) {
  const missing = classSize(pupils) - started - done;
  return thoseThatApply(
    "Nobody can work on it any more.",
    started > 0 &&
      `${counted(started, "pupil has", "pupils have")} not finished. Unfinished work is marked as it stands, and keeps that mark even if you reopen the task.`,
    missing > 0 &&
      `${counted(missing, "pupil has", "pupils have")} not started. Missing work counts as 0.`,
    "You can still let one pupil do it, or reopen it for all who missed it.",
  );
}

/**
 * @param {TaskSummary} task
 * @returns {string[]}
 */
export function ofDeletingTask(task) {
  if (!isMarked(task))
    return ["It goes from this list and from the pupils’ screens. It has no marks."];
  return thoseThatApply(
    task.done > 0
      ? `Its ${counted(task.done, "mark goes", "marks go")} from the gradebook, and cannot be brought back.`
      : "Nobody has finished it. It goes from the gradebook.",
    task.started > 0 && `The unfinished work of ${counted(task.started, "pupil")} is lost.`,
    "Every pupil’s total is worked out without it.",
    task.open && "To stop the task and keep its marks, close it instead.",
  );
}

/**
 * @param {TaskSummary} task
 * @param {PupilsWork} work
 * @returns {string[]}
 */
export function ofRetaking({ open }, { mark }) {
  return thoseThatApply(
    mark === null
      ? "Their work so far is wiped, and cannot be brought back."
      : `Their mark of ${mark} is wiped, and cannot be brought back.`,
    "They start from the beginning. The new mark counts, even if it is lower.",
    !open && "The task stays closed for everybody else.",
  );
}
