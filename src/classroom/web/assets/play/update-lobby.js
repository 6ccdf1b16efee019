// The part of the reducer that deals with the time between games: asking for one, and waiting.

import { isAsking, isBusy, levelOf, lineForAgain } from "./model.js";
import { canClaim, chosenGame, gameNamed } from "./model-study.js";
import { ask, askOnce, clearNotices, refresh } from "./step.js";

/**
 * @import { ListedGame } from "../../types/events.js"
 * @import { EventOf, State } from "./model.js"
 * @import { Step } from "./step.js"
 * @import { Message } from "./wording.js"
 */

/**
 * @param {State} state
 * @param {ListedGame[]} games
 */
export function listGames(state, games) {
  const { menu, study } = state;
  state.games = games;
  if (menu.game && !gameNamed(state, menu.game)) Object.assign(menu, { game: "", piles: null });
  if (study.screen === "claims" && !canClaim(state)) study.screen = "menu";
}

/**
 * @param {State} state
 * @param {Partial<State["menu"]>} change
 */
export function setMenu({ menu }, change) {
  Object.assign(menu, change.game && change.game !== menu.game ? { piles: null } : {}, change);
}

/**
 * @param {Step} step
 * @param {string[]} lines
 * @param {Message | null} [aim] What the game is to show, if it plays out a claim.
 */
export function askForGame(step, lines, aim) {
  if (isBusy(step.state) || isAsking(step.state, "start")) return;
  clearNotices(step.state);
  ask(step, { purpose: "start", aim }, ...lines, "status");
}

/**
 * Starts the lesson's game in the usual way, whatever has been chosen under More.
 * @param {Step} step
 */
export function playToday(step) {
  askForGame(step, ["level classic", "first me", `play ${step.state.place.game}`]);
}

/** @param {Step} step */
export function play(step) {
  const { state } = step;
  const line = `play ${chosenGame(state)?.game} ${state.menu.piles ?? ""}`;
  askForGame(step, [`level ${levelOf(state)}`, `first ${state.menu.first}`, line]);
}

/** @param {Step} step */
export function challenge(step) {
  askForGame(step, [`challenge ${chosenGame(step.state)?.game}`]);
}

/**
 * @param {Step} step
 * @param {string} [name] Whom to invite, or whose invitation to accept.
 */
export function match(step, name) {
  askForGame(step, [name === undefined ? "match" : `match ${name}`]);
}

/** @param {Step} step */
export function again(step) {
  const line = lineForAgain(step.state);
  if (line) askForGame(step, [line], step.state.game?.aim);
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
    state.wait ??= "play.wait.queued";
    state.game = state.quiz = state.advice = null;
  } else if (state.link.stage === "online") state.wait = null;
}
