// A claim about the losing piles, as the teacher's page and the board both show it.

import { make } from "./dom.js";

/**
 * @import {MadeClaim, SharedClaim} from "../../types/api.js"
 * @import {Language} from "./language.js"
 */

/**
 * @param {Language} language
 * @param {(MadeClaim | SharedClaim)[]} claims
 * @returns {HTMLElement[]}
 */
export function claimRows(language, claims) {
  return claims.map((made) => {
    const pile = made.fails_at;
    const verdict =
      pile === null
        ? language.say("board.claim.holds")
        : language.say("board.claim.fails", { pile });
    const pupils =
      "pupils" in made ? language.say("board.claim.pupils", { count: made.pupils }) : "";
    return make(
      "li",
      { className: pile === null ? "claim holds" : "claim" },
      make("b", {}, made.claim),
      make("span", { className: "verdict" }, verdict),
      pupils && make("span", { className: "soft" }, pupils),
    );
  });
}
