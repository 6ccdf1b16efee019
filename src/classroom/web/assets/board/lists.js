// The items of the board's lists of names.

import { make, nameTag } from "../shared/dom.js";
import { say } from "../shared/page-language.js";

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameItem(name) {
  return make("li", {}, nameTag(name));
}

/**
 * @param {number} count How many the server has left out of a list.
 * @param {string} [words]
 * @returns {HTMLElement[]} The item that says so, if there are any.
 */
export function andMore(count, words = say("board.more.people", { count })) {
  return count > 0 ? [make("li", { className: "more" }, words)] : [];
}
