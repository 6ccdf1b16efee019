// Draws the whole page from the state: the header, the screen in use, the dialog and the focus.

import { byId, nameTag, rescueFocus, show, write } from "../shared/dom.js";
import { pageLanguage } from "../shared/page-language.js";
import { hasChanged, needsWording, setValue, tell } from "./drawing.js";
import { DOUBLE_TAP_MS, controlsOf, isPlaying, isUsable, screenOf } from "./model.js";
import { isQuizzing } from "./model-study.js";
import { challengeTask } from "./model-tasks.js";
import { drawClaims } from "./view-claims.js";
import { drawGame } from "./view-game.js";
import { drawMenu } from "./view-menu.js";
import { drawNotices } from "./view-notices.js";
import { drawQuiz } from "./view-quiz.js";
import { drawWhatIf } from "./view-what-if.js";

/**
 * @import { State } from "./model.js"
 * @import { Message } from "./wording.js"
 */

const HEADINGS = {
  menu: "task-heading",
  waiting: "waiting-title",
  game: "versus",
  claims: "claims-title",
  quiz: "quiz-title",
  "what-if": "what-if-title",
};

/** @param {State} state */
export function draw(state) {
  const screen = screenOf(state);
  const isHeld = ["asking", "stopped"].includes(state.link.stage);
  const { classList } = document.body;
  classList.toggle("at-work", !["menu", "waiting"].includes(screen) && !isHeld);
  classList.toggle("shifting", state.now - state.shiftedAt < DOUBLE_TAP_MS);
  byId("main").toggleAttribute("inert", !isUsable(state));
  for (const id of Object.keys(HEADINGS)) show(id, id === screen);
  drawQuestion(state);
  drawHeader(state);
  drawNotices(state);
  if (state.game) drawGame(state, state.game);
  else if (state.quiz) drawQuiz(state, state.quiz);
  else if (state.wait) tell("waiting-note", state.wait);
  else if (screen === "claims") drawClaims(state);
  else if (screen === "what-if") drawWhatIf(state);
  else drawMenu(state);
  drawDialog(state);
  placeFocus(state);
}

/**
 * Nothing of the last player's but their name is shown until the question has been answered.
 * @param {State} state
 */
function drawQuestion({ link, me }) {
  const isAsking = link.stage === "asking";
  show("question", isAsking);
  for (const id of ["main", "notices"]) show(id, !isAsking);
  if (!needsWording("question", [isAsking, me, link.why]) || !isAsking) return;
  const id = me ? "play.who.question" : "play.who.question_no_name";
  const title = byId("question-title");
  title.replaceChildren(...pageLanguage().parts(id, { name: nameTag(me?.name ?? "") }));
  tell("question-why", link.why);
  title.focus();
}

/** @param {State} state */
function drawHeader({ me, link, place, tally, status }) {
  write("class-title", place.title ?? "");
  show("me", link.stage !== "asking");
  tell("tally", status && { id: "play.header.tally", ...tally });
  if (me) write("my-name", me.name);
  else tell("my-name", status && "play.header.guest");
  show("sign-out", me !== null);
  // The next pupil must not find the last one's code in the field.
  if (me) for (const id of ["name", "code"]) setValue(id, "");
}

/** @param {State} state */
function drawDialog(state) {
  const dialog = byId("code-dialog", HTMLDialogElement);
  const isLeaving = state.dialog === "sign-out";
  tell("code-title", isLeaving ? "play.sign_out.title" : "play.code.title");
  // Whoever signs a player out may be the next pupil, so that does not show the code.
  write("my-code", state.dialog === "code" ? state.code.toUpperCase() : "");
  tell("code-note", isLeaving ? "play.sign_out.note" : "play.code.note");
  tell("giving-up", isLeaving && costOfLeaving(state));
  tell("close-code", isLeaving ? "play.sign_out.stay" : "play.ok");
  show("confirm-sign-out", isLeaving);
  if (state.dialog && !dialog.open) dialog.showModal();
  else if (!state.dialog && dialog.open) dialog.close();
}

/**
 * @param {State} state
 * @returns {Message | null}
 */
function costOfLeaving(state) {
  const { game, quiz, link } = state;
  if (isQuizzing(state)) return quiz?.task === null ? "play.sign_out.quiz" : null;
  if (!game || !isPlaying(state)) return null;
  if (link.stage !== "online" || link.isSilent) return "play.sign_out.offline";
  return `play.sign_out.${challengeTask(state) ? "task" : game.start.kind}`;
}

/** @param {State} state */
function placeFocus(state) {
  const screen = screenOf(state);
  const heading = byId(HEADINGS[screen]);
  const isNamed = state.me !== null;
  if (hasChanged("player", [state.device, isNamed])) byId("more", HTMLDetailsElement).open = false;
  if (hasChanged("top", [screen, isNamed, state.tasks[0]?.id])) byId("main").scrollTo(0, 0);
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
  rescueFocus(next instanceof HTMLElement ? next : heading);
}
