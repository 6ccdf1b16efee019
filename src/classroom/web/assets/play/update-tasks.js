// The part of the reducer that follows the teacher's tasks, and ties each to the quiz, the game or
// the claims that are the work on it.

import { isAsking, isBusy, isPlaying, isUsable, screenOf } from "./model.js";
import { isQuizzing } from "./model-study.js";
import { claimTask, isToDo, taskOf } from "./model-tasks.js";
import { announce, ask, askOnce, refresh } from "./step.js";
import { askForGame } from "./update-lobby.js";
import { markOf } from "./wording.js";

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { State, TopicOf } from "./model.js"
 * @import { Step } from "./step.js"
 */

/**
 * @param {Step} step
 * @param {number} id
 */
export function start(step, id) {
  const task = taskOf(step.state, id);
  if (!task || !isToDo(task) || isBusy(step.state)) return;
  const line = `task ${id}`;
  if (task.kind === "quiz") askOnce(step, "quiz", line);
  else if (task.kind === "claim") askOnce(step, "open-task", line);
  else askForGame(step, [line]);
}

/**
 * The server has listed every task, so the page learns what became of its work while it was away.
 * @param {State} state
 * @param {TopicOf<"tasks">} list
 */
export function listed(state, { tasks, closed }) {
  const { quiz, game } = state;
  const ids = [
    isQuizzing(state) && quiz?.task,
    isPlaying(state) && game?.task,
    claimTask(state)?.id,
  ];
  const inHand = state.tasks.filter((task) => ids.includes(task.id) && isToDo(task));
  state.tasks = newestFirst([...tasks, ...closed]);
  for (const old of inHand) {
    const task = taskOf(state, old.id);
    if (task?.state === "started") continue;
    release(state, old.id);
    tell(state, isToDo(task) ? "set" : task?.open ? "done" : "closed", task ?? old);
  }
}

/**
 * @param {Step} step
 * @param {TopicOf<"task">} news
 */
export function changed(step, { change, task }) {
  const { state } = step;
  const { id, kind } = task;
  const wasToDo = isToDo(taskOf(state, id));
  const others = state.tasks.filter((other) => other.id !== id);
  state.tasks = change === "deleted" ? others : newestFirst([task, ...others]);
  switch (change) {
    case "started":
      return started(state, task);
    case "amended":
      return;
    case "suspended":
      if (kind !== "quiz") return;
      release(state, id);
      break;
    case "done":
      if ([state.quiz?.task, state.game?.task, claimTask(state)?.id].includes(id)) return;
      break;
    case "set":
    case "closed":
    case "deleted":
      // Finished work stays on the screen, unless it is to be done again.
      if (change === "deleted" && kind === "claim") release(state, id);
      if (change !== "set" && !wasToDo) return;
      if (change !== "set" && kind === "quiz") state.isQuizDue = false;
      release(state, id);
      // The task may have been deciding which game a bare command means.
      refresh(step);
  }
  // The menu shows a new task by itself.
  if (change !== "set" || screenOf(state) !== "menu") tell(state, change, task);
}

/**
 * @param {State} state
 * @param {"set" | "closed" | "deleted" | "done" | "suspended"} change
 * @param {OwnTask} task
 */
function tell(state, change, task) {
  announce(state, { id: `play.task.news.${change}`, task });
  const mark = change !== "deleted" && markOf(task);
  if (mark) announce(state, mark);
}

/**
 * @param {OwnTask[]} tasks
 * @returns {OwnTask[]}
 */
function newestFirst(tasks) {
  return tasks.sort((one, other) => other.id - one.id);
}

/**
 * @param {State} state
 * @param {OwnTask} task
 */
function started(state, { id, kind }) {
  const { quiz, game } = state;
  if (kind === "claim" && state.requests[0]?.purpose === "open-task") {
    Object.assign(state.study, { screen: "claims", task: id });
  }
  if (kind === "claim" || kind === "matches") return;
  state.startingTask = id;
  if (kind === "quiz" && quiz && isQuizzing(state)) quiz.task = id;
  if (kind === "challenges" && game && isPlaying(state)) game.task = id;
}

/**
 * Takes the work on a task off the screen. A game goes on, as one of the player's own.
 * @param {State} state
 * @param {number} id
 */
function release(state, id) {
  const { quiz, game, study } = state;
  if (quiz?.task === id) state.quiz = null;
  if (game?.task === id) game.task = null;
  if (study.screen === "claims" && study.task === id) study.screen = "menu";
  study.sheets = study.sheets.filter(({ task }) => task !== id);
}

/**
 * A new connection asks for each begun task that the work in hand could belong to. That resumes a
 * quiz that the server has put away, as a restart does. It also finds out whether a quiz or a
 * challenge from another device is a task's, since only the task in hand is not refused. `task` is
 * refused during a pause, so this waits for its end.
 * @param {Step} step
 */
export function takeUp(step) {
  const { state } = step;
  const { quiz, game } = state;
  if (!state.isTakeUpDue || !isUsable(state) || isAsking(state, "take-up")) return;
  const isQuiz = isQuizzing(state);
  const rules = isQuiz ? quiz?.subject.rules : game?.start.rules;
  const isUnknown = isQuiz
    ? quiz?.task === null
    : isPlaying(state) && game?.start.kind === "challenge" && game.task === null;
  const fits = (/** @type {OwnTask} */ task) =>
    task.kind === (isQuiz ? "quiz" : "challenges") &&
    task.rules === rules &&
    task.state === "started";
  const lines = state.tasks
    .filter((task) => (isUnknown ? fits(task) : quiz?.isInDoubt && quiz.task === task.id))
    .map(({ id }) => `task ${id}`);
  if (lines.length) ask(step, { purpose: "take-up" }, ...lines);
  else takenUp(state);
}

/** @param {State} state */
export function takenUp(state) {
  if (state.pause) return;
  state.isTakeUpDue = false;
  if (state.quiz?.isInDoubt) state.quiz = null;
}
