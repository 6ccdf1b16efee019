// What confirming a class list would do, pupil by pupil.

import { counted, fill, make, show, write } from "../shared/dom.js";
import { thoseThatApply } from "./consequences.js";

/** @import {EnrolledPupil, ListReport, Pupil} from "../../types/api.js" */

/**
 * @param {ListReport} report
 * @param {Pupil[]} register
 */
export function showPreview({ pupils, skipped }, register) {
  const added = pupils.filter(({ id }) => id === null);
  const changed = added.filter(({ told_apart, shortened }) => told_apart || shortened).length;
  const known = pupils.length - added.length;
  const summary = thoseThatApply(
    added.length > 0 ? `${counted(added.length, "pupil is", "pupils are")} new.` : "Nobody is new.",
    known > 0 &&
      `${counted(known, "is already here, and keeps", "are already here, and keep")} their code and results.`,
    changed > 0 &&
      `${counted(changed, "name has", "names have")} been changed to fit. You can rename anybody later.`,
    skipped.length > 0 && `${counted(skipped.length, "row is", "rows are")} skipped.`,
  );
  write("list-summary", summary.join(" "));
  const removed = new Set(register.filter((pupil) => pupil.removed).map(({ id }) => id));
  fill(
    "list-pupils",
    pupils.map((pupil) => row(pupil, removed)),
  );
  fill(
    "skipped",
    skipped.map(({ number, cells }) =>
      make("li", {}, `Skipped row ${number}: `, make("bdi", {}, cells.filter(Boolean).join(", "))),
    ),
  );
  show("skipped", skipped.length > 0);
}

/**
 * @param {EnrolledPupil} pupil
 * @param {Set<number>} removed The ids of those whom the teacher has removed.
 * @returns {HTMLElement}
 */
function row({ id, name, student_id, told_apart, shortened }, removed) {
  const cautions = thoseThatApply(
    told_apart && "Told apart",
    shortened && "Shortened",
    id !== null && removed.has(id) && "Stays removed",
  );
  return make(
    "li",
    {},
    make("bdi", {}, name),
    make("bdi", { className: "soft" }, student_id ?? ""),
    make(
      "span",
      { className: "tags" },
      ...cautions.map((text) => make("span", { className: "tag caution" }, text)),
      make(
        "span",
        { className: id === null ? "tag new" : "tag" },
        id === null ? "New" : "Already here",
      ),
    ),
  );
}
