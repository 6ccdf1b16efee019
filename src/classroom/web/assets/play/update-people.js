// The part of the reducer that polls for the class: its lesson, who is here, and the leaderboard.

import { isBusy, screenOf } from "./model.js";
import { announce, ask } from "./step.js";
import { probe, stop } from "./update-link.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { People, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

const POLL_MS = 3000;

/** A new lesson ends a named player's game, so during one there is little to learn. */
const BUSY_POLL_MS = 30000;

/** The list of people keeps its order for this long after a finger has left it. */
const STILL_MS = 5000;

/** Those who have left stay listed while the list keeps its order, so it needs a bound. */
const MOST_ROWS = 600;

const alphabet = new Intl.Collator(undefined, { numeric: true });

/**
 * Polling does not count as activity on the server, so it never has to stop.
 * @param {Step} step
 */
export function keepFresh({ state, effects }) {
  const interval = isBusy(state) ? BUSY_POLL_MS : POLL_MS;
  if (state.link.stage !== "online" || state.now - state.polledAt < interval) return;
  state.polledAt = state.now;
  effects.push({ kind: "poll", withBoard: screenOf(state) === "menu" });
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 */
export function notePlace({ place, menu }, { lesson, game, rules, list_only, door_closed }) {
  if (place.game && (game !== place.game || rules !== place.rules)) {
    Object.assign(menu, { game: "", piles: null });
  }
  Object.assign(place, { lesson, game, rules, isGone: false });
  Object.assign(place, { isListOnly: list_only, isDoorClosed: door_closed });
}

/**
 * @param {Step} step
 * @param {Lobby | null} lobby It is null if the poll failed.
 * @param {BoardReport | null} board
 */
export function polled(step, lobby, board) {
  const { state } = step;
  const { place, status } = state;
  state.people.isStale = lobby === null;
  if (board) {
    const { top, top_more, won, lost, online } = board;
    state.board = { top, top_more, won, lost, online };
    place.title = board.class_title;
  }
  if (!lobby || state.link.stage !== "online") return probe(step);
  if (state.code && lobby.lesson !== place.lesson) {
    // Somebody else may be sitting here in the new lesson.
    if (!state.hasJustSignedIn) return stop(step, "asking", "play.who.lesson");
    state.seen = { lesson: lobby.lesson, at: state.date };
  }
  state.hasJustSignedIn = false;
  if (status) {
    Object.assign(status, { hints: lobby.hints, can_review: lobby.hints && status.last !== null });
  }
  // The teacher's made-up game keeps its name when its rules change, so both are compared.
  if (lobby.game !== place.game || lobby.rules !== place.rules) {
    ask(step, { purpose: "refresh" }, "games", "rules");
    if (screenOf(state) !== "menu") announce(state, { id: "play.news.game", game: lobby.game });
  }
  notePlace(state, lobby);
  listPeople(state, lobby);
}

/**
 * The list is alphabetical. While it is in use, nobody changes places: those who have left keep
 * their rows, and newcomers go at the end.
 * @param {State} state
 * @param {Lobby} lobby
 */
function listPeople({ people, me, now }, { players, more }) {
  const others = players
    .filter(({ name }) => name !== (me?.alias ?? me?.name))
    .sort((one, other) => alphabet.compare(one.name, other.name));
  /** @type {People["rows"]} */
  let rows = others;
  if (people.isPointedAt || now - people.usedAt < STILL_MS) {
    const doing = new Map(others.map((player) => [player.name, player.doing]));
    const listed = new Set(people.rows.map(({ name }) => name));
    rows = people.rows.map(({ name }) => ({ name, doing: doing.get(name) ?? "gone" }));
    rows = [...rows, ...others.filter(({ name }) => !listed.has(name))].slice(0, MOST_ROWS);
  }
  if (people.rows.some(({ name }, at) => name !== rows[at]?.name)) people.shiftedAt = now;
  Object.assign(people, { rows, more });
}
