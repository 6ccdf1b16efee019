// The part of the reducer that follows the game in hand. It knows no rules: the server says what is
// allowed and what happened.

import { isPlaying } from "./model.js";
import { challengeTask } from "./model-tasks.js";
import { announce } from "./step.js";

/**
 * @import { LastGame, Mover } from "../../types/events.js"
 * @import { EventOf, Game, State, TopicOf } from "./model.js"
 * @import { Message } from "./wording.js"
 */

const MOST_NOTES = 4;

/** Only a side's latest piles are kept, since the state is copied at every step. */
const MOST_FACED = 60;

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
    faced: { you: [], opponent: [] },
    legal: null,
    notes: [],
    result: null,
    task: state.startingTask,
    aim: state.requests[0]?.aim ?? null,
    hint: null,
    isInTournament: false,
    isStuck: false,
    isInDoubt: false,
    hadMoveOnItsWay: false,
  };
  if (old?.isInDoubt && old.result) announce(state, `play.last_game.${old.result}`);
  else if (old?.isInDoubt && start.kind === old.start.kind && canFollow(old, start)) {
    // The server has kept the game, and the page adds what only it knew.
    Object.assign(game, { task: game.task ?? old.task, aim: old.aim, faced: old.faced });
    game.start = { ...start, piles: old.start.piles };
    if (String(game.piles) === String(old.piles)) {
      Object.assign(game, { move: old.move, hint: old.hint });
      if (old.hadMoveOnItsWay && old.legal) announce(state, "play.game.move_lost");
    }
  }
  if (start.kind === "match") state.inviters = [];
  state.game = game;
  state.quiz = state.wait = state.awayUntil = null;
  if (state.status) state.status.can_hint = state.status.hints && start.kind === "practice";
  endTurn(state);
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
 * Ends the doubt about a game that was in hand when the last connection was lost.
 * @param {State} state
 * @param {LastGame | null} last
 */
export function settleDoubt(state, last) {
  const { game } = state;
  if (!game?.isInDoubt) return;
  game.isInDoubt = false;
  const result = last && last.result !== "abandoned" ? last.result : "none";
  if (last && !canFollow(game, last)) {
    // The player has played on somewhere else.
    state.game = null;
    return announce(state, `play.last_game.${result}`);
  }
  if (last && String(last.piles) !== String(game.piles)) {
    Object.assign(game, { piles: last.piles, move: null });
  }
  if (game.result) return;
  game.result = result;
  if (!last) game.notes = ["play.void.shutdown"];
  else if (result === "none" || last.reason === "last_stick") game.notes = ["play.game.ended"];
  else game.notes = [`play.forfeit.${result}.${last.reason}`];
}

/**
 * Notes that it is, or has just been, this side's turn at the piles as they stand.
 * @param {Game} game
 * @param {Mover} side
 */
function face({ faced, piles }, side) {
  if (piles.some(Boolean) && String(faced[side].at(-1)) !== String(piles)) {
    faced[side] = [...faced[side], piles].slice(-MOST_FACED);
  }
}

/**
 * @param {State} state
 * @param {EventOf<"moved">} move
 */
export function moved(state, move) {
  const { game } = state;
  if (!game) return;
  face(game, move.by);
  Object.assign(game, { move, piles: move.piles, notes: [], hint: null });
  face(game, move.by === "you" ? "opponent" : "you");
  endTurn(state);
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
  face(game, "you");
  if (!prompt.legal[choice.pile]?.length) {
    choice.pile = prompt.legal.findIndex((runs) => runs.length);
  }
}

/**
 * @param {State} state
 * @param {TopicOf<"choosing" | "chosen" | "away" | "back" | "clock_resumed"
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
      return;
    case "clock_resumed":
      state.deadline = state.now + 1000 * text.seconds;
      game.notes = ["play.game.clock_resumed"];
      return;
    case "choosing":
      game.notes = ["play.game.choosing"];
      return;
    case "chosen":
      game.notes = [text.you_start ? "play.game.you_start" : "play.game.they_start"];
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
 * @param {NonNullable<Game["result"]>} result
 * @param {Message | null} why It is null if the game was played out.
 */
export function finish(state, result, why) {
  if (result === "none") state.isQuizDue = false;
  const game = endingGame(state);
  if (!game) return announce(state, result === "none" && why ? why : `play.last_game.${result}`);
  Object.assign(game, { result, notes: why ? [why] : [], move: why ? null : game.move });
  state.awayUntil = null;
  endTurn(state);
}

/**
 * Adds to what is said of the game that has just ended.
 * @param {State} state
 * @param {Message} note
 */
export function remark(state, note) {
  const game = endingGame(state);
  if (game) game.notes = [...game.notes, note].slice(-MOST_NOTES);
  else announce(state, note);
}

/**
 * A guest is not told that they have mastered a game, since nothing records it.
 * @param {State} state
 * @param {TopicOf<"streak">} text
 */
export function tellStreak(state, { streak, mastered, game }) {
  const stage = !state.me ? "guest" : mastered ? "mastered" : "going";
  remark(state, { id: `play.streak.${streak ? stage : "over"}`, streak, game });
}

/**
 * Points a player who keeps losing to the search for the rule. One who is playing out a claim has
 * found it already, and one in a task's challenge has more of those to play.
 * @param {State} state
 */
export function advise(state) {
  const game = endingGame(state);
  if (!game || state.study.screen === "claims" || challengeTask(state)) return;
  game.isStuck = true;
  remark(state, "play.game.stuck");
}
