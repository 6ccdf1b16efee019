// Which message tells the player why something was refused.

import { LETTERS } from "./model.js";

/**
 * @import { EventOf, Legal, State } from "./model.js"
 * @import { Message } from "./wording.js"
 */

/** The page's controls cannot bring about the other refusals, so those share one message. */
const WORDED = /** @type {const} */ ([
  "line_too_long",
  "unknown_game",
  "too_many_piles",
  "pile_too_small",
  "pile_too_large",
  "game_in_progress",
  "hints_off",
  "name_taken",
  "name_looks_taken",
  "class_full",
  "wrong_code",
  "no_such_player",
  "player_busy",
  "too_many_invitations",
  "waiting",
  "late_move",
  "door_closed",
  "removed",
  "not_on_list",
  "names_elsewhere",
  "no_such_task",
  "task_over",
  "quiz_unfinished",
  "no_room",
]);

/** These mean only that the line crossed with an event, which the page has shown by now. */
const CROSSED = ["no_game", "not_waiting", "not_invited", "paused"];
const CROSSED_IN_QUIZ = ["game_in_progress", "late_move"];

/**
 * @param {EventOf<"error">} refusal
 * @param {State} state
 * @returns {Message | null} It is null if there is nothing to tell.
 */
export function explain({ code, fault, limit, address }, { requests, quiz }) {
  const purpose = requests[0]?.purpose;
  if (CROSSED.includes(code) || (quiz && CROSSED_IN_QUIZ.includes(code))) return null;
  if (purpose === "claim" && ["bad_arguments", "unknown_game"].includes(code)) {
    return "play.refusal.formula";
  }
  if (purpose === "start" && code === "bad_arguments") return "play.refusal.piles";
  if (fault) return { id: `play.refusal.name.${fault}`, limit };
  return { id: `play.refusal.${WORDED.find((it) => it === code) ?? "other"}`, limit, address };
}

/**
 * @param {string} game
 * @param {Legal} legal
 * @param {number} pile
 * @param {number | undefined} count It is undefined if what was typed is no number.
 * @returns {Message | null} It is null for a legal move.
 */
export function whyNotAllowed(game, legal, pile, count) {
  if (count === undefined) return "play.refusal.count";
  const runs = legal[pile];
  if (runs.some(([least, most]) => least <= count && count <= most)) return null;
  const id = legal.length > 1 ? "play.refusal.move_from" : "play.refusal.move";
  return { id, game, runs, pile: LETTERS[pile] };
}
