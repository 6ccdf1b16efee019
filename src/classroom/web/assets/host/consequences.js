// What each of the teacher's actions would do just now, in sentences for its confirmation.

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
 * @param {Pupil} pupil
 * @returns {boolean}
 */
export function isInQuiz({ doing }) {
  return doing === "quiz";
}

/**
 * @param {Pupil} pupil
 * @returns {boolean} Whether deleting the names with no games would delete this one.
 */
export function isUnplayed({ has_games, listed }) {
  return !has_games && !listed;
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
export function ofEndingLesson({ lesson, pupils }) {
  const playing = pupils.filter(isPlaying).length;
  return thoseThatApply(
    "Its attendance, points and labels are fixed in the gradebook, and it cannot be taken up again. The labels are those of the game that the class worked on most.",
    "Pupils can still play, and do open tasks. Only the tasks count until you start the next lesson.",
    playing > 0 &&
      `${counted(playing, "pupil is", "pupils are")} playing. Every game in hand goes on, but earns no points.`,
    (lesson.tournament?.seconds_left ?? 0) > 0 && "The tournament ends.",
    lesson.pause !== null && "The pause is lifted.",
  );
}

/**
 * @param {number} id
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofDeletingLesson(id, snapshot) {
  const always = [
    "Its attendance, points, labels and games go from the gradebook, and cannot be brought back. So do the games played between it and the next lesson. The games come off the scoreboard.",
    "The pupils keep their names. Tasks and their marks are not touched.",
  ];
  if (id !== snapshot.lesson.id) return always;
  return [
    ...always,
    "A new lesson starts, so the leaderboard, the streaks and the figures start again.",
    ...ofReplacingLesson(snapshot),
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
function ofReplacingLesson({ lesson, pupils }) {
  const playing = pupils.filter(isPlaying).length;
  const sitting = pupils.filter(isInQuiz).length;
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
function ofClearingBoard({ chart_revealed, claims_shown, demonstration }) {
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
export function ofStartingTournament(snapshot) {
  const { lesson } = snapshot;
  return lesson.ended
    ? [
        "It starts the next lesson, and the board shows its standings.",
        ...ofStartingLesson(snapshot),
      ]
    : ["The board shows its standings.", ...ofClearingBoard(lesson)];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofEndingTournament({ lesson }) {
  const cover = boardCover(lesson);
  return [
    "Matches in progress go on, but will not score in it.",
    cover === ""
      ? "The board shows the podium."
      : `The board shows the podium once you take ${cover} off it.`,
  ];
}

/**
 * @param {LessonReport} lesson
 * @returns {string} What is on the board in place of a tournament's standings, if anything is.
 */
export function boardCover({ chart_revealed, claims_shown, demonstration }) {
  const parts = thoseThatApply(
    demonstration !== null && "your game",
    chart_revealed && "the chart",
    claims_shown !== "none" && "the claims",
  );
  return new Intl.ListFormat("en-GB").format(parts);
}

/** @returns {string[]} */
export function ofClearingPodium() {
  return ["The standings go from this page too, and cannot be shown again."];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofDeletingSimulated({ pupils }) {
  const simulated = pupils.filter((pupil) => pupil.simulated);
  const names = new Set(simulated.map(({ name }) => name));
  const opponents = pupils.filter((it) => !it.simulated && names.has(it.opponent ?? "")).length;
  return thoseThatApply(
    `${counted(simulated.length, "simulated pupil goes", "simulated pupils go")} for good. Their games come off the scoreboard.`,
    "Every match against them goes too, with the points that real pupils won from them.",
    opponents > 0 &&
      `${counted(opponents, "real pupil is", "real pupils are")} playing one of them. A match in hand counts for nobody.`,
    "Real pupils keep their names and their other games.",
  );
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofDeletingUnplayed({ lesson, pupils }) {
  const unplayed = pupils.filter(isUnplayed);
  const online = unplayed.filter((pupil) => pupil.online).length;
  const removed = unplayed.filter((pupil) => pupil.removed).length;
  return thoseThatApply(
    `${counted(unplayed.length, "name has", "names have")} no game in any lesson, and no work on a task. Each goes for good, with its code and its row in the gradebook.`,
    online > 0
      ? `${counted(online, "of them is", "of them are")} online, and will be disconnected.`
      : "None of them is online.",
    removed > 0 && `You removed ${removed} of them. Those names can be taken again.`,
    pupils.some(({ listed }) => listed) &&
      "Everybody on the class list stays, with games or without.",
    lesson.list_only
      ? "The class is closed to names that are not on its list, so they cannot take a name again."
      : lesson.door_closed &&
          "The door is closed, so they cannot take a name again until you open it.",
  );
}

/**
 * @param {Pupil} pupil
 * @returns {string[]}
 */
export function ofDeletingPupil(pupil) {
  const { simulated, online, opponent } = pupil;
  return thoseThatApply(
    "Their name, their code, their marks for every task, and their attendance and games in every lesson go, and cannot be brought back. The games come off the scoreboard.",
    simulated
      ? "Every match against them goes too, with the points that others won from them."
      : "Their opponents keep their matches against them.",
    online && "They are disconnected.",
    isInQuiz(pupil) && "Their quiz in hand ends.",
    isPlaying(pupil) &&
      (opponent === null
        ? "Their game in hand ends."
        : `Their match in hand ${simulated ? "counts for nobody" : "goes to their opponent"}.`),
  );
}

/**
 * @param {Pupil} pupil
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofRemoving(pupil, { lesson }) {
  return thoseThatApply(
    "They are disconnected and off the leaderboard until you let them back in.",
    isPlaying(pupil) && "They give up their game in hand, and it cannot be taken up again.",
    isInQuiz(pupil) && "Their quiz in hand stops. One that you set keeps its answers.",
    !lesson.door_closed && !lesson.list_only && "The door is open, so they can take another name.",
  );
}

/** @returns {string[]} */
export function ofNewCode() {
  return [
    "The old code stops working.",
    "They are connected, so their screen shows the new one too. If somebody else is using their name, remove them first.",
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofReprinting({ pupils }) {
  const older = cardHolders(pupils).filter((pupil) => !pupil.can_reprint);
  return [
    `${counted(older.length, "pupil has", "pupils have")} a code from an earlier version of laststick, which cannot be printed again. They get new codes, and their old cards stop working.`,
    "Everybody else keeps their code. From now on, printing changes no code.",
  ];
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

/**
 * @param {Pupil} pupil
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofNewCard({ online, removed, listed }, { lesson }) {
  return thoseThatApply(
    "The card has a new code. Their old card and code stop working.",
    online &&
      "They are connected, so their screen shows the new one too. If somebody else is using their name, remove them first.",
    removed && "The card will not work until you let them back in.",
    lesson.list_only &&
      !listed &&
      "They are not on the list, so the card will not work while the class is closed to other names.",
  );
}
