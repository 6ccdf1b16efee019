// The page's own sentences, for what the server words for a terminal or cannot know.

import { LETTERS, thingsOf } from "./model.js";

/**
 * @import { ClaimReport, Ending, ErrorCode, LastGame } from "../../types/events.js"
 * @import { EventOf, Legal, Link, State, TopicOf } from "./model.js"
 */

const BAD_PILES =
  "Start with whole numbers in digits alone, like 1000, or 3 4 5 for several piles.";

/** No rules make these the losing piles, so the example gives nothing away. */
const BAD_FORMULA = "I cannot read that formula. Write it with n, like 10n+3.";

export const OLD_CARD =
  "This card is out of date: its code no longer works. Ask your teacher for a new card.";

export const NO_CLASS =
  "This class has been deleted, or has a new address. Ask your teacher, or look at the board.";

export const NO_LESSON = "No lesson is on, so this win adds no point to the leaderboard.";

/** @type {Partial<Record<ErrorCode, string>>} */
const REWORDED = {
  name_taken: "That name is taken. If it is yours, choose “I have a code”.",
  not_on_list:
    "Only pupils on the class list can play with a name. Ask your teacher for your card.",
  game_in_progress: "Finish this game first, or resign.",
  no_such_player: "That player has left.",
  too_many_invitations: "That is too many invitations. Wait a few seconds.",
  line_too_long: "That is too long.",
  waiting: "You are waiting for a match.",
  no_such_task: "Your teacher has taken that task back.",
  task_over: "That task is finished or closed.",
  quiz_unfinished: "No help until you have finished your quiz. It is at the top of the menu.",
  // These mean only that the line crossed with an event, which the page has shown by now.
  no_game: "",
  not_waiting: "",
  not_invited: "",
  paused: "",
};

/**
 * @param {EventOf<"error">} refusal
 * @param {State} state
 * @returns {string} It is empty if there is nothing to tell.
 */
export function reword({ code, message }, { menu, requests, quiz }) {
  const purpose = requests[0]?.purpose;
  if (code === "bad_arguments" && purpose === "claim") return BAD_FORMULA;
  if (code === "unknown_game" && purpose === "claim") return BAD_FORMULA;
  if (code === "unknown_game") return "That game is not on the list any more.";
  if (code === "pile_too_large" && purpose === "claim") return message;
  // The line has crossed with the start or the end of a quiz, which the page has shown by now.
  if (quiz && (code === "game_in_progress" || code === "late_move")) return "";
  const [one, many] = thingsOf(menu.game);
  if (code === "pile_too_small") return `A pile needs at least 1 ${one}.`;
  // Only the server's sentence has the limit, and it speaks of sticks.
  if (code === "pile_too_large" && one !== "stick") return `That is too many ${many} for a pile.`;
  if (code === "bad_arguments" && purpose === "start") return BAD_PILES;
  return REWORDED[code] ?? message;
}

/**
 * @param {string} game
 * @param {Legal} legal
 * @param {number} pile
 * @param {number | undefined} count It is undefined if what was typed is no number.
 * @returns {string} Like "You can only take 1, 3 or 4 sticks from B." It is empty for a legal move.
 */
export function whyNotAllowed(game, legal, pile, count) {
  if (count === undefined) return "Type how many to take as a whole number, like 2.";
  const runs = legal[pile];
  if (runs.some(([least, most]) => least <= count && count <= most)) return "";
  const counts = runs.flatMap(([least, most]) =>
    most - least > 1 ? [`${least} to ${most}`] : [...new Set([`${least}`, `${most}`])],
  );
  const last = counts.pop();
  const listed = counts.length ? `${counts.join(", ")} or ${last}` : last;
  const things = thingsOf(game)[listed === "1" ? 0 : 1];
  return `You can only take ${listed} ${things}${legal.length > 1 ? ` from ${LETTERS[pile]}` : ""}.`;
}

/**
 * @param {ClaimReport} report
 * @returns {string}
 */
export function verdictSentence({ pile, really, up_to, is_the_rule, claim }) {
  if (really === "won") {
    return `Not quite: ${pile} does not lose. The player to move can win from there.`;
  }
  if (really) return `Not quite: you have missed ${pile}. The player to move loses from there.`;
  if (!is_the_rule) return `That is right, up to ${up_to}. Which piles come next?`;
  return claim.includes("n")
    ? `That is right for every pile up to ${up_to}! Can you say why it works?`
    : `That is right, up to ${up_to}! Can you put the pattern in a formula?`;
}

/**
 * @param {Link} link
 * @returns {string} The first half of a sentence.
 */
export function causeOfLoss({ endedBy }) {
  if (endedBy === "reload") return "The page was loaded again";
  if (endedBy === "shutdown") return "The server was restarted";
  return endedBy === "idle" ? "You were away for a long time" : "The connection was lost";
}

/**
 * @param {LastGame["result"] | "none"} result
 * @returns {string}
 */
export function lastGameNews(result) {
  return result === "won" || result === "lost"
    ? `You ${result} your last game while you were away.`
    : "Your last game ended with no result while you were away.";
}

/** @type {Record<Ending, string>} */
const WHAT_THE_LOSER_DID = {
  last_stick: "",
  resigned: "resigned",
  out_of_time: "ran out of time",
  quit: "left the game",
  absent: "did not come back in time",
};

/**
 * @param {LastGame} last
 * @returns {string}
 */
export function whyItEnded({ result, reason }) {
  const deed = result !== "abandoned" && WHAT_THE_LOSER_DID[reason];
  if (!deed) return "The game ended while you were away.";
  return `${result === "lost" ? "You" : "Your opponent"} ${deed}.`;
}

/**
 * A guest is not told that they have mastered a game, since nothing records it.
 * @param {TopicOf<"streak">} text
 * @param {State["me"]} me
 * @returns {string}
 */
export function streakSentence({ streak, message }, me) {
  if (streak === 0) return "Your streak is back to 0.";
  return me ? message : `Your streak is ${streak}. Only a player with a name can master a game.`;
}

/**
 * @param {boolean} canReview
 * @param {boolean} canClaim
 * @returns {string} It names only the buttons that are there, and is empty if neither is.
 */
export function adviceSentence(canReview, canClaim) {
  const ways = [
    canReview && "“Review” shows where you went wrong.",
    canClaim && "Some piles always lose: “Make a claim” tests which.",
  ].filter(Boolean);
  return ways.length ? `Stuck? ${ways.join(" ")}` : "";
}
