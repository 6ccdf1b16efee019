// The game that the teacher plays in front of everybody.

import { lastMove, pileLetter, turnOrWinner } from "../shared/demonstration.js";
import { byId, fill, make, withAria, write } from "../shared/dom.js";
import { pageLanguage } from "../shared/page-language.js";
import { rulesInWords, thingsOf } from "../shared/rules-in-words.js";
import { shrinkToFit } from "./fit.js";

/** @import {DemonstratedGame, ListedGame} from "../../types/api.js" */

const SIZES_REM = [9, 8, 7, 6, 5, 4, 3.2, 2.6, 2, 1.6, 1.3, 1, 0.8, 0.6, 0.45, 0.3];

/** A pile of up to this many is set smaller rather than broken into rows. */
const MOST_IN_ONE_ROW = 25;

/**
 * @param {DemonstratedGame} game
 * @param {ListedGame} description That of the lesson's game, which this always is.
 */
export function showDemonstration(game, description) {
  const language = pageLanguage();
  write("turn", turnOrWinner(language, game));
  byId("turn").classList.toggle("won", game.winner !== null);
  write("last-move", lastMove(language, game));
  write("demonstration-rules", rulesInWords(language, { ...description, piles: game.piles }));
  byId("piles").className = thingsOf(game.game);
  fill(
    "piles",
    game.piles.map((_, index) => pileRow(game, index)),
  );
  shrinkToFit(byId("piles"), SIZES_REM);
}

/**
 * A stick that has been taken keeps its place, so that the others never move or change size.
 * @param {DemonstratedGame} game
 * @param {number} index
 * @returns {HTMLElement}
 */
function pileRow({ start, piles, moves }, index) {
  const [letter, left, last] = [pileLetter(index), piles[index], moves.at(-1)];
  const beforeLastMove = left + (last?.pile === letter ? last.count : 0);
  const sticks = Array.from({ length: start[index] }, (_, at) =>
    make("i", { className: at < left ? "" : at < beforeLastMove ? "just-taken" : "taken" }),
  );
  const className = start[index] > MOST_IN_ONE_ROW ? "rows" : "";
  return make(
    "li",
    {},
    ...(piles.length > 1 ? [make("span", { className: "letter" }, letter)] : []),
    make("b", {}, String(left)),
    withAria("hidden", "true", make("div", { className }, ...sticks)),
  );
}
