// The dialog in which the teacher makes up the class's rules.

import { byId, fill, make, on, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { current } from "./state.js";
import { changeGame } from "./tasks.js";

/** @import {MadeUpRules} from "../../types/api.js" */

const MOST_TAKEN = 20;

/**
 * The dialog starts from these when the lesson has a listed game.
 * @type {MadeUpRules}
 */
const USUAL_RULES = { take: [1, 2, 3], last_stick: "loses" };

const dialog = byId("rules-dialog", HTMLDialogElement);
const winsField = byId("last-wins", HTMLInputElement);

const boxes = Array.from({ length: MOST_TAKEN }, (_, at) =>
  // Without 1, a game could stop with sticks left and no move.
  make("input", {
    id: `may-take-${at + 1}`,
    type: "checkbox",
    value: String(at + 1),
    disabled: at === 0,
  }),
);

/** @param {MadeUpRules} rules */
function tick({ take, last_stick }) {
  for (const box of boxes) box.checked = take.includes(Number(box.value));
  byId(last_stick === "wins" ? "last-wins" : "last-loses", HTMLInputElement).checked = true;
}

/** @returns {string} */
function ticked() {
  const counts = boxes.filter(({ checked }) => checked).map(({ value }) => value);
  return `${counts.join(",")} ${winsField.checked ? "wins" : "loses"}`;
}

fill(
  "counts",
  boxes.map((box) => make("label", {}, box, box.value)),
);
on("change-rules", () => {
  tick(current().lesson.made_up ?? USUAL_RULES);
  write("rules-problem", "");
  dialog.showModal();
});
onPress(
  "rules-form",
  async () => {
    await changeGame({ rules: ticked() });
    dialog.close();
  },
  "rules-problem",
);
