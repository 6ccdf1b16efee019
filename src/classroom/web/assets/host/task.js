// One task: its dialog, and what the teacher can do about it.

import { byId, on, rescueFocus, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { once, onPress } from "./actions.js";
import { get } from "./api.js";
import { confirmed } from "./confirm.js";
import { momentInWords } from "./dates.js";
import { change, current } from "./state.js";
import { ofClosingTask, ofDeletingTask, ofRetaking } from "./task-consequences.js";
import { TaskFields } from "./task-fields.js";
import { KINDS, classSize, isMarked, progress, terms } from "./task-words.js";
import { showInPlaceOfWork, showWork } from "./task-work.js";

/**
 * @import {PupilsWork, TaskDetails, TaskSummary} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/** A large class's work is fetched less often, so that this many rows a second are read at most. */
const ROWS_A_SECOND = 200;

const dialog = byId("task", HTMLDialogElement);
const editor = byId("task-edit", HTMLDetailsElement);
const fields = new TaskFields("task");

/** @type {TaskSummary | undefined} */
let task;
/** @type {PupilsWork[]} */
let work = [];
let workDueAt = 0;
/** Rises with each request for the work, so that an answer cannot replace a newer one. */
let generation = 0;

/** @param {number} id */
export function openTask(id) {
  task = current().tasks.find((it) => it.id === id);
  work = [];
  workDueAt = 0;
  generation++;
  editor.open = false;
  write("task-problem", "");
  showInPlaceOfWork(task && isMarked(task) ? "Loading…" : "");
  dialog.showModal();
  showTask(current());
}

/** @param {Snapshot} snapshot */
export function showTask({ tasks, pupils }) {
  if (!dialog.open) return;
  task = tasks.find(({ id }) => id === task?.id);
  if (!task) return dialog.close();
  const { title, kind, game, rules, set_at, open } = task;
  const facts = [`${KINDS[kind]} in ${gameInWords(game)}`, `set ${momentInWords(set_at)}`];
  write("task-heading", title);
  write("task-about", `${[...facts, ...terms(task)].join(", ")}. ${rules}`);
  const missing =
    open || !isMarked(task) ? "" : " Missing work counts as 0, unless the pupil joined later.";
  write(
    "task-status",
    `${open ? "Open" : "Closed"}. ${progress(task, classSize(pupils))}.${missing}`,
  );
  offerClosing(task);
  if (isMarked(task) && performance.now() >= workDueAt) loadWork(task.id);
}

/** @param {TaskSummary} shown */
function offerClosing({ open }) {
  // Closing it again ends the extra goes that single pupils were given.
  show("close-task", open || work.some(({ can_do }) => can_do));
  show("reopen-task", !open);
}

/**
 * @param {number} id
 * @returns {Promise<void>}
 */
async function loadWork(id) {
  const asked = ++generation;
  workDueAt = Infinity;
  /** @type {TaskDetails | undefined} */
  const details = await get(`tasks/${id}`).catch(() => undefined);
  if (asked !== generation) return;
  work = details?.pupils ?? [];
  workDueAt = performance.now() + (1000 * work.length) / ROWS_A_SECOND;
  if (!details) return showInPlaceOfWork("The server did not send the marks. Trying again…");
  offerClosing(details);
  showWork(details, (pupil) => once(byId("work"), () => allowRetake(pupil), "task-problem"));
}

/**
 * @param {TaskSummary} asked
 * @param {string} question
 * @param {(task: TaskSummary, snapshot: Snapshot) => string[]} consequences
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function confirmedFor(asked, question, consequences, verb) {
  const latest = (/** @type {Snapshot} */ { tasks }) => tasks.find(({ id }) => id === asked.id);
  return confirmed(question, (now) => consequences(latest(now) ?? asked, now), verb);
}

/**
 * @param {TaskSummary} asked
 * @param {string} method
 * @param {string} subpath
 * @param {object} [body]
 * @returns {Promise<void>} Resolves once the pupils' rows show the change too.
 */
async function amend(asked, method, subpath, body) {
  await change(method, `tasks/${asked.id}${subpath}`, body);
  if (task?.id === asked.id && isMarked(asked)) await loadWork(asked.id);
}

/**
 * @param {number} id The pupil's.
 * @returns {Promise<void>}
 */
async function allowRetake(id) {
  const asked = task;
  const latest = () => work.find((it) => it.id === id);
  const theirs = latest();
  if (!asked || !theirs) return;
  const question = `Let ${theirs.name} do it again?`;
  const describe = (/** @type {TaskSummary} */ now) => ofRetaking(now, latest() ?? theirs);
  const losesWork = theirs.state !== "not_started";
  if (losesWork && !(await confirmedFor(asked, question, describe, "Let them do it again"))) return;
  await amend(asked, "DELETE", `/pupils/${id}`);
  // The button that had the focus has gone.
  document.getElementById(`work-${id}`)?.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {(task: TaskSummary) => Promise<unknown>} action
 */
function act(id, action) {
  onPress(id, async () => task && action(task), "task-problem");
}

act("close-task", async (asked) => {
  const question = `Close “${asked.title}”?`;
  if (isMarked(asked) && !(await confirmedFor(asked, question, ofClosingTask, "Close it"))) return;
  await amend(asked, "PATCH", "", { open: false });
  byId("reopen-task").focus();
});
act("reopen-task", async (asked) => {
  await amend(asked, "PATCH", "", { open: true });
  byId("close-task").focus();
});
act("delete-task", async (asked) => {
  if (!(await confirmedFor(asked, `Delete “${asked.title}”?`, ofDeletingTask, "Delete for good")))
    return;
  await change("DELETE", `tasks/${asked.id}`);
  rescueFocus(byId("set-play"));
});
act("task-form", async (asked) => {
  await amend(asked, "PATCH", "", fields.changes());
  editor.open = false;
  editor.querySelector("summary")?.focus();
});
// The fields are filled only as they are unfolded, so that no poll can wipe what is typed.
editor.querySelector("summary")?.addEventListener("click", () => fields.reset(task));
on("leave-task", () => dialog.close());
