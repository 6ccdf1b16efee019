// What the views share. They run several times a second, so each of these leaves alone what is
// already right.

import { byId, make } from "../shared/dom.js";

/** @import { Legal } from "./model.js" */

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
 * @param {Legal[number]} runs
 * @returns {string[]} Every count in them.
 */
export function countsOf(runs) {
  return runs.flatMap(([least, most]) =>
    Array.from({ length: most - least + 1 }, (_, step) => `${least + step}`),
  );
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

/**
 * @param {number} deadline
 * @param {number} now
 * @returns {number}
 */
export function secondsUntil(deadline, now) {
  return Math.max(0, Math.ceil((deadline - now) / 1000));
}
