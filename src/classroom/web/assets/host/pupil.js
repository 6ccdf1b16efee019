// One pupil: their dialog, and what the teacher can do about them.

import { byId, fill, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { issueCard } from "./cards.js";
import { confirmed } from "./confirm.js";
import { isPlaying } from "./consequences.js";
import { figures } from "./marks.js";
import { openRecord, updateRecord } from "./record.js";
import { discardReport, printReport } from "./report.js";
import { change, current } from "./state.js";

/**
 * @import {Pupil} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const SEES_NEW_CODE =
  "They are connected, so their screen shows the new one too. If somebody else is using their name, remove them first.";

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
  fill("pupil-figures", figures(pupil));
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

act("rename-form", ({ id }) => change("PATCH", `players/${id}`, { name: nameField.value }));
act("remove", async (asked) => {
  const { id, name, removed, doing } = asked;
  const ask = () =>
    confirmed(`Remove ${name}?`, "Remove", ({ lesson }) => [
      "They are disconnected and off the leaderboard until you let them back in.",
      isPlaying(pupil ?? asked) &&
        "They give up their game in hand, and it cannot be taken up again.",
      pupil?.doing === "quiz" && "Their quiz in hand stops. One that you set keeps its answers.",
      !lesson.door_closed &&
        !lesson.list_only &&
        "The door is open, so they can take another name.",
    ]);
  // Letting a pupil back in undoes a removal, but for the game or the quiz that it ended.
  const losesGame = !removed && (isPlaying(asked) || doing === "quiz");
  if (!losesGame || (await ask())) await change("PATCH", `players/${id}`, { removed: !removed });
});
act("new-code", async ({ id, online }) => {
  const describe = () => ["The old code stops working.", SEES_NEW_CODE];
  if (online && !(await confirmed("Replace their code?", "Replace it", describe))) return;
  const { code } = await change("POST", `players/${id}/code`);
  // The code must not be shown under the name of a pupil who has been opened since.
  if (pupil?.id !== id) return;
  write("issued-code", code);
  show("issued", true);
});
act("print-card", async ({ id, name, removed, listed }) => {
  const isSure = await confirmed(`Print a new card for ${name}?`, "Issue a new code", (now) => [
    "The card has a new code. Their old card and code stop working.",
    Boolean(pupil?.online) && SEES_NEW_CODE,
    removed && "The card will not work until you let them back in.",
    now.lesson.list_only &&
      !listed &&
      "They are not on the list, so the card will not work while the class is closed to other names.",
  ]);
  if (isSure) await issueCard(id);
});
act("delete-pupil", async ({ id, name, simulated }) => {
  const isSure = await confirmed(`Delete ${name}?`, "Delete for good", () => [
    "Their name, their code, their marks for every task, and their attendance and games in every lesson go, and cannot be brought back. The games come off the scoreboard.",
    simulated
      ? "Every match against them goes too, with the points that others won from them."
      : "Their opponents keep their matches against them.",
    Boolean(pupil?.online) && "They are disconnected, and any game or quiz in hand ends.",
    Boolean(pupil?.opponent) &&
      `Their match in hand ${simulated ? "counts for nobody" : "goes to their opponent"}.`,
  ]);
  if (isSure) await change("DELETE", `players/${id}`);
});
act("print-report", ({ id }) => printReport(id, () => dialog.open && pupil?.id === id));
dialog.addEventListener("close", discardReport);
