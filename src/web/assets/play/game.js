// The game in hand. It knows no rules: the server says what is allowed and what happened.

import { wholeNumber } from "../shared/digits.js";
import { byId, counted, fill, make, on, pause, show, write } from "../shared/dom.js";
import { send } from "./link.js";
import {
  LETTERS,
  allowPicking,
  draw,
  holdHeight,
  pick,
  prepare,
  takeAway,
  unpickAllBut,
} from "./table.js";

/** With more choices than this, the buttons give way to a number field. */
const MOST_BUTTONS = 5;

const RESIGN = "Resign";
const QUESTIONS = {
  first: "Who should go first?",
  move: "Your turn.",
  wait: "Waiting…",
  start: "",
};

const pileField = byId("take-pile", HTMLSelectElement);
const countField = byId("take-count", HTMLInputElement);

/** @type {import("./link.js").Started | undefined} */
let game;
/** @type {number[]} */
let piles = [];
let isOver = false;
let isMyTurn = false;
/** What has happened since the player last acted. */
let story = "";
/** What the player is asked, or is waiting for. It follows the story. */
let question = "";
let clockTimer = 0;

/** @returns {"none" | "playing" | "over"} */
export function stage() {
  if (!game) return "none";
  return isOver ? "over" : "playing";
}

export function close() {
  game = undefined;
  stopClock();
}

/** @param {import("./link.js").Started} started */
export function begin(started) {
  game = started;
  isOver = false;
  story = question = "";
  write("title", started.kind === "challenge" ? `${started.game} challenge` : started.game);
  write("opponent", started.computer ? `the computer (${started.opponent})` : started.opponent);
  write("rules", started.rules);
  write("result", "");
  write("story", "");
  prepare(started.piles, started.game === "candies");
  setPiles(started.piles);
  fill(
    "take-pile",
    piles.map((_, pile) => make("option", {}, LETTERS[pile])),
  );
  show("pile-field", piles.length > 1);
  show("hint", started.kind === "practice");
  show("extras", true);
  for (const id of ["first", "counts", "take-form", "afterwards", "lesson"]) show(id, false);
}

/**
 * @param {import("./link.js").Moved} move
 * @returns {Promise<void>}
 */
export async function moved({ by, pile: letter, count, piles: after }) {
  const pile = LETTERS.indexOf(letter);
  const what = after.length > 1 ? `${count} from ${letter}` : String(count);
  setTurn(false);
  holdHeight();
  show("lesson", false);
  if (by === "you") {
    await takeAway(pile, count);
    setPiles(after);
    tell(`You took ${what}.`, true);
    return;
  }
  if (game?.computer) await pause(450);
  setPiles(after, { pile, count });
  tell(`${game?.computer ? "The computer" : game?.opponent} took ${what}.`, true);
}

/** @param {{result: string, reason: string}} over */
export function finish({ result, reason }) {
  isOver = true;
  setTurn(false);
  write("result", result === "won" ? "You win!" : "You lose");
  // The server explains every other ending.
  if (result === "lost" && reason === "resigned") tell("You resigned.", true);
  else tell("", result === "lost" && reason === "quit");
  byId("result").className = result;
  for (const id of ["first", "counts", "take-form", "extras"]) show(id, false);
  show("afterwards", true);
}

/**
 * @param {string} sentence
 * @param {boolean} [afresh] Whether it replaces what has been told so far.
 */
export function tell(sentence, afresh = false) {
  story = afresh ? sentence : `${story} ${sentence}`.trim();
  write("story", `${story} ${question}`.trim());
}

/** @param {string} name */
export function renameOpponent(name) {
  if (game) game.opponent = name;
  write("opponent", name);
  tell("", true);
}

/**
 * @param {import("./link.js").Prompt} prompt
 * @param {number} arrived When it came, since showing the moves before it takes time.
 */
export function ask(prompt, arrived) {
  if (stage() !== "playing") return;
  show("first", prompt.for === "first");
  if (prompt.legal && !isMyTurn) offer(prompt.legal);
  setTurn(prompt.for === "move");
  question = QUESTIONS[prompt.for];
  tell("");
  if (prompt.clock_ms !== undefined) runClock(arrived + prompt.clock_ms);
}

