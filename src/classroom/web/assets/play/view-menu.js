// Draws the menu: signing in, and under More the choice of game and the ways to play it.

import { byId, fill, make, show, write } from "../shared/dom.js";
import { enable, hasChanged, setChoice, setValue, tell } from "./drawing.js";
import { hasClassic, isAsking, levelOf } from "./model.js";
import { OWN, canClaim, chosenGame, isOwn } from "./model-study.js";
import { drawPeople } from "./view-people.js";
import { drawTasks } from "./view-tasks.js";
import { nameOf, rulesOf, words } from "./wording.js";

/** @import { State } from "./model.js" */

/** @param {State} state */
export function drawMenu(state) {
  const purposes = /** @type {const} */ (["start", "quiz", "open-task"]);
  const isIdle = !purposes.some((purpose) => isAsking(state, purpose));
  for (const button of byId("menu").querySelectorAll(".starts")) enable(button, isIdle);
  drawTasks(state);
  drawSignIn(state);
  drawChoices(state);
  drawPeople(state);
}

/** @param {State} state */
function drawSignIn({ me, entry, entryProblem, place: { isListOnly, isDoorClosed } }) {
  show("guest", me === null);
  show("join-form", !isListOnly && !isDoorClosed);
  tell("guest-note", `play.join.${isListOnly ? "card" : isDoorClosed ? "closed" : "open"}`);
  if (hasChanged("list-only", isListOnly) && isListOnly) {
    byId("have-code", HTMLDetailsElement).open = true;
  }
  byId("guest").setAttribute("aria-busy", String(entry !== null));
  tell("join-problem", entryProblem);
  show("show-code", me !== null);
}

/** @param {State} state */
function drawChoices(state) {
  const { games, menu, status, me } = state;
  const chosen = chosenGame(state);
  if (!chosen) return;
  const names = [...new Set([...games.map(({ game }) => game), chosen.game])];
  const options = names.map((value) => make("option", { value }, nameOf(value)));
  fill("games", options);
  setValue("games", chosen.game);
  write("game-rules", rulesOf(chosen));
  tell("game-note", isOwn(state, chosen.game) && "play.no_point.own_rules");

  setChoice("levels", levelOf(state));
  setChoice("starters", menu.first);
  show("classic", hasClassic(state));
  setValue("start-piles", menu.piles ?? chosen.piles.join(" "));

  show("open-claims", canClaim(state));
  show("no-claims", !canClaim(state));
  // A game of that name that the host has configured leaves no room for the player's.
  show("open-what-if", isOwn(state, OWN) || !names.includes(OWN));
  tell("challenge-note", me ? "play.more.challenge_note" : "play.more.challenge_guest");
  const rows = (status?.streaks ?? []).flatMap(({ game, streak, mastered }) => {
    const id = mastered && me ? "play.streak.mastered" : "play.streak.row";
    return streak || mastered ? [make("li", {}, words({ id, game, streak }))] : [];
  });
  fill("streaks", rows);
}
