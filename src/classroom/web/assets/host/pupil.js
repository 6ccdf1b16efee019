// One pupil: their dialog, and what the teacher can do about them.

import { byId, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { issueCard } from "./cards.js";
import { confirmed } from "./confirm.js";
import {
  isInQuiz,
  isPlaying,
  ofDeletingPupil,
  ofNewCard,
  ofNewCode,
  ofRemoving,
} from "./consequences.js";
import { openRecord, updateRecord } from "./record.js";
import { discardReport, printReport } from "./report.js";
import { change, current } from "./state.js";

/**
 * @import {Pupil} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const dialog = byId("pupil", HTMLDialogElement);
const nameField = byId("new-name", HTMLInputElement);

/** @type {Pupil | undefined} */
let pupil;

/** @param {number} id */
export function openPupil(id) {
  pupil = current().pupils.find((it) => it.id === id);
  nameField.value = pupil?.name ?? "";
  openRecord(id);
  show("issued", false);
  write("pupil-problem", "");
  dialog.showModal();
  showPupil(current());
}

/** @param {Snapshot} snapshot */
export function showPupil({ pupils }) {
  if (!dialog.open) return;
  pupil = pupils.find(({ id }) => id === pupil?.id);
  if (!pupil) return dialog.close();
  write("pupil-name", [pupil.name, pupil.other_name].filter(Boolean).join(" "));
  write("pupil-alias", `alias ${pupil.alias}`);
  write("pupil-student-id", `Student id ${pupil.student_id}`);
  show("pupil-student-id", pupil.student_id !== null);
  write("remove", pupil.removed ? "Let back in" : "Remove from the class");
  updateRecord();
}

/**
 * @param {string} id
 * @param {(pupil: Pupil) => Promise<unknown>} action
 */
function act(id, action) {
  onPress(id, async () => pupil && action(pupil), "pupil-problem");
}

/**
 * @param {Pupil} asked
 * @param {string} question
 * @param {(pupil: Pupil, snapshot: Snapshot) => string[]} consequences
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function confirmedFor(asked, question, consequences, verb) {
  const latest = (/** @type {Snapshot} */ { pupils }) => pupils.find(({ id }) => id === asked.id);
  return confirmed(question, (now) => consequences(latest(now) ?? asked, now), verb);
}

act("rename-form", ({ id }) => change("PATCH", `players/${id}`, { name: nameField.value }));
act("remove", async (asked) => {
  const { id, name, removed } = asked;
  // Letting a pupil back in undoes a removal, but for the game or the quiz that it ended.
  const losesGame = !removed && (isPlaying(asked) || isInQuiz(asked));
  if (losesGame && !(await confirmedFor(asked, `Remove ${name}?`, ofRemoving, "Remove"))) return;
  await change("PATCH", `players/${id}`, { removed: !removed });
});
act("new-code", async (asked) => {
  const question = "Replace the code that they are using?";
  if (asked.online && !(await confirmedFor(asked, question, ofNewCode, "Replace it"))) return;
  const { code } = await change("POST", `players/${asked.id}/code`);
  // The code must not be shown under the name of a pupil who has been opened since.
  if (pupil?.id !== asked.id) return;
  write("issued-code", code);
  show("issued", true);
});
act("print-card", async (asked) => {
  const question = `Print a new card for ${asked.name}?`;
  if (await confirmedFor(asked, question, ofNewCard, "Issue a new code")) await issueCard(asked.id);
});
act("delete-pupil", async (asked) => {
  if (await confirmedFor(asked, `Delete ${asked.name}?`, ofDeletingPupil, "Delete for good"))
    await change("DELETE", `players/${asked.id}`);
});
act("print-report", ({ id }) => printReport(id, () => dialog.open && pupil?.id === id));
dialog.addEventListener("close", discardReport);
on("close-pupil", () => dialog.close());
