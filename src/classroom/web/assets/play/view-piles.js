// Draws the piles, at whatever size lets them all fit in the room that there is.

import { byId, make } from "../shared/dom.js";
import { hasChanged } from "./drawing.js";
import { LETTERS, questionOf } from "./model.js";
import { MOST_DRAWN, markedSticks } from "./update-moves.js";

/** @import { Game, State } from "./model.js" */

/**
 * Sizes are in pixels.
 * @typedef {object} Layout
 * @property {number} columns How many piles stand side by side.
 * @property {number} label The width of a pile's label, if it stands beside the sticks.
 * @property {number} width That of one stick's place.
 * @property {number} height
 * @property {number} places How many sticks of one pile can be drawn.
 */

/** A stick's place is at its best at these widths for each pixel of height. */
const SHAPES = { stick: { best: 0.42, least: 0.3 }, candy: { best: 1.3, least: 1.1 } };
const TALLEST = { stick: 120, candy: 60 };
const SHORTEST = 24;
const NARROWEST = 10;
/** A finger needs this much, so a stick gets it if there is room. */
const EASY_WIDTH = 30;

/** A pile's label has a letter, and then its size. */
const LETTER_WIDTH = 28;
const DIGIT_WIDTH = 12;

/** These must match piles.css. */
const COUNT_HEIGHT = 36;
const COLUMN_GAP = 12;
/** The room for the dots that stand for the sticks that are not drawn. */
const REST_WIDTH = 20;

/**
 * The layout is for the piles as they started, so that the sticks keep their size as they go.
 * @param {number[]} piles
 * @param {"stick" | "candy"} thing
 * @param {number} tableWidth
 * @param {number} tableHeight
 * @returns {Layout}
 */
function fit(piles, thing, tableWidth, tableHeight) {
  const isCramped = tableHeight / piles.length < SHORTEST;
  const columns = (piles.length > 2 && isCramped) || (piles.length > 4 && tableWidth > 480) ? 2 : 1;
  const isSingle = piles.length === 1;
  const label = isSingle ? 0 : LETTER_WIDTH + DIGIT_WIDTH * String(Math.max(...piles)).length;
  const across = (tableWidth - COLUMN_GAP * (columns - 1)) / columns - label;
  const down = tableHeight / Math.ceil(piles.length / columns) - (isSingle ? COUNT_HEIGHT : 0);
  const wanted = Math.min(MOST_DRAWN, Math.max(1, ...piles));
  const spare = Math.max(...piles) > MOST_DRAWN ? REST_WIDTH : 0;
  const { best, least } = SHAPES[thing];
  const layoutAt = (/** @type {number} */ height, /** @type {number} */ width) => {
    const places = Math.floor(across / width) * Math.max(1, Math.floor(down / height));
    return { columns, label, width, height, places };
  };
  const tallest = Math.max(1, Math.min(TALLEST[thing], Math.floor(down)));
  for (let height = tallest; height >= Math.min(tallest, SHORTEST); height--) {
    const widest = Math.floor(Math.max(EASY_WIDTH, height * best));
    const narrowest = Math.max(NARROWEST, height * (isSingle ? best : least));
    for (let width = widest; width >= narrowest; width--) {
      const layout = layoutAt(height, width);
      if (layout.places - Math.ceil(spare / width) >= wanted) return { ...layout, places: wanted };
    }
  }
  const height = Math.max(1, Math.floor(down / Math.max(1, Math.floor(down / (2 * SHORTEST)))));
  const layout = layoutAt(height, Math.ceil(Math.max(NARROWEST, height * least)));
  return { ...layout, places: Math.max(0, layout.places - Math.ceil(REST_WIDTH / layout.width)) };
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawPiles(state, { start, piles, move }) {
  const table = byId("piles");
  const { choice } = state;
  const isOpen = questionOf(state) === "move";
  const room = /** @type {const} */ ([table.clientWidth, table.clientHeight]);
  if (!hasChanged("piles", [start, piles, move, choice, isOpen, room])) return;

  const thing = start.game === "candies" ? "candy" : "stick";
  const layout = fit(start.piles, thing, ...room);
  table.classList.toggle("candies", thing === "candy");
  table.classList.toggle("several", piles.length > 1);
  table.classList.toggle("open", isOpen);
  table.style.setProperty("--rows", String(Math.ceil(piles.length / layout.columns)));
  table.style.setProperty("--label", `${layout.label}px`);
  table.style.setProperty("--width", `${layout.width}px`);
  table.style.setProperty("--height", `${layout.height}px`);

  // Marking a stick leaves the elements as they are, so that their animations do not start again.
  if (hasChanged("sticks", [piles, move, layout.places])) {
    const rows = piles.map((size, pile) => {
      const taken = move?.pile === LETTERS[pile] ? move : null;
      return pileRow(pile, size, taken, layout.places, piles.length > 1);
    });
    table.replaceChildren(...rows);
  }
  const marked = markedSticks(choice, piles[choice.pile] ?? 0);
  [...table.children].forEach((row, pile) => {
    const isChosen = pile === choice.pile;
    row.classList.toggle("chosen", isChosen && isOpen);
    [...row.querySelectorAll(".stick:not(.gone)")].reverse().forEach((stick, fromEnd) => {
      stick.classList.toggle("picked", isChosen && marked.includes(fromEnd));
    });
  });
}

/**
 * Dots stand for what does not fit. The sticks of the last move are left as faint outlines.
 * @param {number} pile
 * @param {number} size
 * @param {Game["move"]} taken The last move, if it was from this pile.
 * @param {number} places
 * @param {boolean} hasLetter
 * @returns {HTMLElement}
 */
function pileRow(pile, size, taken, places, hasLetter) {
  const gone = Math.min(taken?.count ?? 0, Math.max(places - size, Math.floor(places / 3)));
  const drawn = Math.min(size, places - gone);
  const sticks = make("div", { className: "sticks" });
  if (drawn && size > drawn) sticks.append(make("b", {}, "…"));
  for (let fromEnd = drawn - 1; fromEnd >= 0; fromEnd--) {
    const stick = make("span", { className: "stick" });
    Object.assign(stick.dataset, { pile, stick: fromEnd });
    sticks.append(stick);
  }
  const className = taken?.by === "you" ? "stick gone mine" : "stick gone";
  sticks.append(...Array.from({ length: gone }, () => make("span", { className })));
  const letter = hasLetter ? [make("b", {}, LETTERS[pile])] : [];
  const count = make("p", { className: "count" }, ...letter, String(size));
  const row = make("div", { className: "pile" }, count, sticks);
  row.dataset.pile = String(pile);
  return row;
}
