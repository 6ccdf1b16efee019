// What the page knows of the player's search for the rule: their claims, quiz and own rules.

import { claimTask } from "./model-tasks.js";

/**
 * @import { ClaimReport, ListedGame, QuizReport, ServerEvent } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Message } from "./wording.js"
 */

/** @typedef {"strip" | "formula"} Way How a claim is made. */
/** @typedef {Pick<ListedGame, "game" | "rules" | "take" | "last_stick" | "piles">} Subject */

/**
 * The player's work on one game. New rules get a new sheet.
 * @typedef {object} Sheet
 * @property {string} game
 * @property {string} rules
 * @property {number | null} task A task has a sheet of its own, since earlier claims do not count.
 * @property {Way} way
 * @property {number} length That of the strip.
 * @property {number[]} marked They are in ascending order.
 * @property {string} formula It is as they typed it.
 * @property {Partial<Record<Way, {words: string, report: ClaimReport}>>} answers
 */

/**
 * @typedef {object} Study
 * @property {"menu" | "claims" | "what-if"} screen This shows once no game or quiz is in front.
 * @property {number | null} task The task that the claims screen was opened for.
 * @property {Sheet[]} sheets
 * @property {{take: number[], lastStick: ListedGame["last_stick"]}} draft
 * @property {string | null} ownRules They are as the server last confirmed them.
 */

/**
 * @typedef {object} Quiz
 * @property {Subject} subject
 * @property {number | null} task It is null for a quiz of the player's own.
 * @property {boolean} isOpen One that came unasked shows no question until the player starts it.
 * @property {boolean} endedWait Whether it took the player out of the wait for a match.
 * @property {Extract<ServerEvent, {for: "quiz"}> | null} question
 * @property {QuizReport | null} marks
 * @property {Message | null} loss Why it ended with no marks, if it did.
 * @property {boolean} isInDoubt Whether the server has yet to confirm it on this connection.
 */

/** The player's made-up game has this name. */
export const OWN = "own";

export const MOST_TAKEN = 20;

/** A claim of every pile on a longer strip would not fit in one line to the server. */
export const LONGEST_STRIP = 70;
export const STRIP_STEP = 10;

/** @returns {Study} */
export function freshStudy() {
  const draft = { take: [1, 2, 3], lastStick: /** @type {const} */ ("loses") };
  return { screen: "menu", task: null, sheets: [], draft, ownRules: null };
}

/**
 * @param {State} state
 * @param {string} name
 * @returns {Subject | undefined} The game that the server would take this name to mean.
 */
export function gameNamed({ games, usualGame }, name) {
  return usualGame?.game === name ? usualGame : games.find(({ game }) => game === name);
}

/**
 * @param {State} state
 * @returns {Subject | undefined} The game that everything under More is about.
 */
export function chosenGame(state) {
  return gameNamed(state, state.menu.game || state.place.game);
}

/**
 * A claim is about one pile, and one pile that can be taken whole has no pattern to find.
 * @param {State} state
 * @returns {boolean}
 */
export function canClaim(state) {
  return claimTask(state) !== undefined || Array.isArray(chosenGame(state)?.take);
}

/**
 * @param {State} state
 * @returns {Sheet | null} That of the task, or else of the chosen game. A blank one is not yet
 *   part of the state.
 */
export function sheetOf(state) {
  const subject = claimTask(state) ?? chosenGame(state);
  if (!subject) return null;
  const { game, rules } = subject;
  const task = claimTask(state)?.id ?? null;
  const begun = state.study.sheets.find(
    (sheet) => sheet.game === game && sheet.rules === rules && sheet.task === task,
  );
  const length = 2 * STRIP_STEP;
  return begun ?? { game, rules, task, way: "strip", length, marked: [], formula: "", answers: {} };
}

/**
 * @param {Sheet} sheet
 * @returns {string} What it claims, as the server is told it.
 */
export function wordsOf({ way, marked, formula }) {
  return way === "strip" ? marked.join(" ") : formula.trim();
}

/**
 * Claims are counted, so the same one is not sent twice running.
 * @param {Sheet} sheet
 * @returns {boolean}
 */
export function isUntested(sheet) {
  const words = wordsOf(sheet);
  return words !== "" && words !== sheet.answers[sheet.way]?.words;
}

/**
 * Praise lasts until the claim changes. A counterexample stays while the claim is being mended.
 * @param {Sheet} sheet
 * @returns {ClaimReport | null}
 */
export function verdictOf(sheet) {
  const answer = sheet.answers[sheet.way];
  if (!answer) return null;
  const { words, report } = answer;
  if (report.pile === undefined) return words === wordsOf(sheet) ? report : null;
  const isMended = sheet.marked.includes(report.pile) === (report.really === "lost");
  return sheet.way === "strip" && isMended ? null : report;
}

/**
 * @param {State} state
 * @returns {boolean} Whether a quiz is in hand.
 */
export function isQuizzing({ quiz }) {
  return quiz !== null && !quiz.marks && !quiz.loss;
}

/**
 * @param {State} state
 * @returns {boolean} Whether the question on the screen is waiting for its answer.
 */
export function mayAnswer(state) {
  const { quiz, prompt, requests } = state;
  if (!isQuizzing(state) || !quiz?.isOpen || prompt?.for !== "quiz") return false;
  return !requests.some(({ purpose, turn }) => purpose === "resign" || turn === prompt.turn);
}

/**
 * @param {State} state
 * @param {string} game
 * @returns {boolean} Whether the player has made it up. A host may have configured an `own` too.
 */
export function isOwn({ study }, game) {
  return game === OWN && study.ownRules !== null;
}
