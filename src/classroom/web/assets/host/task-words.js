// Tasks in words, for their list, their dialog and the register.

import { counted } from "../shared/dom.js";
import { momentInWords } from "./dates.js";
import { QUIZ_QUESTIONS } from "./marks.js";

/** @import {Pupil, PupilsWork, TaskKind, TaskSummary} from "../../types/api.js" */

/** @type {Record<TaskKind, string>} */
export const KINDS = {
  play: "Play",
  matches: "Matches",
  claim: "Find the rule",
  quiz: "Quiz",
  challenges: "Challenges",
};

/** @type {Partial<Record<TaskKind, number>>} How many questions or games each has. */
export const STEPS = { quiz: QUIZ_QUESTIONS, challenges: 5 };

/**
 * @param {TaskSummary} task
 * @returns {boolean} The other tasks only direct the pupils' screens.
 */
export function isMarked({ kind }) {
  return kind !== "play" && kind !== "matches";
}

/**
 * @param {Pupil[]} pupils
 * @returns {number} How many a task is for.
 */
export function classSize(pupils) {
  return pupils.filter(({ removed }) => !removed).length;
}

/**
 * @param {TaskSummary} task
 * @param {number} size
 * @returns {string}
 */
export function progress(task, size) {
  if (!isMarked(task)) return "No marks";
  return `${task.done} of ${size} done${task.started ? `, ${task.started} started` : ""}`;
}

/**
 * @param {TaskSummary} task
 * @returns {string[]} Its due date and its weight, where they are worth a mention.
 */
export function terms(task) {
  return [
    ...(task.due ? [`due ${momentInWords(task.due)}`] : []),
    ...(isMarked(task) && task.weight !== 1 ? [`weight ${task.weight}`] : []),
  ];
}

/**
 * @param {TaskSummary} task
 * @param {PupilsWork} work
 * @returns {string} How far one pupil has got with a marked task.
 */
export function workInWords({ kind, open }, { state, mark, late, tries, can_do }) {
  if (state === "done") return `Done${late ? " late" : ""}: ${mark}`;
  if (state === "started")
    return STEPS[kind] ? `${tries} of ${STEPS[kind]}` : counted(tries, "try", "tries");
  if (open) return "Not started";
  return can_do ? "May still do it" : "Missing";
}
