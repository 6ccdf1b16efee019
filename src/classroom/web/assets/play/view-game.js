// Draws the game in hand, all but its piles and its advice.

import { wholeNumber } from "../shared/digits.js";
import { byId, fill, make, nameTag, show, write } from "../shared/dom.js";
import { say } from "../shared/page-language.js";
import { thingsOf } from "../shared/rules-in-words.js";
import { drawMoves, enable, needsWording, tell } from "./drawing.js";
import { LETTERS, controlsOf, isAsking, isPlaying, lineForAgain, questionOf } from "./model.js";
import { gameNamed } from "./model-study.js";
import { challengeTask } from "./model-tasks.js";
import { drawAdvice, movesInWords } from "./view-advice.js";
import { drawPiles } from "./view-piles.js";
import { markOf, rulesOf, sizesOf } from "./wording.js";

/**
 * @import { Game, State } from "./model.js"
 * @import { Message } from "./wording.js"
 */

const CONTROLS = ["first", "counts", "take-form", "afterwards", "quiz-waits"];
const LOW_SECONDS = 10;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawGame(state, game) {
  const { start, result, piles } = game;
  const level = /** @type {State["menu"]["level"]} */ (start.opponent);
  const opponent = start.computer ? say(`play.game.computer.${level}`) : start.opponent;
  tell("title", { id: `play.game.title.${start.kind}`, game: start.game });
  write("opponent", opponent);
  write("rules", rulesOf(start));
  tell("aim", aimOf(state, game));
  tell("result", result && `play.game.result.${result}`);
  byId("result").className = result ?? "";
  tell("story", ...storyOf(state, game));
  /** @type {Message[]} */
  const sizes = piles.map((size, at) => ({ id: "play.game.pile_has", pile: LETTERS[at], size }));
  if (piles.length > 1) tell("position", ...sizes);
  else tell("position", { id: `play.game.left.${thingsOf(start.game)}`, count: piles[0] });
  drawClocks(state);
  drawControls(state, game);
  drawAdvice(state, game);
  show("record", result !== null);
  show("piles", result === null);
  // The piles come last, since they get the room that the rest has left.
  if (result) drawRecord(game);
  else drawPiles(state, game);
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Message | null} What the game is played for, if that is a task or a claim.
 */
function aimOf(state, { aim, result }) {
  const task = challengeTask(state);
  if (!task) return aim && result ? "play.claim.aim.over" : aim;
  if (task.state === "done") return null;
  return result
    ? { id: "play.task.progress.challenges", steps: task.steps }
    : { id: "play.game.challenge_number", number: task.steps + 1 };
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {(Message | false | null)[]}
 */
function storyOf(state, { start, move, notes, result, piles }) {
  const task = challengeTask(state);
  if (task && state.isResigning) return ["play.game.resign_in_task"];
  const { prompt } = state;
  const question = questionOf(state);
  const mover = move?.by === "you" ? "you" : start.computer ? "computer" : "person";
  const isOneLeft = start.game === "candies" && String(piles) === "1";
  return [
    move && {
      id: `play.game.took.${mover}`,
      name: start.opponent,
      move: movesInWords([move], piles),
    },
    isOneLeft && result !== null && result !== "none" && `play.game.last_candy.${result}`,
    ...notes,
    question && `play.game.question.${question}`,
    !result && prompt?.for === "wait" && prompt.why === "opponent" && "play.game.waiting",
    task?.state === "done" && "play.task.done",
    task?.state === "done" && markOf(task),
    result !== null && (state.quiz !== null || state.isQuizDue) && "play.game.quiz_next",
  ];
}

/**
 * Draws the piles that each side faced, which is where the pattern is to be found.
 * @param {Game} game
 */
function drawRecord({ faced, start }) {
  if (!needsWording("record", [faced, start])) return;
  /** @type {(side: keyof faced, name: string) => HTMLElement} */
  const row = (side, name) => {
    const turns = faced[side].map((piles) => make("li", {}, sizesOf(piles)));
    return make("div", { id: `faced-${side}` }, nameTag(name), make("ol", {}, ...turns));
  };
  const opponent = start.computer ? say("play.more.computer") : start.opponent;
  const title = make("h3", {}, say("play.record.title"));
  fill("record", [title, row("you", say("play.record.you")), row("opponent", opponent)]);
}

/**
 * Both clocks stand still when the server's do. A screen reader hears of each once, not each second.
 * @param {State} state
 */
function drawClocks({ deadline, awayUntil, link, pause, now }) {
  /** @type {(until: number, from: number) => number} */
  const secondsTo = (until, from) => Math.max(0, Math.ceil((until - from) / 1000));
  const seconds = secondsTo(deadline ?? Infinity, link.isSilent ? link.heardAt : now);
  const isLow = seconds <= LOW_SECONDS;
  show("clock", deadline !== null);
  tell("clock", deadline !== null && { id: "play.game.clock", seconds });
  byId("clock").classList.toggle("low", isLow);
  show("away", awayUntil !== null);
  tell("away", { id: "play.game.away", seconds: secondsTo(awayUntil ?? 0, pause?.since ?? now) });
  tell("warnings", awayUntil !== null && "play.game.cut_off", isLow && "play.game.hurry");
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawControls(state, game) {
  const { choice, status } = state;
  const { hint } = game;
  const controls = controlsOf(state);
  for (const id of CONTROLS) show(id, id === controls);
  const ids = { form: "take", row: "counts", button: "take" };
  drawMoves(ids, game.legal ?? [], controls === "counts", choice);
  for (const button of byId("counts").children) {
    button.classList.toggle("main", button.id === `take-${wholeNumber(choice.count)}`);
  }
  for (const button of document.querySelectorAll("#first button, #counts button, #take")) {
    enable(button, questionOf(state) !== null);
  }

  drawAfterwards(state, game);
  show("extras", isPlaying(state));
  show("hint", status?.can_hint === true);
  const next = hint?.step === "outlook" ? "nudge" : hint?.winning ? "move" : "reason";
  tell("hint", `play.hint.button.${hint ? next : "outlook"}`);
  enable(byId("hint"), hint?.step !== "move" || !state.advice);
  tell("resign", state.isResigning ? "play.game.really_resign" : "play.game.resign");
  enable(byId("resign"), !isAsking(state, "resign"));
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawAfterwards(state, { start, isStuck }) {
  const hasClaim = state.study.screen === "claims";
  const line = lineForAgain(state);
  const task = challengeTask(state);
  show("again", line !== null && !state.isQuizDue);
  tell("again", `play.game.again.${task ? "challenge" : line === "match" ? "match" : "same"}`);
  enable(byId("again"), !isAsking(state, "start"));
  byId("again").classList.toggle("main", !hasClaim);
  show("review", state.status?.can_review === true);
  tell("back", hasClaim ? "play.claim.back" : "play.menu");
  byId("back").classList.toggle("main", hasClaim || line === null);
  const canClaim = Array.isArray(gameNamed(state, start.game)?.take);
  show("stuck", isStuck && canClaim && controlsOf(state) === "afterwards");
}
