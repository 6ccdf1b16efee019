// A pupil's record: every task and lesson, and the evidence and games of the lesson that is chosen.

import { fill, make, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { get } from "./api.js";
import { dayInWords } from "./dates.js";
import { showEvidence, showInPlaceOfEvidence } from "./evidence.js";
import { showGames, showInPlaceOfGames } from "./games.js";
import { labelTag } from "./marks.js";
import { ATTENDANCE, markInWords, presence } from "./record-words.js";
import { current } from "./state.js";

/**
 * @import {GameEvidence, LessonEntry, MarkedGame, PupilRecord, TaskEntry} from "../../types/api.js"
 * @typedef {{pupil: number, record?: PupilRecord, recordDueAt: number, chosen?: number,
 *   isLoading: boolean}} View It is replaced when the teacher turns to another pupil or lesson, and
 *   an answer for an earlier one is dropped.
 */

/** The server reads every lesson for a record, so it is not asked at each poll. */
const RECORD_MS = 10_000;

/** @type {View | undefined} */
let view;

/** @param {number} pupil */
export function openRecord(pupil) {
  write("record-summary", "Loading…");
  for (const id of ["record-tasks-box", "record-lessons-box", "record-note"]) show(id, false);
  turnTo({ pupil, recordDueAt: 0, isLoading: false });
}

/** @returns {Promise<void>} */
export async function updateRecord() {
  const asked = view;
  if (!asked || asked.isLoading) return;
  asked.isLoading = true;
  if (performance.now() >= asked.recordDueAt) await loadRecord(asked);
  if (asked === view) await loadLesson(asked);
  asked.isLoading = false;
}

/** @param {View} next */
function turnTo(next) {
  view = next;
  nameLesson(shownLesson(next));
  showInPlaceOfEvidence("Loading…");
  showInPlaceOfGames("Loading…");
}

/** @param {number} lesson */
function choose(lesson) {
  if (!view) return;
  turnTo({ ...view, chosen: lesson, isLoading: false });
  updateRecord();
}

/**
 * @param {View} shown
 * @returns {number} Until the teacher chooses, it is the latest lesson in which the pupil played.
 */
function shownLesson({ chosen, record }) {
  const { lesson, lessons } = current();
  const played = record?.lessons.filter(({ understanding }) => understanding !== null).at(-1);
  const exists = (/** @type {number | undefined} */ id) => lessons.some((it) => it.id === id);
  return [chosen, played?.id].find(exists) ?? lesson.id;
}

/** @param {number} id */
function nameLesson(id) {
  const { lesson, lessons } = current();
  const title = (lessons.find((it) => it.id === id) ?? lesson).title;
  for (const place of ["evidence-lesson", "games-lesson"]) write(place, `“${title}”`);
}

/**
 * @param {View} asked
 * @returns {Promise<void>}
 */
async function loadRecord(asked) {
  try {
    asked.record = await get(`players/${asked.pupil}/record`);
    asked.recordDueAt = performance.now() + RECORD_MS;
  } catch {
    if (asked === view && !asked.record)
      write("record-summary", "The server did not send the record. Trying again…");
  }
}

/**
 * @param {View} asked
 * @returns {Promise<void>}
 */
async function loadLesson(asked) {
  const lesson = shownLesson(asked);
  if (asked.record) showRecord(asked.record, lesson);
  const query = lesson === current().lesson.id ? "" : `?lesson=${lesson}`;
  /** @type {[MarkedGame[] | undefined, GameEvidence[] | undefined]} */
  const [games, evidence] = await Promise.all([
    get(`players/${asked.pupil}/games${query}`).catch(() => undefined),
    get(`players/${asked.pupil}/evidence${query}`).catch(() => undefined),
  ]);
  if (asked !== view) return;
  nameLesson(lesson);
  if (evidence) showEvidence(evidence);
  else showInPlaceOfEvidence("The server did not send the marks. Trying again…");
  if (games) showGames(games, current().pupils);
  else showInPlaceOfGames("The server did not send the games. Trying again…");
}

/**
 * @param {PupilRecord} record
 * @param {number} chosen
 */
function showRecord({ total, tasks, lessons }, chosen) {
  const marks = total === null ? "No total yet" : `Total ${total} out of 100`;
  write("record-summary", `${marks}, and ${presence(lessons)}.`);
  fill("record-tasks", tasks.map(taskRow).reverse());
  fill("record-lessons", lessons.map((lesson) => lessonRow(lesson, chosen)).reverse());
  show("record-tasks-box", tasks.length > 0);
  show("record-lessons-box", lessons.length > 0);
  show("record-note", lessons.length > 1);
}

/**
 * @param {TaskEntry} task
 * @returns {HTMLElement}
 */
function taskRow(task) {
  const parts = [make("bdi", {}, task.title), dayInWords(task.date), markInWords(task)];
  return make("tr", {}, ...parts.map((part) => make("td", {}, part)));
}

/**
 * @param {LessonEntry} lesson
 * @param {number} chosen
 * @returns {HTMLElement}
 */
function lessonRow({ id, title, date, attendance, game, understanding, points }, chosen) {
  const button = make(
    "button",
    { id: `record-lesson-${id}`, className: "link", onclick: () => choose(id) },
    make("bdi", {}, title),
  );
  button.setAttribute("aria-pressed", String(id === chosen));
  const parts = [
    button,
    dayInWords(date),
    attendance ? ATTENDANCE[attendance] : "",
    gameInWords(game ?? ""),
    understanding ? labelTag(understanding) : "",
    understanding ? String(points) : "",
  ];
  const cells = parts.map((part) => make("td", {}, part));
  return make("tr", { className: id === chosen ? "chosen" : "" }, ...cells);
}
