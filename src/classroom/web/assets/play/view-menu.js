// Draws the menu: tasks, games against the computer, the other people, and the leaderboard.

import {
  byId,
  counted,
  fill,
  make,
  nameTag,
  rankRow,
  show,
  withAria,
  write,
} from "../shared/dom.js";
import { enable, hasChanged, markedButton, setValue } from "./drawing.js";
import { DOUBLE_TAP_MS, hasClassic, isAsking, levelOf, takesNewNames } from "./model.js";
import { OWN, canClaim, isOwn, studiedGame } from "./model-study.js";
import { isToDo, tasksToDo } from "./model-tasks.js";
import { drawTasks } from "./view-tasks.js";

/** @import { People, State } from "./model.js" */

/** @type {Record<People["rows"][number]["doing"], string>} */
const DOING = {
  waiting: "wants a match",
  ready: "free",
  practice: "practising",
  challenge: "in a challenge",
  quiz: "in a quiz",
  match: "in a match",
  gone: "has left",
};

const NO_POINTS = "You made this game up, so it earns no points.";

/** A longer list of people gets a search field. */
const MOST_WITHOUT_SEARCH = 8;

/** @param {State} state */
export function drawMenu(state) {
  for (const id of ["play", "challenge", "match"]) enable(byId(id), !isAsking(state, "start"));
  const hasTask = tasksToDo(state).length > 0;
  for (const id of ["play", "match"]) byId(id).classList.toggle("main", !hasTask);
  drawTasks(state);
  drawPractice(state);
  drawStudy(state);
  drawChallenge(state);
  drawIdentity(state);
  drawPeople(state);
  drawLeaderboard(state);
}

/** @param {State} state */
function drawPractice(state) {
  const { games, menu } = state;
  const names = games.map(({ game }) => game);
  if (hasChanged("games", names)) {
    const radio = (/** @type {string} */ value) =>
      make(
        "label",
        {},
        make("input", { type: "radio", name: "game", value }),
        make("span", {}, value),
      );
    fill("games", names.map(radio));
  }
  /** @type {Record<string, string>} */
  const chosen = { game: menu.game, level: levelOf(state), first: menu.first };
  for (const input of byId("practice").querySelectorAll("input")) {
    if (input.type === "radio") input.checked = chosen[input.name] === input.value;
  }
  show("classic", hasClassic(state));
  const rules = games.find(({ game }) => game === menu.game)?.rules ?? "";
  write("game-rules", isOwn(state, menu.game) ? `${rules} ${NO_POINTS}` : rules);
  setValue("start-piles", menu.piles);
}

/**
 * @param {State} state
 * @param {string} id A list of options.
 * @param {string} chosen It is empty for the lesson's game, which a task may have replaced.
 */
function drawGameList({ games, status, place, tasks }, id, chosen) {
  const names = games.map(({ game }) => game);
  const isTasks =
    status?.game !== place.game && tasks.some((task) => isToDo(task) && task.game === status?.game);
  const whose = isTasks ? "Your task’s game" : "Today’s game";
  const today = status ? `${whose} (${status.game})` : whose;
  if (hasChanged(id, [names, today])) {
    const options = names.map((value) => make("option", { value }, value));
    fill(id, [make("option", { value: "" }, today), ...options]);
  }
  setValue(id, chosen);
}

/** @param {State} state */
function drawStudy(state) {
  drawGameList(state, "study-game", state.study.game);
  show("open-claims", canClaim(state));
  show("no-claims", !canClaim(state) && studiedGame(state) !== undefined);
  enable(byId("take-quiz"), !isAsking(state, "quiz"));
  // A game of that name that the host has configured leaves no room for the player's.
  show("open-what-if", isOwn(state, OWN) || state.games.every(({ game }) => game !== OWN));
}

/** @param {State} state */
function drawChallenge(state) {
  const { menu, status, me, place } = state;
  drawGameList(state, "challenge-game", menu.challenge);
  show("challenge-points", isOwn(state, menu.challenge));
  write("challenge-points", NO_POINTS);
  write(
    "challenge-note",
    me
      ? "Beat the perfect opponent three times in a row to master a game."
      : `Can you beat the perfect opponent? ${place.isListOnly ? "Sign in" : "Take a name"} first to keep your streak and master a game.`,
  );
  const streaks = (status?.streaks ?? []).filter(({ streak, mastered }) => streak || mastered);
  show("streaks", streaks.length > 0);
  if (!hasChanged("streaks", [streaks, me])) return;
  const rows = streaks.map(({ game, streak, mastered }) =>
    make(
      "li",
      {},
      make("b", {}, game),
      `: streak ${streak}${mastered && me ? ", mastered ★" : ""}`,
    ),
  );
  fill("streaks", rows);
}

/** @param {State} state */
function drawIdentity(state) {
  const { me, entry, entryProblem, place } = state;
  byId("people").classList.toggle("named", me !== null);
  show("guest", me === null);
  show("member", me !== null);
  show("join-form", takesNewNames(state));
  write("guest-note", guestNote(state));
  if (hasChanged("list-only", place.isListOnly) && place.isListOnly) {
    byId("have-code", HTMLDetailsElement).open = true;
  }
  byId("guest").setAttribute("aria-busy", String(entry !== null));
  write("join-problem", entryProblem);
  show("alias", Boolean(me?.alias));
  write("alias", me?.alias ? `Other players see you as ${me.alias}.` : "");
}

/**
 * @param {State} state
 * @returns {string}
 */
function guestNote({ place, isDoorClosed }) {
  if (place.isListOnly) return "Sign in with your card: scan its QR code, or type its code here.";
  return isDoorClosed
    ? "No new names are being taken just now. You can still rejoin with a code."
    : "Take a name to play matches and get on the leaderboard.";
}

/** @param {State} state */
function drawPeople({ people, now, me }) {
  const { search, more, isStale } = people;
  const rows = me ? people.rows : [];
  byId("who").classList.toggle("shifting", now - people.shiftedAt < DOUBLE_TAP_MS);
  show("find", rows.length > MOST_WITHOUT_SEARCH || search !== "");
  setValue("find", search);
  if (!hasChanged("people", [rows, search, more, isStale])) return;
  const found = rows.filter(({ name }) => folded(name).includes(folded(search)));
  fill("who", found.map(personRow));
  const notes = [
    rows.length === 0 && "Nobody else is here yet.",
    rows.length > 0 && found.length === 0 && "Nobody here has that name.",
    more > 0 && `${more} more are here, too many to list.`,
    isStale && "This list may be out of date: the server is not answering.",
  ];
  write("who-note", notes.filter(Boolean).join(" "));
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
  const row = make("li", { className: doing }, nameTag(name), make("small", {}, DOING[doing]));
  if (doing === "match" || doing === "gone") return row;
  const id = `Invite-${encodeURIComponent(name)}`;
  const button = markedButton({ id, className: "small" }, { match: name }, "Invite");
  row.append(withAria("label", `Invite ${name}`, button));
  return row;
}

/** @param {State} state */
function drawLeaderboard({ board, points, me }) {
  if (!board || !hasChanged("leaderboard", [board, points, me])) return;
  fill("top", board.top.map(rankRow));
  const notes = [
    board.top.length === 0 && "No points yet.",
    board.top_more > 0 && `The last place is shared with ${board.top_more} more.`,
    me ? "Win a challenge or a match for a point." : "Only players with a name earn points.",
    me && points !== null && `You have ${counted(points, "point")}.`,
  ];
  write("top-note", notes.filter(Boolean).join(" "));
  write("totals", `All players: ${board.won} won, ${board.lost} lost, ${board.online} online.`);
}
