// The part of the reducer that hands each of the server's events to the part that it concerns.
// docs/json.md describes them.

import { isBusy } from "./model.js";
import { OWN, isQuizzing } from "./model-study.js";
import { explain } from "./refusals.js";
import { announce, refresh } from "./step.js";
import * as claims from "./update-claims.js";
import * as game from "./update-game.js";
import * as identity from "./update-identity.js";
import * as link from "./update-link.js";
import * as lobby from "./update-lobby.js";
import * as quiz from "./update-quiz.js";
import * as rules from "./update-rules.js";
import * as tasks from "./update-tasks.js";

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
    case "over": {
      const { result, reason } = event;
      game.finish(
        state,
        result,
        reason === "last_stick" ? null : `play.forfeit.${result}.${reason}`,
      );
      return refresh(step);
    }
    case "prompt":
      state.prompt = event;
      state.startingTask = null;
      lobby.prompted(state, event);
      quiz.prompted(state, event);
      game.prompted(state, event);
      return event.unasked ? undefined : countReply(step);
    case "hint":
      state.advice = { hint: event };
      if (state.game) state.game.hint = { step: event.step, winning: event.winning };
      return;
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
 * A line of the oldest request has been answered.
 * @param {Step} step
 */
function countReply(step) {
  const { state } = step;
  const [request] = state.requests;
  if (!request || --request.promptsDue > 0) return;
  state.requests.shift();
  // Only an answer counts as a use, since a laptop that has just woken may have a new owner.
  state.seen = { lesson: state.place.lesson, at: state.date };
  if (request.purpose === "arrive") link.arrive(state);
  if (request.entry !== undefined) state.isTakeUpDue = true;
  if (request.purpose === "take-up") tasks.takenUp(state);
  tasks.takeUp(step);
}

/**
 * @param {Step} step
 * @param {EventOf<"error">} refusal
 */
function refused(step, refusal) {
  const { state } = step;
  const [request] = state.requests;
  if (refusal.code === "no_such_class") return link.stop(step, "stopped", "play.link.no_class");
  if (refusal.code === "not_on_list") state.place.isListOnly = true;
  if (request?.entry !== undefined) identity.refused(step, refusal, request.entry);
  else if (request?.purpose !== "take-up") state.problem = explain(refusal, state);
}

/**
 * @param {Step} step
 * @param {EventOf<"text"> | {topic: "no_opponent_left"}} text
 */
function read(step, text) {
  const { state } = step;
  switch (text.topic) {
    case "status":
      state.status = text;
      return rules.confirmed(step, text.own_rules);
    case "class":
      return identity.moveOn(step, text.code);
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
    case "no_opponent_left":
    case "match_delayed":
      state.wait = { ...text, id: `play.wait.${text.topic}` };
      return;
    case "paused":
      state.pause = { message: text.teacher_message, since: state.pause?.since ?? state.now };
      return;
    case "new_code":
      Object.assign(state, { code: text.code, dialog: "code" });
      step.effects.push({ kind: "remember" });
      return announce(state, "play.news.new_code");
    case "renamed":
      if (state.me) state.me.name = text.name;
      step.effects.push({ kind: "remember" });
      return announce(state, { id: "play.news.renamed", name: text.name });
    case "alias":
      if (state.me) state.me.alias = text.alias;
      return;
    case "void":
    case "abandoned": {
      const reason = text.topic === "void" ? text.reason : text.topic;
      if (isQuizzing(state)) quiz.cutShort(state, reason);
      else game.finish(state, "none", `play.void.${reason}`);
      return refresh(step);
    }
    case "choosing":
    case "chosen":
    case "away":
    case "back":
    case "clock_resumed":
    case "opponent_renamed":
      return game.follow(state, text);
    case "no_point":
      return game.remark(state, `play.no_point.${text.reason}`);
    case "not_counted":
      return game.remark(state, "play.game.not_counted");
    case "streak":
      return game.tellStreak(state, text);
    case "tournament_points":
      game.remark(state, { id: "play.game.tournament_points", count: text.points });
      if (state.game) state.game.isInTournament = true;
      return;
    case "tournament":
      state.isTournament = true;
      return announce(state, { id: "play.news.tournament", count: Math.ceil(text.seconds / 60) });
    case "tournament_over":
      state.isTournament = false;
      return announce(state, { id: "play.news.tournament_over", count: text.points });
    case "no_answer":
    case "declined":
    case "stand_in":
      return announce(state, { ...text, id: `play.news.${text.topic}` });
    case "not_saved":
      return announce(state, text.over_quota ? "play.news.over_quota" : "play.news.not_saved");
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
  }
}
