// What the views share. They run several times a second, so each of these leaves alone what is
// already right.

import { byId, fill, make, show, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { LETTERS } from "./model.js";
import { words } from "./wording.js";

/**
 * @import { Choice, Legal } from "./model.js"
 * @import { Message } from "./wording.js"
 */

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * @param {string} part
 * @param {unknown} data All that the part is drawn from.
 * @returns {boolean} Whether that differs from the last time that this was asked about the part.
 */
export function hasChanged(part, data) {
  const text = JSON.stringify(data);
  const isNew = drawn.get(part) !== text;
  drawn.set(part, text);
  return isNew;
}

/**
 * As `hasChanged`, for a part that has words in it.
 * @param {string} part
 * @param {unknown} data
 * @returns {boolean}
 */
export function needsWording(part, data) {
  return hasChanged(part, [data, pageLanguage().tag]);
}

/**
 * Writes messages in an element.
 * @param {string} id
 * @param {...(Message | false | null | undefined)} messages
 */
export function tell(id, ...messages) {
  write(id, words(...messages));
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} button
 * @param {boolean} isEnabled
 */
export function enable(button, isEnabled) {
  const value = String(!isEnabled);
  if (button.getAttribute("aria-disabled") !== value) button.setAttribute("aria-disabled", value);
}

/**
 * @param {string} id A text field or a list of options.
 * @param {string} value
 */
export function setValue(id, value) {
  const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
  if (field.value !== value) field.value = value;
}

/**
 * @param {string} id A group of radio buttons.
 * @param {string} value
 */
export function setChoice(id, value) {
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
}

/**
 * Draws the numbers from 1 as boxes to tick.
 * @param {string} id
 * @param {number} length
 * @param {(number: number) => boolean} isTicked
 * @param {(number: number) => boolean} isFixed
 */
export function drawNumbers(id, length, isTicked, isFixed) {
  const grid = byId(id);
  while (grid.children.length > length) grid.lastElementChild?.remove();
  while (grid.children.length < length) {
    const value = String(grid.children.length + 1);
    const box = make("input", { type: "checkbox", value });
    grid.append(make("label", {}, box, make("span", {}, value)));
  }
  grid.querySelectorAll("input").forEach((box, at) => {
    box.checked = isTicked(at + 1);
    if (box.disabled !== isFixed(at + 1)) box.disabled = !box.disabled;
  });
}

/**
 * Draws both ways to give a move: a button for each count, and a form.
 * @param {{form: string, row: string, button: string}} ids `form` and `button` are prefixes.
 * @param {Legal} legal
 * @param {boolean} asButtons
 * @param {Choice} choice
 */
export function drawMoves({ form, row, button }, legal, asButtons, choice) {
  const counts = (asButtons ? legal[0] : []).flatMap(([least, most]) =>
    Array.from({ length: most - least + 1 }, (_, step) => `${least + step}`),
  );
  const take = (/** @type {string} */ count) =>
    markedButton({ id: `${button}-${count}` }, { count }, say("play.game.take_count", { count }));
  if (needsWording(row, counts)) fill(row, counts.map(take));
  const piles = legal.map((runs, pile) =>
    make("option", { disabled: !runs.length }, LETTERS[pile]),
  );
  fill(`${form}-pile`, piles);
  show(`${form}-pile-field`, legal.length > 1);
  setValue(`${form}-pile`, LETTERS[choice.pile]);
  setValue(`${form}-count`, choice.count);
}

/**
 * A button that controls.js knows by its data.
 * @param {Partial<HTMLButtonElement>} properties
 * @param {Record<string, string>} data
 * @param {string} label
 * @returns {HTMLButtonElement}
 */
export function markedButton(properties, data, label) {
  const button = make("button", properties, label);
  Object.assign(button.dataset, data);
  return button;
}
