// What the teacher has to say about a list's rows before it can be imported.

import { fill, make, show } from "../shared/dom.js";

/** @import {ComparedPupil, Conflict, Enrolled, ListReport} from "../../types/api.js" */

/** @type {Record<Conflict, string>} */
const CONFLICTS = {
  other_name: "The class has this id under another name.",
  other_id: "The class has this name under another id.",
  namesakes: "More than one pupil has this name.",
  renamed: "This is like the name of a pupil who is not in the file.",
};

export class Answers {
  /** @type {Map<number, boolean>} Whether each row is a pupil. */
  #kept = new Map();
  /** @type {Map<number, number | "new">} Which player each row is. */
  #who = new Map();
  /** @type {"id" | "name" | undefined} What settles the other conflicts. */
  rule;

  /**
   * @param {number} row
   * @param {boolean} isPupil
   */
  keep(row, isPupil) {
    this.#kept.set(row, isPupil);
  }

  /**
   * @param {number} row
   * @param {number | "new"} player
   */
  identify(row, player) {
    this.#who.set(row, player);
  }

  /**
   * @param {number | null} player
   * @returns {boolean}
   */
  hasRowFor(player) {
    return [...this.#who.values()].some((it) => it === player);
  }

  /** @returns {Record<string, string>} */
  asQuery() {
    const rows = (/** @type {boolean} */ wanted) =>
      [...this.#kept].flatMap(([row, isPupil]) => (isPupil === wanted ? [row] : [])).join();
    const who = [...this.#who].map((pair) => pair.join(":")).join();
    return {
      keep: rows(true),
      leave_out: rows(false),
      who,
      ...(this.rule && { match_by: this.rule }),
    };
  }
}

/**
 * @param {ListReport} report
 * @param {Answers} answers
 * @param {() => void} answered It is called after each answer.
 * @returns {boolean} Whether there is any question.
 */
export function showQuestions({ doubtful, pupils }, answers, answered) {
  /** @type {(text: string, answer: () => void) => HTMLElement} */
  const choice = (text, answer) => {
    const onclick = () => {
      answer();
      answered();
    };
    return make("button", { className: "small", onclick }, make("bdi", {}, text));
  };
  /** @type {(subject: string, text: string, choices: HTMLElement[]) => HTMLElement} */
  const question = (subject, text, choices) =>
    make(
      "li",
      {},
      make("b", { dir: "auto" }, subject),
      ` ${text}`,
      make("div", { className: "row" }, ...choices),
    );
  /** @type {(rows: {number: number}[], yes: string, no: string) => HTMLElement[]} */
  const keepOrNot = (rows, yes, no) =>
    [true, false].map((isPupil) =>
      choice(isPupil ? yes : no, () => rows.forEach(({ number }) => answers.keep(number, isPupil))),
    );
  /** @type {(pupil: ComparedPupil) => HTMLElement[]} */
  const identities = ({ row, candidates }) => [
    ...candidates
      .filter(({ id }) => !answers.hasRowFor(id))
      .map((known) =>
        choice(`This is ${described(known)}`, () => answers.identify(row, known.id ?? "new")),
      ),
    choice("This is somebody new", () => answers.identify(row, "new")),
  ];

  const conflicts = pupils.flatMap((pupil) =>
    pupil.conflict
      ? [
          question(
            `Row ${pupil.row}: ${described(pupil)}.`,
            CONFLICTS[pupil.conflict],
            identities(pupil),
          ),
        ]
      : [],
  );
  const rows = doubtful.map((row) =>
    question(
      `Row ${row.number}: ${row.cells.filter(Boolean).join(", ")}.`,
      "Is this a pupil of the class?",
      keepOrNot([row], "Yes, keep it", "No, leave it out"),
    ),
  );
  const forAll = [];
  if (rows.length > 1)
    forAll.push(
      question(
        `${rows.length} rows are in doubt.`,
        "Answer for all, or one by one.",
        keepOrNot(doubtful, "Keep them all", "Leave them all out"),
      ),
    );
  if (conflicts.length > 1)
    forAll.push(
      question(
        `${conflicts.length} rows do not agree with the class.`,
        "Answer for all, or one by one.",
        [
          choice("Go by the names", () => (answers.rule = "name")),
          choice("Go by the ids", () => (answers.rule = "id")),
        ],
      ),
    );
  const all = [...forAll, ...rows, ...conflicts];
  fill("list-questions", all);
  show("list-questions", all.length > 0);
  return all.length > 0;
}

/**
 * @param {Enrolled} pupil
 * @returns {string}
 */
function described({ name, other_name, student_id, number }) {
  const details = [
    other_name,
    student_id && `id ${student_id}`,
    number !== null && `number ${number}`,
  ];
  return [name, ...details].filter(Boolean).join(", ");
}
