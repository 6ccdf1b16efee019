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
import { showLessons } from "./gradebook.js";
import { currentKey, keepKey, useKey } from "./key.js";
import { showLan } from "./lan.js";
import { showLesson } from "./lesson.js";
import "./list.js";
import "./owner-key.js";
import { showPupil } from "./pupil.js";
import { showPupils } from "./pupils.js";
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

/** These can do nothing without the server. Fields stay usable, so that no typing is lost. */
const CONTROLS = document.querySelectorAll(
  `#desk :is(button, select, fieldset, [type=checkbox]), #network, #pupil button:not(#close-pupil), #yes,
   #classes button, #add-second-class, #make-class, #import, #use-rules, #let-class-in,
   #task button:not(#leave-task),
   #class-settings button:not(#close-class-settings, #copy-link)`,
);

/** @param {Snapshot} snapshot */
function draw(snapshot) {
  const { lesson, pupils } = snapshot;
  if (!byId("locked").hidden) write("problem", "");
  keepKey(lesson.is_owner);
  show("locked", false);
  show("desk", true);
  showOutage("");
  const storageProblem = lesson.storage_problem ?? (lesson.saving ? "" : NOT_SAVING);
  write("unsaved", storageProblem);
  show("unsaved", storageProblem !== "");
  show("forgetful", lesson.in_memory);
  show("data-file", lesson.is_owner);
  showClasses(snapshot);
  showClassSettings(snapshot);
  showAddress(snapshot);
  showLan(snapshot);
  showLesson(snapshot);
  showClaims(snapshot);
  showDemonstration(snapshot);
  showTasks(snapshot);
  showTask(snapshot);
  showTournament(snapshot);
  showLessons(snapshot);
  showPupils(pupils, lesson);
  drawChart("chart", lesson.chart);
  showPupil(snapshot);
  showConsequences(snapshot);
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
  for (const id of ["desk", "unsaved", "forgetful", "network-field", "classes", "add-second-class"])
    show(id, false);
  for (const id of ["lan", "ended"]) show(id, false);
  for (const id of ["title", "class-title", "address"]) write(id, "");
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
