// The teacher's page: the lesson's controls, and the polling that keeps everything live.

import { drawChart } from "../shared/chart.js";
import { wholeNumber } from "../shared/digits.js";
import {
  byId,
  countdown,
  fill,
  make,
  on,
  pause,
  rankRow,
  rescueFocus,
  show,
  write,
} from "../shared/dom.js";
import { chooseAddress, showAddress } from "./address.js";
import { Locked, Refused, attempt, call, confirmed, get, useKey } from "./api.js";
import { downloadBackup, downloadSheet } from "./downloads.js";
import { refreshPupil } from "./pupil.js";
import { showPupils } from "./pupils.js";

/**
 * @typedef {{id: number, title: string, started_at: string}} Heading
 * @typedef {{seconds_left: number, standings: import("../shared/dom.js").Standing[]}} Tournament
 * @typedef {{id: number, title: string, game: string, games: string[], hints: boolean,
 *   aliases: boolean, door_closed: boolean, chart_revealed: boolean, pause: string | null,
 *   tournament: Tournament | null, chart: import("../shared/chart.js").Chart, guests: number,
 *   saving: boolean, storage_problem: string | null}} Lesson
 * @typedef {import("./address.js").Address} Address
 * @typedef {import("./pupils.js").Pupil} Pupil
 */

const NOT_SAVING = "Results are not being saved. Is the server’s disk full?";

const SWITCHES = /** @type {const} */ (["hints", "aliases", "door_closed", "chart_revealed"]);

const gameField = byId("game", HTMLSelectElement);
const lessonField = byId("lesson-choice", HTMLSelectElement);

/** Rises with each action, so that an answer from before it cannot undo it on the screen. */
let generation = 0;
let shownLesson = 0;
let isLocked = false;
let isInTournament = false;

/** @returns {Promise<void>} */
async function refresh() {
  const asked = generation;
  try {
    /** @type {[Lesson, Heading[], Pupil[], Address]} */
    const [lesson, lessons, pupils, address] = await Promise.all([
      get("lesson"),
      get("lessons"),
      get("players"),
      get("address"),
    ]);
    if (asked !== generation) return;
    setLocked(false);
    showAddress(address);
    showLesson(lesson);
    listLessons(lessons, lesson.id);
    showPupils(pupils, lesson);
    await refreshPupil(pupils);
  } catch (error) {
    if (error instanceof Locked) setLocked(true);
    else show("offline", asked === generation);
  }
}

/** @param {boolean} locked */
function setLocked(locked) {
  isLocked = locked;
  show("locked", locked);
  show("desk", !locked);
  show("offline", false);
}

/** @param {Lesson} lesson */
function showLesson(lesson) {
  write("title", lesson.title);
  const storageProblem = lesson.storage_problem ?? (lesson.saving ? "" : NOT_SAVING);
  write("unsaved", storageProblem);
  show("unsaved", storageProblem !== "");
  fill(
    "game",
    lesson.games.map((game) => make("option", {}, game)),
  );
  if (gameField.value !== lesson.game) gameField.value = lesson.game;
  for (const name of SWITCHES) byId(name, HTMLInputElement).checked = lesson[name];

  const isPaused = lesson.pause !== null;
  const hadFocus = byId("pause-card").contains(document.activeElement);
  byId("pause-card").classList.toggle("paused", isPaused);
  write("pause-title", isPaused ? "The class is paused" : "Pause");
  write("pause-message", lesson.pause ?? "");
  show("pause-form", !isPaused);
  for (const id of ["pause-message", "resume"]) show(id, isPaused);
  if (hadFocus) rescueFocus(byId(isPaused ? "resume" : "pause"));

  showTournament(lesson.tournament);
  drawChart("chart", lesson.chart);
}

/** @param {Tournament | null} tournament */
function showTournament(tournament) {
  const left = tournament?.seconds_left ?? 0;
  isInTournament = left > 0;
  write("countdown", isInTournament ? countdown(left) : "");
  fill("standings", (tournament?.standings ?? []).slice(0, 3).map(rankRow));
  write("stop-tournament", isInTournament ? "End it now" : "Take the podium off the board");
  show("stop-tournament", tournament !== null);
  const hadFocus = byId("tournament-form").contains(document.activeElement);
  show("tournament-form", !isInTournament);
  if (hadFocus) rescueFocus(byId("stop-tournament"));
}

