// The controls of the game that the teacher plays on the board.

import { lastMove, pileLetter, turnOrWinner } from "../shared/demonstration.js";
import { wholeNumber } from "../shared/digits.js";
import { byId, fill, make, on, rescueFocus, show, withAria, write } from "../shared/dom.js";
import { attempt, once, onPress } from "./actions.js";
import { Refused } from "./api.js";
import { change, current } from "./state.js";

/**
 * @import {DemonstratedGame} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/** The server can read this, and so says how large a pile may be. It cannot read every number. */
const TOO_LARGE = 1_000_000;

/** @param {Snapshot} snapshot */
export function showDemonstration({ lesson, languages }) {
  const game = lesson.demonstration;
  const hadFocus = byId("demonstration-part").contains(document.activeElement);
  show("demonstration-form", game === null);
  show("demonstration", game !== null);
  if (game) {
    write("turn", turnOrWinner(languages.en, game));
    write("last-move", lastMove(languages.en, game));
    fill("takings", game.winner === null ? game.piles.map((_, at) => pileRow(game, at)) : []);
    // These keep their places, so that one press too many lands on no other button.
    byId("computer-move").setAttribute("aria-disabled", String(game.winner !== null));
    byId("undo").setAttribute("aria-disabled", String(game.moves.length === 0));
  }
  if (hadFocus) rescueFocus(byId(game ? "turn" : "start-demonstration"));
}

/**
 * @param {DemonstratedGame} game
 * @param {number} index
 * @returns {HTMLElement}
 */
function pileRow({ piles, legal }, index) {
  const pile = pileLetter(index);
  const from = piles.length > 1 ? ` from ${pile}` : "";
  const counts = legal[index].flatMap(([least, most]) =>
    Array.from({ length: most - least + 1 }, (_, at) => least + at),
  );
  const buttons = counts.map((count) => {
    const take = () => step({ do: "take", pile, count });
    const onclick = () => once(byId("takings"), take, "problem");
    const button = make(
      "button",
      { id: `take-${pile}-${count}`, className: "small", onclick },
      String(count),
    );
    return withAria("label", `Take ${count}${from}`, button);
  });
  const size = `${from ? `${pile}: ` : ""}${piles[index]} left.${counts.length ? " Take" : ""}`;
  return make("li", { className: "row" }, make("span", {}, size), ...buttons);
}

/**
 * @param {object} what
 * @returns {Promise<unknown>}
 */
function step(what) {
  return change("POST", "demonstration", what);
}

onPress("demonstration-form", async () => {
  const typed = byId("demonstration-piles", HTMLInputElement).value.match(/[^\s,，、،]+/g);
  const piles = typed?.map((word) => Math.min(wholeNumber(word) ?? NaN, TOO_LARGE));
  if (piles?.includes(NaN)) throw new Refused("Type the piles as whole numbers, like 13 or 3 4 5.");
  await step({ do: "start", piles });
});
onPress("computer-move", async () => {
  if (current().lesson.demonstration?.winner === null) await step({ do: "computer" });
});
on("undo", () => attempt(() => step({ do: "undo" }), "problem"));
onPress("end-demonstration", () => step({ do: "end" }));
