// The tournament's card: starting and ending one, and its full standings.

import { wholeNumber } from "../shared/digits.js";
import { byId, countdown, fill, make, rankRow, rescueFocus, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { Refused } from "./api.js";
import { confirmed } from "./confirm.js";
import {
  boardCover,
  ofClearingPodium,
  ofEndingTournament,
  ofStartingTournament,
  thoseThatApply,
} from "./consequences.js";
import { change, current } from "./state.js";

/**
 * @import {LessonReport, Pupil, Standings} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/** @param {Snapshot} snapshot */
export function showTournament({ lesson, pupils }) {
  const { tournament } = lesson;
  const left = tournament?.seconds_left ?? 0;
  write("countdown", left ? countdown(left) : "");
  write("tournament-note", notes(lesson).join(" "));
  fill("standings", tournament ? standingRows(tournament, lesson.aliases ? pupils : []) : []);
  write("stop-tournament", left ? "End it now" : "Take the podium off the board");
  show("stop-tournament", tournament !== null);
  const hadFocus = byId("tournament-form").contains(document.activeElement);
  show("tournament-form", !left);
  if (hadFocus) rescueFocus(byId("stop-tournament"));
}

/**
 * @param {Standings} tournament
 * @param {Pupil[]} aliased Those whom the standings call by their aliases.
 * @returns {HTMLElement[]}
 */
function standingRows({ standings, more }, aliased) {
  const names = new Map(aliased.map(({ alias, name }) => [alias, `${name} (${alias})`]));
  const rows = standings.map((standing) => {
    const row = rankRow({ ...standing, name: names.get(standing.name) ?? standing.name });
    row.classList.toggle("no-point", standing.points === 0);
    return row;
  });
  if (more > 0) rows.push(make("li", { className: "soft" }, `and ${more} more in that place`));
  return rows;
}

/**
 * @param {LessonReport} lesson
 * @returns {string[]} What the teacher cannot tell from the card's controls.
 */
function notes(lesson) {
  const { tournament, pause } = lesson;
  const cover = boardCover(lesson);
  const isRunning = (tournament?.seconds_left ?? 0) > 0;
  const isOver = tournament !== null && !isRunning;
  return thoseThatApply(
    lesson.ended && "Starting a tournament starts the next lesson.",
    pause !== null && "The countdown does not run while the class is paused.",
    cover !== "" && isRunning && `On the board, the standings are covered by ${cover}.`,
    cover !== "" && isOver && `On the board, the podium is covered by ${cover}.`,
    cover !== "" && !isRunning && `Starting a tournament takes ${cover} off the board.`,
    isOver &&
      tournament.standings.length === 0 &&
      "Nobody in the class has a point from the last one.",
    isOver && tournament.standings.length > 0 && "Starting another replaces these standings.",
  );
}

onPress("tournament-form", async () => {
  const minutes = wholeNumber(byId("minutes", HTMLInputElement).value);
  if (minutes === undefined) throw new Refused("Type the minutes as a whole number, like 10.");
  const { ended, claims_shown, demonstration } = current().lesson;
  const interrupts = ended || claims_shown !== "none" || demonstration !== null;
  if (interrupts && !(await confirmed("Start a tournament?", ofStartingTournament, "Start it")))
    return;
  await change("PUT", "tournament", { minutes });
});
onPress("stop-tournament", async () => {
  if (current().lesson.tournament?.seconds_left) {
    if (await confirmed("End the tournament now?", ofEndingTournament, "End it"))
      await change("DELETE", "tournament");
  } else if (await confirmed("Take the podium off the board?", ofClearingPodium, "Take it off"))
    await change("DELETE", "podium");
});