/**
 * @param {Heading[]} lessons
 * @param {number} current
 */
function listLessons(lessons, current) {
  const chosen = current === shownLesson ? lessonField.value : String(current);
  const option = (/** @type {Heading} */ { id, title, started_at }) => {
    const day = new Date(started_at).toLocaleDateString([], { day: "numeric", month: "short" });
    return make(
      "option",
      { value: String(id) },
      `${id}. ${title}, ${id === current ? "now" : day}`,
    );
  };
  fill("lesson-choice", [
    ...lessons.map(option),
    make("option", { value: "" }, "All lessons together"),
  ]);
  if (lessonField.value !== chosen) lessonField.value = chosen;
  if (lessonField.selectedIndex < 0) lessonField.selectedIndex = 0;
  shownLesson = current;
  byId("delete-lesson", HTMLButtonElement).disabled = lessonField.value === "";
}

/**
 * @param {string} id
 * @returns {string}
 */
function typed(id) {
  return byId(id, HTMLInputElement).value;
}

/**
 * @param {() => Promise<unknown>} action
 * @returns {Promise<void>}
 */
function order(action) {
  generation++;
  return attempt("problem", action);
}

/** @type {Record<string, () => Promise<unknown>>} */
const ACTIONS = {
  "pause-form": () => call("PUT", "pause", { message: typed("message") }),
  resume: () => call("DELETE", "pause"),
  download: () => downloadSheet("gradebook", "csv", lessonField.value),
  "download-xlsx": () => downloadSheet("gradebook", "xlsx", lessonField.value),
  "download-games": () => downloadSheet("games", "csv", lessonField.value),
  "download-games-xlsx": () => downloadSheet("games", "xlsx", lessonField.value),
  backup: downloadBackup,
  async "tournament-form"() {
    const minutes = wholeNumber(typed("minutes"));
    if (minutes === undefined) throw new Refused("Type the minutes as a whole number, like 10.");
    await call("PUT", "tournament", { minutes });
  },
  async "stop-tournament"() {
    const consequence = "Matches in progress will not score.";
    if (!isInTournament) await call("DELETE", "podium");
    else if (await confirmed("End the tournament now?", consequence, "End it"))
      await call("DELETE", "tournament");
  },
  async "lesson-form"() {
    const consequence =
      "The leaderboard and the figures start again. This lesson’s stay in its gradebook.";
    if (!(await confirmed("Start a new lesson?", consequence, "Start it"))) return;
    await call("POST", "lessons", { title: typed("lesson-title") });
    byId("lesson-form", HTMLFormElement).reset();
  },
  async "delete-lesson"() {
    const { value, text } = lessonField.selectedOptions[0];
    const consequence = "Its games go, and cannot be brought back. The pupils keep their names.";
    if (await confirmed(`Delete “${text}”?`, consequence, "Delete for good"))
      await call("DELETE", `lessons/${value}`);
  },
  async "delete-simulated"() {
    const consequence = "Their games go too, and come off the scoreboard. Real pupils stay.";
    if (await confirmed("Delete every simulated pupil?", consequence, "Delete for good"))
      await call("DELETE", "simulated");
  },
};

function readLink() {
  useKey(location.hash.slice(1).replace(/%[0-7][0-9a-f]/gi, decodeURIComponent));
  refresh();
}

for (const [id, action] of Object.entries(ACTIONS)) on(id, () => order(action));
for (const name of SWITCHES) {
  const box = byId(name, HTMLInputElement);
  box.addEventListener("change", () =>
    order(() => call("PATCH", "lesson", { [name]: box.checked })),
  );
}
gameField.addEventListener("change", () =>
  order(() => call("PATCH", "lesson", { game: gameField.value })),
);
byId("network").addEventListener("change", () => order(chooseAddress));
on("problem", () => write("problem", ""));
on("locked", async () => {
  useKey(
    typed("key")
      .trim()
      .replace(/^http.*?#/, ""),
  );
  await refresh();
  write("wrong-key", isLocked && byId("offline").hidden ? "That is not the key." : "");
  byId("locked", HTMLFormElement).reset();
});
addEventListener("changed", () => {
  generation++;
  refresh();
});
addEventListener("hashchange", readLink);
readLink();

// Runs for as long as the page is open.
for (;;) {
  await pause(1000);
  if (!isLocked) await refresh();
}
