// Why a pupil has their label, for each game that they have played in a lesson.

import { claimRows } from "../shared/claims.js";
import { counted, fill, make, show } from "../shared/dom.js";
import { QUIZ_QUESTIONS, claimsInFull, labelTag } from "./marks.js";
import { current } from "./state.js";

/** @import {GameEvidence, MetPosition} from "../../types/api.js" */

/** @param {GameEvidence[]} games */
export function showEvidence(games) {
  if (games.length === 0) return showInPlaceOfEvidence("Nothing to go on yet.");
  show(
    "evidence-note",
    games.some(({ positions }) => positions.length > 0),
  );
  fill("evidence", games.map(gameSection));
}

/** @param {string} text */
export function showInPlaceOfEvidence(text) {
  show("evidence-note", false);
  fill("evidence", [make("li", { className: "soft" }, text)]);
}

/**
 * @param {GameEvidence} evidence
 * @returns {HTMLElement}
 */
function gameSection(evidence) {
  const { game, understanding, why, positions, claims, quizzes } = evidence;
  const parts = [
    make("p", { className: "row" }, make("b", {}, game), labelTag(understanding)),
    make("p", {}, why),
    ...positionList(
      "Dealt",
      positions.filter(({ dealt }) => dealt),
    ),
    ...positionList(
      "Chosen",
      positions.filter(({ dealt }) => !dealt),
    ),
  ];
  if (claims > 0) {
    const shown = evidence.latest_claims;
    const which = shown.length < claims ? `. The last ${shown.length}:` : ":";
    parts.push(
      caption(claimsInFull(evidence) + which),
      make("ul", {}, ...claimRows(current().languages.en, shown)),
    );
  }
  if (quizzes > 0) {
    const marks = evidence.latest_quizzes.map((right) => `${right}/${QUIZ_QUESTIONS}`);
    parts.push(
      caption(`${counted(quizzes, "quiz", "quizzes")}, the latest last: ${marks.join(", ")}`),
    );
  }
  return make("li", { className: "stack" }, ...parts);
}

/**
 * @param {string} kind
 * @param {MetPosition[]} positions
 * @returns {HTMLElement[]}
 */
function positionList(kind, positions) {
  if (positions.length === 0) return [];
  const boxes = positions.map(({ piles, right }) =>
    make(
      "li",
      { className: right ? "move right" : "move mistake" },
      `${right ? "✓" : "✗"} ${piles.join(" ")}`,
    ),
  );
  const taken = positions.filter(({ right }) => right).length;
  return [
    caption(`${kind} positions, ${taken} of ${positions.length} right:`),
    make("ol", {}, ...boxes),
  ];
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function caption(text) {
  return make("p", { className: "soft" }, text);
}
