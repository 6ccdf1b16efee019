// Tasks in words, for their list and their dialog.

import { momentInWords } from "./dates.js";

/** @import {Pupil, TaskKind, TaskSummary} from "../../types/api.js" */

/** @type {Record<TaskKind, string>} */
export const KINDS = {
  play: "Play",
  matches: "Matches",
  claim: "Find the rule",
  quiz: "Quiz",
  challenges: "Challenges",
};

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
