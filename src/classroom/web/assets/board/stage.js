// What the teacher has put on the board in place of the leaders and the matches.

import { drawChart } from "../shared/chart.js";
import { byId, countdown, show, write } from "../shared/dom.js";
import { showClaims } from "./claims.js";
import { showDemonstration } from "./demonstration.js";

/** @import {BoardReport} from "../../types/api.js" */

/** More would make the numbers under them too small for the back of the room. */
const MOST_BARS = { alone: 25, besideClaims: 17 };

/**
 * The teacher's game covers the chart, which would give its moves away. The claims go beside
 * either, since both are ways to test them.
 * @param {BoardReport} board
 */
export function showStage({ demonstration, chart, claims, tournament }) {
  const first = demonstration ? "demonstration" : chart ? "chart" : "claims";
  // A card is shown before it is drawn, since only then can it be measured.
  show("demonstration", first === "demonstration");
  show("reveal", first === "chart");
  show("conjectures", claims !== null);
  byId("stage").classList.toggle("shared", claims !== null && first !== "claims");

  const left = tournament?.seconds_left ?? 0;
  for (const card of ["demonstration", "chart", "claims"])
    show(`${card}-tournament`, tournament !== null && card === first);
  write(`${first}-tournament-title`, left ? "Tournament" : "The tournament is over");
  write(`${first}-countdown`, left ? countdown(left) : "");

  if (demonstration) showDemonstration(demonstration);
  else if (chart) {
    const most = claims ? MOST_BARS.besideClaims : MOST_BARS.alone;
    drawChart("chart", { ...chart, bars: chart.bars.slice(0, most) });
  }
  if (claims) showClaims(claims);
}
