// What the parts of the reducer share: one step's copy of the state, and what it asks to have done.

import { isAsking } from "./model.js";

/** @import { Request, State, Use } from "./model.js" */

/**
 * @typedef {{kind: "send", lines: string[]}
 *   | {kind: "look" | "connect" | "retry" | "hang-up" | "doubt-use"}
 *   | {kind: "move", classCode: string, code: string}
 *   | {kind: "store-use", use: Use}
 *   | {kind: "poll", withBoard: boolean}
 *   | {kind: "store-code", code: string}} Effect
 */
/** @typedef {{state: State, effects: Effect[]}} Step */

const MOST_NEWS = 3;
const MOST_REQUESTS = 16;

/**
 * Sends lines, and `status` after them. An unasked prompt looks like an answer, but nothing else
 * brings a `status`, so each one marks the end of the oldest request's answer.
 * @param {Step} step
 * @param {Request} request
 * @param {...string} lines
 */
export function ask({ state, effects }, request, ...lines) {
  if (state.requests.length >= MOST_REQUESTS) return;
  state.requests.push(request);
  state.link.askedAt = state.now;
  effects.push({ kind: "send", lines: [...lines, "status"] });
}

/**
 * Sends what the player has asked for, unless they have asked already, as a double tap does.
 * @param {Step} step
 * @param {Request["purpose"]} purpose
 * @param {...string} lines
 */
export function askOnce(step, purpose, ...lines) {
  if (isAsking(step.state, purpose)) return;
  clearNotices(step.state);
  ask(step, { purpose }, ...lines);
}

/**
 * Asks for the player's own figures, and for their usual game.
 * @param {Step} step
 */
export function refresh(step) {
  if (step.state.link.stage === "online")
    ask(step, { purpose: "refresh" }, "score", "top", "rules");
}

/**
 * @param {State} state
 * @param {string} sentence
 */
export function announce(state, sentence) {
  state.news = [...state.news.filter((old) => old !== sentence), sentence].slice(-MOST_NEWS);
}

/** @param {State} state */
export function clearNotices(state) {
  state.news = [];
  state.problem = "";
}
