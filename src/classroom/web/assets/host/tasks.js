// The tasks' card: setting one, and the list of those that are set.

import { byId, counted, fill, make, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { once } from "./actions.js";
import { confirmed } from "./confirm.js";
import { change, current } from "./state.js";
import { ofStartingQuiz } from "./task-consequences.js";
import { TaskFields } from "./task-fields.js";
import { KINDS, classSize, isMarked, progress, terms } from "./task-words.js";
import { openTask } from "./task.js";

/**
 * @import {TaskSummary} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/** The list is above the register, so it is kept to this many. The rest are folded away. */
const MOST_SHOWN = 4;

const fields = new TaskFields("new-task");
const options = byId("task-options", HTMLDetailsElement);
const fold = byId("older-tasks-fold", HTMLDetailsElement);

/** @param {Snapshot} snapshot */
export function showTasks({ lesson, pupils, tasks }) {
  write("tasks-game", gameInWords(lesson.game));
  const newestFirst = [...tasks].reverse();
  const open = newestFirst.filter((task) => task.open);
  const marked = newestFirst.filter((task) => !task.open && isMarked(task));
  const shown = new Set([...open, ...marked].slice(0, MOST_SHOWN));
  const older = newestFirst.filter((task) => !shown.has(task));
  const stillOpen = older.filter((task) => task.open).length;
  const size = classSize(pupils);
  const rows = (/** @type {TaskSummary[]} */ some) => some.map((task) => row(task, size));

  fill("tasks", rows(newestFirst.filter((task) => shown.has(task))));
  show("older-tasks-fold", older.length > 0);
  write(
    "older-tasks-count",
    counted(older.length, "more task") + (stillOpen ? `, ${stillOpen} still open` : ""),
  );
  fill("older-tasks", fold.open ? rows(older) : []);
}

/**
 * @param {TaskSummary} task
 * @param {number} size
 * @returns {HTMLElement}
 */
function row(task, size) {
  const { id, title, open } = task;
  const onclick = () => openTask(id);
  return make(
    "li",
    {},
    make("span", { className: open ? "tag open" : "tag" }, open ? "Open" : "Closed"),
    make("button", { id: `task-${id}`, className: "link", onclick }, make("bdi", {}, title)),
    make("span", { className: "soft" }, terms(task).join(", ")),
    make("span", { className: "progress" }, progress(task, size)),
  );
}

/**
 * @param {string} kind
 * @returns {Promise<void>}
 */
async function setTask(kind) {
  const chosen = fields.changes();
  const startsNow = kind === "quiz" && Object.keys(chosen).length === 0;
  if (startsNow && !(await confirmed("Start a quiz for the class?", ofStartingQuiz, "Start it")))
    return;
  const directions = current().tasks.filter((task) => task.open && !isMarked(task));
  await (startsNow ? change("POST", "quiz") : change("POST", "tasks", { kind, ...chosen }));
  options.open = false;
  fields.reset();
  // These close last, so that a task which is refused leaves the class as it was.
  for (const { id } of directions) await change("PATCH", `tasks/${id}`, { open: false });
}

for (const kind of Object.keys(KINDS))
  byId(`set-${kind}`).addEventListener("click", () =>
    once(byId("task-kinds"), () => setTask(kind), "set-task-problem"),
  );
options.addEventListener("toggle", () => {
  // What is out of sight must not go into the next task.
  if (!options.open) fields.reset();
});
fold.addEventListener("toggle", () => showTasks(current()));
