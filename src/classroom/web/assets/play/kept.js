// Which parts of the state outlast a reload.

import { gamesPlayed } from "./model.js";

/** @import { State } from "./model.js" */

const KEPT = /** @type {const} */ ([
  "device",
  "code",
  "lastUse",
  "hasSignedOut",
  "me",
  "entry",
  "tally",
  "earlier",
  "status",
  "menu",
  "wait",
  "game",
  "study",
  "quiz",
  "tasks",
]);

/** @typedef {Pick<State, (typeof KEPT)[number]>} Kept */

/**
 * @param {State} state
 * @returns {Kept}
 */
export function keptOf(state) {
  return /** @type {Kept} */ (Object.fromEntries(KEPT.map((key) => [key, state[key]])));
}

/**
 * A tab stays who it was. One with nothing to lose becomes the player whom the browser knows.
 * @param {State} fresh
 * @param {Partial<Kept>} kept
 * @returns {State}
 */
export function restoredState(fresh, kept) {
  const state = { ...fresh, ...kept };
  const isTaken = state.code || state.entry || state.hasSignedOut || state.game || state.quiz;
  return isTaken || gamesPlayed(state) ? state : { ...state, code: state.browserCode };
}
