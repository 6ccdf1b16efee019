// What the teacher's actions would do just now, where more than one confirmation has to say so.

import { counted } from "../shared/dom.js";

/**
 * @import {LessonReport, Pupil} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/**
 * @param {Pupil} pupil
 * @returns {boolean}
 */
export function isPlaying({ doing }) {
  return doing === "practice" || doing === "challenge" || doing === "match";
}

/**
 * @param {Pupil[]} pupils
 * @returns {Pupil[]} Those who get a card when the whole class does, by the server's rule.
 */
export function cardHolders(pupils) {
  const real = pupils.filter(({ simulated, removed }) => !simulated && !removed);
  const listed = real.filter((pupil) => pupil.listed);
  return listed.length > 0 ? listed : real;
}

/**
 * @param {...(string | false)} sentences
 * @returns {string[]}
 */
export function thoseThatApply(...sentences) {
  return sentences.filter((sentence) => sentence !== false);
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofStartingLesson(snapshot) {
  return [
    snapshot.lesson.ended
      ? "The leaderboard, the streaks and the figures start again. The last lesson’s stay in the gradebook."
      : "This lesson ends, and its attendance, points and labels are fixed in the gradebook. The leaderboard, the streaks and the figures start again.",
    ...thoseThatApply(snapshot.tasks.some(({ open }) => open) && "Open tasks stay open."),
    ...ofReplacingLesson(snapshot),
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofReplacingLesson({ lesson, pupils }) {
  const playing = pupils.filter(isPlaying).length;
  const sitting = pupils.filter(({ doing }) => doing === "quiz").length;
  const { tournament } = lesson;
  return thoseThatApply(
    playing > 0 &&
      `${counted(playing, "pupil is", "pupils are")} playing. Every game in hand ends with no result.`,
    sitting > 0 &&
      `${counted(sitting, "pupil is", "pupils are")} in a quiz. Every quiz in hand stops, but one that you set keeps its answers and can be finished later.`,
    tournament !== null &&
      (tournament.seconds_left > 0
        ? "The tournament ends, with no podium."
        : "The podium comes off the board."),
    lesson.pause !== null && "The pause is lifted.",
    lesson.door_closed &&
      (lesson.list_only
        ? "The door opens, but the class stays closed to names that are not on its list."
        : "The door opens to new names."),
    ...ofClearingBoard(lesson),
  );
}

/**
 * @param {LessonReport} lesson
 * @returns {string[]}
 */
export function ofClearingBoard({ chart_revealed, claims_shown, demonstration }) {
  return thoseThatApply(
    chart_revealed && "The chart comes off the board.",
    claims_shown !== "none" && "The claims come off the board.",
    demonstration !== null && "Your game on the board ends.",
  );
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofUndoingImport({ pupils }) {
  const added = pupils.filter(({ imported }) => imported === "added");
  const played = added.filter((pupil) => pupil.has_games).length;
  const changed = pupils.filter(({ imported }) => imported === "changed").length;
  return thoseThatApply(
    added.length > played &&
      `${counted(added.length - played, "pupil whom it added is", "pupils whom it added are")} deleted, and their cards stop working.`,
    played > 0 &&
      `${counted(played, "has played since, and stays", "have played since, and stay")}.`,
    changed > 0 &&
      `${counted(changed, "pupil gets", "pupils get")} back the name, id and number that they had before.`,
  );
}
