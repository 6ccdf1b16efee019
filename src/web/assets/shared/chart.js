// The class's chart, for the teacher's page and the board. It marks nothing that the games did not.

import { fill, make, withAria } from "./dom.js";

/** @import {Bar, Chart} from "../../types/api.js" */

/** A bar from fewer positions than this is drawn faintly. */
const FEWEST_SEEN = 4;
/** Below this share, a bar is coloured as a place where the mover loses. */
const LOSING_SHARE = 0.3;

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
      make("ol", {}, ...bars.map((bar) => column(bar, axis))),
    ),
    make(
      "p",
      { className: "legend" },
      make("b", {}, axis),
      key("low", "mostly lost"),
      key("thin", "few games"),
    ),
  ]);
}

/**
 * @param {Bar} bar
 * @param {string} axis
 * @returns {HTMLElement}
 */
function column({ at, seen, won }, axis) {
  const title = `${axis} ${at}: the player to move won ${won} of ${seen}`;
  const bar = make("i", {});
  bar.style.height = `${Math.round((100 * won) / seen)}%`;
  const kind = won / seen < LOSING_SHARE ? "low" : "";
  const parts = [
    make("div", {}, bar),
    withAria("hidden", "true", make("b", {}, String(at))),
    make("span", { className: "unseen" }, title),
  ];
  return make("li", { className: seen < FEWEST_SEEN ? "thin" : kind, title }, ...parts);
}
