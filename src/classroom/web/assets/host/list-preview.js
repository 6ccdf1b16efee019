// What confirming a class list would do: which columns and rows are read, and who is who.

import { counted, fill, make, show, write } from "../shared/dom.js";
import { thoseThatApply } from "./consequences.js";

/** @import {Columns, ComparedPupil, Enrolled, ListReport, Pupil, Reason, SkippedRow} from "../../types/api.js" */

/** @type {[keyof Columns, string][]} */
const USES = [
  ["number", "class number"],
  ["name", "name"],
  ["given", "given name"],
  ["middle", "middle of the name"],
  ["family", "family name"],
  ["other_name", "second name"],
  ["student_id", "student id"],
];

/** @type {Record<Reason, string>} */
const REASONS = {
  heading: "a title or heading",
  note: "a total, a note or a test pupil",
  no_name: "no name",
  error: "a spreadsheet error in place of the name",
  incomplete: "it lacks what the pupils’ rows have",
  role: "not a pupil, or has left",
  repeated: "the same pupil as an earlier row",
  picked: "your choice",
};

const CHANGES = { new: "New", same: "Already here", conflict: "Who is this?" };

/**
 * @param {ListReport} report
 * @param {Pupil[]} register
 * @param {(row: number) => void} keep It makes a pupil of a row that is left out.
 */
export function showPreview(report, register, keep) {
  const { pupils, missing, skipped, hidden_rows } = report;
  const count = (/** @type {(pupil: ComparedPupil) => boolean} */ test) =>
    pupils.filter(test).length;
  const added = count(({ change }) => change === "new");
  const known = count(({ change, linked }) => change === "same" && !linked);
  const linked = count((pupil) => pupil.linked);
  const changed = count(({ told_apart, shortened }) => told_apart || shortened);
  const summary = thoseThatApply(
    added > 0
      ? `${counted(added, "pupil is", "pupils are")} new.`
      : report.problem === null && "Nobody is new.",
    known > 0 &&
      `${counted(known, "is already here, and keeps", "are already here, and keep")} their code and results.`,
    linked > 0 &&
      `${counted(linked, "name was", "names were")} typed in earlier. The results stay, and a card replaces the old code.`,
    missing.length > 0 &&
      `${counted(missing.length, "pupil is not in this file, and stays", "pupils are not in this file, and stay")} in the class.`,
    changed > 0 &&
      `${counted(changed, "name has", "names have")} been changed to fit. You can rename anybody later.`,
    skipped.length > 0 && `${counted(skipped.length, "row is", "rows are")} left out.`,
    hidden_rows > 0 &&
      `${counted(hidden_rows, "row is", "rows are")} hidden in the workbook, and not read.`,
  );
  write("list-summary", summary.join(" "));
  write("list-columns", columnsInWords(report));
  const removed = new Set(register.filter((pupil) => pupil.removed).map(({ id }) => id));
  fill("list-pupils", [
    ...pupils.map((pupil) =>
      row(pupil, cautions(pupil, removed), CHANGES[pupil.change], pupil.change),
    ),
    ...missing.map((pupil) => row(pupil, [], "Not in this file", "caution")),
  ]);
  fill(
    "skipped",
    skipped.map((it) => skippedRow(it, keep)),
  );
  show("skipped", skipped.length > 0);
}

/**
 * @param {ListReport} report
 * @returns {string}
 */
function columnsInWords({ columns, headings, unused }) {
  const heading = (/** @type {number} */ at) =>
    headings[at - 1] ? `“${headings[at - 1]}”` : `column ${at}`;
  const used = USES.flatMap(([key, use]) =>
    columns[key] ? [`${heading(columns[key])} as the ${use}`] : [],
  );
  return `Used: ${used.join(", ")}.${unused.length > 0 ? ` Not used: ${unused.map(heading).join(", ")}.` : ""}`;
}

/**
 * @param {SkippedRow} row
 * @param {(row: number) => void} keep
 * @returns {HTMLElement}
 */
function skippedRow({ number, cells, why }, keep) {
  const button = make("button", { className: "link", onclick: () => keep(number) }, "Keep it");
  const canBeKept = ["note", "incomplete", "role", "picked"].includes(why);
  const text = make("bdi", {}, cells.filter(Boolean).join(", "));
  return make(
    "li",
    {},
    make("span", {}, `Row ${number} is left out (${REASONS[why]}): `, text),
    canBeKept ? button : "",
  );
}

/**
 * @param {ComparedPupil} pupil
 * @param {Set<number>} removed The ids of those whom the teacher has removed.
 * @returns {string[]}
 */
function cautions({ id, told_apart, shortened, linked, renamed_from }, removed) {
  return thoseThatApply(
    told_apart && "Told apart",
    shortened && "Shortened",
    linked && "Typed in earlier",
    renamed_from !== null && `Was ${renamed_from}`,
    id !== null && removed.has(id) && "Stays removed",
  );
}

/**
 * @param {Enrolled} pupil
 * @param {string[]} notes
 * @param {string} status
 * @param {string} style
 * @returns {HTMLElement}
 */
function row({ number, name, other_name, student_id }, notes, status, style) {
  return make(
    "li",
    {},
    number === null ? "" : make("span", { className: "soft" }, String(number)),
    make("bdi", {}, name),
    other_name === null ? "" : make("bdi", {}, other_name),
    make("bdi", { className: "soft" }, student_id ?? ""),
    make(
      "span",
      { className: "tags" },
      ...notes.map((text) => make("span", { className: "tag caution" }, text)),
      make("span", { className: `tag ${style}` }, status),
    ),
  );
}
