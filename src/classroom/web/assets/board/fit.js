// Fitting any amount of text into a card, on a screen that nobody scrolls.

import { make } from "../shared/dom.js";
import { say } from "../shared/page-language.js";

const TURN_MS = 6000;

/**
 * Gives an element the first of these font sizes at which all of it is seen with no word broken,
 * or else the last.
 * @param {HTMLElement} element
 * @param {number[]} sizes In rem, the largest first.
 */
export function shrinkToFit(element, sizes) {
  element.classList.add("whole-words");
  for (const size of sizes) {
    element.style.fontSize = `${size}rem`;
    if (!overflows(element) && element.scrollWidth <= element.clientWidth) break;
  }
  element.classList.remove("whole-words");
}

/**
 * If a list's items do not all fit, leaves only those whose turn it is, and a last one that says
 * which part this is. The turn passes every few seconds, so everybody sees their own name.
 * @param {HTMLElement} list It must hold every item.
 */
export function takeTurns(list) {
  if (!overflows(list)) return;
  const items = [...list.children];
  const marker = make("li", { className: "turn" }, "…");
  list.append(marker);
  const gap = parseFloat(getComputedStyle(list).rowGap) || 0;
  const parts = divide(items, list.clientHeight - marker.offsetHeight - gap);
  const turn = Math.floor(Date.now() / TURN_MS) % parts.length;
  marker.textContent = say("board.page", { page: turn + 1, pages: parts.length });
  list.replaceChildren(...parts[turn], marker);
}

/**
 * @param {Element[]} items
 * @param {number} height
 * @returns {Element[][]} Runs of whole rows, each of which fits in the height if any row does.
 */
function divide(items, height) {
  /** @type {Element[][]} */
  const parts = [];
  let partTop = -Infinity;
  for (const item of items) {
    const { top, bottom } = item.getBoundingClientRect();
    if (bottom - partTop > height && top > partTop) {
      parts.push([]);
      partTop = top;
    }
    parts[parts.length - 1].push(item);
  }
  return parts;
}

/**
 * @param {HTMLElement} element
 * @returns {boolean}
 */
function overflows(element) {
  return element.scrollHeight > element.clientHeight + 1;
}
