// The register: who is in, what they are doing, and who has understood.

import { byId, counted, fill, make, show, withAria, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import {
  cardHolders,
  isUnplayed,
  ofDeletingSimulated,
  ofDeletingUnplayed,
} from "./consequences.js";
import { QUIZ_QUESTIONS, UNDERSTANDING, claimsInBrief, claimsInFull, labelTag } from "./marks.js";
import { openPupil } from "./pupil.js";
import { finder } from "./search.js";
import { change } from "./state.js";

/** @import {Doing, LessonReport, Pupil} from "../../types/api.js" */

const MOST_ROWS = 200;

/** For this long after the pointer has moved over them, the rows keep their places. */
const HOLD_MS = 4000;

/** @type {Record<Doing, string>} */
const DOING = {
  ready: "ready",
  waiting: "wants a match",
  practice: "practising",
  challenge: "in a challenge",
  quiz: "in a quiz",
  match: "playing the computer",
};

const rows = byId("pupils");
const findField = byId("find", HTMLInputElement);

/** @type {Pupil[]} */
let pupils = [];
let withAliases = false;
let isNumbered = false;
let heldUntil = 0;

/**
 * @param {Pupil[]} latest
 * @param {LessonReport} lesson
 */
export function showPupils(latest, { guests, aliases, ended, marked_game }) {
  isNumbered = latest.some(({ number }) => number !== null);
  const place = (/** @type {Pupil} */ pupil) => pupil.place ?? 2 ** 32 + pupil.id;
  if (isNumbered) pupils = [...latest].sort((a, b) => place(a) - place(b));
  else pupils = isHeld() ? inShownOrder(latest) : latest;
  withAliases = aliases;

  const here = pupils.filter(({ online }) => online).length;
  write(
    "headcount",
    `${here} here${guests ? `, and ${counted(guests, "guest")} without a name` : ""}`,
  );
  const tallies = Object.entries(UNDERSTANDING).flatMap(([kind, label]) => {
    const count = pupils.filter(
      (pupil) => pupil.taking_part && pupil.understanding === kind,
    ).length;
    return count ? [make("li", { className: `tag ${kind}` }, `${label}: ${count}`)] : [];
  });
  fill("summary", tallies);
  write(
    "marks-for",
    ended
      ? "The lesson has ended, so its points are fixed. So are its labels, claims and quizzes, which are for"
      : "Labels, claims and quizzes are for",
  );
  write("marks-game", gameInWords(marked_game));
  show("marks", pupils.length > 0);
  const simulated = pupils.filter((pupil) => pupil.simulated).length;
  write("delete-simulated", `Delete ${counted(simulated, "simulated pupil")}`);
  show("delete-simulated", simulated > 0);
  const unplayed = pupils.filter(isUnplayed).length;
  write("delete-unplayed", `Delete ${counted(unplayed, "name")} with no games`);
  show("delete-unplayed", unplayed > 0);
  show("print-cards", cardHolders(pupils).length > 0);
  show("undo-import", pupils.some(({ imported }) => imported));
  const hasIds = pupils.some(({ student_id }) => student_id !== null);
  findField.placeholder = hasIds ? "Find a name or id" : "Find a name";
  withAria("label", findField.placeholder, findField);
  showOrder();
  // Replacing a row while it is being pressed would lose the click.
  if (!(isHeld() && rows.matches(":active"))) showRows();
}

/** @returns {boolean} Whether sorting now might make the teacher open the wrong pupil. */
function isHeld() {
  return performance.now() < heldUntil;
}

/** @param {number} milliseconds */
function holdFor(milliseconds) {
  heldUntil = performance.now() + milliseconds;
  showOrder();
}

function showOrder() {
  show("order", !isNumbered);
  write(
    "order",
    isHeld() ? "Not sorting while you point at the list." : "Those who need help most come first.",
  );
  byId("order").classList.toggle("held", isHeld());
}

/**
 * @param {Pupil[]} latest
 * @returns {Pupil[]} Newcomers are last.
 */
function inShownOrder(latest) {
  const places = new Map(pupils.map(({ id }, place) => [id, place]));
  const place = (/** @type {Pupil} */ { id }) => places.get(id) ?? places.size;
  return [...latest].sort((a, b) => place(a) - place(b));
}

function showRows() {
  const matches = finder(findField.value);
  const found = pupils.filter(
    ({ name, other_name, alias, student_id }) =>
 matches([name, other_name, withAliases && alias].filter(Boolean).join(" ")) ||
      (student_id !== null && matches(student_id)),
  );
  fill("pupils", found.slice(0, MOST_ROWS).map(row));
  show("register", found.length > 0);
  write("pupils-note", note(found.length));
}

/**
 * @param {number} found
 * @returns {string}
 */
function note(found) {
  if (pupils.length === 0)
    return "There are no names. Put the board on the projector: it shows how to join. Or add your class list, and print a card for each pupil.";
  if (found === 0) return "Nobody has that name.";
  if (found > MOST_ROWS)
    return `These are the first ${MOST_ROWS} of ${found}. Find the others by name.`;
  return "A chance is a position that could be won or thrown away, with no hint, and each counts once. Choose a name to see their record, and why they have their label.";
}

/**
 * @param {Pupil} pupil
 * @returns {HTMLElement}
 */
function row(pupil) {
  const { id, name, understanding, taking_part } = pupil;
  const open = make(
    "button",
    { id: `pupil-${id}`, className: "link", onclick: () => openPupil(id) },
    make("bdi", {}, name),
  );
  const cell = (/** @type {(Node | string)[]} */ ...parts) => make("td", {}, ...parts);
  const asides = [pupil.other_name, pupil.student_id, withAliases && pupil.alias].filter(Boolean).join(" · ");
  const now = make("td", { className: "now" }, make("span", {}, ...doing(pupil)));
  now.title = now.textContent ?? "";
  return make(
    "tr",
    { className: pupil.online ? "" : "absent" },
    cell(pupil.number === null ? "" : `${pupil.number}. `, open, ...(asides ? [make("small", { className: "soft" }, asides)] : [])),
    taking_part ? cell(labelTag(understanding)) : cell(),
    labelled("Chances", share(pupil)),
    labelled("Claims", claims(pupil)),
    labelled("Quiz", pupil.quiz_right === null ? [] : [`${pupil.quiz_right}/${QUIZ_QUESTIONS}`]),
    now,
    labelled("Streak", taking_part ? [String(pupil.streak)] : []),
    cell(...pupil.mastered.map((game) => `★\u00a0${game} `)),
    labelled("Points", taking_part ? [String(pupil.points)] : []),
  );
}

/**
 * @param {string} label It is shown where there is no room for the columns' headings.
 * @param {(Node | string)[]} parts
 * @returns {HTMLElement}
 */
function labelled(label, parts) {
  const cell = make("td", {}, ...parts);
  cell.dataset.label = label;
  return cell;
}

/**
 * @param {Pupil} pupil
 * @returns {(Node | string)[]}
 */
function doing({ removed, online, doing, opponent }) {
  if (removed) return ["removed"];
  if (!online) return [doing === "ready" ? "not here" : "lost the connection"];
  return opponent === null ? [DOING[doing]] : ["playing ", make("bdi", {}, opponent)];
}

/**
 * @param {Pupil} pupil
 * @returns {(Node | string)[]}
 */
function share({ percent_taken, chances }) {
  if (percent_taken === null) return [];
  const filled = make("i", {});
  filled.style.width = `${percent_taken}%`;
  const of = make("span", { className: "soft" }, ` of ${chances}`);
  return [make("span", { className: "share" }, filled), make("b", {}, `${percent_taken}%`), of];
}

/**
 * @param {Pupil} pupil
 * @returns {HTMLElement[]}
 */
function claims(pupil) {
  return pupil.claims ? [make("span", { title: claimsInFull(pupil) }, claimsInBrief(pupil))] : [];
}

findField.addEventListener("input", showRows);
for (const type of ["pointermove", "pointerdown"])
  rows.addEventListener(type, () => holdFor(HOLD_MS));
rows.addEventListener("pointerleave", ({ pointerType }) => {
  // A finger leaves each time that it is lifted, which may be just before a tap.
  if (pointerType !== "touch") holdFor(0);
});
onPress("delete-simulated", async () => {
  if (await confirmed("Delete every simulated pupil?", ofDeletingSimulated, "Delete for good"))
    await change("DELETE", "simulated");
});
onPress("delete-unplayed", async () => {
  if (await confirmed("Delete every name with no games?", ofDeletingUnplayed, "Delete for good"))
    await change("DELETE", "unplayed");
});
