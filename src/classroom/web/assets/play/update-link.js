// The part of the reducer that deals with losing the connection, and with what is found on the next.

import { isPlaying, screenOf, tallyOf } from "./model.js";
import { isQuizzing } from "./model-study.js";
import { announce, ask, refresh } from "./step.js";
import { settleDoubt, takeUpLines } from "./update-game.js";
import { entryLine } from "./update-identity.js";
import * as quiz from "./update-quiz.js";
import { causeOfLoss } from "./wording.js";

/**
 * @import { Farewell } from "../../types/events.js"
 * @import { State, TopicOf } from "./model.js"
 * @import { Step } from "./step.js"
 */

/** @type {Farewell[]} Coming straight back after these would only undo them. */
const FINAL = ["replaced", "idle", "too_many_tries", "removed"];

const PROBE_MS = 1500;
const REFRESH_MS = 15000;

/** A page that nobody has touched for this long sends nothing, so the server can time it out. */
const ATTENTION_MS = 10 * 60 * 1000;

/**
 * Tells a new connection who the player is, or sets up a guest's game again.
 * @param {Step} step
 */
export function greet(step) {
  const { state } = step;
  const { link, code, entry, game } = state;
  link.stage = "arriving";
  link.explanation = "";
  if (game) game.isInDoubt = isPlaying(state);
  if (state.quiz) state.quiz.isInDoubt = isQuizzing(state);
  const { ownRules } = state.study;
  const lines = [`device ${state.device}`, ...(ownRules ? [`rules ${ownRules}`] : []), "games"];
  if (code) lines.push(`${link.takesOver ? "rejoin" : "resume"} ${code}`);
  else {
    state.earlier = tallyOf(state);
    state.tally = { won: 0, lost: 0 };
    lines.push(...(entry ? [entryLine(entry)] : takeUpLines(state)));
    if (state.status?.streaks.some(({ streak, mastered }) => streak || mastered)) {
      announce(state, `${causeOfLoss(link)}, so your streak as a guest is back to 0.`);
    }
  }
  if (code || entry) lines.push("tasks");
  state.status = null;
  ask(step, { purpose: "arrive", entry: entry ?? undefined }, ...lines, "score", "top", "rules");
}

/**
 * The server has said all that it knows of the player, so what it has not mentioned is gone.
 * @param {State} state
 * @param {TopicOf<"status">} status
 */
export function arrive(state, status) {
  const { link, prompt } = state;
  settleDoubt(state, status.last);
  quiz.settleDoubt(state);
  if (state.wait && !(prompt?.for === "wait" && prompt.why === "pairing")) {
    state.wait = null;
    announce(state, `${causeOfLoss(link)}, so ask for your match again.`);
  }
  Object.assign(link, { stage: "online", endedBy: "network", takesOver: false });
  state.polledAt = -Infinity;
}

/**
 * @param {Step} step
 * @param {Farewell} reason
 */
export function part(step, reason) {
  const { link } = step.state;
  if (link.stage === "leaving") {
    link.stage = "connecting";
    step.state.game = null;
    step.effects.push({ kind: "connect" });
  } else if (FINAL.includes(reason)) {
    stop(step, reason, link.explanation);
    // The players of a deleted class are removed too, and are to be told the difference.
    if (reason === "removed") step.effects.push({ kind: "look" });
  } else link.endedBy = reason;
}

/**
 * Closes the connection, and leaves it to the player to open another.
 * @param {Step} step
 * @param {Farewell} reason
 * @param {string} explanation
 */
export function stop({ state, effects }, reason, explanation) {
  forgetConnection(state);
  Object.assign(state.link, { stage: "stopped", endedBy: reason, explanation, takesOver: false });
  state.entry = null;
  // The game goes on elsewhere, so this page's picture of it would soon be wrong.
  if (reason === "replaced") state.game = state.quiz = state.wait = null;
  effects.push({ kind: "hang-up" });
}

/**
 * @param {Step} step
 * @param {string} obstacle What keeps a connection from opening, if the server has said.
 */
export function lose({ state, effects }, obstacle) {
  const { link, game, prompt } = state;
  if (link.stage === "stopped") return;
  if (link.stage === "leaving" && game) {
    announce(state, "You are signed out, but the server could not be told to give up your game.");
    state.game = null;
  }
  if (game && link.stage === "online") {
    game.hadMoveOnItsWay = prompt !== null && state.requests.some((it) => it.turn === prompt.turn);
  }
  forgetConnection(state);
  link.stage = "retrying";
  link.obstacle = obstacle;
  effects.push({ kind: "retry" });
}

/** @param {State} state */
function forgetConnection(state) {
  state.link.isSilent = state.isResigning = state.isQuizDue = false;
  state.prompt = state.deadline = state.awayUntil = state.pause = state.lastClaim = null;
  state.requests = [];
  state.inviters = [];
}

/** @param {Step} step */
export function reconnect({ state: { link }, effects }) {
  if (link.stage !== "stopped") return;
  link.takesOver = link.endedBy === "replaced";
  link.stage = "connecting";
  link.explanation = "";
  effects.push({ kind: "look" });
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
 * Sends a line that does nothing, to see whether it is answered.
 * @param {Step} step
 */
export function probe(step) {
  if (mayAsk(step.state)) ask(step, { purpose: "refresh" });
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
