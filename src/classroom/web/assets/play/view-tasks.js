// Draws the one thing to do now, and under More the other tasks and the player's marks.

import { byId, fill, make, show, withAria, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { markedButton, needsWording, tell } from "./drawing.js";
import { gameNamed } from "./model-study.js";
import { tasksToDo } from "./model-tasks.js";
import { markOf, nameOf, rulesOf, titleOf, words } from "./wording.js";

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { State } from "./model.js"
 */

/**
 * A tournament lasts only minutes, so it comes before a task, which comes before the lesson's game.
 * @param {State} state
 */
export function drawTasks(state) {
  const { tasks, date, isTournament, place } = state;
  const others = tasksToDo(state);
  const task = isTournament ? undefined : others.shift();
  const now = task ? "task" : isTournament ? "tournament" : "game";
  tell("task-label", `play.now.${now}`);
  write("task-title", task ? titleOf(task) : nameOf(place.game));
  tell(
    "task-note",
    task ? `play.task.note.${task.kind}` : isTournament && "play.now.tournament_note",
  );
  write("task-rules", rulesOf(task ?? gameNamed(state, place.game)));
  fill("task-facts", task ? factsOf(task, date) : []);
  show("play", now === "game");
  show("play-tournament", now === "tournament");
  show("start-task", now === "task");
  write("start-task", task ? labelOf(task) : "");
  byId("start-task").dataset.task = String(task?.id ?? "");

  const marked = tasks.filter(({ mark }) => mark !== null);
  const done = now === "game" ? marked.find(({ open }) => open) : undefined;
  tell("task-done", done && { id: "play.task.news.done", task: done }, markOf(done));
  if (!needsWording("tasks", [tasks, isTournament, new Date(date).getMinutes()])) return;
  const rows = others.map((other) => taskRow(other, date));
  show("other-tasks", rows.length > 0);
  fill("other-task-list", rows);
  show("my-marks", marked.length > 0);
  fill("mark-list", marked.map(markRow));
}

/**
 * @param {OwnTask} task
 * @returns {string}
 */
function labelOf({ state }) {
  return say(state === "started" ? "play.task.go_on" : "play.task.start");
}

/**
 * @param {OwnTask} task
 * @param {number} date
 * @returns {HTMLElement[]} Its progress and its due date, if it has them.
 */
function factsOf({ kind, state, steps, due }, date) {
  const facts = [];
  if (state === "started" && (kind === "quiz" || kind === "challenges")) {
    facts.push(make("span", {}, say(`play.task.progress.${kind}`, { steps })));
  }
  if (due === null) return facts;
  const time = new Date(due);
  // The browser's own variety of the language knows whether the day or the month comes first.
  const { tag } = pageLanguage();
  const when = time.toLocaleString(navigator.languages.find((it) => it.startsWith(tag)) ?? tag, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: time.getFullYear() === new Date(date).getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const isLate = time.getTime() < date;
  const text = words({ id: isLate ? "play.task.was_due" : "play.task.due", when });
  return [...facts, make("span", { className: isLate ? "error" : "" }, text)];
}

/**
 * @param {OwnTask} task
 * @param {number} date
 * @returns {HTMLElement}
 */
function taskRow(task, date) {
  const { id } = task;
  const [label, title] = [labelOf(task), titleOf(task)];
  const button = markedButton({ id: `task-${id}`, className: "small" }, { task: `${id}` }, label);
  const facts = make("small", { className: "facts" }, ...factsOf(task, date));
  const text = make("div", {}, make("bdi", {}, title), facts);
  return make("li", {}, text, withAria("label", `${label}: ${title}`, button));
}

/**
 * @param {OwnTask} task
 * @returns {HTMLElement}
 */
function markRow(task) {
  return make(
    "li",
    {},
    make("div", {}, make("bdi", {}, titleOf(task))),
    make("b", {}, `${task.mark}`),
  );
}
