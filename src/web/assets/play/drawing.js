// What the views share. They run several times a second, so each of these leaves alone what is
// already right.

import { byId, make } from "../shared/dom.js";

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
