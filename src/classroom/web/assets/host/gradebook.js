// The downloads, and the list of lessons from which one is chosen to download or delete.

import { byId, fill, make, show } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { ofDeletingLesson } from "./consequences.js";
import { downloadBackup, downloadMarks, downloadSheet, downloadTerm } from "./downloads.js";
import { change } from "./state.js";

/**
 * @import {LessonHeading} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const field = byId("lesson-choice", HTMLSelectElement);

/** When the lesson in progress is no longer this one, the choice moves to it. */
let shownLesson = 0;

/** @param {Snapshot} snapshot */
export function showLessons({ lessons, lesson }) {
  const chosen = lesson.id === shownLesson ? field.value : String(lesson.id);
  const option = (/** @type {LessonHeading} */ { id, title, started_at, ended }) => {
    const day = new Date(started_at).toLocaleDateString([], { day: "numeric", month: "short" });
    const text = `${id}. ${title}, ${ended ? day : "now"}`;
    return make("option", { value: String(id) }, text);
  };
  fill("lesson-choice", [
    ...lessons.map(option),
    make("option", { value: "" }, "All lessons together"),
  ]);
  if (field.value !== chosen) field.value = chosen;
  if (field.selectedIndex < 0) field.selectedIndex = 0;
  shownLesson = lesson.id;
  offerDeletion();
}

function offerDeletion() {
  show("delete-lesson", field.value !== "");
}

field.addEventListener("change", offerDeletion);
onPress("download-marks", () => downloadMarks("xlsx"));
onPress("download-marks-csv", () => downloadMarks("csv"));
onPress("download", () => downloadSheet("gradebook", "csv", field.value));
onPress("download-xlsx", () => downloadSheet("gradebook", "xlsx", field.value));
onPress("download-games", () => downloadSheet("games", "csv", field.value));
onPress("download-games-xlsx", () => downloadSheet("games", "xlsx", field.value));
onPress("download-term", () => downloadTerm("csv"));
onPress("download-term-xlsx", () => downloadTerm("xlsx"));
onPress("backup", downloadBackup);
onPress("delete-lesson", async () => {
  const { value, text } = field.selectedOptions[0];
  const describe = (/** @type {Snapshot} */ now) => ofDeletingLesson(Number(value), now);
  if (await confirmed(`Delete “${text}”?`, describe, "Delete for good"))
    await change("DELETE", `lessons/${value}`);
});
