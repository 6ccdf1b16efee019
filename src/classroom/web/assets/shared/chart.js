// The class's chart, for the teacher's page and the board. It marks nothing that the games did not.

import { fill, make, withAria } from "./dom.js";

/**
 * @import {Bar, Chart} from "../../types/api.js"
 * @import {Language} from "./language.js"
 */

/** A bar from fewer positions than this is drawn faintly. */
const FEWEST_SEEN = 4;

/**
 * @param {Language} language
 * @param {string} id The element to draw in.
 * @param {Chart} chart
 */
export function drawChart(language, id, { by, bars }) {
  if (bars.length === 0) {
    return fill(id, [make("p", { className: "empty" }, language.say("board.chart.none"))]);
  }
  const marks = ["100%", "50%", "0%"].map((mark) => make("span", {}, mark));
  const scale = withAria("hidden", "true", make("div", { className: "scale" }, ...marks));
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    make("span", {}, make("i", { className: kind }), text);
  fill(id, [
    make(
      "div",
      { className: "plot" },
      scale,
      make("ol", {}, ...bars.map((bar) => column(language, bar))),
    ),
    make(
      "p",
      { className: "legend" },
      make("b", {}, language.say(`board.chart.${by}`)),
      key("losing", language.say(`board.chart.${by}.losing`)),
      key("thin", language.say("board.chart.thin")),
    ),
  ]);
}

/**
 * @param {Language} language
 * @param {Bar} bar
 * @returns {HTMLElement}
 */
function column(language, { at, seen, won, losing }) {
  const title = language.say(losing ? "board.chart.bar.losing" : "board.chart.bar", {
    at,
    won,
    seen,
  });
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
