// Everything that the play page knows, and the questions that both the reducer and the views ask
// of it. Only update.js changes it.

import { chosenGame, freshStudy, isQuizzing } from "./model-study.js";
import { isToDo, taskOf } from "./model-tasks.js";

/**
 * @import { BoardReport, LessonId, LobbyPlayer } from "../../types/api.js"
 * @import { GameResult, Hint, Level, ListedGame, Mover, OwnTask, ServerEvent, Starter,
 *   WordedReview } from "../../types/events.js"
 * @import { Quiz, Study, Subject, Way } from "./model-study.js"
 * @import { Message } from "./wording.js"
 */

/**
 * @template {ServerEvent["event"]} Name
 * @typedef {Extract<ServerEvent, {event: Name}>} EventOf
 */
/**
 * @template {EventOf<"text">["topic"]} Name
 * @typedef {Extract<ServerEvent, {topic: Name}>} TopicOf
 */
/** @typedef {Extract<ServerEvent, {for: "move"}>["legal"]} Legal */
/**
 * What a guest has typed to get a name, or what a card's link has brought.
 * @typedef {{name: string} | {code: string, isCard?: boolean}} Entry
 */

/**
 * The class that the page is for.
 * @typedef {object} Place
 * @property {boolean} isKnown Until the server has said which it is, nothing stored is used.
 * @property {string | null} title It is null on a server with only one class.
 * @property {LessonId | null} lesson
 * @property {string} game The lesson's.
 * @property {string} rules That game's.
 * @property {boolean} isListOnly
 * @property {boolean} isDoorClosed
 * @property {boolean} isGone Whether it has been deleted, or has a new address.
 */

/**
 * Lines that have been sent and not yet answered in full.
 * @typedef {object} Request
 * @property {"arrive" | "enter" | "start" | "move" | "resign" | "cancel" | "decline" | "hint"
 *   | "review" | "refresh" | "claim" | "quiz" | "rules" | "open-task" | "take-up"} purpose
 * @property {{way: Way, words: string, rules: string, task: number | null}} [claim]
 * @property {"play" | "claims"} [next] What the player has made up rules for.
 * @property {number} [turn] The turn that a move answers.
 * @property {Entry | null} [entry] Only a request that says who the player is has this.
 * @property {Message | null} [aim] That of the game which it starts.
 */

/**
 * @typedef {object} Link
 * @property {"connecting" | "arriving" | "online" | "retrying" | "stopped" | "asking"} stage A
 *   `stopped` link waits for the player, and an `asking` one for them to say who they are.
 * @property {Message | null} why What ended the last connection, if there is anything to say.
 * @property {Message | null} obstacle Why the last attempt to open one failed.
 * @property {boolean} isSilent Whether an answer is overdue on a connection that is still open.
 * @property {number} heardAt
 * @property {number} askedAt
 */

/**
 * @typedef {object} Game
 * @property {EventOf<"started">} start
 * @property {number[]} piles
 * @property {EventOf<"moved"> | null} move The last move, if the page knows it.
 * @property {Legal | null} legal What the player's latest turn allowed.
 * @property {Record<Mover, number[][]>} faced The piles at each of a side's turns.
 * @property {Message[]} notes What has happened since the last move.
 * @property {GameResult | "none" | null} result It is null while the game goes on.
 * @property {number | null} task The task that started it, if it is against the computer.
 * @property {Message | null} aim What it is to show, if it plays out a claim.
 * @property {Pick<Hint, "step" | "winning"> | null} hint The last one in this position.
 * @property {boolean} isInTournament
 * @property {boolean} isStuck Whether the server has advised the player after it.
 * @property {boolean} isInDoubt Whether the server has yet to confirm it on this connection.
 * @property {boolean} hadMoveOnItsWay Whether the connection was lost with a move unanswered.
 */

/**
 * The move that the player is putting together.
 * @typedef {object} Choice
 * @property {number} pile
 * @property {string} count It is as they typed it.
 * @property {number[]} tapped The sticks that they tapped, counted from the end of the pile.
 */

/**
 * @typedef {object} People
 * @property {(Pick<LobbyPlayer, "name"> & {doing: LobbyPlayer["doing"] | "gone"})[]} rows
 * @property {number} more
 * @property {string} search
 * @property {boolean} isPointedAt
 * @property {number} usedAt When a finger or the mouse was last on the list.
 * @property {number} shiftedAt When its rows last changed places.
 * @property {boolean} isStale Whether the last poll failed.
 */

