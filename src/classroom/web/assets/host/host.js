// The teacher's page: the key that opens it, and drawing it from what the server says.

import { drawChart } from "../shared/chart.js";
import { byId, on, show, write } from "../shared/dom.js";
import { showAddress } from "./address.js";
import { Locked, Refused } from "./api.js";
import { showClaims } from "./claims.js";
import { showClassSettings } from "./class-settings.js";
import { showClasses } from "./classes.js";
import { showConsequences } from "./confirm.js";
import { showDemonstration } from "./demonstration.js";
import { showLessons } from "./downloads.js";
import { currentKey, keepKey, useKey } from "./key.js";
import { showLan } from "./lan.js";
import { showLesson } from "./lesson.js";
import "./list.js";
import "./more.js";
import "./owner-key.js";
import { showPupil } from "./pupil.js";
import { showPupils } from "./pupils.js";
import { showRoster } from "./roster.js";
import "./rules.js";
import { refresh, watch } from "./state.js";
import { showTask } from "./task.js";
import { showTasks } from "./tasks.js";
import { showTournament } from "./tournament.js";

/** @import {Snapshot} from "./state.js" */

const NOT_SAVING = "Results are not being saved.";
const WRONG_KEY =
  "That is not the key to this server. It may be out of date, so use the link that “laststick key” shows on the server. If a colleague gave you the link, ask them for a new one.";
const CLASS_GONE =
  "This class has been deleted, or has a new code and so a new address. This page is out of date, and its controls are off.";

const NOT_FOUND = 404;

const PARTS = [
  showClasses,
  showClassSettings,
  showAddress,
  showLan,
  showLesson,
  showClaims,
  showDemonstration,
  showTasks,
  showTask,
  showTournament,
  showLessons,
  showPupils,
  showRoster,
  showPupil,
  showConsequences,
];

/** These can do nothing without the server. Fields stay usable, so that no typing is lost. */
const CONTROLS = document.querySelectorAll(
  `:is(#tools, #desk, #lan, dialog:not(#list, #confirm)) button:not(#open-more, #copy-link, [data-close]),
   #desk :is(select, fieldset, [type=checkbox]), #yes, #import`,
);

/** @param {Snapshot} snapshot */
function draw(snapshot) {
  const { lesson, pupils, tasks, languages } = snapshot;
  if (!byId("locked").hidden) write("problem", "");
  keepKey(lesson.is_owner);
  show("locked", false);
  for (const id of ["desk", "tools"]) show(id, true);
  showOutage("");
  const storageProblem = lesson.storage_problem ?? (lesson.saving ? "" : NOT_SAVING);
  write("unsaved", storageProblem);
  show("unsaved", storageProblem !== "");
  show("forgetful", lesson.in_memory);
  show("set-up", lesson.is_owner);
  show("chart-card", lesson.chart.bars.length > 0);
  drawChart(languages.en, "chart", lesson.chart);
  // Before anybody joins, the controls of a lesson wait behind More.
  document.body.classList.toggle("empty", pupils.length === 0 && tasks.length === 0);
  for (const showPart of PARTS) showPart(snapshot);
}

/** @param {unknown} error */
function fail(error) {
  if (error instanceof Locked) return lock();
  if (error instanceof Refused && error.status === NOT_FOUND) return showOutage(CLASS_GONE);
  const cause = error instanceof Refused ? error.message : "The server is not answering.";
  showOutage(`${cause} This page is out of date, and its controls are off. Trying again…`);
}

function lock() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const id of ["desk", "tools", "unsaved", "forgetful", "classes", "lan", "ended"])
    show(id, false);
  for (const id of ["title", "class-title"]) write(id, "");
  showOutage("");
  show("locked", true);
  write("wrong-key", currentKey() ? WRONG_KEY : "");
}

/** @param {string} text Empty while the server answers. */
function showOutage(text) {
  write("offline", text);
  show("offline", text !== "");
  write("confirm-outage", text);
  for (const control of CONTROLS) control.toggleAttribute("disabled", text !== "");
}

function readLink() {
  useKey(location.hash.slice(1).replace(/%[0-7][0-9a-f]/gi, decodeURIComponent));
}

for (const button of document.querySelectorAll("[data-close]"))
  button.addEventListener("click", () => button.closest("dialog")?.close());
on("problem", () => write("problem", ""));
on("locked", () => {
  const field = byId("key", HTMLInputElement);
  useKey(field.value.trim().replace(/^http.*?#/, ""));
  write("wrong-key", "");
  // The field is left as it is, so that a second tap does not find it empty and complain.
  field.select();
  refresh();
});
addEventListener("hashchange", () => {
  readLink();
  refresh();
});
readLink();
watch({ draw, fail });
