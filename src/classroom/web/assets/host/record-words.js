// A pupil's attendance and marks in words, for their dialog and for a parent.

import { counted } from "../shared/dom.js";

/** @import {Attendance, LessonEntry, TaskEntry} from "../../types/api.js" */

/** @type {Record<Attendance, string>} */
export const ATTENDANCE = {
  played: "Present",
  idle: "Present, did not play",
  absent: "Absent",
  removed: "Not in the class",
};

/**
 * @param {LessonEntry[]} lessons
 * @returns {string} Like “present at 5 of 6 lessons”.
 */
export function presence(lessons) {
  const present = lessons.filter(
    ({ attendance }) => attendance === "played" || attendance === "idle",
  );
  const absent = lessons.filter(({ attendance }) => attendance === "absent");
  const expected = present.length + absent.length;
  return expected
    ? `present at ${present.length} of ${counted(expected, "lesson")}`
    : "no lessons yet";
}

/**
 * @param {TaskEntry} task
 * @returns {boolean}
 */
export function isMissing({ state, mark }) {
  return state !== "done" && mark !== null;
}

/**
 * @param {TaskEntry} task
 * @returns {string}
 */
export function markInWords(task) {
  const { state, mark, late } = task;
  if (mark === null) return state === "started" ? "Started, not finished" : "Still to do";
  if (isMissing(task)) return `${mark} (missing)`;
  return late ? `${mark} (late)` : String(mark);
}
