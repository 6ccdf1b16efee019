// Picking a list's sheet, columns and first row by hand, from a sample of its rows.

import { byId, fill, make, show } from "../shared/dom.js";

/** @import {ListReport, ListRow} from "../../types/api.js" */

const COLUMNS = /** @type {const} */ ([
  "name",
  "given",
  "middle",
  "family",
  "other_name",
  "student_id",
  "number",
]);
const PICKS = /** @type {const} */ (["sheet", "first_row", ...COLUMNS]);

/** An option quotes this many characters of the list at most. */
const LONGEST_QUOTE = 40;

/**
 * @param {(typeof PICKS)[number]} pick
 * @returns {HTMLSelectElement}
 */
function field(pick) {
  return byId(`pick-${pick}`, HTMLSelectElement);
}

/** @returns {Record<string, string>} What the fields say, as the list's query parameters. */
export function currentPicks() {
  const entries = PICKS.map((pick) => [pick, field(pick).value]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/**
 * @param {ListReport} report
 * @param {Record<string, string>} picks What the report was asked for with.
 */
export function showPicks(report, picks) {
  const { sheets, sample, problem } = report;
  const read = { sheet: report.sheet, first_row: report.first_row, ...report.columns };
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, index) => index + 1);
  // The row after a header may be empty, and then it is not in the sample.
  const firstRow = sample.find(({ number }) => number >= (read.first_row ?? Infinity));
  read.first_row = firstRow?.number ?? read.first_row;
  const fullest = sample.find(({ cells }) => cells.length === width);

  /** @type {(pick: (typeof PICKS)[number], none: string, choices: [number, string][]) => void} */
  const offer = (pick, none, choices) => {
    const options = choices.map(([value, text]) => make("option", { value: String(value) }, text));
    fill(`pick-${pick}`, [make("option", { value: "" }, none), ...options]);
    // The server passes over picks that are only half made, but the teacher is still making them.
    const kept = problem === null ? undefined : picks[pick];
    field(pick).value = kept ?? String(read[pick] ?? "");
  };
  offer(
    "sheet",
    "Pick one",
    sheets.map((name, index) => [index + 1, name]),
  );
  offer(
    "first_row",
    "Pick one",
    sample.map(({ number, cells }) => [number, `${number}: ${quote(cells.join(", "))}`]),
  );
  for (const pick of COLUMNS)
    offer(
      pick,
      "None",
      columns.map((at) => [
        at,
        `${at}: ${quote(report.headings[at - 1] || (fullest?.cells[at - 1] ?? ""))}`,
      ]),
    );

  const headings = ["Row", ...columns].map((text) => make("th", {}, String(text)));
  fill("sample-columns", headings);
  fill(
    "sample",
    sample.map((row) => sampleRow(row, columns, read.first_row)),
  );
  show("sheet-field", sheets.length > 1);
  for (const id of ["column-picks", "sample-box"]) show(id, sample.length > 0);
  show("use-picks", problem !== null && report.pupils.length === 0 && sample.length > 0);
}

/**
 * @param {ListRow} row
 * @param {number[]} columns
 * @param {number | null} firstRow
 * @returns {HTMLElement}
 */
function sampleRow({ number, cells }, columns, firstRow) {
  return make(
    "tr",
    { className: number < (firstRow ?? 0) ? "soft" : "" },
    make("th", {}, String(number)),
    ...columns.map((at) => make("td", { dir: "auto" }, quote(cells[at - 1] ?? ""))),
  );
}

/**
 * @param {string} text
 * @returns {string}
 */
function quote(text) {
  const letters = [...text];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : text;
}

// A name is in one column or in two, so picking it one way clears the other.
field("name").addEventListener("change", () => {
  field("given").value = field("middle").value = field("family").value = "";
});
for (const half of [field("given"), field("middle"), field("family")])
  half.addEventListener("change", () => (field("name").value = ""));
