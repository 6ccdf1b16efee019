// Each pupil's work on one task.

import { claimRow } from "../shared/claims.js";
import { fill, make, show, withAria, write } from "../shared/dom.js";
import { QUIZ_QUESTIONS } from "./marks.js";

/** @import {PupilsWork, TaskDetails, TaskKind} from "../../types/api.js" */

const CHALLENGES = 5;

/** @type {Partial<Record<TaskKind, {heading: string, outOf?: number}>>} */
const STEPS = {
  claim: { heading: "Tries" },
  quiz: { heading: "Answered", outOf: QUIZ_QUESTIONS },
  challenges: { heading: "Played", outOf: CHALLENGES },
};

const NAMES = new Intl.Collator([], { numeric: true });

/**
 * The rows are in the order of the names, which a new mark does not change.
 * @param {TaskDetails} task
 * @param {(pupil: number) => unknown} allowRetake
 */
export function showWork(task, allowRetake) {
  if (task.pupils.length === 0) return showInPlaceOfWork("There are no pupils yet.");
  const pupils = [...task.pupils].sort((a, b) => NAMES.compare(a.name, b.name));
  write("work-steps", STEPS[task.kind]?.heading ?? "");
  fill(
    "work",
    pupils.map((work) => row(task, work, allowRetake)),
  );
  show("task-note", false);
  show("work-box", true);
}

/** @param {string} text */
export function showInPlaceOfWork(text) {
  write("task-note", text);
  show("task-note", text !== "");
  show("work-box", false);
}

/**
 * @param {TaskDetails} task
 * @param {PupilsWork} work
 * @param {(pupil: number) => unknown} allowRetake
 * @returns {HTMLElement}
 */
function row(task, work, allowRetake) {
  const { id, name, state, mark, tries, claims, can_do } = work;
  const cell = (/** @type {(Node | string)[]} */ ...parts) => make("td", {}, ...parts);
  const outOf = STEPS[task.kind]?.outOf;
  const steps = state === "not_started" ? "" : outOf ? `${tries} of ${outOf}` : String(tries);
  const label = state === "not_started" ? "Let them do it" : "Let them do it again";
  const onclick = () => allowRetake(id);
  const retake = make("button", { id: `retake-${id}`, className: "link", onclick }, label);
  return make(
    "tr",
    { id: `work-${id}`, tabIndex: -1 },
    cell(make("bdi", {}, name)),
    cell(stateInWords(task, work)),
    cell(make("b", {}, mark === null ? "" : String(mark))),
    cell(steps, ...(claims.length > 0 ? [make("ul", {}, ...claims.map(claimRow))] : [])),
    state === "not_started" && can_do
      ? cell()
      : cell(withAria("label", `${label}: ${name}`, retake)),
  );
}

/**
 * @param {TaskDetails} task
 * @param {PupilsWork} work
 * @returns {string}
 */
function stateInWords({ open }, { state, late, can_do }) {
  if (state === "done") return late ? "Done late" : "Done";
  if (state === "started") return "Started";
  if (open) return "Not started";
  return can_do ? "May still do it" : "Missing";
}
