// Draws who is here, and the leaderboard.

import { byId, fill, make, nameTag, rankRow, show, withAria } from "../shared/dom.js";
import { say } from "../shared/page-language.js";
import { markedButton, needsWording, setValue, tell } from "./drawing.js";
import { DOUBLE_TAP_MS } from "./model.js";

/** @import { People, State } from "./model.js" */

/** A longer list of people gets a search field. */
const MOST_WITHOUT_SEARCH = 8;

/** @param {State} state */
export function drawPeople(state) {
  const { people, now, me } = state;
  const { rows, search, more, isStale } = people;
  drawLeaderboard(state);
  show("member", me !== null);
  tell("alias", me?.alias ? { id: "play.people.alias", name: me.alias } : null);
  byId("who").classList.toggle("shifting", now - people.shiftedAt < DOUBLE_TAP_MS);
  show("find", rows.length > MOST_WITHOUT_SEARCH || search !== "");
  setValue("find", search);
  if (!needsWording("people", [rows, search, more, isStale])) return;
  const found = rows.filter(({ name }) => folded(name).includes(folded(search)));
  fill("who", found.map(personRow));
  tell(
    "who-note",
    found.length === 0 && (rows.length ? "play.people.not_found" : "play.people.nobody"),
    more > 0 && { id: "play.people.more", more },
    isStale && "play.people.stale",
  );
}

/**
 * @param {string} text
 * @returns {string} It has no case and no accents.
 */
function folded(text) {
  return text.trim().normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {People["rows"][number]} person
 * @returns {HTMLElement}
 */
function personRow({ name, doing }) {
  const note = make("small", {}, say(`play.people.doing.${doing}`));
  const row = make("li", { className: doing }, nameTag(name), note);
  if (doing === "match" || doing === "gone") return row;
  const id = `Invite-${encodeURIComponent(name)}`;
  const button = markedButton(
    { id, className: "small" },
    { match: name },
    say("play.people.invite"),
  );
  row.append(withAria("label", say("play.people.invite_name", { name }), button));
  return row;
}

/** @param {State} state */
function drawLeaderboard({ board, points, me }) {
  if (!board || !needsWording("leaderboard", [board, points, me])) return;
  fill("top", board.top.map(rankRow));
  tell(
    "top-note",
    board.top.length === 0 && "play.top.empty",
    board.top_more > 0 && { id: "play.top.more", more: board.top_more },
    me ? "play.top.how" : "play.top.guest",
    me && points !== null && { id: "play.top.yours", count: points },
  );
  tell("totals", { id: "play.top.totals", ...board });
}
