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
import { ask, clearNotices } from "./step.js";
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
  state.study.screen = "claims";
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
  if (isAsking(state, "claim")) return;
  const claim = { way: sheet.way, words: wordsOf(sheet) };
  clearNotices(state);
  ask(step, { purpose: "claim", claim }, `claim ${sheet.game} ${claim.words}`);
}

/**
 * @param {State} state
 * @param {ClaimReport} report
 */
export function answered(state, report) {
  const claim = state.requests[0]?.claim;
  const sheet = state.study.sheets.find(({ game }) => game === report.game);
  state.lastClaim = report;
  if (claim && sheet) sheet.answers[claim.way] = { words: claim.words, report };
}

/**
 * `try` knows only the last claim of a connection, so any other's game is set up in full.
 * @param {Step} step
 */
export function playOut(step) {
  const { state } = step;
  const sheet = sheetOf(state);
  const report = sheet && verdictOf(sheet);
  if (report?.pile === undefined) return;
  const { game, pile, really, claim } = report;
  const first = really === "won" ? "computer" : "me";
  const lines = ["level perfect", `first ${first}`, `play ${game} ${pile}`];
  const aim =
    really === "won"
      ? `You said that ${pile} loses, so the computer starts from ${pile}. Can you beat it?`
      : `You left ${pile} out, so you start from ${pile}. Can you win?`;
  const isLast = state.lastClaim?.game === game && state.lastClaim.claim === claim;
  askForGame(step, { kind: "practice", lines, aim }, isLast ? ["try"] : lines);
}
