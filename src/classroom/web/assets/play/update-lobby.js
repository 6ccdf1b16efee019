// The part of the reducer that deals with the time between games: the menu, the other people, and
// waiting for a match.

import { isAsking, isBusy, levelOf, screenOf } from "./model.js";
import { OURS, canClaim } from "./model-study.js";
import { isToDo, taskOf } from "./model-tasks.js";
import { announce, ask, askOnce, clearNotices, refresh } from "./step.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { ListedGame } from "../../types/events.js"
 * @import { EventOf, People, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

const POLL_MS = 3000;

/** With the lists out of sight, a named player's page still has to notice a new lesson. */
const LESSON_POLL_MS = 30000;

/** The list of people keeps its order for this long after a finger has left it. */
const STILL_MS = 5000;

/** Those who have left stay listed while the list keeps its order, so it needs a bound. */
const MOST_ROWS = 600;

const alphabet = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {State} state
 * @param {ListedGame[]} games
 */
export function listGames(state, games) {
  state.games = games;
  const isListed = (/** @type {string} */ name) => games.some(({ game }) => game === name);
  if (!isListed(state.menu.game)) setMenu(state, { game: games[0].game });
  const chosen = games.find(({ game }) => game === state.menu.game);
  state.menu.piles ||= chosen?.piles.join(" ") ?? "";
  if (!isListed(state.menu.challenge)) state.menu.challenge = "";
  const { study } = state;
  if (!isListed(study.game)) study.game = "";
  const known = state.usualGame ? [...games, state.usualGame] : games;
  study.sheets = study.sheets.filter(
    (sheet) =>
      sheet.task !== null ||
      known.some(({ game, rules }) => game === sheet.game && rules === sheet.rules),
  );
  if (study.screen === "claims" && !canClaim(state)) study.screen = "menu";
}

/**
 * @param {State} state
 * @param {Partial<State["menu"]>} change
 */
export function setMenu({ menu, games }, change) {
  const listed = games.find(({ game }) => game === change.game && game !== menu.game);
  Object.assign(menu, change);
  if (listed) menu.piles = listed.piles.join(" ");
}

/**
 * @param {Step} step
 * @param {NonNullable<State["wanted"]>} wanted
 * @param {string[]} [lines] What to send this time, if it is not what would start another.
 */
export function askForGame(step, wanted, lines = wanted.lines) {
  const { state } = step;
  if (isBusy(state) || isAsking(state, "start") || (state.wait && wanted.kind !== "match")) return;
  state.wanted = wanted;
  askOnce(step, "start", ...lines);
}

/** @param {Step} step */
export function play(step) {
  const { game, first, piles } = step.state.menu;
  const level = levelOf(step.state);
  const lines = [`level ${level}`, `first ${first}`, `play ${game} ${piles}`];
  askForGame(step, { kind: "practice", lines });
}

/** @param {Step} step */
export function challenge(step) {
  askForGame(step, { kind: "challenge", lines: [`challenge ${step.state.menu.challenge}`] });
}

/**
 * @param {Step} step
 * @param {string} [name] Whom to invite, or whose invitation to accept.
 */
export function match(step, name) {
  askForGame(step, { kind: "match", lines: [name === undefined ? "match" : `match ${name}`] });
}

/**
 * An invitation never scores in a tournament, and `again` knows only of a match that had a result.
 * @param {State} state
 * @returns {boolean} Whether another game like this one is a match against the same person.
 */
export function isRematch({ game, status }) {
  if (!game || game.start.computer || game.isInTournament) return false;
  return game.result !== "none" && status?.last !== null;
}

/**
 * @param {State} state
 * @returns {string[] | null} What starts another game like the last, if anything does.
 */
export function linesForAgain(state) {
  const { game } = state;
  if (!game) return null;
  if (game.task !== null) return isToDo(taskOf(state, game.task)) ? [`task ${game.task}`] : null;
  return game.start.kind === "match" ? ["match"] : game.again;
}

/** @param {Step} step */
export function again(step) {
  const { game } = step.state;
  const lines = linesForAgain(step.state);
  if (!game || !lines) return;
  const wanted = { kind: game.start.kind, lines, aim: game.aim };
  askForGame(step, wanted, isRematch(step.state) ? ["again"] : lines);
}

/** @param {Step} step */
export function cancel(step) {
  if (step.state.wait) askOnce(step, "cancel", "cancel");
}

/**
 * @param {Step} step
 * @param {string} name
 */
export function decline(step, name) {
  const { state } = step;
  if (!state.inviters.includes(name)) return;
  state.inviters = state.inviters.filter((other) => other !== name);
  ask(step, { purpose: "decline" }, `decline ${name}`);
}

/** @param {Step} step */
export function menu(step) {
  const { state } = step;
  if (!state.game?.result) return;
  clearNotices(state);
  state.game = state.advice = null;
  state.polledAt = -Infinity;
  refresh(step);
}

/**
 * @param {State} state
 * @param {EventOf<"prompt">} prompt
 */
export function prompted(state, prompt) {
  const why = prompt.for === "wait" ? prompt.why : null;
  if (why === "paused") {
    state.pause ??= { message: "", since: state.now };
    return;
  }
  // The opponent's grace time stands still during a pause.
  if (state.pause && state.awayUntil !== null) state.awayUntil += state.now - state.pause.since;
  state.pause = null;
  if (why === "pairing") {
    state.wait ??= { note: "It starts as soon as an opponent is free." };
    state.game = state.quiz = state.advice = null;
  } else if (state.link.stage === "online") state.wait = null;
}

/**
 * Polling does not count as activity on the server, so it never has to stop.
 * @param {Step} step
 */
export function keepFresh({ state, effects }) {
  const isEngaged = isBusy(state) || state.wait !== null;
  const isWanted = state.link.stage === "online" && (!isEngaged || state.me !== null);
  if (!isWanted || state.now - state.polledAt < (isEngaged ? LESSON_POLL_MS : POLL_MS)) return;
  state.polledAt = state.now;
  effects.push({ kind: "poll", withBoard: screenOf(state) === "menu" });
}

/**
 * @param {Step} step
 * @param {Lobby | null} lobby It is null if the poll failed.
 * @param {BoardReport | null} board
 */
export function polled(step, lobby, board) {
  const { state } = step;
  state.people.isStale = lobby === null;
  if (board) {
    const { top, top_more, won, lost, online } = board;
    state.board = { top, top_more, won, lost, online };
    state.place.title = board.class_title;
  }
  if (!lobby) return;
  state.isDoorClosed = lobby.door_closed;
  // The answer shows that the player is still connected, and so belongs to the new lesson too.
  if (lobby.lesson !== state.place.lesson) refresh(step);
  Object.assign(state.place, { lesson: lobby.lesson, isListOnly: lobby.list_only, isGone: false });
  if (state.status) {
    const can_review = lobby.hints && state.status.last !== null;
    Object.assign(state.status, { hints: lobby.hints, can_review });
  }
  followRules(step, lobby);
  listPeople(state, lobby);
}

/**
 * The teacher's made-up game keeps its name when its rules change, so both are compared.
 * @param {Step} step
 * @param {Lobby} lobby
 */
function followRules(step, { game, rules }) {
  const { state } = step;
  const { place, menu, study } = state;
  if (state.link.stage !== "online" || (game === place.game && rules === place.rules)) return;
  Object.assign(place, { game, rules });
  if (state.status) state.status.game = game;
  ask(step, { purpose: "refresh" }, "games", "rules");
  if (game === OURS) {
    if (menu.game !== game) Object.assign(menu, { game, piles: "" });
    study.game = "";
  }
  const when = isBusy(state) ? "After this, today’s game is" : "Today’s game is now";
  announce(state, `${when} “${game}”. ${rules}`);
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
