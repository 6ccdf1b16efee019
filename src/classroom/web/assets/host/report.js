// A pupil's record for a parent, on one sheet of paper. It is seen only in print.

import { counted, fill, make } from "../shared/dom.js";
import { get } from "./api.js";
import { shownTitle } from "./classes.js";
import { dayInWords, today } from "./dates.js";
import { ATTENDANCE, isMissing, markInWords, presence } from "./record-words.js";
import { current } from "./state.js";

/** @import {LessonEntry, PupilRecord, TaskEntry, TaskKind, Understanding} from "../../types/api.js" */

/** The two tables share this many rows. Each is one line high, and they fit on A4 and on Letter. */
const ROWS = 24;

const GAME =
  "In these mathematics lessons, two players take turns to remove sticks from a pile, and pupils look for the pattern that lets them win.";

/** @type {Record<Understanding, string>} */
const PROGRESS = {
  guessing: "Has not found the pattern yet",
  endgame_only: "Sees how to win near the end",
  learning: "Is starting to use the pattern",
  too_few_moves: "Played too little to tell",
  understands: "Understands how to win",
};

/** @type {Partial<Record<TaskKind, string>>} */
const WORK = { claim: "Finding the pattern", quiz: "Eight questions", challenges: "Five games" };

/**
 * @param {number} pupil
 * @param {() => boolean} isStillWanted The teacher may move on while the record is fetched.
 * @returns {Promise<void>}
 */
export async function printReport(pupil, isStillWanted) {
  /** @type {PupilRecord} */
  const record = await get(`players/${pupil}/record`);
  if (!isStillWanted()) return;
  fill("report", report(record));
  document.body.classList.add("with-report");
  print();
}

/** Some browsers lay out the page after `print` returns, so the report stays until this. */
export function discardReport() {
  document.body.classList.remove("with-report");
  fill("report", []);
}

/**
 * @param {PupilRecord} record
 * @returns {HTMLElement[]}
 */
function report({ name, other_name, student_id, total, tasks, lessons }) {
  const taskRows = Math.min(tasks.length, Math.max(ROWS / 2, ROWS - lessons.length));
  const details = [
    `Progress report, ${dayInWords(today())}`,
    shownTitle(current()),
    other_name,
    student_id && `Student id ${student_id}`,
  ];
  const tags = details.flatMap((text) => (text ? [make("bdi", {}, text)] : []));
  return [
    make("h1", {}, make("bdi", {}, name)),
    make("p", { className: "details" }, ...tags),
    make("p", {}, GAME),
    make("h2", {}, total === null ? "No overall mark yet" : `Overall mark: ${total} out of 100`),
    ...taskPart(tasks, taskRows),
    make("h2", {}, `Attendance: ${presence(lessons)}`),
    ...lessonPart(lessons, ROWS - taskRows),
  ];
}

/**
 * @param {TaskEntry[]} tasks
 * @param {number} rows
 * @returns {HTMLElement[]}
 */
function taskPart(tasks, rows) {
  if (tasks.length === 0) return [make("p", {}, "No work has been set for a mark.")];
  const weights = new Map(current().tasks.map(({ id, weight }) => [id, weight]));
  const isWeighted = tasks.some(({ id }) => (weights.get(id) ?? 1) !== 1);
  const row = (/** @type {TaskEntry} */ task) => [
    dayInWords(task.date),
    task.title,
    WORK[task.kind] ?? "",
    markInWords(task) + (weights.get(task.id) === 0 && task.mark !== null ? ", not counted" : ""),
  ];
  const average = `This is the average of the marks${isWeighted ? ", of which some count for more than others" : ""}.`;
  const earlier = tasks.slice(0, -rows);
  return [
    make(
      "p",
      {},
      `${average} Missing work counts as 0. Work that is still to do does not count yet.`,
    ),
    table(
      "tasks",
      ["Set on", "Task", "Kind of work", "Mark out of 100"],
      tasks.slice(-rows).map(row),
    ),
    ...(earlier.length > 0 ? [make("p", {}, earlierTasks(earlier))] : []),
  ];
}

/**
 * @param {TaskEntry[]} tasks
 * @returns {string}
 */
function earlierTasks(tasks) {
  const marks = tasks.flatMap(({ state, mark }) => (state === "done" ? [mark ?? 0] : []));
  const mean = Math.round(marks.reduce((sum, mark) => sum + mark, 0) / marks.length);
  const late = tasks.filter((task) => task.late).length;
  const missing = tasks.filter(isMissing).length;
  const toDo = tasks.length - marks.length - missing;
  const parts = [
    marks.length &&
      `${marks.length} done${late ? ` (${late} late)` : ""} with an average of ${mean}`,
    missing && `${missing} missing`,
    toDo && `${toDo} still to do`,
  ];
  return `${counted(tasks.length, "earlier task")}: ${parts.filter(Boolean).join(", ")}.`;
}

/**
 * @param {LessonEntry[]} lessons
 * @param {number} rows
 * @returns {HTMLElement[]}
 */
function lessonPart(lessons, rows) {
  if (lessons.length === 0) return [];
  const row = (/** @type {LessonEntry} */ { date, title, attendance, understanding }) => [
    dayInWords(date),
    title,
    attendance ? ATTENDANCE[attendance] : "",
    understanding ? PROGRESS[understanding] : "",
  ];
  const earlier = lessons.slice(0, -rows);
  const understood = earlier.filter(({ understanding }) => understanding === "understands").length;
  const summary = `${counted(earlier.length, "earlier lesson")}: ${presence(earlier)}${understood ? `, and understood how to win in ${understood}` : ""}.`;
  return [
    table(
      "lessons",
      ["Date", "Lesson", "Attendance", "How it went"],
      lessons.slice(-rows).map(row),
    ),
    ...(earlier.length > 0 ? [make("p", {}, summary)] : []),
  ];
}

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {string[][]} rows
 * @returns {HTMLElement}
 */
function table(name, headings, rows) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    make("tr", {}, ...texts.map((text) => make(tag, {}, make("bdi", {}, text))));
  return make(
    "table",
    { id: `report-${name}` },
    make("thead", {}, line("th", headings)),
    make("tbody", {}, ...rows.map((texts) => line("td", texts))),
  );
}
