// Starting and ending a tournament, and its full standings.

import { wholeNumber } from "../shared/digits.js";
import { byId, countdown, fill, make, rankRow, rescueFocus, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { Refused } from "./api.js";
import { confirmed } from "./confirm.js";
import { ofClearingBoard, ofStartingLesson } from "./consequences.js";
import { change, current } from "./state.js";

/** @import {Snapshot} from "./state.js" */

/** @param {Snapshot} snapshot */
export function showTournament({ lesson: { tournament, aliases }, pupils }) {
  const { seconds_left: left = 0, standings = [], more = 0 } = tournament ?? {};
  show("tournament", tournament !== null);
  write("tournament-title", left ? "Tournament" : "The tournament is over.");
  write("countdown", left ? countdown(left) : "");
  write("stop-tournament", left ? "End it now" : "Take the podium off the board");
  show("tournament-form", !left);

  const names = new Map(
    aliases ? pupils.map(({ alias, name }) => [alias, `${name} (${alias})`]) : [],
  );
  const rows = standings.map((standing) => {
    const row = rankRow({ ...standing, name: names.get(standing.name) ?? standing.name });
    row.classList.toggle("no-point", standing.points === 0);
    return row;
  });
  if (more > 0) rows.push(make("li", { className: "soft" }, `and ${more} more in that place`));
  fill("standings", rows);
}

/**
 * @param {Snapshot} now
 * @returns {string[]}
 */
function ofStarting(now) {
  if (now.lesson.ended) return ["It starts the next lesson.", ...ofStartingLesson(now)];
  const replaced = now.lesson.tournament ? ["The last tournament’s standings are replaced."] : [];
  return [...replaced, ...ofClearingBoard(now.lesson)];
}

onPress("tournament-form", async () => {
  const minutes = wholeNumber(byId("minutes", HTMLInputElement).value);
  if (minutes === undefined) throw new Refused("Type the minutes as a whole number, like 10.");
  const { ended, claims_shown, demonstration, tournament } = current().lesson;
  const interrupts = ended || claims_shown !== "none" || demonstration || tournament;
  if (interrupts && !(await confirmed("Start a tournament?", "Start it", ofStarting))) return;
  await change("PUT", "tournament", { minutes });
  rescueFocus(byId("stop-tournament"));
});
onPress("stop-tournament", async () => {
  if (current().lesson.tournament?.seconds_left) {
    const describe = () => ["Matches in progress go on, but will not score in it."];
    if (await confirmed("End the tournament now?", "End it", describe))
      await change("DELETE", "tournament");
  } else {
    const describe = () => ["The standings go from this page too, and cannot be shown again."];
    if (await confirmed("Take the podium off the board?", "Take it off", describe))
      await change("DELETE", "podium");
  }
});
