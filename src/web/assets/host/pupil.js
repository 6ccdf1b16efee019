// One pupil: what the teacher can do about them, and their games move by move.

import { attempt, call, confirmed, get } from "./api.js";
import { byId, counted, fill, make, on, show, write } from "../shared/dom.js";

/**
 * @typedef {import("./pupils.js").Pupil} Pupil
 * @typedef {{pile: string, count: number}} Taking
 * @typedef {Taking & {piles: number[], own: boolean, chance: boolean, verdict: string,
 *   winning_moves: Taking[]}} Move
 * @typedef {{kind: string, game: string, opponent: number | null, computer: string | null,
 *   result: string, reason: string, hint_used: boolean, ended_at: string, moves: Move[],
 *   moves_skipped: number}} Game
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

/**
 * @param {number} id
 * @param {Pupil[]} pupils
 */
export function openPupil(id, pupils) {
  pupil = pupils.find((it) => it.id === id);
  nameField.value = pupil?.name ?? "";
  fill("games", []);
  show("issued", false);
  dialog.showModal();
  attempt("pupil-problem", () => refreshPupil(pupils));
}

/**
 * @param {Pupil[]} pupils
 * @returns {Promise<void>}
 */
export async function refreshPupil(pupils) {
  if (!dialog.open) return;
  pupil = pupils.find(({ id }) => id === pupil?.id);
  if (!pupil) return dialog.close();
  const { id, name, alias, removed } = pupil;
  write("pupil-name", name);
  write("pupil-alias", `alias ${alias}`);
  write("remove", removed ? "Let back in" : "Remove from the class");
  /** @type {Game[]} */
  const games = await get(`players/${id}/games`);
  const rows = games.map((game) => gameRow(game, pupils));
  if (pupil?.id === id)
    fill("games", rows.length ? rows : [make("li", { className: "soft" }, "None yet.")]);
}

/**
 * @param {Game} game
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
 * @param {Move} move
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
  on(id, () => attempt("pupil-problem", async () => pupil && action(pupil)));
}

act("rename-form", ({ id }) => call("PATCH", `players/${id}`, { name: nameField.value }));
act("remove", ({ id, removed }) => call("PATCH", `players/${id}`, { removed: !removed }));
act("new-code", async ({ id, online }) => {
  const consequence =
    "They are connected, so their screen shows it too. If somebody else is using their name, remove them first.";
  if (
    online &&
    !(await confirmed("Replace the code that they are using?", consequence, "Replace it"))
  )
    return;
  const response = await call("POST", `players/${id}/code`);
  write("issued-code", (await response.json()).code);
  show("issued", true);
});
act("delete-pupil", async ({ id, name }) => {
  const consequence = "Their name and their games in every lesson go, and cannot be brought back.";
  if (await confirmed(`Delete ${name}?`, consequence, "Delete for good"))
    await call("DELETE", `players/${id}`);
});
on("close-pupil", () => dialog.close());
