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
import { askForGame, menu, setMenu } from "./update-lobby.js";

/**
 * @import { ClaimReport } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Sheet } from "./model-study.js"
 * @import { Step } from "./step.js"
 */

const MOST_SHEETS = 30;

/** @param {Step} step */
export function open(step) {
  const { state } = step;
  if (state.game) setMenu(state, { game: state.game.start.game });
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
  const { study } = state;
  if (!study.sheets.includes(sheet)) study.sheets = [...study.sheets, sheet].slice(-MOST_SHEETS);
  Object.assign(sheet, change);
  state.problem = null;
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
  if (claim && sheet) sheet.answers[claim.way] = { words: claim.words, report };
}

/**
 * The player takes the side that their claim says will win. With no counterexample to play, a
 * task's sheet offers its game, which the menu may not have.
 * @param {Step} step
 */
export function playOut(step) {
  const sheet = sheetOf(step.state);
  if (!sheet) return;
  const { pile, really } = verdictOf(sheet) ?? {};
  const first = really === "won" ? "computer" : "me";
  const lines = ["level perfect", `first ${first}`, `play ${sheet.game} ${pile ?? ""}`];
  const aim = really && { id: /** @type {const} */ (`play.claim.aim.${really}`), pile };
  askForGame(step, [...linesBefore(sheet), ...lines], aim);
}
