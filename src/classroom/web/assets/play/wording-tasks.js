// The page's sentences about tasks.

/** @import { OwnTask, TaskChange, TaskKind } from "../../types/events.js" */

const QUESTIONS = 8;
export const CHALLENGES = 5;

export const ANSWERS_KEPT = "Your answers are kept, so you can go on with the quiz later.";

/** @type {Record<TaskKind, string>} */
const WHAT_TO_DO = {
  play: "Play the computer.",
  matches: "Play somebody in your class.",
  claim: "Work out which piles lose. Try as often as you like.",
  quiz: `Answer ${QUESTIONS} questions. You get one go at each.`,
  challenges: `Play ${CHALLENGES} challenges. Each win adds to your mark.`,
};

/**
 * @param {OwnTask} task
 * @returns {string} It is set apart, so that a title in Arabic does not reorder the sentence.
 */
function quoted({ title }) {
  return `“\u2068${title}\u2069”`;
}

/**
 * @param {OwnTask} task
 * @returns {string}
 */
export function whatToDo({ kind }) {
  return WHAT_TO_DO[kind];
}

/**
 * @param {OwnTask} task
 * @returns {string} Like "3 of 8 answered". It is empty if there is nothing to count.
 */
export function progressOf({ kind, state, steps }) {
  if (state !== "started") return "";
  if (kind === "quiz") return `${steps} of ${QUESTIONS} answered`;
  return kind === "challenges" ? `${steps} of ${CHALLENGES} played` : "";
}

/**
 * @param {OwnTask} task
 * @param {number} date The time now.
 * @returns {string} Like "Due Fri 8 Jan, 15:00", in the browser's time zone. It may be empty.
 */
export function dueOf({ due }, date) {
  if (due === null) return "";
  const time = new Date(due);
  const isThisYear = time.getFullYear() === new Date(date).getFullYear();
  const when = time.toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return `${isOverdue({ due }, date) ? "Was due" : "Due"} ${when}`;
}

/**
 * @param {Pick<OwnTask, "due">} task
 * @param {number} date The time now.
 * @returns {boolean}
 */
export function isOverdue({ due }, date) {
  return due !== null && Date.parse(due) < date;
}

/**
 * @param {OwnTask | undefined} task
 * @returns {string} It is empty until there is a mark.
 */
export function markSentence(task) {
  return typeof task?.mark === "number" ? `Your mark is ${task.mark} out of 100.` : "";
}

/**
 * @param {TaskChange} change
 * @param {OwnTask} task
 * @returns {string} It is empty if the page shows the change by itself.
 */
export function newsOf(change, task) {
  switch (change) {
    case "set":
      return `New task: ${quoted(task)}. It is at the top of the menu.`;
    case "closed":
      return `Your teacher has closed ${quoted(task)}. ${markSentence(task)}`.trim();
    case "deleted":
      return `Your teacher has taken back ${quoted(task)}.`;
    case "done":
      return `You have finished ${quoted(task)}. ${markSentence(task)}`;
    case "suspended":
      return task.kind === "quiz" ? ANSWERS_KEPT : "";
    default:
      return "";
  }
}
