// The part of the reducer that follows the teacher's tasks, and ties each to the quiz, the game or
// the claims that are the work on it.

import { isAsking, isBusy, isPlaying, isUsable } from "./model.js";
import { isQuizzing } from "./model-study.js";
import { claimTask, isToDo, taskOf } from "./model-tasks.js";
import { announce, ask, askOnce, refresh } from "./step.js";
import { askForGame } from "./update-lobby.js";
import { newsOf } from "./wording-tasks.js";

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { State, TopicOf } from "./model.js"
 * @import { Step } from "./step.js"
 */

const GAME_KINDS = /** @type {const} */ ({
  play: "practice",
  challenges: "challenge",
  matches: "match",
});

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
  else askForGame(step, { kind: GAME_KINDS[task.kind], lines: [line] });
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
    if (!task) announce(state, newsOf("closed", old));
    else announce(state, newsOf(isToDo(task) ? "set" : task.open ? "done" : "closed", task));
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
      if (kind === "quiz") release(state, id);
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
      if (state.status?.game !== state.place.game || state.usualGame?.rules !== state.place.rules) {
        refresh(step);
      }
  }
  const news = newsOf(change, task);
  if (news) announce(state, news);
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
  if (game?.task === id) Object.assign(game, { task: null, again: null });
  if (study.screen === "claims" && study.task === id) study.screen = "menu";
  study.sheets = study.sheets.filter(({ task }) => task !== id);
}

/**
 * Notes what a new connection has to ask for with `task`. That resumes a quiz that the server has
 * put away, as a restart does. It also finds out whether a quiz or a challenge that began on another
 * device is a task's, which the server does not say: only the task in hand is not refused.
 * @param {Step} step
 */
export function arrive(step) {
  const { state } = step;
  const { quiz, game } = state;
  /** @type {(kind: OwnTask["kind"], rules: string) => number[]} */
  const begun = (kind, rules) =>
    state.tasks
      .filter((task) => task.kind === kind && task.rules === rules && task.state === "started")
      .map(({ id }) => id);
  state.tasksToTakeUp = [];
  if (quiz && isQuizzing(state)) {
    if (quiz.task === null) state.tasksToTakeUp = begun("quiz", quiz.rules);
    else if (quiz.isInDoubt) state.tasksToTakeUp = [quiz.task];
  } else if (game?.start.kind === "challenge" && isPlaying(state) && game.task === null) {
    state.tasksToTakeUp = begun("challenges", game.start.rules);
  }
  takeUp(step);
}

/**
 * `task` is refused during a pause, so this waits for its end.
 * @param {Step} step
 */
export function takeUp(step) {
  const { state } = step;
  if (!isUsable(state) || isAsking(state, "take-up") || state.tasksToTakeUp.length === 0) return;
  if (isBusy(state)) {
    ask(step, { purpose: "take-up" }, ...state.tasksToTakeUp.map((id) => `task ${id}`));
  } else state.tasksToTakeUp = [];
}

/**
 * The server has answered what `takeUp` sent.
 * @param {State} state
 */
export function takenUp(state) {
  if (state.pause) return;
  state.tasksToTakeUp = [];
  if (state.quiz?.isInDoubt) state.quiz = null;
}

/**
 * Leaves nothing of a pupil's tasks to whoever signs in next.
 * @param {State} state
 */
export function forget(state) {
  for (const { id } of state.tasks) release(state, id);
  state.tasks = [];
}
