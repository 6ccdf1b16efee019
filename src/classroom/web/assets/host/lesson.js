// The lesson's settings, the pause, and starting or ending a lesson.

import { byId, fill, make, rescueFocus, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { onChange, onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { isPlaying, ofReplacingLesson, ofStartingLesson } from "./consequences.js";
import { change, current, refresh } from "./state.js";
import { changeGame } from "./tasks.js";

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

  const wasOnButton = document.activeElement?.matches("#pause, #resume");
  write("pause-message", lesson.pause ?? "");
  show("pause", lesson.pause === null);
  for (const id of ["paused", "resume"]) show(id, lesson.pause !== null);
  if (wasOnButton) rescueFocus(byId(lesson.pause === null ? "pause" : "resume"));
}

/** @param {LessonReport} lesson */
function showWhetherEnded({ ended, automatic, title, marked_game }) {
  write("ended-title", title);
  write("ended-game", gameInWords(marked_game));
  show("ended", ended);
  show("begin-lesson", ended || automatic);
  byId("begin-lesson").classList.toggle("main", ended);
  show("end-lesson", !ended);
  byId("end-lesson").classList.toggle("extra", automatic);
}

/** @returns {Promise<void>} It asks first, unless there is nothing to lose. */
async function startLesson() {
  await refresh();
  const { lesson, pupils } = current();
  const isUnused = lesson.automatic && !pupils.some(({ has_games }) => has_games);
  const isHarmless = (lesson.ended || isUnused) && ofReplacingLesson(current()).length === 0;
  if (!isHarmless && !(await confirmed("Start a new lesson?", "Start it", ofStartingLesson)))
    return;
  await change("POST", "lessons", { title: titleField.value });
  titleField.value = "";
  rescueFocus(byId("end-lesson"));
}

for (const name of SWITCHES) {
  const box = byId(name, HTMLInputElement);
  onChange(box, () => change("PATCH", "lesson", { [name]: box.checked }));
}
onChange(gameField, () => changeGame({ game: gameField.value }));
onPress("pause-form", () => change("PUT", "pause", { message: messageField.value }));
onPress("resume", () => change("DELETE", "pause"));
onPress("begin-lesson", startLesson);
onPress("lesson-form", startLesson);
onPress("end-lesson", async () => {
  const isSure = await confirmed("End the lesson?", "End it", ({ lesson, pupils }) => [
    "Its attendance, points and labels are fixed in the gradebook, and it cannot be taken up again. The labels are those of the game that the class worked on most.",
    "Pupils can still play, and do open tasks. Only the tasks count until you start the next lesson.",
    pupils.some(isPlaying) && "Every game in hand goes on, but earns no points.",
    Boolean(lesson.tournament?.seconds_left) && "The tournament ends.",
    lesson.pause !== null && "The pause is lifted.",
  ]);
  if (isSure) await change("POST", "lesson/end");
  rescueFocus(byId("begin-lesson"));
});
