// One task's dialog: each pupil's work, and what the teacher can do about it.

import { claimRows } from "../shared/claims.js";
import { byId, counted, fill, make, rescueFocus, show, withAria, write } from "../shared/dom.js";
import { once, onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { momentInWords } from "./dates.js";
import { gameInWords } from "./game-names.js";
import { change, current, follow } from "./state.js";
import { TaskFields } from "./task-fields.js";
import { KINDS, classSize, isMarked, progress, terms, workInWords } from "./task-words.js";

/**
 * @import {PupilsWork, TaskDetails, TaskSummary} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const dialog = byId("task", HTMLDialogElement);
const editor = byId("task-edit", HTMLDetailsElement);
const fields = new TaskFields("task");

/** @type {TaskSummary | undefined} */
let task;

/** @param {number} id */
export function openTask(id) {
  task = current().tasks.find((it) => it.id === id);
  editor.open = false;
  write("task-problem", "");
  dialog.showModal();
  showTask(current());
  follow(id);
}

/** @param {Snapshot} snapshot */
export function showTask({ tasks, pupils, work }) {
  if (!dialog.open) return;
  task = tasks.find(({ id }) => id === task?.id);
  if (!task) return dialog.close();
  const { id, title, kind, game, rules, set_at, open } = task;
  const facts = [`${KINDS[kind]} in ${gameInWords(game)}`, `set ${momentInWords(set_at)}`];
  write("task-heading", title);
  write("task-about", `${[...facts, ...terms(task)].join(", ")}. ${rules}`);
  const missing =
    open || !isMarked(task) ? "" : " Missing work counts as 0, unless the pupil joined later.";
  const status = `${open ? "Open" : "Closed"}. ${progress(task, classSize(pupils))}.`;
  write("task-status", status + missing);
  const marked = work?.id === id && isMarked(work) ? work : undefined;
  // Closing it again ends the extra goes that single pupils were given.
  show("close-task", open || Boolean(marked?.pupils.some(({ can_do }) => can_do)));
  show("reopen-task", !open);
  show("work-box", Boolean(marked?.pupils.length));
  fill("work", marked?.pupils.map((theirs) => row(marked, theirs)) ?? []);
}

/**
 * @param {TaskDetails} shown
 * @param {PupilsWork} work
 * @returns {HTMLElement}
 */
function row(shown, work) {
  const { id, name, state, tries, claims, can_do } = work;
  const label = state === "not_started" ? "Let them do it" : "Let them do it again";
  const onclick = () => once(byId("work"), () => allowRetake(shown, work), "task-problem");
  const retake = make("button", { id: `retake-${id}`, className: "link", onclick }, label);
  const count =
    claims.length > 0 && state === "done" ? `, after ${counted(tries, "try", "tries")}` : "";
  const cells = [
    make("bdi", {}, name),
    workInWords(shown, work) + count,
    make("ul", {}, ...claimRows(current().languages.en, claims)),
    state === "not_started" && can_do ? "" : withAria("label", `${label}: ${name}`, retake),
  ];
  return make("tr", { id: `work-${id}`, tabIndex: -1 }, ...cells.map((it) => make("td", {}, it)));
}

/**
 * @param {TaskSummary} asked
 * @param {PupilsWork} work
 * @returns {Promise<void>}
 */
async function allowRetake(asked, { id, name, state }) {
  const ask = () =>
    confirmed(`Let ${name} do it again?`, "Let them do it again", ({ work }) => {
      const mark = work?.pupils.find((it) => it.id === id)?.mark ?? null;
      return [
        `Their ${mark === null ? "work so far" : `mark of ${mark}`} is wiped, and cannot be brought back.`,
        "They start from the beginning. The new mark counts, even if it is lower.",
        !task?.open && "The task stays closed for everybody else.",
      ];
    });
  if (state !== "not_started" && !(await ask())) return;
  await change("DELETE", `tasks/${asked.id}/pupils/${id}`);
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
  const ask = () =>
    confirmed(`Close “${asked.title}”?`, "Close it", ({ pupils }) => {
      const { started, done } = task ?? asked;
      const missing = classSize(pupils) - started - done;
      return [
        "Nobody can work on it any more.",
        started > 0 &&
          `${counted(started, "pupil has", "pupils have")} not finished. Unfinished work is marked as it stands, and keeps that mark even if you reopen the task.`,
        missing > 0 &&
          `${counted(missing, "pupil has", "pupils have")} not started. Missing work counts as 0.`,
        "You can still let one pupil do it, or reopen it for all who missed it.",
      ];
    });
  if (isMarked(asked) && !(await ask())) return;
  await change("PATCH", `tasks/${asked.id}`, { open: false });
  byId("reopen-task").focus();
});
act("reopen-task", async ({ id }) => {
  await change("PATCH", `tasks/${id}`, { open: true });
  byId("close-task").focus();
});
act("delete-task", async (asked) => {
  const isSure = await confirmed(`Delete “${asked.title}”?`, "Delete for good", () => {
    const { started, done, open } = task ?? asked;
    if (!isMarked(asked)) return ["It goes from the pupils’ screens. It has no marks."];
    return [
      "It goes from the gradebook, and every pupil’s total is worked out without it.",
      done > 0 && `Its ${counted(done, "mark goes", "marks go")}, and cannot be brought back.`,
      started > 0 && `The unfinished work of ${counted(started, "pupil")} is lost.`,
      open && "To stop the task and keep its marks, close it instead.",
    ];
  });
  if (isSure) await change("DELETE", `tasks/${asked.id}`);
  rescueFocus(byId("open-more"));
});
act("task-form", async ({ id }) => {
  await change("PATCH", `tasks/${id}`, fields.changes());
  editor.open = false;
  editor.querySelector("summary")?.focus();
});
// The fields are filled only as they are unfolded, so that no poll can wipe what is typed.
editor.querySelector("summary")?.addEventListener("click", () => fields.reset(task));
dialog.addEventListener("close", () => dialog.open || follow());
