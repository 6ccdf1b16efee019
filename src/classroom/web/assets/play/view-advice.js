// Draws a hint or a review.

import { byId, fill, make, show } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { eitherOf } from "../shared/rules-in-words.js";
import { needsWording } from "./drawing.js";
import { LETTERS } from "./model.js";
import { sizesOf, words } from "./wording.js";

/**
 * @import { BinaryRow, Hint, Idea, Taking, WordedReview } from "../../types/events.js"
 * @import { Game, State } from "./model.js"
 */

/** More moves than this in one sentence would bury the explanation. */
const MOST_NAMED = 4;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawAdvice({ advice }, { piles }) {
  show("advice", advice !== null);
  if (!advice || !needsWording("advice", advice)) return;
  fill("lesson", "hint" in advice ? hintParts(advice.hint, piles) : reviewParts(advice.review));
  byId("lesson").scrollTo(0, 0);
}

/**
 * @param {Taking[]} moves
 * @param {number[]} piles
 * @returns {string} Like "2", or with several piles "1 from A or 2 from B".
 */
export function movesInWords(moves, piles) {
  const phrase = (/** @type {Taking} */ move) =>
    piles.length > 1 ? say("play.move.from", move) : `${move.count}`;
  return eitherOf(pageLanguage(), moves.slice(0, MOST_NAMED).map(phrase));
}

/**
 * @param {Hint} hint
 * @param {number[]} piles
 * @returns {HTMLElement[]}
 */
function hintParts({ parts, moves }, piles) {
  /** @type {(row: BinaryRow, pile: number) => HTMLElement} */
  const tableRow = ({ value, binary }, pile) => {
    const label = pile < piles.length ? `${LETTERS[pile]} ${piles[pile]}` : say("play.hint.sum");
    const worth = pile < piles.length && value !== piles[pile] ? ` → ${value}` : "";
    const digits = make("td", {}, make("code", {}, binary));
    return make("tr", {}, make("th", { scope: "row" }, label + worth), digits);
  };
  return parts.map((part) =>
    part.kind === "table"
      ? make("table", {}, ...part.rows.map(tableRow))
      : make("p", {}, ideaInWords(part.idea, movesInWords(moves, piles))),
  );
}

/**
 * @param {Idea} idea
 * @param {string} moves The winning ones.
 * @returns {string}
 */
function ideaInWords(idea, moves) {
  if (idea.code === "leave") {
    const id = idea.last === null ? "play.hint.leave" : "play.hint.leave_up_to";
    return words({ id, sizes: sizesOf(idea.sizes), last: idea.last });
  }
  if ("by_worth" in idea && idea.by_worth) return say(`play.hint.${idea.code}_by_worth`);
  return words({ ...idea, id: `play.hint.${idea.code}`, moves });
}

/**
 * @param {WordedReview} review
 * @returns {HTMLElement[]}
 */
function reviewParts({ conclusion, skipped, moves }) {
  const marks = moves.map((move, at) => {
    const text = say(`play.review.${move.verdict}`, {
      number: skipped + at + 1,
      piles: sizesOf(move.piles),
      move: movesInWords([move], move.piles),
      better: movesInWords(move.winning_moves, move.piles),
    });
    return make("li", { className: move.verdict }, text);
  });
  let summary;
  if (conclusion.code === "gave_away") {
    const { winning_moves, piles } = moves[conclusion.index];
    const number = skipped + conclusion.index + 1;
    summary = say("play.review.gave_away", { number, better: movesInWords(winning_moves, piles) });
  } else if (conclusion.code === "never_winning") {
    const piles = sizesOf(conclusion.start);
    summary = say(`play.review.${conclusion.went_first ? "go_second" : "go_first"}`, { piles });
  } else summary = say(`play.review.${conclusion.code}`);
  const gap = skipped ? [make("p", {}, say("play.review.skipped", { count: skipped }))] : [];
  return [make("h3", {}, summary), ...gap, make("ol", {}, ...marks)];
}
