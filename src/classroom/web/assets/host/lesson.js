// The lesson's settings, the pause, and starting or ending a lesson.

import { byId, fill, make, rescueFocus, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { onChange, onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { ofEndingLesson, ofStartingLesson } from "./consequences.js";
import { change } from "./state.js";

/**
 * @import {LessonReport} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const SWITCHES = /** @type {const} */ ([
  "hints",
  "aliases",
  "door_closed",
  "list_only",
  "chart_revealed",
]);

const gameField = byId("game", HTMLSelectElement);
const titleField = byId("lesson-title", HTMLInputElement);
const messageField = byId("message", HTMLInputElement);

/** @param {Snapshot} snapshot */
export function showLesson({ lesson, pupils }) {
  write("title", lesson.title);
  showWhetherEnded(lesson);
  // The teacher's own game is not listed, and choosing one that is ends it.
  const games = lesson.made_up_rules === null ? lesson.games : [...lesson.games, lesson.game];
  fill(
    "game",
    games.map((game) => make("option", {}, game)),
  );
  write("rules", lesson.rules);
  if (gameField.value !== lesson.game) gameField.value = lesson.game;
  for (const name of SWITCHES) byId(name, HTMLInputElement).checked = lesson[name];
  // A class that is closed must be able to open again, even when its last listed pupil has gone.
  show("list-only-field", lesson.list_only || pupils.some(({ listed }) => listed));

  const isPaused = lesson.pause !== null;
  const hadFocus = byId("pause-card").contains(document.activeElement);
  byId("pause-card").classList.toggle("paused", isPaused);
  write("pause-title", isPaused ? "The class is paused" : "Pause");
  write("pause-message", lesson.pause ?? "");
  show("pause-form", !isPaused);
  for (const id of ["pause-message", "resume"]) show(id, isPaused);
  if (hadFocus) rescueFocus(byId(isPaused ? "resume" : "pause"));
}

/** @param {LessonReport} lesson */
function showWhetherEnded({ ended, title, marked_game }) {
  write("ended-title", title);
  write("ended-game", gameInWords(marked_game));
  show("ended", ended);
  show("end-lesson", !ended);
  byId("start-lesson").classList.toggle("main", ended);
}

for (const name of SWITCHES) {
  const box = byId(name, HTMLInputElement);
  onChange(box, () => change("PATCH", "lesson", { [name]: box.checked }));
}
onChange(gameField, () => change("PATCH", "lesson", { game: gameField.value }));
onPress("pause-form", () => change("PUT", "pause", { message: messageField.value }));
onPress("resume", () => change("DELETE", "pause"));
onPress("end-lesson", async () => {
  if (!(await confirmed("End the lesson?", ofEndingLesson, "End it"))) return;
  await change("POST", "lesson/end");
  rescueFocus(byId("start-lesson"));
  byId("ended").scrollIntoView({ block: "nearest" });
});
onPress("lesson-form", async () => {
  if (!(await confirmed("Start a new lesson?", ofStartingLesson, "Start it"))) return;
  await change("POST", "lessons", { title: titleField.value });
  titleField.value = "";
});
