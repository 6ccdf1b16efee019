// The class's chart, for the teacher's page and the board. It marks nothing that the games did not.

import { fill, make, withAria } from "./dom.js";

/** @import {Axis, Bar, Chart} from "../../types/api.js" */

/** A bar from fewer positions than this is drawn faintly. */
const FEWEST_SEEN = 4;

/** @type {Record<Axis, string>} What the server means by a losing bar. */
const LOSING = {
  pile_size: "proved to lose by the class’s moves",
  nim_sum: "lost too often to be chance",
};

/**
 * @param {string} id The element to draw in.
 * @param {Chart} chart
 */
export function drawChart(id, { by, bars }) {
  if (bars.length === 0) {
    return fill(id, [
      make("p", { className: "empty" }, "The chart grows as games are played to the end."),
    ]);
  }
  const axis = by === "pile_size" ? "Pile size" : "Nim-sum of the piles";
  const marks = ["100%", "50%", "0%"].map((mark) => make("span", {}, mark));
  const scale = withAria("hidden", "true", make("div", { className: "scale" }, ...marks));
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    make("span", {}, make("i", { className: kind }), text);
  fill(id, [
    make(
      "div",
      { className: "plot" },
      scale,
      make("ol", {}, ...bars.map((bar) => column(bar, axis, LOSING[by]))),
    ),
    make(
      "p",
      { className: "legend" },
      make("b", {}, axis),
      key("losing", LOSING[by]),
      key("thin", "few games"),
    ),
  ]);
}

/**
 * @param {Bar} bar
 * @param {string} axis
 * @param {string} mark What it means if the bar is marked.
 * @returns {HTMLElement}
 */
function column({ at, seen, won, losing }, axis, mark) {
  const title = `${axis} ${at}: the player to move won ${won} of ${seen}${losing ? `; ${mark}` : ""}`;
  const bar = make("i", {});
  bar.style.height = `${Math.round((100 * won) / seen)}%`;
  const kind = losing ? "losing" : seen < FEWEST_SEEN ? "thin" : "";
  const parts = [
    make("div", {}, bar),
    withAria("hidden", "true", make("b", {}, String(at))),
    make("span", { className: "unseen" }, title),
  ];
  return make("li", { className: kind, title }, ...parts);
}
