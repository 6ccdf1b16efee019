// Asking before what cannot be undone.

import { byId, fill, make, write } from "../shared/dom.js";
import { current, refresh } from "./state.js";

/**
 * @import {Snapshot} from "./state.js"
 * @typedef {(string | false)[]} Consequences Sentences, with `false` for each that does not apply.
 */

const dialog = byId("confirm", HTMLDialogElement);

/** @type {((snapshot: Snapshot) => Consequences) | undefined} Those of the question being asked. */
let consequences;

/**
 * @param {string} question
 * @param {string} verb
 * @param {(snapshot: Snapshot) => Consequences} describe All that a yes would do. It is called again
 *   as the class changes, so that the list is still true when the teacher answers.
 * @returns {Promise<boolean>} It is false at once if another question is being asked.
 */
export async function confirmed(question, verb, describe) {
  if (consequences) return false;
  consequences = describe;
  await refresh();
  const isYes = !byId("desk").hidden && (await ask(question, verb));
  consequences = undefined;
  return isYes;
}

/** @param {Snapshot} snapshot */
export function showConsequences(snapshot) {
  const sentences = consequences?.(snapshot) ?? [];
  fill(
    "consequence",
    sentences.flatMap((sentence) => (sentence ? [make("li", {}, sentence)] : [])),
  );
}

/**
 * @param {string} question
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function ask(question, verb) {
  write("question", question);
  write("yes", verb);
  showConsequences(current());
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
