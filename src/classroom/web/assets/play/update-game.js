// The part of the reducer that follows the game in hand. It knows no rules: the server says what is
// allowed and what happened.

import { LETTERS, isPlaying } from "./model.js";
import { canClaim } from "./model-study.js";
import { challengeTask } from "./model-tasks.js";
import { announce } from "./step.js";
import {
  NO_LESSON,
  causeOfLoss,
  adviceSentence,
  lastGameNews,
  streakSentence,
  whyItEnded,
} from "./wording.js";

/**
 * @import { LastGame } from "../../types/events.js"
 * @import { EventOf, Game, State, TopicOf } from "./model.js"
 */

const MOST_NOTES = 4;

/**
 * @param {State} state
 * @param {EventOf<"started">} start
 */
export function begin(state, start) {
  const old = state.game;
  /** @type {Game} */
  const game = {
    start,
    piles: start.piles,
    move: null,
    legal: null,
    notes: [],
    result: null,
    again: linesForAnother(state, start),
    task: state.startingTask,
    aim: state.wanted?.aim ?? "",
    hint: null,
    isInTournament: false,
    isStuck: false,
    isInDoubt: false,
    hadMoveOnItsWay: false,
  };
  if (old?.isInDoubt && old.result) announce(state, lastGameNews(old.result));
  else if (old?.isInDoubt && !state.code) takeUp(state, old, game);
  else if (old?.isInDoubt && start.kind === old.start.kind && canFollow(old, start)) {
    carryOn(state, old, game);
  }
  if (start.kind === "match") state.inviters = [];
  state.game = game;
  state.quiz = state.wait = state.wanted = state.awayUntil = null;
  if (state.status) state.status.can_hint = state.status.hints && start.kind === "practice";
  endTurn(state);
}

/**
 * @param {State} state
 * @param {EventOf<"started">} start
 * @returns {string[] | null}
 */
function linesForAnother({ wanted, link }, { kind, game }) {
  if (wanted?.kind === kind && link.stage === "online") return wanted.lines;
  // A practice game that began elsewhere may have had any piles.
  return { practice: null, challenge: [`challenge ${game}`], match: ["match"] }[kind];
}

/**
 * @param {Game} old
 * @param {{game: string, piles: number[]}} later
 * @returns {boolean} Whether play could have led from the one to the other.
 */
function canFollow(old, { game, piles }) {
  const fits = piles.every((size, pile) => size <= old.piles[pile]);
  return game === old.start.game && piles.length === old.piles.length && fits;
}

/**
 * Gives a game that the server has kept what only the page knew of it.
 * @param {State} state
 * @param {Game} old
 * @param {Game} game
 */
function carryOn(state, old, game) {
  Object.assign(game, { again: old.again, task: game.task ?? old.task, aim: old.aim });
  game.start = { ...game.start, piles: old.start.piles };
  const { piles } = game;
  const changed = [...piles.keys()].filter((pile) => piles[pile] !== old.piles[pile]);
  if (changed.length === 0) {
    game.move = old.move;
    // A guest's game has been started anew, and so have its hints.
    if (state.code) game.hint = old.hint;
    if (old.hadMoveOnItsWay && old.legal) announce(state, "Your last move did not get through.");
  } else if (changed.length === 1 && old.move?.by === "you") {
    const [pile] = changed;
    const count = old.piles[pile] - piles[pile];
    game.move = { event: "moved", by: "opponent", pile: LETTERS[pile], count, piles };
  }
}

/**
 * The server keeps nothing for a guest, but a practice game can start from any position.
 * @param {State} state
 * @returns {string[]} The lines that set up the guest's practice game as it stood, if there is one.
 */
export function takeUpLines({ game }) {
  if (!game?.isInDoubt || game.start.kind !== "practice") return [];
  return [
    `level ${game.start.opponent}`,
    `first ${game.move?.by === "you" ? "computer" : "me"}`,
    `play ${game.start.game} ${game.piles.filter(Boolean).join(" ")}`,
  ];
}

/**
 * @param {State} state
 * @param {Game} old
 * @param {Game} game What `takeUpLines` has started in its place.
 */
function takeUp(state, old, game) {
  game.again = old.again;
  if (old.move) announce(state, "Your game is back, without its earlier moves.");
  if (game.piles.length === old.piles.length) carryOn(state, old, game);
  else announce(state, "Empty piles are cleared away, so check the letters.");
}

/**
 * Ends the doubt about a game that was in hand when the last connection was lost.
 * @param {State} state
 * @param {LastGame | null} last
 */
export function settleDoubt(state, last) {
  const { game } = state;
  if (!game?.isInDoubt) return;
  game.isInDoubt = false;
  if (last && !canFollow(game, last)) {
    // The player has played on somewhere else.
    state.game = null;
    return announce(state, lastGameNews(last.result));
  }
  if (last && String(last.piles) !== String(game.piles)) {
    game.piles = last.piles;
    game.move = null;
  }
  if (game.result) return;
  game.result = last && last.result !== "abandoned" ? last.result : "none";
  if (last) game.notes = [whyItEnded(last)];
  else if (state.code) game.notes = ["The server was restarted, so this game counts for nobody."];
  else {
    const what = game.start.kind === "challenge" ? "a guest’s challenge" : "this game";
    game.notes = [`${causeOfLoss(state.link)}, and ${what} cannot be taken up again.`];
  }
}

