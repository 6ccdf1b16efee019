// Draws the rules that the player is making up.

import { byId } from "../shared/dom.js";
import { drawNumbers, enable, setChoice } from "./drawing.js";
import { isAsking } from "./model.js";
import { MOST_TAKEN } from "./model-study.js";

/** @import { State } from "./model.js" */

/** @param {State} state */
export function drawWhatIf(state) {
  const { take, lastStick } = state.study.draft;
  const isAllowed = (/** @type {number} */ count) => take.includes(count);
  drawNumbers("allowed", MOST_TAKEN, isAllowed, (count) => count === 1);
  setChoice("last-stick", lastStick);
  for (const id of ["play-own", "claim-own"]) enable(byId(id), !isAsking(state, "rules"));
}
