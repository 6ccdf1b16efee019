// Draws the player's claim: the strip of piles, the formula, and the server's answer.

import { byId, show, write } from "../shared/dom.js";
import { drawNumbers, enable, hasChanged, setChoice, setValue, tell } from "./drawing.js";
import { isAsking } from "./model.js";
import {
  LONGEST_STRIP,
  STRIP_STEP,
  chosenGame,
  isUntested,
  sheetOf,
  verdictOf,
} from "./model-study.js";
import { claimTask } from "./model-tasks.js";
import { markOf, rulesOf } from "./wording.js";

/**
 * @import { ClaimReport } from "../../types/events.js"
 * @import { State } from "./model.js"
 * @import { Sheet } from "./model-study.js"
 * @import { Message } from "./wording.js"
 */

/** @param {State} state */
export function drawClaims(state) {
  const sheet = sheetOf(state);
  if (!sheet) return;
  const verdict = verdictOf(sheet);
  const isStrip = sheet.way === "strip";
  const task = claimTask(state);
  tell("claims-title", { id: "play.claim.title", game: sheet.game });
  write("claim-rules", rulesOf(task ?? chosenGame(state)));
  setChoice("way", sheet.way);
  show("strip-help", isStrip);
  show("formula-field", !isStrip);
  setValue("formula", sheet.formula);
  show("formula-help", !isStrip && !verdict);
  show("longer", isStrip && sheet.length < LONGEST_STRIP);
  const isDone = task?.state === "done";
  tell(
    "verdict",
    verdict && !isStrip && { id: "play.claim.read_as", claim: verdict.claim },
    verdict && { ...verdict, id: verdictId(verdict) },
    isDone && "play.task.done",
    isDone && markOf(task),
  );
  byId("verdict").className = verdict?.holds || isDone ? "right" : verdict ? "wrong" : "";

  const pile = verdict?.pile;
  const mayTest = isUntested(sheet) && !isAsking(state, "claim");
  show("test-claim", !isDone);
  enable(byId("test-claim"), mayTest);
  byId("test-claim").classList.toggle("main", mayTest || !verdict);
  // With one left there is no choice to make, so there is nothing to play out.
  show("try", !isDone && (pile === undefined ? task !== undefined : pile > 1));
  tell("try", pile === undefined ? "play.claim.play" : { id: "play.claim.try", pile });
  byId("try").classList.toggle("main", !mayTest && verdict !== null);
  enable(byId("try"), !isAsking(state, "start"));
  show("claim-quiz", !task && verdict?.is_the_rule === true);
  show("claim-done", isDone);
  drawStrip(sheet, verdict);
}

/**
 * @param {ClaimReport} report
 * @returns {Extract<Message, string>}
 */
function verdictId({ pile, really, is_the_rule, claim }) {
  if (really) return `play.claim.wrong.${pile === 1 ? "one_" : ""}${really}`;
  if (!is_the_rule) return "play.claim.right.so_far";
  return claim.includes("n") ? "play.claim.right.formula" : "play.claim.right.list";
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
