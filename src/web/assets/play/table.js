// The piles on the table: drawing them, picking sticks, and showing a move being taken.

import { byId, make, pause } from "../shared/dom.js";

export const LETTERS = "ABCDEFGH";

/** A larger pile is drawn this big, with the rest as a number. */
const MOST_DRAWN = 100;

const table = byId("piles");

/** @typedef {(pile: number, count: number) => void} PickListener */

/** @type {PickListener | undefined} */
let onPick;

/**
 * @param {number[]} piles
 * @param {{pile: number, count: number}} [snatched] The opponent's move, left as a ghost.
 */
export function draw(piles, snatched) {
  table.replaceChildren(
    ...piles.map((size, pile) => {
      const letter = piles.length > 1 ? [make("b", {}, LETTERS[pile])] : [];
      const sticks = make("div", { className: "sticks" });
      if (size > MOST_DRAWN) sticks.append(make("b", {}, `${size - MOST_DRAWN} +`));
      sticks.append(...some(size, "stick"));
      if (snatched?.pile === pile) sticks.append(...some(snatched.count, "stick gone"));
      const count = make("p", { className: "count" }, ...letter, String(size));
      return make("div", { className: "pile" }, count, sticks);
    }),
  );
}

/**
 * Lays out a new game.
 * @param {number[]} piles
 * @param {boolean} candies
 */
export function prepare(piles, candies) {
  table.classList.toggle("candies", candies);
  table.classList.toggle("several", piles.length > 1);
  table.classList.toggle("many", Math.max(...piles) > (piles.length > 1 ? 9 : 30));
  table.style.minHeight = "";
}

/** Keeps the table from shrinking with the piles, which would move the buttons below it. */
export function holdHeight() {
  table.style.minHeight ||= `${table.offsetHeight}px`;
}

/**
 * Lets the player pick sticks, or with no listener stops them.
 * @param {PickListener | undefined} listener Told which pile, and how many of it are picked.
 */
export function allowPicking(listener) {
  onPick = listener;
  table.classList.toggle("open", listener !== undefined);
}

/**
 * Picks that many, unless the player already has.
 * @param {number} pile
 * @param {number} count
 */
export function pick(pile, count) {
  const sticks = sticksOf(pile);
  if (sticks.filter(isPicked).length === count) return;
  unpickAllBut([]);
  for (const stick of sticks.reverse().slice(0, Math.max(0, count))) stick.classList.add("picked");
}

/**
 * Shows the player's own move.
 * @param {number} pile
 * @param {number} count
 * @returns {Promise<void>}
 */
export async function takeAway(pile, count) {
  pick(pile, count);
  for (const stick of sticksOf(pile).filter(isPicked)) stick.classList.add("leaving");
  await pause(300);
}

/**
 * @param {number} count
 * @param {string} className
 * @returns {HTMLElement[]}
 */
function some(count, className) {
  return Array.from({ length: Math.min(count, MOST_DRAWN) }, () => make("span", { className }));
}

/**
 * @param {number} pile
 * @returns {Element[]}
 */
function sticksOf(pile) {
  return [...(table.children[pile]?.querySelectorAll(".stick:not(.gone)") ?? [])];
}

/**
 * @param {Element} stick
 * @returns {boolean}
 */
function isPicked(stick) {
  return stick.classList.contains("picked");
}

/** @param {Element[]} kept */
export function unpickAllBut(kept) {
  for (const stick of table.querySelectorAll(".picked")) {
    if (!kept.includes(stick)) stick.classList.remove("picked");
  }
}

table.addEventListener("click", ({ target }) => {
  if (!onPick || !(target instanceof Element) || !target.matches(".stick:not(.gone)")) return;
  const pile = [...table.children].findIndex((row) => row.contains(target));
  unpickAllBut(sticksOf(pile));
  target.classList.toggle("picked");
  onPick(pile, sticksOf(pile).filter(isPicked).length);
});
