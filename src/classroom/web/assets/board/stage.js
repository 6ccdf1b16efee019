// What the teacher has put on the board: their own game, the chart and the class's claims.

import { drawChart } from "../shared/chart.js";
import { claimRows } from "../shared/claims.js";
import { byId, show, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { gameName, rulesInWords } from "../shared/rules-in-words.js";
import { showDemonstration } from "./demonstration.js";
import { shrinkToFit, takeTurns } from "./fit.js";

/** @import {BoardReport, ClassClaims, ListedGame} from "../../types/api.js" */

/** More would make the numbers under them too small for the back of the room. */
const MOST_BARS = { alone: 25, besideClaims: 17 };
const CLAIM_SIZES_REM = [3, 2.5, 2, 1.7, 1.5, 1.3, 1.15];

/**
 * The teacher's game covers the chart, which would give its moves away. The claims go beside
 * either, since both are ways to test them.
 * @param {BoardReport} board
 */
export function showStage({ demonstration, chart, claims, description }) {
  show("demonstration", demonstration !== null);
  show("reveal", chart !== null && !demonstration);
  show("conjectures", claims !== null);
  byId("stage").classList.toggle("shared", Boolean(claims && (demonstration ?? chart)));
  if (demonstration) showDemonstration(demonstration, description);
  else if (chart) {
    const most = claims ? MOST_BARS.besideClaims : MOST_BARS.alone;
    drawChart(pageLanguage(), "chart", { ...chart, bars: chart.bars.slice(0, most) });
  }
  if (claims) showClaims(claims, description);
}

/**
 * @param {ClassClaims} shown
 * @param {ListedGame} description
 */
function showClaims({ game, claims, hidden, more }, description) {
  write("claims-title", say("board.claims", { game: gameName(pageLanguage(), game) }));
  write("claims-rules", rulesInWords(pageLanguage(), description));
  write("more-claims", more ? say("board.more", { count: more }) : "");
  write("hidden-claims", hidden ? say("board.claims.hidden", { count: hidden }) : "");
  show("no-claims", claims.length === 0 && hidden === 0);
  const list = byId("claims");
  list.replaceChildren(...claimRows(pageLanguage(), claims));
  shrinkToFit(list, CLAIM_SIZES_REM);
  takeTurns(list);
}
