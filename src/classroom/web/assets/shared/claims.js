// A claim about the losing piles, as the teacher's page and the board both show it.

import { counted, make } from "./dom.js";

/** @import {MadeClaim, SharedClaim} from "../../types/api.js" */

/**
 * @param {MadeClaim | SharedClaim} made
 * @returns {HTMLElement}
 */
export function claimRow(made) {
  const holds = made.fails_at === null;
  const row = make(
    "li",
    { className: holds ? "claim holds" : "claim" },
    make("b", {}, made.claim),
    make("span", { className: "verdict" }, holds ? "✓ holds" : `✗ fails at ${made.fails_at}`),
  );
  if ("pupils" in made)
    row.append(make("span", { className: "soft" }, counted(made.pupils, "pupil")));
  return row;
}
