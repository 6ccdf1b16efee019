// The board's lists: the leaders, the matches, and who is in.

import { byId, countdown, counted, make, nameTag, rankRow, show, write } from "../shared/dom.js";
import { shrinkToFit, takeTurns } from "./fit.js";

/** @import {BoardReport, MatchSummary} from "../../types/api.js" */

const NAME_SIZES_REM = [1.1, 1, 0.9];

/** In a row, a name or a list of piles with more characters than this is set smaller. */
const LONGEST_LARGE = { name: 18, piles: 9 };

/** @param {BoardReport} board */
export function showLeaders({ top, top_more, tournament, pause }) {
  const standings = tournament?.standings ?? top;
  const more = tournament?.more ?? top_more;
  write("leaders-title", tournament ? "Tournament" : "Top ten");
  write("countdown", tournament ? countdown(tournament.seconds_left) : "");
  const advice = tournament
    ? "Ask for a match. Each win is a point."
    : "Win a challenge or a match to get here first.";
  write("no-top", pause === null ? advice : "Nobody has a point yet.");
  show("no-top", standings.length === 0);
  const points = counted(standings.at(-1)?.points ?? 0, "point");
  showRows("top", [...standings.map(rankRow), ...andMore(more, ` with ${points}`)]);
}

/** @param {BoardReport} board */
export function showMatches({ matches, matches_in_progress, game, rules }) {
  write("match-count", matches_in_progress ? String(matches_in_progress) : "");
  show("no-matches", matches.length === 0);
  write("game", game);
  write("rules", rules);
  showRows("matches", [...matches.map(matchRow), ...andMore(matches_in_progress - matches.length)]);
}

/** @param {BoardReport} board */
export function showPlayers({ players, named, door_closed, list_only, local_only }) {
  const advice = list_only
    ? "Scan your own card, or type the code that is on it."
    : door_closed
      ? "The door is closed to new names, so only those who have one can come back."
      : `${local_only ? "Open the address" : "Scan the code"} and take a name.`;
  write("no-players", `Nobody is in yet. ${advice}`);
  show("no-players", named === 0);
  const list = byId("players");
  list.replaceChildren(...players.map(nameItem), ...andMore(named - players.length));
  shrinkToFit(list, NAME_SIZES_REM);
  takeTurns(list);
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameItem(name) {
  return make("li", {}, nameTag(name));
}

/**
 * @param {number} count How many the server has left out of a list.
 * @param {string} [detail]
 * @returns {HTMLElement[]} The item that says so, if there are any.
 */
export function andMore(count, detail = "") {
  return count > 0 ? [make("li", { className: "more" }, `and ${count} more${detail}`)] : [];
}

/**
 * @param {MatchSummary} match
 * @returns {HTMLElement}
 */
function matchRow({ players, piles, to_move }) {
  const names = players.map(nameTag);
  names[to_move].classList.add("mover");
  const isLong = piles.join(" ").length > LONGEST_LARGE.piles;
  const half = Math.ceil(piles.length / 2);
  const lines = isLong ? [piles.slice(0, half), piles.slice(half)] : [piles];
  const text = lines.map((line) => line.join(" ")).join("\n");
  const sizes = make("span", { className: isLong ? "piles long" : "piles" }, text);
  return make("li", {}, names[0], sizes, names[1]);
}

/**
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
function showRows(id, rows) {
  const list = byId(id);
  list.replaceChildren(...rows);
  for (const name of list.querySelectorAll(".name"))
    name.classList.toggle("long", [...(name.textContent ?? "")].length > LONGEST_LARGE.name);
  takeTurns(list);
}
