// The row of buttons that sets the task, and the list of those that are set.

import { byId, fill, make, on, show } from "../shared/dom.js";
import { once } from "./actions.js";
import { confirmed } from "./confirm.js";
import { change, current } from "./state.js";
import { TaskFields } from "./task-fields.js";
import { KINDS, classSize, isMarked, progress, terms } from "./task-words.js";
import { openTask } from "./task.js";

/**
 * @import {TaskSummary} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const fields = new TaskFields("new-task");
const options = byId("task-options", HTMLDetailsElement);

/** @param {Snapshot} snapshot */
export function showTasks({ pupils, tasks }) {
  const size = classSize(pupils);
  const task = tasks.find((it) => it.current);
  for (const kind of Object.keys(KINDS))
    byId(`set-${kind}`).setAttribute("aria-current", String(kind === task?.kind));
  show("no-task", !task);
  fill("current-task", task ? [row(task, size, "open-current-task")] : []);
  fill("tasks", tasks.map((it) => row(it, size, `task-${it.id}`)).reverse());
}

/**
 * @param {TaskSummary} task
 * @param {number} size
 * @param {string} id
 * @returns {HTMLElement}
 */
function row(task, size, id) {
  const onclick = () => openTask(task.id);
  return make(
    "li",
    {},
    make("span", { className: task.open ? "tag open" : "tag" }, task.open ? "Open" : "Closed"),
    make("button", { id, className: "link", onclick }, make("bdi", {}, task.title)),
    make("span", { className: "soft" }, terms(task).join(", ")),
    make("span", { className: "progress" }, progress(task, size)),
  );
}

/**
 * A task keeps its game, so one that only directs the class is set again in the new game.
 * @param {{game: string} | {rules: string}} choice
 * @returns {Promise<void>}
 */
export async function changeGame(choice) {
  await change("PATCH", "lesson", choice);
  const task = current().tasks.find((it) => it.current);
  if (task && !isMarked(task)) await setTask(task.kind, {});
}

/**
 * @param {string} kind
 * @param {object} chosen Its title, due date and weight. A quiz with none of them starts at once.
 * @returns {Promise<void>}
 */
async function setTask(kind, chosen) {
  const directions = current().tasks.filter((task) => task.open && !isMarked(task));
  const startsNow = kind === "quiz" && Object.keys(chosen).length === 0;
  await (startsNow ? change("POST", "quiz") : change("POST", "tasks", { kind, ...chosen }));
  // These close last, so that a task which is refused leaves the class as it was.
  for (const { id } of directions) await change("PATCH", `tasks/${id}`, { open: false });
}

/**
 * @param {string} kind
 * @returns {Promise<void>}
 */
async function moveOnTo(kind) {
  const chosen = fields.changes();
  const { lesson, tasks } = current();
  // A stray press on the button that is lit would give everybody a second mark to earn.
  const same = tasks.find((it) => it.current && it.kind === kind && isMarked(it));
  const describe = () => [`“${same?.title}” is still open. Each has its own mark.`];
  if (same && !(await confirmed("Set another one?", "Set another", describe))) return;
  await setTask(kind, chosen);
  options.open = false;
  // These would cover the task on the board, and give its answers away.
  if (lesson.chart_revealed || lesson.claims_shown !== "none")
    await change("PATCH", "lesson", { chart_revealed: false, claims_shown: "none" });
  if (lesson.demonstration) await change("POST", "demonstration", { do: "end" });
}

for (const kind of Object.keys(KINDS))
  on(`set-${kind}`, () => once(byId("task-kinds"), () => moveOnTo(kind), "set-task-problem"));
options.addEventListener("toggle", () => options.open || fields.reset());
byId("more-tasks").addEventListener("toggle", () => (options.open = false));
