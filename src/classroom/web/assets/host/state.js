// What the server last said, from which the whole page is drawn, and the requests that change it.

import { pause } from "../shared/dom.js";
import { loadLanguages } from "../shared/language.js";
import { Locked, call, get } from "./api.js";

/**
 * @import {AddressReport, ClassReport, LessonHeading, LessonReport, Pupil, TaskDetails, TaskSummary} from "../../types/api.js"
 * @import {Language} from "../shared/language.js"
 * @typedef {{lesson: LessonReport, lessons: LessonHeading[], pupils: Pupil[], tasks: TaskSummary[],
 *   work: TaskDetails | null, address: AddressReport | null, classes: ClassReport[],
 *   languages: Record<string, Language>}} Snapshot `work` is that on the followed task. A colleague
 *   has no address to choose, and no classes.
 * @typedef {{draw: (snapshot: Snapshot) => void, fail: (error: unknown) => void}} Watcher
 */

const POLL_MS = 1000;

/** A long list of pupils is fetched less often, so that this many a second are read at most. */
const PUPILS_A_SECOND = 2000;

/** So is a long list of tasks, for each of which the server counts the whole class's work. */
const TASKS_A_SECOND = 40;

/** The server lists at most this many pupils in one reply. */
const PUPILS_A_REPLY = 25_000;

/** @type {Snapshot | undefined} */
let snapshot;
/** @type {Watcher | undefined} */
let watcher;
/** @type {number | undefined} */
let followed;
let pupilsDueAt = 0;
let tasksDueAt = 0;
let isLocked = false;

/** Rises with each request for a snapshot, so that an answer cannot replace a newer one. */
let generation = 0;
/** @type {(() => void)[]} Those who wait for the next snapshot to be drawn, or to fail. */
const waiting = [];

let changesInFlight = 0;
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** @returns {Snapshot} The page offers nothing that needs this until there is one. */
export function current() {
  if (!snapshot) throw new Error("the server has not answered yet");
  return snapshot;
}

/**
 * Keeps the page live for as long as it is open.
 * @param {Watcher} page
 * @returns {Promise<never>}
 */
export async function watch(page) {
  watcher = page;
  for (;;) {
    if (!isLocked && waiting.length === 0) await load();
    await pause(POLL_MS);
  }
}

/** @returns {Promise<void>} Resolves once the page shows how things stand now, or that it cannot. */
export function refresh() {
  pupilsDueAt = 0;
  tasksDueAt = 0;
  load();
  return new Promise((resolve) => waiting.push(resolve));
}

/** @param {number} [task] The one whose work the snapshots have, if it is not the current one. */
export function follow(task) {
  followed = task;
  refresh();
}

/**
 * Changes are sent one at a time, so that they reach the server in the teacher's order.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} The reply, if it has one, once the page shows the change.
 */
export async function change(method, path, body) {
  changesInFlight++;
  const sent = lastChange.then(async () => {
    const response = await call(method, path, body);
    return response.status === 204 ? undefined : response.json();
  });
  lastChange = sent.catch(() => undefined);
  await lastChange;
  changesInFlight--;
  const drawn = refresh();
  const reply = await sent;
  await drawn;
  return reply;
}

/** @returns {Promise<void>} */
async function load() {
  const asked = ++generation;
  const kept = performance.now() < pupilsDueAt ? snapshot : undefined;
  const keptTasks = performance.now() < tasksDueAt ? snapshot?.tasks : undefined;
  try {
    /** @type {Promise<LessonReport>} */
    const report = get("lesson");
    const listed = keptTasks ?? get("tasks");
    const [lesson, lessons, pupils, tasks, work, address, classes, languages] = await Promise.all([
      report,
      get("lessons"),
      kept?.pupils ?? getPupils(),
      listed,
      kept ? kept.work : Promise.resolve(listed).then(getWork),
      // These would refuse a colleague's key, and that would lock the page.
      report.then(({ is_owner }) => (is_owner ? get("address") : null)),
      report.then(({ is_owner }) => (is_owner ? get("classes") : [])),
      snapshot?.languages ?? loadLanguages(),
    ]);
    // An answer from before a change would undo it on the screen. The change asks again itself.
    if (asked !== generation || changesInFlight > 0) return;
    if (!kept) pupilsDueAt = performance.now() + (1000 * pupils.length) / PUPILS_A_SECOND;
    if (!keptTasks) tasksDueAt = performance.now() + (1000 * tasks.length) / TASKS_A_SECOND;
    isLocked = false;
    snapshot = { lesson, lessons, pupils, tasks, work, address, classes, languages };
    watcher?.draw(snapshot);
  } catch (error) {
    if (asked !== generation) return;
    isLocked = error instanceof Locked;
    watcher?.fail(error);
  }
  for (const resolve of waiting.splice(0)) resolve();
}

/**
 * @param {TaskSummary[]} tasks
 * @returns {Promise<TaskDetails | null>} It is null too if the task has just been deleted.
 */
async function getWork(tasks) {
  const id = followed ?? tasks.find((task) => task.current)?.id;
  return id ? get(`tasks/${id}`).catch(() => null) : null;
}

/** @returns {Promise<Pupil[]>} Everybody, with those who take part first. */
async function getPupils() {
  /** @type {Pupil[]} */
  let reply = await get("players");
  let pupils = reply;
  while (reply.length === PUPILS_A_REPLY) {
    reply = await get(`players?after=${reply.reduce((last, { id }) => Math.max(last, id), 0)}`);
    pupils = pupils.concat(reply).sort((a, b) => Number(b.taking_part) - Number(a.taking_part));
  }
  return pupils;
}
