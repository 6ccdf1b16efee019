// What each of the teacher's actions would do just now, in sentences for its confirmation.

import { counted } from "../shared/dom.js";

/**
 * @import {Pupil} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/**
 * @param {Pupil} pupil
 * @returns {boolean}
 */
export function isPlaying({ doing }) {
  return doing !== "ready" && doing !== "waiting";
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
    "The leaderboard, the streaks and the figures start again. This lesson’s stay in its gradebook.",
    ...ofEndingLesson(snapshot),
  ];
}

/**
 * @param {number} id
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofDeletingLesson(id, snapshot) {
  const always =
    "Its games and its gradebook go, and cannot be brought back. They come off the scoreboard. The pupils keep their names.";
  if (id !== snapshot.lesson.id) return [always];
  return [
    always,
    "A new lesson starts, so the leaderboard, the streaks and the figures start again.",
    ...ofEndingLesson(snapshot),
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
function ofEndingLesson({ lesson, pupils }) {
  const playing = pupils.filter(isPlaying).length;
  const { tournament } = lesson;
  return thoseThatApply(
    playing > 0 &&
      `${counted(playing, "pupil is", "pupils are")} playing. Every game in hand ends with no result.`,
    tournament !== null &&
      (tournament.seconds_left > 0
        ? "The tournament ends, with no podium."
        : "The podium comes off the board."),
    lesson.pause !== null && "The pause is lifted.",
    lesson.door_closed && "The door opens to new names.",
    lesson.chart_revealed && "The chart comes off the board.",
  );
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofEndingTournament({ lesson }) {
  return [
    "Matches in progress go on, but will not score in it.",
    lesson.chart_revealed
      ? "The board shows the podium once you take the chart off it."
      : "The board shows the podium.",
  ];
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
  const unplayed = pupils.filter((pupil) => !pupil.has_games);
  const online = unplayed.filter((pupil) => pupil.online).length;
  const removed = unplayed.filter((pupil) => pupil.removed).length;
  return thoseThatApply(
    `${counted(unplayed.length, "name has", "names have")} no game in any lesson. Each goes for good, with its code and its row in the gradebooks.`,
    online > 0
      ? `${counted(online, "of them is", "of them are")} online, and will be disconnected.`
      : "None of them is online.",
    removed > 0 && `You removed ${removed} of them. Those names can be taken again.`,
    lesson.door_closed && "The door is closed, so they cannot take a name again until you open it.",
  );
}

/**
 * @param {Pupil} pupil
 * @returns {string[]}
 */
export function ofDeletingPupil(pupil) {
  const { simulated, online, opponent } = pupil;
  return thoseThatApply(
    "Their name, their code and their games in every lesson go, and cannot be brought back. The games come off the scoreboard.",
    simulated
      ? "Every match against them goes too, with the points that others won from them."
      : "Their opponents keep their matches against them.",
    online && "They are disconnected.",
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
    !lesson.door_closed && "The door is open, so they can take another name.",
  );
}

/** @returns {string[]} */
export function ofNewCode() {
  return [
    "The old code stops working.",
    "They are connected, so their screen shows the new one too. If somebody else is using their name, remove them first.",
  ];
}