/** @param {string} message */
export function showHint(message) {
  // The lines of a table are indented, and only they need their columns kept.
  const parts = message.split(/((?:^ {2}.*\n)+)/m).filter((part) => part.trim());
  teach(parts.map((part) => make(part.startsWith("  ") ? "pre" : "p", {}, part.trimEnd())));
}

/** @param {import("./link.js").Review} review */
export function showReview({ message, moves }) {
  const lines = message.split("\n");
  const marks = moves.map(({ verdict }, at) => make("li", { className: verdict }, lines[at]));
  teach([make("h3", {}, lines.slice(moves.length).join(" ")), make("ol", {}, ...marks)]);
}

/** @param {HTMLElement[]} parts */
function teach(parts) {
  show("lesson", true);
  fill("lesson", parts);
  byId("lesson").scrollIntoView({ block: "nearest" });
}

/**
 * @param {number[]} sizes
 * @param {{pile: number, count: number}} [snatched]
 */
function setPiles(sizes, snatched) {
  piles = sizes;
  write("resign", RESIGN);
  isMyTurn = false;
  draw(sizes, snatched);
  const named = sizes.map((size, pile) => `Pile ${LETTERS[pile]} has ${size}.`);
  const things =
    game?.game === "candies" ? counted(sizes[0], "candy", "candies") : counted(sizes[0], "stick");
  write("position", sizes.length > 1 ? named.join(" ") : `${things} left.`);
}

/** @param {import("./link.js").Legal} legal */
function offer(legal) {
  const choices = legal[0].reduce((sum, [least, most]) => sum + most - least + 1, 0);
  const useButtons = legal.length === 1 && choices <= MOST_BUTTONS;
  show("counts", useButtons);
  show("take-form", !useButtons);
  const counts = (useButtons ? legal[0] : []).flatMap(([least, most]) =>
    Array.from({ length: most - least + 1 }, (_, step) => least + step),
  );
  const button = (/** @type {number} */ count) =>
    make("button", { id: `take-${count}`, onclick: () => take(0, count) }, `Take ${count}`);
  fill("counts", counts.map(button));
  legal.forEach((runs, pile) => (pileField.options[pile].disabled = runs.length === 0));
  if (!legal[pileField.selectedIndex]?.length)
    pileField.selectedIndex = legal.findIndex((runs) => runs.length);
  countField.value = "";
  unpickAllBut([]);
}

/** @param {boolean} mine */
function setTurn(mine) {
  isMyTurn = mine;
  question = "";
  stopClock();
  allowPicking(mine ? picked : undefined);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  for (const button of document.querySelectorAll("#counts button, #take")) {
    button.setAttribute("aria-disabled", String(!mine));
  }
}

/**
 * @param {number} pile
 * @param {number} count
 */
function picked(pile, count) {
  pileField.selectedIndex = pile;
  countField.value = count ? String(count) : "";
  for (const button of byId("counts").children)
    button.classList.toggle("main", button.id === `take-${count}`);
}

/**
 * @param {number} pile
 * @param {number | string} count If it was typed, the server is left to read it.
 */
function take(pile, count) {
  if (!isMyTurn) return;
  setTurn(false);
  send(`${LETTERS[pile]} ${count}`);
}

/** @param {number} deadline */
function runClock(deadline) {
  const update = () => {
    const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    write("clock", `${seconds} s`);
    byId("clock").classList.toggle("low", seconds <= 10);
  };
  update();
  show("clock", true);
  clockTimer = setInterval(update, 200);
}

export function stopClock() {
  clearInterval(clockTimer);
  show("clock", false);
}

/** @param {string} answer */
function choose(answer) {
  show("first", false);
  setTurn(false);
  tell("", true);
  send(answer);
}

on("take-form", () => take(pileField.selectedIndex, countField.value.trim() || 0));
byId("take-form").addEventListener("input", () => {
  if (isMyTurn) pick(pileField.selectedIndex, wholeNumber(countField.value) ?? 0);
});
on("go-first", () => choose("yes"));
on("go-second", () => choose("no"));
for (const command of ["hint", "review"]) on(command, () => send(command));
// A slip of the thumb must not lose a match or a streak.
on("resign", () => {
  if (game?.kind === "practice" || byId("resign").textContent !== RESIGN) send("resign");
  else write("resign", "Yes, resign");
});