/**
 * @param {State} state
 * @param {EventOf<"moved">} move
 */
export function moved(state, move) {
  if (!state.game) return;
  Object.assign(state.game, { move, piles: move.piles, notes: [], hint: null });
  endTurn(state);
}

/**
 * @param {State} state
 * @param {EventOf<"hint">} hint
 */
export function hinted(state, hint) {
  state.advice = { hint };
  if (state.game) state.game.hint = { step: hint.step, winning: hint.winning };
}

/** @param {State} state */
function endTurn(state) {
  state.prompt = state.deadline = state.advice = null;
  state.isResigning = false;
  state.choice = { pile: state.choice.pile, count: "", tapped: [] };
}

/**
 * @param {State} state
 * @param {EventOf<"prompt">} prompt
 */
export function prompted(state, prompt) {
  const { game, choice } = state;
  if (!game || !isPlaying(state) || game.isInDoubt) return;
  const left = "clock_ms" in prompt ? prompt.clock_ms : undefined;
  state.deadline = left === undefined ? null : state.now + left;
  if (prompt.for !== "move") return;
  game.legal = prompt.legal;
  if (!prompt.legal[choice.pile]?.length) {
    choice.pile = prompt.legal.findIndex((runs) => runs.length);
  }
}

/**
 * @param {State} state
 * @param {TopicOf<"choosing" | "chosen" | "away" | "back" | "clock" | "clock_resumed"
 *   | "opponent_renamed">} text
 */
export function follow(state, text) {
  const { game } = state;
  if (!game) return;
  switch (text.topic) {
    case "away":
      state.awayUntil = (state.pause?.since ?? state.now) + 1000 * text.seconds;
      return;
    case "back":
      state.awayUntil = null;
      return;
    case "opponent_renamed":
      game.start.opponent = text.name;
      game.notes = [];
      return;
    case "clock":
      // The clock shows this itself.
      return;
    case "clock_resumed":
      state.deadline = state.now + 1000 * text.seconds;
      game.notes = ["Your clock stood still while you were cut off."];
      return;
    default:
      game.notes = [text.message];
  }
}

/**
 * An ending that was kept for the player's return cannot be that of a game that the page saw end.
 * @param {State} state
 * @returns {Game | null} The game that the server's words about an ending belong to.
 */
function endingGame(state) {
  const { game, link } = state;
  if (link.stage === "arriving" && game?.result && !game.isInDoubt) state.game = null;
  return state.game;
}

/**
 * @param {State} state
 * @param {EventOf<"over">} over
 */
export function finish(state, { result, reason }) {
  // This keeps a guest's tally right even if the connection is lost before the next `score`.
  state.tally[result] += 1;
  const game = endingGame(state);
  if (!game) return announce(state, lastGameNews(result));
  game.result = result;
  if (result === "lost" && reason === "resigned") game.notes = ["You resigned."];
  else if (reason === "last_stick") game.notes = [];
  if (reason !== "last_stick") game.move = null;
  state.awayUntil = null;
  endTurn(state);
}

/**
 * Ends the game with no result.
 * @param {State} state
 * @param {string} explanation
 */
export function cutShort(state, explanation) {
  state.isQuizDue = false;
  const game = endingGame(state);
  if (!game) return announce(state, explanation);
  Object.assign(game, { result: "none", move: null, notes: [explanation] });
  state.awayUntil = null;
  endTurn(state);
}

/**
 * @param {State} state
 * @param {TopicOf<"forfeit" | "no_point" | "streak" | "tournament_points">} text
 */
export function explainEnding(state, text) {
  let sentence = text.topic === "streak" ? streakSentence(text, state.me) : text.message;
  if (text.topic === "no_point" && text.reason === "between_lessons") sentence = NO_LESSON;
  const game = endingGame(state);
  if (game && text.topic === "tournament_points") game.isInTournament = true;
  if (!game) announce(state, sentence);
  else if (text.topic === "forfeit") game.notes = [sentence];
  else game.notes = [...game.notes, sentence].slice(-MOST_NOTES);
}

/**
 * Points a player who keeps losing to the buttons that would help. One who is playing out a claim
 * has found them already, and a task's challenge may be in a game that they are not about.
 * @param {State} state
 */
export function advise(state) {
  const game = endingGame(state);
  if (!game || state.study.screen === "claims" || challengeTask(state)) return;
  const sentence = adviceSentence(state.status?.hints === true, canClaim(state));
  game.isStuck = true;
  if (sentence) game.notes = [...game.notes, sentence].slice(-MOST_NOTES);
}
