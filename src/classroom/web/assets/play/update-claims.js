// The part of the reducer that deals with claims: making one, its answer, and playing that out.

import { isAsking, screenOf } from "./model.js";
import {
  LONGEST_STRIP,
  STRIP_STEP,
  canClaim,
  isUntested,
  sheetOf,
  verdictOf,
  wordsOf,
} from "./model-study.js";
import { claimTask, isToDo } from "./model-tasks.js";
import { ask, clearNotices, refresh } from "./step.js";
import { askForGame, menu } from "./update-lobby.js";

/**
 * @import { ClaimReport } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Sheet } from "./model-study.js"
 * @import { Step } from "./step.js"
 */

/** @param {Step} step */
export function open(step) {
  const { state } = step;
  if (!canClaim(state)) return;
  menu(step);
  clearNotices(state);
  Object.assign(state.study, { screen: "claims", task: null });
}

/** @param {Step} step */
export function close(step) {
  const { state } = step;
  if (claimTask(state)) refresh(step);
  state.study.screen = "menu";
  clearNotices(state);
}

/**
 * A restart, a new lesson or a newer task takes a task's game away, so it is asked for each time.
 * @param {Sheet} sheet
 * @returns {string[]} The lines after which the name of the sheet's game means that game.
 */
function linesBefore({ task }) {
  return task === null ? [] : [`task ${task}`];
}

/**
 * @param {State} state
 * @param {Partial<Sheet>} change
 */
export function edit(state, change) {
  const sheet = sheetOf(state);
  if (!sheet) return;
  if (!state.study.sheets.includes(sheet)) state.study.sheets.push(sheet);
  Object.assign(sheet, change);
  state.problem = "";
}

/**
 * @param {State} state
 * @param {number} pile
 * @param {boolean} isMarked
 */
export function mark(state, pile, isMarked) {
  const others = sheetOf(state)?.marked.filter((other) => other !== pile) ?? [];
  edit(state, { marked: isMarked ? [...others, pile].sort((one, other) => one - other) : others });
}

/** @param {State} state */
export function lengthen(state) {
  edit(state, { length: Math.min(LONGEST_STRIP, (sheetOf(state)?.length ?? 0) + STRIP_STEP) });
}

/** @param {Step} step */
export function test(step) {
  const { state } = step;
  const sheet = sheetOf(state);
  if (screenOf(state) !== "claims" || !sheet || !isUntested(sheet)) return;
  if (isAsking(state, "claim") || (sheet.task !== null && !isToDo(claimTask(state)))) return;
  const claim = { way: sheet.way, words: wordsOf(sheet), rules: sheet.rules, task: sheet.task };
  clearNotices(state);
  ask(
    step,
    { purpose: "claim", claim },
    ...linesBefore(sheet),
    `claim ${sheet.game} ${claim.words}`,
  );
}

/**
 * @param {State} state
 * @param {ClaimReport} report
 */
export function answered(state, report) {
  const claim = state.requests[0]?.claim;
  const sheet = state.study.sheets.find(
    ({ game, rules, task }) =>
      game === report.game && rules === claim?.rules && task === claim.task,
  );
  state.lastClaim = claim?.task === null ? report : null;
  if (claim && sheet) sheet.answers[claim.way] = { words: claim.words, report };
}

/**
 * `try` knows only the last claim of a connection, so any other's game is set up in full. With no
 * counterexample to play, a task's sheet offers its game, which the menu may not have.
 * @param {Step} step
 */
export function playOut(step) {
  const { state } = step;
  const sheet = sheetOf(state);
  if (!sheet) return;
  const report = verdictOf(sheet);
  const setUp = [...linesBefore(sheet), "level perfect"];
  if (report?.pile === undefined) {
    const lines = [...setUp, "first me", `play ${sheet.game}`];
    if (sheet.task !== null) askForGame(step, { kind: "practice", lines });
    return;
  }
  const { game, pile, really, claim } = report;
  const first = really === "won" ? "computer" : "me";
  const lines = [...setUp, `first ${first}`, `play ${game} ${pile}`];
  const aim =
    really === "won"
      ? `You said that ${pile} loses, so the computer starts from ${pile}. Can you beat it?`
      : `You left ${pile} out, so you start from ${pile}. Can you win?`;
  const isLast = state.lastClaim?.game === game && state.lastClaim.claim === claim;
  askForGame(
    step,
    { kind: "practice", lines, aim },
    isLast && sheet.task === null ? ["try"] : lines,
  );
}
