// A pupil's games in one lesson, move by move.

import { counted, fill, make } from "../shared/dom.js";

/** @import {JudgedMove, MarkedGame, Pupil, Taking} from "../../types/api.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  resigned: "by resignation",
  out_of_time: "on time",
  quit: "by leaving",
  absent: "by absence",
};

/**
 * @param {MarkedGame[]} games
 * @param {Pupil[]} pupils
 */
export function showGames(games, pupils) {
  if (games.length === 0) return showInPlaceOfGames("None.");
  fill(
    "games",
    games.map((game) => gameRow(game, pupils)),
  );
}

/** @param {string} text */
export function showInPlaceOfGames(text) {
  fill("games", [make("li", { className: "soft" }, text)]);
}

/**
 * @param {MarkedGame} game
 * @param {Pupil[]} pupils
 * @returns {HTMLElement}
 */
function gameRow(game, pupils) {
  const person = pupils.find(({ id }) => id === game.opponent)?.name ?? "a deleted player";
  const opponent = make("bdi", {}, game.computer ? `the computer (${game.computer})` : person);
  const result =
    `${game.result[0].toUpperCase()}${game.result.slice(1)} ${ENDINGS[game.reason] ?? ""}`.trim();
  const time = new Date(game.ended_at).toLocaleTimeString([], { timeStyle: "short" });
  const aside = make(
    "span",
    { className: "soft" },
    ` ${time}${game.hint_used ? ", with a hint, so not counted" : ""}`,
  );
  const heading = make(
    "p",
    {},
    make("b", {}, result),
    `: ${game.game} ${game.kind} against `,
    opponent,
    aside,
  );
  const row = make("li", {}, heading, make("ol", {}, ...game.moves.map(moveBox)));
  if (game.moves_skipped > 0) {
    const skipped = counted(game.moves_skipped, "earlier move is", "earlier moves are");
    heading.after(make("p", { className: "soft" }, `${skipped} left out.`));
  }
  return row;
}

/**
 * @param {JudgedMove} move
 * @returns {HTMLElement}
 */
function moveBox(move) {
  const taking = (/** @type {Taking} */ { pile, count }) =>
    move.piles.length > 1 ? `${count} from ${pile}` : String(count);
  const text = `${move.piles.join(" ")} − ${taking(move)}`;
  if (!move.own) return make("li", { className: "move theirs" }, text);
  if (!move.chance) return make("li", { className: "move" }, text);
  if (move.verdict === "right") return make("li", { className: "move right" }, `✓ ${text}`);
  return make(
    "li",
    { className: "move mistake" },
    `✗ ${text} (better: ${taking(move.winning_moves[0])})`,
  );
}
