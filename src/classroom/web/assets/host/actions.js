// Carrying out what the teacher asks for, once, and saying why if it fails.

import { byId, on, write } from "../shared/dom.js";
import { Locked, Refused } from "./api.js";
import { refresh } from "./state.js";

/**
 * Runs an action when a button is clicked or a form is submitted, unless it is running already.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 * @param {string} [problemId] The element that says why it failed.
 */
export function onPress(id, action, problemId = "problem") {
  on(id, () => once(byId(id), action, problemId));
}

/**
 * Runs an action, unless its control is still busy with the last one.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} action
 * @param {string} problemId The element that says why it failed.
 * @returns {Promise<void>}
 */
export async function once(control, action, problemId) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  await attempt(action, problemId);
  control.removeAttribute("aria-busy");
}

/**
 * @param {HTMLElement} field
 * @param {() => Promise<unknown>} action
 */
export function onChange(field, action) {
  field.addEventListener("change", () => attempt(action, "problem"));
}

/**
 * @param {() => Promise<unknown>} action
 * @param {string} problemId The element that says why it failed.
 * @returns {Promise<void>}
 */
export async function attempt(action, problemId) {
  write(problemId, "");
  try {
    await action();
  } catch (error) {
    if (error instanceof Locked) {
      // Locking the page closes the dialogs, so this is said outside them.
      write("problem", "That was not done, because the server no longer accepts this page’s key.");
      refresh();
    } else if (error instanceof Refused) write(problemId, error.message);
    else write(problemId, "The server did not answer, so that may not have been done.");
  }
}

/** @type {Element | null} */
let lastControl = null;

// The second half of a double click must not repeat an action that is done already, nor land on a
// control that the first half uncovered. A button with `data-repeats` is meant to be pressed quickly.
addEventListener(
  "click",
  (event) => {
    const control =
      event.target instanceof Element ? event.target.closest("button, label, a") : null;
    if (event.detail <= 1) lastControl = control;
    else if (control !== lastControl || control?.matches("button:not([data-repeats])")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);
