// The register: who is in, what they are doing, and who has understood.

import { byId, counted, fill, make, nameTag, show, write } from "../shared/dom.js";
import { openPupil } from "./pupil.js";
import { finder } from "./search.js";

/**
 * @typedef {{id: number, name: string, alias: string, simulated: boolean, removed: boolean,
 *   online: boolean, taking_part: boolean, doing: string, opponent: string | null, points: number,
 *   streak: number, mastered: string[], understanding: string, percent_taken: number | null,
 *   chances: number, chances_taken: number}} Pupil
 */

const MOST_ROWS = 200;

/** @type {Record<string, string>} In the order of who needs help most. */
const UNDERSTANDING = {
  guessing: "Guessing",
  endgame_only: "Endgame only",
  learning: "Learning",
  too_few_moves: "Too few moves",
  understands: "Understands",
};

/** @type {Record<string, string>} */
const DOING = {
  ready: "ready",
  waiting: "wants a match",
  practice: "practising",
  challenge: "in a challenge",
  match: "playing the computer",
};

const findField = byId("find", HTMLInputElement);

/** @type {Pupil[]} */
let pupils = [];
let withAliases = false;

/**
 * @param {Pupil[]} latest
 * @param {{guests: number, aliases: boolean}} lesson
 */
export function showPupils(latest, { guests, aliases }) {
  // Rows keep their places under the pointer, or the teacher would open the wrong pupil.
  const places = new Map(pupils.map(({ id }, place) => [id, place]));
  const place = (/** @type {Pupil} */ { id }) => places.get(id) ?? places.size;
  pupils = byId("pupils").matches(":hover") ? latest.sort((a, b) => place(a) - place(b)) : latest;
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
  const simulated = pupils.filter((pupil) => pupil.simulated).length;
  write("delete-simulated", `Delete ${counted(simulated, "simulated pupil")}`);
  show("delete-simulated", simulated > 0);
  showRows();
}

function showRows() {
  const matches = finder(findField.value);
  const found = pupils.filter(({ name, alias }) =>
    matches(withAliases ? `${name} ${alias}` : name),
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
    return "Nobody has taken a name yet. Put the board on the projector: it shows how to join.";
  if (found === 0) return "Nobody has that name.";
  if (found > MOST_ROWS)
    return `These are the first ${MOST_ROWS} of ${found}. Find the others by name.`;
  return "A chance is a position that could be won or thrown away, in a game with no hint. Choose a name to see their games.";
}

/**
 * @param {Pupil} pupil
 * @returns {HTMLElement}
 */
function row(pupil) {
  const { id, name, understanding, taking_part } = pupil;
  const open = make(
    "button",
    { id: `pupil-${id}`, className: "name", onclick: () => openPupil(id, pupils) },
    nameTag(name),
  );
  const cell = (/** @type {(Node | string)[]} */ ...parts) => make("td", {}, ...parts);
  const tag = make("span", { className: `tag ${understanding}` }, UNDERSTANDING[understanding]);
  return make(
    "tr",
    { className: pupil.online ? "" : "absent" },
    cell(open, ...(withAliases ? [make("small", { className: "soft" }, pupil.alias)] : [])),
    make("td", { className: "name" }, ...doing(pupil)),
    cell(taking_part ? tag : ""),
    cell(...share(pupil)),
    cell(taking_part ? String(pupil.streak) : ""),
    cell(pupil.mastered.map((game) => `★ ${game}`).join(" ")),
    cell(taking_part ? String(pupil.points) : ""),
  );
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

findField.addEventListener("input", showRows);