/**
 * Times are in milliseconds, on the clock of `performance.now()`.
 * @typedef {object} State
 * @property {number} now
 * @property {number} date This alone is on the clock of `Date.now()`.
 * @property {Place} place
 * @property {number} touchedAt When the player last did anything.
 * @property {number} shiftedAt When one set of controls last took the place of another.
 * @property {number} polledAt
 * @property {Link} link
 * @property {(Request & {promptsDue: number})[]} requests The oldest is first. The reply to each
 *   line ends with a prompt.
 * @property {EventOf<"prompt"> | null} prompt It is null while what is asked is not known.
 * @property {string} device
 * @property {string} code The code of this tab's player.
 * @property {{lesson: LessonId | null, at: number} | null} seen When this tab last played as them,
 *   by `date`. It is null if the tab has to ask who is there.
 * @property {boolean} hasJustSignedIn Whether the player has said who they are since the last poll,
 *   and so may have done it in a lesson that the page has yet to hear of.
 * @property {string} card A code from a link, until the page has learnt which class it is for.
 * @property {{name: string, alias: string | null} | null} me
 * @property {Entry | null} entry It is kept until it is answered, to be sent again after a drop.
 * @property {"code" | "sign-out" | null} dialog
 * @property {{won: number, lost: number}} tally
 * @property {number | null} points
 * @property {TopicOf<"status"> | null} status
 * @property {ListedGame[]} games
 * @property {Subject | null} usualGame What a command means by no game, or by this one's name. A
 *   task can make it differ from the lesson's, and from the listed game of that name.
 * @property {OwnTask[]} tasks The newest is first.
 * @property {number | null} startingTask The task whose quiz or game the next event starts.
 * @property {boolean} isTakeUpDue Whether this connection has yet to tie its work to a task.
 * @property {{game: string, level: Level, first: Starter, piles: string | null}} menu The choices
 *   under More. `game` is empty for the lesson's game, and `piles` is null for the game's own.
 * @property {Message | null} wait What to say while the player waits for a match.
 * @property {Game | null} game
 * @property {Study} study
 * @property {Quiz | null} quiz
 * @property {boolean} isQuizDue Whether the teacher's quiz is to follow the game.
 * @property {Choice} choice
 * @property {boolean} isResigning Whether the player is being asked if they mean it.
 * @property {number | null} deadline When the player's move clock runs out.
 * @property {number | null} awayUntil When the absent opponent's grace time runs out.
 * @property {{hint: Hint} | {review: WordedReview} | null} advice
 * @property {{message: string, since: number} | null} pause
 * @property {People} people
 * @property {boolean} isTournament Whether one is on.
 * @property {Pick<BoardReport, "top" | "top_more" | "won" | "lost" | "online"> | null} board
 * @property {string[]} inviters
 * @property {Message[]} news
 * @property {Message | null} problem
 * @property {Message | null} entryProblem
 */

export const LETTERS = "ABCDEFGH";

/** With more choices than this, the buttons give way to a number field. */
const MOST_BUTTONS = 5;

/** The second half of a double tap comes within this time of what the first half brought up. */
export const DOUBLE_TAP_MS = 350;

/**
 * @param {string} device
 * @returns {State}
 */
export function freshState(device) {
  return {
    now: 0,
    date: 0,
    place: {
      isKnown: false,
      title: null,
      lesson: null,
      game: "",
      rules: "",
      isListOnly: false,
      isDoorClosed: false,
      isGone: false,
    },
    touchedAt: 0,
    shiftedAt: -Infinity,
    polledAt: -Infinity,
    link: {
      stage: "connecting",
      why: null,
      obstacle: null,
      isSilent: false,
      heardAt: 0,
      askedAt: 0,
    },
    requests: [],
    prompt: null,
    device,
    code: "",
    seen: null,
    hasJustSignedIn: false,
    card: "",
    me: null,
    entry: null,
    dialog: null,
    tally: { won: 0, lost: 0 },
    points: null,
    status: null,
    games: [],
    usualGame: null,
    tasks: [],
    startingTask: null,
    isTakeUpDue: false,
    menu: { game: "", level: "classic", first: "me", piles: null },
    wait: null,
    game: null,
    study: freshStudy(),
    quiz: null,
    isQuizDue: false,
    choice: { pile: 0, count: "", tapped: [] },
    isResigning: false,
    deadline: null,
    awayUntil: null,
    advice: null,
    pause: null,
    people: {
      rows: [],
      more: 0,
      search: "",
      isPointedAt: false,
      usedAt: -Infinity,
      shiftedAt: -Infinity,
      isStale: false,
    },
    isTournament: false,
    board: null,
    inviters: [],
    news: [],
    problem: null,
    entryProblem: null,
  };
}

