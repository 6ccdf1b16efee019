// Draws the game in hand, all but its piles.

import { wholeNumber } from "../shared/digits.js";
import { byId, counted, fill, make, show, write } from "../shared/dom.js";
import { countsOf, enable, hasChanged, markedButton, secondsUntil, setValue } from "./drawing.js";
import { LETTERS, controlsOf, isAsking, isPlaying, questionOf, thingsOf } from "./model.js";
import { canClaim } from "./model-study.js";
import { challengeTask } from "./model-tasks.js";
import { isRematch, linesForAgain } from "./update-lobby.js";
import { drawPiles } from "./view-piles.js";
import { CHALLENGES, markSentence, progressOf } from "./wording-tasks.js";

/**
 * @import { HintPart, WordedReview } from "../../types/events.js"
 * @import { Game, State } from "./model.js"
 */

const RESULTS = { won: "You win!", lost: "You lose", none: "No result" };
const QUESTIONS = { first: "Who should go first?", move: "Your turn." };
const CONTROLS = ["first", "counts", "take-form", "afterwards", "quiz-waits"];
const LOW_SECONDS = 10;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawGame(state, game) {
  const { start, result } = game;
  write("title", start.kind === "challenge" ? `${start.game} challenge` : start.game);
  write("opponent", start.computer ? `the computer (${start.opponent})` : start.opponent);
  write("rules", start.rules);
  write("aim", aimOf(state, game));
  write("result", result ? RESULTS[result] : "");
  byId("result").className = result ?? "";
  write("story", storyOf(state, game));
  write("position", positionOf(game));
  drawClocks(state, game);
  drawControls(state, game);
  drawAdvice(state);
  // The piles come last, since they get the room that the rest has left.
  drawPiles(state, game);
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {string} What the game is played for, if that is a task or a claim.
 */
function aimOf(state, { aim, result }) {
  const task = challengeTask(state);
  if (!task) return aim && result ? "Now go back to your claim, and mend it." : aim;
  if (task.state === "done") return "";
  return result
    ? `Your task: ${progressOf(task)}.`
    : `Your task: challenge ${task.steps + 1} of ${CHALLENGES}.`;
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {string}
 */
function storyOf(state, { start, move, notes, result }) {
  const task = challengeTask(state);
  if (task && state.isResigning)
    return "If you resign, this challenge counts as lost in your task.";
  const sentences = [...notes];
  if (move) {
    const opponent = start.computer ? "The computer" : start.opponent;
    const what = move.piles.length > 1 ? `${move.count} from ${move.pile}` : move.count;
    sentences.unshift(`${move.by === "you" ? "You" : opponent} took ${what}.`);
  }
  const question = questionOf(state);
  const { prompt } = state;
  if (question) sentences.push(QUESTIONS[question]);
  else if (!result && prompt?.for === "wait" && prompt.why === "opponent") {
    sentences.push("Waiting…");
  }
  if (task?.state === "done") sentences.push(`Task done! ${markSentence(task)}`);
  if (result && state.quiz) sentences.push("Your teacher has set a quiz.");
  else if (result && state.isQuizDue) sentences.push("Your quiz starts in a moment.");
  return sentences.join(" ");
}

/**
 * @param {Game} game
 * @returns {string} The piles in words, for a screen reader.
 */
function positionOf({ start, piles }) {
  if (piles.length === 1) return `${counted(piles[0], ...thingsOf(start.game))} left.`;
  return piles.map((size, pile) => `Pile ${LETTERS[pile]} has ${size}.`).join(" ");
}

/**
 * Both clocks stand still when the server's do. A screen reader hears of each once, not each second.
 * @param {State} state
 * @param {Game} game
 */
function drawClocks({ deadline, awayUntil, link, pause, now }, { start }) {
  const seconds = secondsUntil(deadline ?? Infinity, link.isSilent ? link.heardAt : now);
  show("clock", deadline !== null);
  write("clock", deadline === null ? "" : `${seconds} s`);
  byId("clock").classList.toggle("low", seconds <= LOW_SECONDS);

  const grace = secondsUntil(awayUntil ?? 0, pause?.since ?? now);
  show("away", awayUntil !== null);
  write("away", awayUntil === null ? "" : `Your opponent is away: ${grace} s to come back.`);

  const warnings = [
    awayUntil !== null && `${start.opponent} has lost the connection.`,
    seconds <= LOW_SECONDS && "Hurry: your time is running out!",
  ];
  write("warnings", warnings.filter(Boolean).join(" "));
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawControls(state, game) {
  const { choice, status } = state;
  const controls = controlsOf(state);
  for (const id of CONTROLS) show(id, id === controls);
  if (hasChanged("moves", [controls, game.legal])) drawMoves(game, controls === "counts");
  for (const button of byId("counts").children) {
    button.classList.toggle("main", button.id === `take-${wholeNumber(choice.count)}`);
  }
  setValue("take-pile", LETTERS[choice.pile]);
  setValue("take-count", choice.count);
  for (const button of document.querySelectorAll("#first button, #counts button, #take")) {
    enable(button, questionOf(state) !== null);
  }

  drawAfterwards(state, game);
  show("extras", isPlaying(state));
  show("hint", status?.can_hint === true);
  write("hint", nextHint(game));
  enable(byId("hint"), game.hint?.step !== "move" || !state.advice);
  write("resign", state.isResigning ? "Yes, resign" : "Resign");
  enable(byId("resign"), !isAsking(state, "resign"));
}

/**
 * @param {Game} game
 * @returns {string} What the hint button gives next.
 */
function nextHint({ hint }) {
  if (!hint) return "Hint: can I win?";
  if (hint.step === "outlook") return "Hint: a nudge";
  return hint.winning ? "Hint: the move" : "Hint: the reason";
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawAfterwards(state, game) {
  const hasClaim = state.study.screen === "claims";
  const isNewMatch = game.start.kind === "match" && !isRematch(state);
  const hasNext = linesForAgain(state) !== null;
  const task = challengeTask(state);
  show("again", hasNext && !state.isQuizDue);
  write("again", task ? "Next challenge" : isNewMatch ? "Next match" : "Play again");
  enable(byId("again"), !isAsking(state, "start"));
  byId("again").classList.toggle("main", !hasClaim);
  show("review", state.status?.can_review === true);
  write("back", hasClaim ? "My claim" : "Menu");
  byId("back").classList.toggle("main", hasClaim || (task !== undefined && !hasNext));
  show("stuck", game.isStuck && canClaim(state) && controlsOf(state) === "afterwards");
}

/**
 * @param {Game} game
 * @param {boolean} asButtons
 */
function drawMoves({ legal }, asButtons) {
  const piles = legal ?? [];
  const counts = asButtons ? countsOf(piles[0]) : [];
  const buttons = [...byId("counts").children].map(({ id }) => id);
  if (String(buttons) !== String(counts.map((count) => `take-${count}`))) {
    const button = (/** @type {string} */ count) =>
      markedButton({ id: `take-${count}` }, { count }, `Take ${count}`);
    fill("counts", counts.map(button));
  }
  show("pile-field", piles.length > 1);
  fill(
    "take-pile",
    piles.map((runs, pile) => make("option", { disabled: !runs.length }, LETTERS[pile])),
  );
}

/** @param {State} state */
function drawAdvice({ advice }) {
  show("advice", advice !== null);
  if (!hasChanged("advice", advice)) return;
  if (!advice) fill("lesson", []);
  else if ("hint" in advice) fill("lesson", advice.hint.parts.map(hintPart));
  else fill("lesson", reviewParts(advice.review));
  byId("lesson").scrollTo(0, 0);
}

/**
 * @param {HintPart} part
 * @returns {HTMLElement}
 */
function hintPart(part) {
  if (part.kind !== "table") return make("p", {}, part.text);
  const rows = part.rows.map(({ label, binary }) =>
    make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, make("code", {}, binary))),
  );
  return make("table", {}, ...rows);
}

/**
 * @param {WordedReview} review
 * @returns {HTMLElement[]}
 */
function reviewParts({ summary, skipped, moves }) {
  const marks = moves.map(({ verdict, message }, at) =>
    make("li", { className: verdict }, `${skipped + at + 1}. ${message}`),
  );
  const gap = skipped
    ? [make("p", {}, `This leaves out ${counted(skipped, "earlier move")}.`)]
    : [];
  return [make("h3", {}, summary), ...gap, make("ol", {}, ...marks)];
}
