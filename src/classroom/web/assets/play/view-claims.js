// Draws the player's claim: the strip of piles, the formula, and the server's answer.

import { byId, counted, show, write } from "../shared/dom.js";
import { drawNumbers, enable, hasChanged, setChoice, setValue } from "./drawing.js";
import { isAsking, thingsOf } from "./model.js";
import { LONGEST_STRIP, STRIP_STEP, isUntested, sheetOf, verdictOf } from "./model-study.js";
import { claimTask } from "./model-tasks.js";
import { verdictSentence } from "./wording.js";
import { markSentence } from "./wording-tasks.js";

/**
 * @import { ClaimReport } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Sheet } from "./model-study.js"
 */

/** @param {State} state */
export function drawClaims(state) {
  const sheet = sheetOf(state);
  if (!sheet) return;
  const verdict = verdictOf(sheet);
  const isStrip = sheet.way === "strip";
  write("claim-game", sheet.game);
  write("claim-rules", sheet.rules);
  setChoice("way", sheet.way);
  show("strip-help", isStrip);
  show("formula-field", !isStrip);
  setValue("formula", sheet.formula);
  show("formula-help", !isStrip && !verdict);
  show("longer", isStrip && sheet.length < LONGEST_STRIP);
  const task = claimTask(state);
  const isDone = task?.state === "done";
  const sentences = [
    verdict && !isStrip && `I read that as ${verdict.claim}.`,
    verdict && verdictSentence(verdict),
    isDone && `Task done! ${markSentence(task)}`,
  ];
  write("verdict", sentences.filter(Boolean).join(" "));
  byId("verdict").className = verdict?.holds || isDone ? "right" : verdict ? "wrong" : "";

  const pile = verdict?.pile;
  const mayTest = isUntested(sheet) && !isAsking(state, "claim");
  show("test-claim", !isDone);
  enable(byId("test-claim"), mayTest);
  byId("test-claim").classList.toggle("main", mayTest || !verdict);
  show("try", !isDone && (pile !== undefined || task !== undefined));
  const toPlay = pile === undefined ? "the game" : counted(pile, ...thingsOf(sheet.game));
  write("try", `Play ${toPlay}`);
  byId("try").classList.toggle("main", !mayTest && verdict !== null);
  enable(byId("try"), !isAsking(state, "start"));
  show("claim-quiz", !task && verdict?.is_the_rule === true);
  show("claim-done", isDone);
  drawStrip(sheet, verdict);
}

/**
 * For a formula, the strip only shows which piles the tested one names.
 * @param {Sheet} sheet
 * @param {ClaimReport | null} verdict
 */
function drawStrip({ game, way, length, marked }, verdict) {
  const isStrip = way === "strip";
  const wrong = verdict?.pile;
  const shown = Math.max(length, STRIP_STEP * Math.ceil((wrong ?? 0) / STRIP_STEP));
  const isMarked = (/** @type {number} */ pile) =>
    (isStrip ? marked : (verdict?.claimed_piles ?? [])).includes(pile);
  show("strip", isStrip || verdict !== null);
  drawNumbers("strip", shown, isMarked, () => !isStrip);
  const cells = [...byId("strip").children];
  cells.forEach((cell, at) => cell.classList.toggle("wrong", at + 1 === wrong));
  const hasGrown = hasChanged("strip-length", [game, length]) && length > 2 * STRIP_STEP;
  if (hasGrown) byId("strip-place").scrollTo(0, byId("strip-place").scrollHeight);
  if (hasChanged("counterexample", [way, verdict, byId("strip-place").clientHeight]) && wrong) {
    cells[wrong - 1].scrollIntoView({ block: "nearest" });
  }
}
