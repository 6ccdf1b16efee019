// Draws the whole page from the state: the header, the screen in use, the code dialog and the focus.

import { byId, rescueFocus, show, write } from "../shared/dom.js";
import { hasChanged, setValue } from "./drawing.js";
import {
  DOUBLE_TAP_MS,
  controlsOf,
  isPlaying,
  isSameCode,
  isUsable,
  screenOf,
  takesNewNames,
  tallyOf,
} from "./model.js";
import { isQuizzing } from "./model-study.js";
import { challengeTask, tasksToDo } from "./model-tasks.js";
import { drawClaims } from "./view-claims.js";
import { drawGame } from "./view-game.js";
import { drawMenu } from "./view-menu.js";
import { drawNotices } from "./view-notices.js";
import { drawQuiz } from "./view-quiz.js";
import { drawWhatIf } from "./view-what-if.js";
import { ANSWERS_KEPT } from "./wording-tasks.js";

/** @import { State } from "./model.js" */

const HEADINGS = {
  menu: "menu-title",
  waiting: "waiting-title",
  game: "versus",
  claims: "claims-title",
  quiz: "quiz-title",
  "what-if": "what-if-title",
};

const GIVING_UP = {
  practice: "Signing out ends your game.",
  challenge: "Signing out gives up your challenge, which ends your streak.",
  task: "Signing out gives up this challenge, so it counts as lost in your task.",
  match: "Signing out gives up your match, which counts as a loss.",
};

/** @param {State} state */
export function draw(state) {
  const screen = screenOf(state);
  const { body } = document;
  if (body.dataset.view !== screen) body.dataset.view = screen;
  body.classList.toggle("at-work", screen !== "menu" && screen !== "waiting");
  body.classList.toggle("shifting", state.now - state.shiftedAt < DOUBLE_TAP_MS);
  byId("main").toggleAttribute("inert", !isUsable(state));
  for (const id of Object.keys(HEADINGS)) show(id, id === screen);
  drawQuestion(state);
  drawHeader(state);
  drawNotices(state);
  if (state.game) drawGame(state, state.game);
  else if (state.quiz) drawQuiz(state, state.quiz);
  else if (state.wait) write("waiting-note", state.wait.note);
  else if (screen === "claims") drawClaims(state);
  else if (screen === "what-if") drawWhatIf(state);
  else drawMenu(state);
  drawDialog(state);
  placeFocus(state);
}

/**
 * Nothing else of the last player's is shown until the question has been answered.
 * @param {State} state
 */
function drawQuestion({ link, lastUse }) {
  const isAsking = link.stage === "asking";
  show("question", isAsking);
  show("main", !isAsking);
  show("tally", !isAsking);
  for (const id of ["asked-name", "forgotten-name"])
    write(id, isAsking && lastUse ? lastUse.name : "");
  if (hasChanged("question", isAsking) && isAsking) byId("question-title").focus();
}

/** @param {State} state */
function drawHeader(state) {
  const { me, code, link, place } = state;
  show("class-title", place.title !== null);
  write("class-title", place.title ?? "");
  const { won, lost } = tallyOf(state);
  write("tally", state.status || won + lost ? `Won ${won} · Lost ${lost}` : "");
  show("me", me !== null && link.stage !== "asking");
  write("my-name", me?.name ?? "");
  const mayJoin = !code && isUsable(state) && (takesNewNames(state) || place.isListOnly);
  write("take-name", place.isListOnly ? "Sign in" : "Take a name");
  show("take-name", mayJoin && screenOf(state) === "menu");
  // The next pupil must not find the last one's code in the field.
  if (me) for (const id of ["name", "code"]) setValue(id, "");
}

/** @param {State} state */
function drawDialog(state) {
  const dialog = byId("code-dialog", HTMLDialogElement);
  const isLeaving = state.dialog === "sign-out";
  write("my-code", state.dialog ? state.code.toUpperCase() : "");
  write("close-code", isLeaving ? "Stay" : "OK");
  show("confirm-sign-out", isLeaving);
  show("forgetting", isLeaving);
  show("card-waits", isLeaving && state.card !== "");
  write("card-after", state.me?.name ?? "the last player");
  show("only-this-tab", !isLeaving && !isSameCode(state.code, state.browserCode));
  write("giving-up", isLeaving ? costOfLeaving(state) : "");
  if (state.dialog && !dialog.open) dialog.showModal();
  else if (!state.dialog && dialog.open) dialog.close();
}

/**
 * @param {State} state
 * @returns {string}
 */
function costOfLeaving(state) {
  const { game, link } = state;
  if (isQuizzing(state)) {
    return state.quiz?.task === null ? "Signing out ends your quiz." : ANSWERS_KEPT;
  }
  if (!game || !isPlaying(state)) return "";
  if (link.stage === "online" && !link.isSilent) {
    return GIVING_UP[challengeTask(state) ? "task" : game.start.kind];
  }
  return "You are offline, so your game cannot be given up now. It ends when you have been away too long.";
}

/** @param {State} state */
function placeFocus(state) {
  const screen = screenOf(state);
  const hasTask = screen === "menu" && tasksToDo(state).length > 0;
  const heading = byId(hasTask ? "task-heading" : HEADINGS[screen]);
  const isNamed = state.me !== null;
  if (hasChanged("top", [screen, isNamed])) byId("main").scrollTo(0, 0);
  if (hasChanged("screen", screen)) heading.focus({ preventScroll: true });
  // A card is refused as the page arrives, and the header grows after that.
  if (hasChanged("entry-problem", [state.entryProblem, isUsable(state)]) && state.entryProblem) {
    byId("join-problem").scrollIntoView({ block: "nearest" });
  }
  const controls = controlsOf(state);
  const { dialog, game, advice, inviters, news, problem } = state;
  const parts = [controls, game?.legal, isNamed, dialog, !advice, inviters, news, problem];
  const study = [state.quiz?.isOpen, isQuizzing(state), state.study.sheets];
  if (!hasChanged("focus", [...parts, study, isUsable(state)]) || !isUsable(state)) return;
  const next = controls ? byId(controls).querySelector("button:not([hidden])") : null;
  if (next instanceof HTMLElement) rescueFocus(next);
  else rescueFocus(screen === "menu" && isNamed && !hasTask ? byId("match") : heading);
}
