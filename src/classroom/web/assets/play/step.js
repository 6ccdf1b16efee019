// What the parts of the reducer share: one step's copy of the state, and what it asks to have done.

import { isAsking } from "./model.js";

/**
 * @import { Request, State } from "./model.js"
 * @import { Message } from "./wording.js"
 */

/**
 * @typedef {{kind: "send", lines: string[]}
 *   | {kind: "look" | "connect" | "retry" | "hangUp" | "remember"}
 *   | {kind: "move", classCode: string, code: string}
 *   | {kind: "poll", withBoard: boolean}
 *   | {kind: "forget", code: string}} Effect
 */
/** @typedef {{state: State, effects: Effect[], spareDevice: string}} Step */

const MOST_NEWS = 3;
const MOST_REQUESTS = 16;

/** The lines that ask for the player's own figures, their usual game, and what they may do. */
export const OWN_FIGURES = ["score", "top", "rules", "status"];

/**
 * Sends lines, and notes what they are for until the last is answered.
 * @param {Step} step
 * @param {Request} request
 * @param {...string} lines
 */
export function ask({ state, effects }, request, ...lines) {
  if (state.requests.length >= MOST_REQUESTS) return;
  state.requests.push({ ...request, promptsDue: lines.length });
  state.link.askedAt = state.now;
  effects.push({ kind: "send", lines });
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

/** @param {Step} step */
export function refresh(step) {
  if (step.state.link.stage === "online") ask(step, { purpose: "refresh" }, ...OWN_FIGURES);
}

/**
 * @param {State} state
 * @param {Message} message
 */
export function announce(state, message) {
  const others = state.news.filter((old) => JSON.stringify(old) !== JSON.stringify(message));
  state.news = [...others, message].slice(-MOST_NEWS);
}

/** @param {State} state */
export function clearNotices(state) {
  state.news = [];
  state.problem = null;
}
