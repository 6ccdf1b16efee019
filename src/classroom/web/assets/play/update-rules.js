// The part of the reducer that deals with rules that the player makes up.

import { isAsking, isBusy } from "./model.js";
import { MOST_TAKEN, OWN, chosenGame } from "./model-study.js";
import { ask, clearNotices } from "./step.js";
import * as claims from "./update-claims.js";
import { play, setMenu } from "./update-lobby.js";

/**
 * @import { Request, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

/**
 * The draft starts from the chosen game.
 * @param {State} state
 */
export function open(state) {
  const from = chosenGame(state);
  const take = from?.take;
  if (from && Array.isArray(take) && take[0] === 1 && Math.max(...take) <= MOST_TAKEN) {
    state.study.draft = { take: [...take], lastStick: from.last_stick };
  }
  clearNotices(state);
  state.study.screen = "what-if";
}

/**
 * @param {State} state
 * @param {number} count
 * @param {boolean} isAllowed
 */
export function allow({ study: { draft } }, count, isAllowed) {
  if (count === 1) return;
  const others = draft.take.filter((other) => other !== count);
  draft.take = isAllowed ? [...others, count].sort((one, other) => one - other) : others;
}

/**
 * @param {Step} step
 * @param {NonNullable<Request["next"]>} next
 */
export function adopt(step, next) {
  const { state } = step;
  if (isBusy(state) || isAsking(state, "rules")) return;
  const { take, lastStick } = state.study.draft;
  clearNotices(state);
  ask(step, { purpose: "rules", next }, `rules ${take.join(",")} ${lastStick}`, "games", "status");
}

/**
 * Every `status` has the player's rules, which they may have made up on another device.
 * @param {Step} step
 * @param {string | null} ownRules
 */
export function confirmed(step, ownRules) {
  const { state } = step;
  const [request] = state.requests;
  const { study } = state;
  const isNews = ownRules !== study.ownRules;
  study.ownRules = ownRules;
  if (!request?.next) {
    if (isNews) ask(step, { purpose: "refresh" }, "games");
    return;
  }
  if (ownRules === null) return;
  setMenu(state, { game: OWN });
  study.screen = "menu";
  if (request.next === "play") play(step);
  else claims.open(step);
}