/**
 * A quiz waits behind a game's result until the player starts it.
 * @param {State} state
 * @returns {"game" | "quiz" | "waiting" | Study["screen"]}
 */
export function screenOf({ game, quiz, wait, study }) {
  if (game) return "game";
  if (quiz) return "quiz";
  return wait ? "waiting" : study.screen;
}

/**
 * @param {State} state
 * @returns {boolean} Whether the controls can be used.
 */
export function isUsable({ link, pause }) {
  return link.stage === "online" && !link.isSilent && !pause;
}

/**
 * @param {State} state
 * @returns {boolean}
 */
export function isPlaying({ game }) {
  return game?.result === null;
}

/**
 * @param {State} state
 * @returns {boolean} Whether a game or a quiz is in hand.
 */
export function isBusy(state) {
  return isPlaying(state) || isQuizzing(state);
}

/**
 * @param {State} state
 * @param {Request["purpose"]} purpose
 * @returns {boolean}
 */
export function isAsking({ requests }, purpose) {
  return requests.some((request) => request.purpose === purpose);
}

/**
 * @param {State} state
 * @returns {"first" | "move" | null} What the game asks that the player has not yet answered.
 */
export function questionOf(state) {
  const { prompt, requests } = state;
  if (!isPlaying(state) || (prompt?.for !== "first" && prompt?.for !== "move")) return null;
  const isAnswered = requests.some(({ turn }) => turn === prompt.turn);
  return isAnswered || isAsking(state, "resign") ? null : prompt.for;
}

/**
 * @param {State} state
 * @returns {"first" | "counts" | "take-form" | "afterwards" | "quiz-waits" | null} The game's row
 *   of controls.
 */
export function controlsOf({ game, prompt, quiz }) {
  if (!game) return null;
  if (game.result) return quiz ? "quiz-waits" : "afterwards";
  if (prompt?.for === "first") return "first";
  if (!game.legal) return null;
  const choices = game.legal[0].reduce((sum, [least, most]) => sum + most - least + 1, 0);
  return game.legal.length === 1 && choices <= MOST_BUTTONS ? "counts" : "take-form";
}

/**
 * @param {State} state
 * @returns {boolean} Whether the game and piles in the menu have a classic opponent.
 */
export function hasClassic(state) {
  const listed = state.games.find(({ game }) => game === chosenGame(state)?.game);
  const piles = (state.menu.piles ?? "").split(/[\s,，]+/).filter(Boolean);
  return listed?.classic_level === "classic" && piles.length <= 1;
}

/**
 * @param {State} state
 * @returns {Level} The level that would play the game in the menu.
 */
export function levelOf(state) {
  return state.menu.level === "classic" && !hasClassic(state) ? "perfect" : state.menu.level;
}

/**
 * @param {string} one
 * @param {string} other
 * @returns {boolean} Whether they are one code, however each was typed.
 */
export function isSameCode(one, other) {
  const plain = (/** @type {string} */ code) => code.toUpperCase().replace(/[^A-Z0-9]/g, "");
  return plain(one) === plain(other);
}

/**
 * @param {State} state
 * @returns {boolean} Whether the browser's Back button belongs to the page.
 */
export function canGoBack(state) {
  return isUsable(state) && screenOf(state) !== "menu";
}

/**
 * After a match, `again` invites the same opponent, and an invitation never scores in a tournament.
 * @param {State} state
 * @returns {string | null} What starts another game like the last, if anything does.
 */
export function lineForAgain(state) {
  const { game, status } = state;
  if (!game) return null;
  const { start, task, result, isInTournament } = game;
  if (task !== null) return isToDo(taskOf(state, task)) ? `task ${task}` : null;
  const isKnown = result !== "none" && status?.last !== null;
  if (start.kind === "match")
    return isKnown && !start.computer && !isInTournament ? "again" : "match";
  return isKnown ? "again" : `${start.kind === "challenge" ? "challenge" : "play"} ${start.game}`;
}
