// One pupil: what the teacher can do about them, their marks, and their games move by move.

import { byId, counted, fill, make, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { get } from "./api.js";
import { issueCards } from "./cards.js";
import { confirmed } from "./confirm.js";
import {
  isInQuiz,
  isPlaying,
  ofDeletingPupil,
  ofNewCard,
  ofNewCode,
  ofRemoving,
} from "./consequences.js";
import { showEvidence, showInPlaceOfEvidence } from "./evidence.js";
import { change } from "./state.js";

/**
 * @import {GameEvidence, JudgedMove, MarkedGame, Pupil, Taking} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

/** @type {Record<string, string>} */
const ENDINGS = {
  resigned: "by resignation",
  out_of_time: "on time",
  quit: "by leaving",
  absent: "by absence",
};

const dialog = byId("pupil", HTMLDialogElement);
const nameField = byId("new-name", HTMLInputElement);

/** @type {Pupil | undefined} */
let pupil;
let isLoadingGames = false;

/**
 * @param {number} id
 * @param {Pupil[]} pupils
 */
export function openPupil(id, pupils) {
  pupil = pupils.find((it) => it.id === id);
  nameField.value = pupil?.name ?? "";
  showInPlaceOfEvidence("Loading…");
  showInPlaceOfGames("Loading…");
  show("issued", false);
  write("pupil-problem", "");
  dialog.showModal();
  showPupil(pupils);
}

/** @param {Pupil[]} pupils */
export function showPupil(pupils) {
  if (!dialog.open) return;
  pupil = pupils.find(({ id }) => id === pupil?.id);
  if (!pupil) return dialog.close();
  write("pupil-name", pupil.name);
  write("pupil-alias", `alias ${pupil.alias}`);
  write("pupil-student-id", `Student id ${pupil.student_id}`);
  show("pupil-student-id", pupil.student_id !== null);
  write("remove", pupil.removed ? "Let back in" : "Remove from the class");
  if (!isLoadingGames) loadGames(pupil.id, pupils);
}

/**
 * @param {number} id
 * @param {Pupil[]} pupils
 * @returns {Promise<void>}
 */
async function loadGames(id, pupils) {
  isLoadingGames = true;
  /** @type {[MarkedGame[] | undefined, GameEvidence[] | undefined]} */
  const [games, evidence] = await Promise.all([
    get(`players/${id}/games`).catch(() => undefined),
    get(`players/${id}/evidence`).catch(() => undefined),
  ]);
  isLoadingGames = false;
  if (pupil?.id !== id) return;
  if (evidence) showEvidence(evidence);
  else showInPlaceOfEvidence("The server did not send the marks. Trying again…");
  if (!games) showInPlaceOfGames("The server did not send the games. Trying again…");
  else if (games.length === 0) showInPlaceOfGames("None yet.");
  else
    fill(
      "games",
      games.map((game) => gameRow(game, pupils)),
    );
}

/** @param {string} text */
function showInPlaceOfGames(text) {
  fill("games", [make("li", { className: "soft" }, text)]);
}

/**
 * @param {MarkedGame} game
 * @param {Pupil[]} pupils
 * @returns {HTMLElement}
 */
function gameRow(game, pupils) {
  const person = pupils.find(({ id }) => id === game.opponent)?.name ?? "a deleted player";
  const opponent = make("bdi", {}, game.computer ? `the computer (${game.computer})` : person);
  const result =
    `${game.result[0].toUpperCase()}${game.result.slice(1)} ${ENDINGS[game.reason] ?? ""}`.trim();
  const time = new Date(game.ended_at).toLocaleTimeString([], { timeStyle: "short" });
  const aside = make(
    "span",
    { className: "soft" },
    ` ${time}${game.hint_used ? ", with a hint, so not counted" : ""}`,
  );
  const heading = make(
    "p",
    {},
    make("b", {}, result),
    `: ${game.game} ${game.kind} against `,
    opponent,
    aside,
  );
  const row = make("li", {}, heading, make("ol", {}, ...game.moves.map(moveBox)));
  if (game.moves_skipped > 0) {
    const skipped = counted(game.moves_skipped, "earlier move is", "earlier moves are");
    heading.after(make("p", { className: "soft" }, `${skipped} left out.`));
  }
  return row;
}

/**
 * @param {JudgedMove} move
 * @returns {HTMLElement}
 */
function moveBox(move) {
  const taking = (/** @type {Taking} */ { pile, count }) =>
    move.piles.length > 1 ? `${count} from ${pile}` : String(count);
  const text = `${move.piles.join(" ")} − ${taking(move)}`;
  if (!move.own) return make("li", { className: "move theirs" }, text);
  if (!move.chance) return make("li", { className: "move" }, text);
  if (move.verdict === "right") return make("li", { className: "move right" }, `✓ ${text}`);
  return make(
    "li",
    { className: "move mistake" },
    `✗ ${text} (better: ${taking(move.winning_moves[0])})`,
  );
}

/**
 * @param {string} id
 * @param {(pupil: Pupil) => Promise<unknown>} action
 */
function act(id, action) {
  onPress(id, async () => pupil && action(pupil), "pupil-problem");
}

/**
 * @param {Pupil} asked
 * @param {string} question
 * @param {(pupil: Pupil, snapshot: Snapshot) => string[]} consequences
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function confirmedFor(asked, question, consequences, verb) {
  const latest = (/** @type {Snapshot} */ { pupils }) => pupils.find(({ id }) => id === asked.id);
  return confirmed(question, (now) => consequences(latest(now) ?? asked, now), verb);
}

act("rename-form", ({ id }) => change("PATCH", `players/${id}`, { name: nameField.value }));
act("remove", async (asked) => {
  const { id, name, removed } = asked;
  // Letting a pupil back in undoes a removal, but for the game or the quiz that it ended.
  const losesGame = !removed && (isPlaying(asked) || isInQuiz(asked));
  if (losesGame && !(await confirmedFor(asked, `Remove ${name}?`, ofRemoving, "Remove"))) return;
  await change("PATCH", `players/${id}`, { removed: !removed });
});
act("new-code", async (asked) => {
  const question = "Replace the code that they are using?";
  if (asked.online && !(await confirmedFor(asked, question, ofNewCode, "Replace it"))) return;
  const { code } = await change("POST", `players/${asked.id}/code`);
  // The code must not be shown under the name of a pupil who has been opened since.
  if (pupil?.id !== asked.id) return;
  write("issued-code", code);
  show("issued", true);
});
act("print-card", async (asked) => {
  const question = `Print a new card for ${asked.name}?`;
  if (await confirmedFor(asked, question, ofNewCard, "Issue a new code"))
    await issueCards([asked.id]);
});
act("delete-pupil", async (asked) => {
  if (await confirmedFor(asked, `Delete ${asked.name}?`, ofDeletingPupil, "Delete for good"))
    await change("DELETE", `players/${asked.id}`);
});
on("close-pupil", () => dialog.close());
