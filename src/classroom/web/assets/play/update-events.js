// The part of the reducer that hands each of the server's events to the part that it concerns.
// docs/json.md describes them.

import { isBusy } from "./model.js";
import { OWN, isQuizzing } from "./model-study.js";
import { announce, refresh } from "./step.js";
import * as arrival from "./update-arrival.js";
import * as claims from "./update-claims.js";
import * as game from "./update-game.js";
import * as identity from "./update-identity.js";
import * as link from "./update-link.js";
import * as lobby from "./update-lobby.js";
import * as quiz from "./update-quiz.js";
import * as rules from "./update-rules.js";
import * as tasks from "./update-tasks.js";
import { NO_CLASS, reword } from "./wording.js";

/**
 * @import { ServerEvent } from "../../types/events.js"
 * @import { EventOf } from "./model.js"
 * @import { Step } from "./step.js"
 */

/**
 * @param {Step} step
 * @param {ServerEvent} event
 */
export function hear(step, event) {
  const { state } = step;
  Object.assign(state.link, { isSilent: false, heardAt: state.now });
  // What follows `quit` is meant for the player who has just signed out.
  if (state.link.stage === "leaving" && event.event !== "bye") return;
  switch (event.event) {
    case "hello":
      return link.greet(step);
    case "bye":
      return link.part(step, event.reason);
    case "joined":
      return identity.welcome(step, event);
    case "started":
      return game.begin(state, event);
    case "moved":
      return game.moved(state, event);
    case "over":
      game.finish(state, event);
      return refresh(step);
    case "prompt":
      state.prompt = event;
      state.startingTask = null;
      lobby.prompted(state, event);
      quiz.prompted(state, event);
      return game.prompted(state, event);
    case "hint":
      return game.hinted(state, event);
    case "claim":
      return claims.answered(state, event);
    case "quiz":
      return quiz.marked(state, event);
    case "review":
      state.advice = { review: event };
      return;
    case "score":
      state.tally = { won: event.won, lost: event.lost };
      return;
    case "error":
      return refused(step, event);
    case "text":
      return read(step, event);
  }
}

/**
 * @param {Step} step
 * @param {EventOf<"error">} refusal
 */
function refused(step, refusal) {
  const { state } = step;
  const [request] = state.requests;
  if (refusal.code === "no_such_class") return link.stop(step, "removed", NO_CLASS);
  if (refusal.code === "not_on_list") state.place.isListOnly = true;
  if (request?.purpose === "take-up") return;
  if (request?.entry) return identity.refuseEntry(step, request.entry, refusal);
  if (request?.purpose !== "arrive") state.problem = reword(refusal, state);
  else if (refusal.code === "wrong_code") identity.loseCode(step);
  else if (refusal.code === "elsewhere") link.stop(step, "replaced", "");
  else if (refusal.code === "removed") link.stop(step, "removed", refusal.message);
  else if (refusal.code === "names_elsewhere") link.stop(step, "removed", refusal.message);
  else if (refusal.code === "not_on_list") link.stop(step, "removed", reword(refusal, state));
}

/**
 * @param {Step} step
 * @param {EventOf<"text">} text
 */
function read(step, text) {
  const { state } = step;
  switch (text.topic) {
    case "status": {
      state.status = text;
      const request = state.requests.shift();
      if (request?.guestGames) identity.accountForGuestGames(state, request.guestGames);
      if (request?.purpose === "arrive") link.arrive(state, text);
      if (request?.purpose === "arrive" || request?.purpose === "enter") tasks.arrive(step);
      if (request?.purpose === "take-up") tasks.takenUp(state);
      rules.confirmed(step, text.own_rules, request);
      return arrival.noteUse(step);
    }
    case "class":
      return arrival.moveOn(step, text.code);
    case "games":
      return lobby.listGames(state, text.games);
    case "top":
      state.points = text.points;
      return;
    case "invited":
    case "invitation_ended":
      state.inviters = state.inviters.filter((name) => name !== text.name);
      if (text.topic === "invited") state.inviters.push(text.name);
      return;
    case "queued":
    case "invitation_sent":
    case "tournament_queue":
    case "match_delayed":
      state.wait = { note: text.message };
      return;
    case "paused":
      state.pause = { message: text.teacher_message, since: state.pause?.since ?? state.now };
      return;
    case "leaving":
      state.link.explanation = text.message;
      return;
    case "new_code":
      identity.keepCode(step, text.code);
      return announce(state, text.message);
    case "renamed":
      if (state.me) state.me.name = text.name;
      return announce(state, text.message);
    case "alias":
      if (state.me) state.me.alias = text.alias;
      return;
    case "void":
    case "abandoned":
      if (isQuizzing(state)) quiz.cutShort(state, text);
      else game.cutShort(state, text.message);
      return refresh(step);
    case "choosing":
    case "chosen":
    case "away":
    case "back":
    case "clock":
    case "clock_resumed":
    case "opponent_renamed":
      return game.follow(state, text);
    case "forfeit":
    case "no_point":
    case "streak":
    case "tournament_points":
      return game.explainEnding(state, text);
    case "advice":
      return game.advise(state);
    case "quiz_set":
      return quiz.foretell(state);
    case "quiz_started":
      return quiz.begin(state, text);
    case "tasks":
      return tasks.listed(state, text);
    case "task":
      return tasks.changed(step, text);
    case "rules":
      // In a game or a quiz, these are the rules of that.
      if (text.game !== OWN) state.usualGame = isBusy(state) ? null : text;
      return;
    case "level":
    case "first":
    case "dealt":
    case "paired":
    case "resumed":
      return;
    default:
      return announce(state, text.message);
  }
}
