// The class's claims about the losing piles, with no names.

import { byId, counted, show, write } from "../shared/dom.js";
import { claimRow } from "../shared/claims.js";
import { gameInWords } from "../shared/games.js";
import { shrinkToFit, takeTurns } from "./fit.js";

/** @import {ClassClaims} from "../../types/api.js" */

const SIZES_REM = [2, 1.7, 1.5, 1.3, 1.15];

/** @param {ClassClaims} shown */
export function showClaims({ game, rules, claims, hidden, more }) {
  write("claims-game", gameInWords(game));
  write("claims-rules", rules);
  write("more-claims", `and ${more} more`);
  show("more-claims", more > 0);
  show("no-claims", claims.length === 0 && hidden === 0);
  show("hidden-claims", hidden > 0);
  write("hidden-claims", `${counted(hidden, "pupil has", "pupils have")} made a claim that holds.`);
  const list = byId("claims");
  list.replaceChildren(...claims.map(claimRow));
  shrinkToFit(list, SIZES_REM);
  takeTurns(list);
}
