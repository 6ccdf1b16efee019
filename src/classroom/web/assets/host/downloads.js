// The downloads, and the list of lessons from which one is chosen to download or delete.

import { byId, fill, make, show } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { Refused, call } from "./api.js";
import { shownTitle } from "./classes.js";
import { confirmed } from "./confirm.js";
import { ofReplacingLesson } from "./consequences.js";
import { today } from "./dates.js";
import { change, current } from "./state.js";

/** @import {Snapshot} from "./state.js" */

const RESTART = "A new lesson starts, so the leaderboard, the streaks and the figures start again.";

const DOWNLOAD_PATIENCE_MS = 120_000;

/** How long the browser has to read a downloaded file out of the page's memory. */
const SAVING_MS = 60_000;

/** A file's name may have 255 bytes, and each of these characters may take four. */
const LONGEST_STEM = 54;

/** The server answers a download with this status while results are not being saved. */
const NOT_SAVING = 503;

const lessonField = byId("lesson-choice", HTMLSelectElement);

/** When the lesson in progress is no longer this one, the choice moves to it. */
let shownLesson = 0;

/** @param {Snapshot} snapshot */
export function showLessons({ lessons, lesson }) {
  const chosen = lesson.id === shownLesson ? lessonField.value : String(lesson.id);
  const options = lessons.map(({ id, title, started_at, ended }) => {
    const day = new Date(started_at).toLocaleDateString([], { day: "numeric", month: "short" });
    return make("option", { value: String(id) }, `${id}. ${title}, ${ended ? day : "now"}`);
  });
  fill("lesson-choice", [...options, make("option", { value: "" }, "All lessons together")]);
  if (lessonField.value !== chosen) lessonField.value = chosen;
  if (lessonField.selectedIndex < 0) lessonField.selectedIndex = 0;
  shownLesson = lesson.id;
  show("delete-lesson", lessonField.value !== "");
}

/**
 * @param {"marks" | "term" | "gradebook" | "games"} sheet The last two are of the chosen lesson.
 * @param {"csv" | "xlsx"} format
 * @returns {Promise<void>}
 */
function downloadSheet(sheet, format) {
  const isWhole = sheet === "marks" || sheet === "term";
  const lesson = isWhole ? "" : lessonField.value;
  const query = isWhole ? `${sheet}=true` : `games=${sheet === "games"}`;
  // The name has as much of the class's title as any file system takes.
  const words = shownTitle(current())?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const stem = [...["laststick", ...words].join("-")].slice(0, LONGEST_STEM).join("");
  const name = `${stem}-${sheet}${lesson && `-lesson-${lesson}`}.${format}`;
  return download(`export.${format}?${query}${lesson && `&lesson=${lesson}`}`, name);
}

/**
 * If the file would lack results that are not saved, the teacher is asked first.
 * @param {string} path
 * @param {string} name
 * @returns {Promise<void>}
 */
async function download(path, name) {
  try {
    await save(path, name);
  } catch (error) {
    if (!(error instanceof Refused && error.status === NOT_SAVING)) throw error;
    const { message } = error;
    if (await confirmed("Download only what is saved?", "Download what is saved", () => [message]))
      await save(`${path}${path.includes("?") ? "&" : "?"}saved_only=true`, name);
  }
}

/**
 * @param {string} path
 * @param {string} name
 * @returns {Promise<void>}
 */
async function save(path, name) {
  const response = await call("GET", path, undefined, DOWNLOAD_PATIENCE_MS);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

lessonField.addEventListener("change", () => showLessons(current()));
onPress("download-marks", () => downloadSheet("marks", "xlsx"));
onPress("download-marks-csv", () => downloadSheet("marks", "csv"));
onPress("download", () => downloadSheet("gradebook", "csv"));
onPress("download-xlsx", () => downloadSheet("gradebook", "xlsx"));
onPress("download-games", () => downloadSheet("games", "csv"));
onPress("download-games-xlsx", () => downloadSheet("games", "xlsx"));
onPress("download-term", () => downloadSheet("term", "csv"));
onPress("download-term-xlsx", () => downloadSheet("term", "xlsx"));
onPress("backup", () => download("backup", `laststick-backup-${today()}.db`));
onPress("delete-lesson", async () => {
  const { value, text } = lessonField.selectedOptions[0];
  const isSure = await confirmed(`Delete “${text}”?`, "Delete for good", (now) => [
    "Its attendance, points, labels and games go from the gradebook, and cannot be brought back. So do the games played between it and the next lesson. The games come off the scoreboard.",
    "The pupils keep their names. Tasks and their marks are not touched.",
    ...(Number(value) === now.lesson.id ? [RESTART, ...ofReplacingLesson(now)] : []),
  ]);
  if (isSure) await change("DELETE", `lessons/${value}`);
});
