// What the page knows of the tasks that the teacher has set.

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { State } from "./model.js"
 */

/**
 * @param {State} state
 * @param {number | null | undefined} id
 * @returns {OwnTask | undefined}
 */
export function taskOf({ tasks }, id) {
  return tasks.find((task) => task.id === id);
}

/**
 * @param {OwnTask | undefined} task
 * @returns {boolean}
 */
export function isToDo(task) {
  return task !== undefined && task.open && task.state !== "done";
}

/**
 * A task with no mark is never done. It only directs the class, so a newer one takes its place.
 * @param {State} state
 * @returns {OwnTask[]} The newest is first.
 */
export function tasksToDo({ tasks }) {
  const current = tasks.find(({ open }) => open);
  return tasks.filter(
    (task) => isToDo(task) && (task === current || !["play", "matches"].includes(task.kind)),
  );
}

/**
 * @param {State} state
 * @returns {OwnTask | undefined} The task that the claims screen is for, if any.
 */
export function claimTask(state) {
  return state.study.screen === "claims" ? taskOf(state, state.study.task) : undefined;
}

/**
 * @param {State} state
 * @returns {OwnTask | undefined} The task that the challenge on the screen counts for, if any.
 */
export function challengeTask(state) {
  return state.game?.start.kind === "challenge" ? taskOf(state, state.game.task) : undefined;
}
