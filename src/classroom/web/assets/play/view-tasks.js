// Draws the menu's card of tasks: the one to do now, the others, and the player's marks.

import { byId, fill, make, show, withAria, write } from "../shared/dom.js";
import { enable, hasChanged, markedButton } from "./drawing.js";
import { isAsking } from "./model.js";
import { tasksToDo } from "./model-tasks.js";
import { dueOf, isOverdue, markSentence, progressOf, whatToDo } from "./wording-tasks.js";

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { State } from "./model.js"
 */

const MINUTE_MS = 60 * 1000;

/** @param {State} state */
export function drawTasks(state) {
  const { tasks, date } = state;
  const purposes = /** @type {const} */ (["start", "quiz", "open-task"]);
  enable(byId("start-task"), !purposes.some((purpose) => isAsking(state, purpose)));
  if (!hasChanged("tasks", [tasks, Math.floor(date / MINUTE_MS)])) return;

  const toDo = tasksToDo(state);
  const [next, ...others] = toDo;
  const marked = tasks.filter(({ mark }) => mark !== null);
  const shown = next ?? marked.find(({ open }) => open);
  show("tasks", toDo.length + marked.length > 0);
  show("task-label", shown !== undefined);
  write("task-label", next ? "Your task" : "All done!");
  write("task-title", shown?.title ?? "No tasks to do");
  write("task-note", next ? whatToDo(next) : markSentence(shown));
  fill("task-facts", next ? factsOf(next, date) : []);
  show("start-task", next !== undefined);
  write("start-task", next ? labelOf(next) : "");
  byId("start-task").dataset.task = String(next?.id ?? "");

  show("other-tasks", others.length > 0);
  fill(
    "other-task-list",
    others.map((task) => taskRow(task, date)),
  );
  show("my-marks", marked.length > 0);
  if (marked.length === 0) byId("my-marks", HTMLDetailsElement).open = false;
  fill("mark-list", marked.map(markRow));
}

/**
 * @param {OwnTask} task
 * @returns {string}
 */
function labelOf({ state }) {
  return state === "started" ? "Go on" : "Start";
}

/**
 * @param {OwnTask} task
 * @param {number} date
 * @returns {HTMLElement[]} Its progress and its due date, if it has them.
 */
function factsOf(task, date) {
  return [
    make("span", {}, progressOf(task)),
    make("span", { className: isOverdue(task, date) ? "error" : "" }, dueOf(task, date)),
  ].filter(({ textContent }) => textContent);
}

/**
 * @param {OwnTask} task
 * @param {number} date
 * @returns {HTMLElement}
 */
function taskRow(task, date) {
  const { id, title } = task;
  const label = labelOf(task);
  const button = markedButton({ id: `task-${id}`, className: "small" }, { task: `${id}` }, label);
  const facts = make("small", { className: "facts" }, ...factsOf(task, date));
  const words = make("div", {}, make("bdi", {}, title), facts);
  return make("li", {}, words, withAria("label", `${label}: ${title}`, button));
}

/**
 * @param {OwnTask} task
 * @returns {HTMLElement}
 */
function markRow({ title, mark }) {
  return make("li", {}, make("div", {}, make("bdi", {}, title)), make("b", {}, String(mark)));
}
