// The part of the reducer that deals with losing the connection, and with what is found on the next.

import { isPlaying, screenOf } from "./model.js";
import { isQuizzing } from "./model-study.js";
import { OWN_FIGURES, announce, ask, refresh } from "./step.js";
import * as game from "./update-game.js";
import * as quiz from "./update-quiz.js";

/**
 * @import { Farewell } from "../../types/events.js"
 * @import { Entry, State } from "./model.js"
 * @import { Step } from "./step.js"
 * @import { Message } from "./wording.js"
 */

const PROBE_MS = 1500;
const REFRESH_MS = 15000;

/** A page that nobody has touched for this long sends nothing, so the server can time it out. */
const ATTENTION_MS = 10 * 60 * 1000;

/**
 * @param {Entry | null} entry
 * @returns {string}
 */
export function entryLine(entry) {
  if (!entry) return "";
  return "name" in entry ? `join ${entry.name}` : `rejoin ${entry.code}`;
}

/**
 * Tells a new connection who the player is. The device alone brings a guest's game back.
 * @param {Step} step
 */
export function greet(step) {
  const { state } = step;
  const { link, code, entry, study } = state;
  Object.assign(link, { stage: "arriving", why: null });
  if (state.game) state.game.isInDoubt = isPlaying(state);
  if (state.quiz) state.quiz.isInDoubt = isQuizzing(state);
  const lines = [`device ${state.device}`, ...(study.ownRules ? [`rules ${study.ownRules}`] : [])];
  if (code || entry) lines.push(entryLine(entry) || `resume ${code}`, "tasks");
  state.status = null;
  ask(step, { purpose: "arrive", entry }, ...lines, "games", ...OWN_FIGURES);
  // The greeting's own prompt is still to come.
  state.requests[0].promptsDue++;
}

/**
 * The server has said all that it knows of the player, so what it has not mentioned is gone.
 * @param {State} state
 */
export function arrive(state) {
  const { link, prompt, status } = state;
  game.settleDoubt(state, status?.last ?? null);
  quiz.settleDoubt(state);
  if (state.wait && !(prompt?.for === "wait" && prompt.why === "pairing")) {
    state.wait = null;
    announce(state, "play.wait.lost");
  }
  link.stage = "online";
  state.polledAt = -Infinity;
}

/**
 * Coming straight back would only undo some farewells, so after those the page waits.
 * @param {Step} step
 * @param {Farewell} reason
 */
export function part(step, reason) {
  if (reason === "replaced" || reason === "idle") {
    stop(step, step.state.code ? "asking" : "stopped", `play.bye.${reason}`);
  } else if (reason === "too_many_tries" || reason === "removed") {
    stop(step, "stopped", `play.bye.${reason}`);
    // The players of a deleted class are removed too, and are to be told the difference.
    if (reason === "removed") step.effects.push({ kind: "look" });
  } else if (reason === "shutdown") step.state.link.why = "play.bye.shutdown";
  else if (reason.endsWith("_full")) step.state.link.why = "play.bye.full";
}

/**
 * Closes the connection, and leaves it to the player to open another.
 * @param {Step} step
 * @param {"stopped" | "asking"} stage
 * @param {Message | null} why
 */
export function stop({ state, effects }, stage, why) {
  forgetConnection(state);
  Object.assign(state.link, { stage, why });
  state.entry = state.dialog = null;
  if (stage === "asking") state.seen = null;
  // The game goes on elsewhere, so this page's picture of it would soon be wrong.
  if (why === "play.bye.replaced") state.game = state.quiz = state.wait = null;
  effects.push({ kind: "hangUp" });
}

/**
 * @param {Step} step
 * @param {Message | null} obstacle What keeps a connection from opening, if the server has said.
 */
export function lose({ state, effects }, obstacle) {
  const { link, prompt } = state;
  if (link.stage === "stopped") return;
  if (state.game && link.stage === "online") {
    state.game.hadMoveOnItsWay = state.requests.some(({ turn }) => turn && turn === prompt?.turn);
  }
  forgetConnection(state);
  Object.assign(link, { stage: "retrying", obstacle });
  effects.push({ kind: "retry" });
}

/** @param {State} state */
function forgetConnection(state) {
  state.link.isSilent = state.isResigning = state.isQuizDue = state.isTournament = false;
  state.prompt = state.deadline = state.awayUntil = state.pause = null;
  state.requests = [];
  state.inviters = [];
}

/**
 * No class has this address any more. If only its code has changed, those who are connected with a
 * name can play on.
 * @param {Step} step
 */
export function loseClass(step) {
  const { place, link, me } = step.state;
  place.isGone = true;
  if (!me || link.stage !== "online") stop(step, "stopped", "play.link.no_class");
}

/**
 * A network that drops says nothing, and a page cannot see pings. So while a clock may be running,
 * or a match may start, the page keeps a line on its way.
 * @param {Step} step
 */
export function keepWatch(step) {
  const { state } = step;
  const sinceAsking = state.now - state.link.askedAt;
  const isWatched = state.wait !== null || state.pause !== null || isInMatch(state);
  const isBetweenGames = screenOf(state) === state.study.screen;
  if (isWatched && sinceAsking >= PROBE_MS) probe(step);
  else if (isBetweenGames && sinceAsking >= REFRESH_MS && mayAsk(state)) refresh(step);
}

/**
 * Sends a line that changes nothing, to see whether it is answered.
 * @param {Step} step
 */
export function probe(step) {
  if (mayAsk(step.state)) ask(step, { purpose: "refresh" }, "status");
}

/**
 * @param {State} state
 * @returns {boolean}
 */
function mayAsk(state) {
  const isAttended = state.now - state.touchedAt < ATTENTION_MS || isInMatch(state);
  return state.link.stage === "online" && state.requests.length === 0 && isAttended;
}

/**
 * @param {State} state
 * @returns {boolean} Whether the player is in a game against a person.
 */
function isInMatch(state) {
  return isPlaying(state) && !state.game?.start.computer;
}
