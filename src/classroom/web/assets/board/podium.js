// The end of a tournament: a step for each of the first three places, with everybody who shares it.

import { byId, make, show } from "../shared/dom.js";
import { say } from "../shared/page-language.js";
import { shrinkToFit, takeTurns } from "./fit.js";
import { andMore, nameItem } from "./lists.js";

/** @import {Standings} from "../../types/api.js" */

const PLACES = /** @type {const} */ (["first", "second", "third"]);
const NAME_SIZES_REM = [2, 1.7, 1.5, 1.3, 1.15, 1, 0.9, 0.8];

/** A place that more than this many share gets a wide, low step. */
const MOST_ON_A_NARROW_STEP = 3;

/** @param {Standings} tournament */
export function showPodium({ standings, more }) {
  const ranks = [...new Set(standings.map(({ rank }) => rank))].filter(
    (rank) => rank <= PLACES.length,
  );
  const places = ranks.map((rank) => {
    const sharers = standings.filter((row) => row.rank === rank);
    const unnamed = rank === standings.at(-1)?.rank ? more : 0;
    const items = [...sharers.map(({ name }) => nameItem(name)), ...andMore(unnamed)];
    const names = make("ul", { className: "names" }, ...items);
    const points = say(sharers.length > 1 ? "board.points.each" : "board.points", {
      count: sharers[0].points,
    });
    const label = [make("b", {}, say(`board.podium.${PLACES[rank - 1]}`)), points];
    const step = make("div", { className: `step rank-${rank}` }, ...label);
    const className = sharers.length > MOST_ON_A_NARROW_STEP ? "shared" : "";
    return { names, place: make("li", { className }, names, step) };
  });
  show("no-podium", places.length === 0);
  byId("podium").replaceChildren(...places.map(({ place }) => place));
  for (const { names } of places) {
    shrinkToFit(names, NAME_SIZES_REM);
    takeTurns(names);
  }
}
