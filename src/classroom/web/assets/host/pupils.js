// The register: who is in, how far each has got with the task, and who has understood.

import { byId, counted, fill, make, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { UNDERSTANDING, figures, labelTag } from "./marks.js";
import { openPupil } from "./pupil.js";
import { finder } from "./search.js";
import { current } from "./state.js";
import { STEPS, isMarked, workInWords } from "./task-words.js";

/**
 * @import {Doing, Pupil, PupilsWork} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const MOST_SHOWN = 200;

/** @type {Record<Doing, string>} */
const DOING = {
  ready: "ready",
  waiting: "wants a match",
  practice: "practising",
  challenge: "in a challenge",
  quiz: "in a quiz",
  match: "playing the computer",
};

const NAMES = new Intl.Collator([], { numeric: true });

const findField = byId("find", HTMLInputElement);
const needField = byId("by-need", HTMLInputElement);

/** @type {Map<number, number>} Each pupil's rank in need of help, when the teacher last asked. */
let needs = new Map();

/** @param {Snapshot} snapshot */
export function showPupils(snapshot) {
  const { pupils, lesson, work } = snapshot;
  show("welcome", pupils.length === 0);
  show("register", pupils.length > 0);
  const here = pupils.filter(({ online }) => online).length;
  const guests = lesson.guests ? `, and ${counted(lesson.guests, "guest")} without a name` : "";
  write("headcount", `${here} here${guests}`);
  write("marks-game", gameInWords(lesson.marked_game));
  const tallies = Object.entries(UNDERSTANDING).flatMap(([kind, label]) => {
    const count = pupils.filter((it) => it.taking_part && it.understanding === kind).length;
    return count ? [make("li", { className: `tag ${kind}` }, `${label}: ${count}`)] : [];
  });
  fill("summary", tallies);

  const matches = finder(findField.value);
  const found = pupils.filter(({ name, other_name, alias, student_id }) =>
    [name, other_name, lesson.aliases && alias, student_id].some((it) => it && matches(it)),
  );
  const note =
    found.length > MOST_SHOWN
      ? `These are ${MOST_SHOWN} of ${found.length}. Find the others under More.`
      : "";
  write("pupils-note", found.length === 0 ? "Nobody has that name." : note);
  const marked = new Map(
    work?.current && isMarked(work) ? work.pupils.map((it) => [it.id, it]) : [],
  );
  const shown = found.slice(0, MOST_SHOWN).sort(inOrder);
  // Replacing a pupil's tile while it is being pressed would lose the click.
  if (!byId("pupils").matches(":active"))
    fill(
      "pupils",
      shown.map((pupil) => tile(pupil, marked.get(pupil.id), snapshot)),
    );
}

/**
 * No mark changes this order, so that a name never moves from under the pointer.
 * @param {Pupil} a
 * @param {Pupil} b
 * @returns {number}
 */
function inOrder(a, b) {
  const need = (/** @type {Pupil} */ { id }) => needs.get(id) ?? needs.size;
  const place = (/** @type {Pupil} */ pupil) => pupil.place ?? Number.MAX_VALUE;
  return need(a) - need(b) || place(a) - place(b) || NAMES.compare(a.name, b.name);
}

/**
 * @param {Pupil} pupil
 * @param {PupilsWork | undefined} theirs Their work on the current task, if that is marked.
 * @param {Snapshot} snapshot
 * @returns {HTMLElement}
 */
function tile(pupil, theirs, { lesson, work }) {
  const { id, number, name, other_name, taking_part, won, lost } = pupil;
  const asides = [other_name, lesson.aliases && pupil.alias].filter(Boolean).join(" · ");
  const open = make(
    "button",
    { id: `pupil-${id}`, className: "link", onclick: () => openPupil(id) },
    make("span", { className: "number" }, String(number ?? "")),
    make("bdi", {}, name),
    " ",
    make("small", {}, asides),
  );
  const tally = won + lost > 0 ? `Won ${won} of ${won + lost}` : "";
  const item = make(
    "li",
    { className: `${theirs?.state ?? ""} ${pupil.online ? "" : "absent"}` },
    open,
    make("b", { className: "progress" }, work && theirs ? workInWords(work, theirs) : tally),
    make("bdi", { className: "now" }, doing(pupil)),
    taking_part ? labelTag(pupil.understanding) : "",
    make("p", { className: "figures" }, ...figures(pupil)),
  );
  const steps = work && STEPS[work.kind];
  if (theirs && steps) item.style.setProperty("--done", `${(100 * theirs.tries) / steps}%`);
  return item;
}

/**
 * @param {Pupil} pupil
 * @returns {string}
 */
function doing({ removed, online, doing, opponent }) {
  if (removed) return "removed";
  if (!online) return doing === "ready" ? "not here" : "lost the connection";
  return opponent === null ? DOING[doing] : `playing ${opponent}`;
}

findField.addEventListener("input", () => showPupils(current()));
byId("more-pupils").addEventListener("toggle", () => {
  findField.value = "";
  showPupils(current());
});
needField.addEventListener("change", () => {
  // The server lists those who need help most first.
  needs = new Map(needField.checked ? current().pupils.map(({ id }, rank) => [id, rank]) : []);
  showPupils(current());
});
byId("all-figures").addEventListener("change", () =>
  byId("pupils").classList.toggle("with-figures", byId("all-figures", HTMLInputElement).checked),
);
