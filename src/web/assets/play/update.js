// The reducer. It is pure: it reads no clock, socket, storage or element, and it returns what is to
// be done as effects. docs/json.md describes the server's events.

import { controlsOf, isUsable, screenOf } from "./model.js";
import { announce, clearNotices, refresh } from "./step.js";
import * as arrival from "./update-arrival.js";
import * as game from "./update-game.js";
import * as identity from "./update-identity.js";
import * as link from "./update-link.js";
import * as lobby from "./update-lobby.js";
import * as moves from "./update-moves.js";
import { NO_CLASS, reword } from "./wording.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { ServerEvent } from "../../types/events.js"
 * @import { Entry, EventOf, Kept, State, Use } from "./model.js"
 * @import { Step } from "./step.js"
 */

/**
 * What a control does. These are ignored while the page is offline or paused.
 * @typedef {{type: "play" | "challenge" | "again" | "cancel" | "menu" | "resign" | "hint" | "review"}
 *   | {type: "match", name?: string}
 *   | {type: "decline", name: string}
 *   | {type: "enter", entry: Entry}
 *   | {type: "go", isFirst: boolean}
 *   | {type: "take", count?: number}
 *   | {type: "tap", pile: number, stick: number | null}} Command
 */
/**
 * An action that can hand the tab to another person carries the `device` that they are to have.
 * @typedef {Command
 *   | {type: "tick" | "silent" | "suspect" | "reconnect" | "dismiss" | "close-advice" | "touch"}
 *   | {type: "class-gone" | "confirm"}
 *   | {type: "located", title: string | null, browserCode: string, kept: Partial<Kept>}
 *   | {type: "looked", lobby: Lobby | null, browserUse: Use | null, device: string}
 *   | {type: "card", code: string, device: string}
 *   | {type: "heard", event: ServerEvent}
 *   | {type: "lost", obstacle: string}
 *   | {type: "polled", lobby: Lobby | null, board: BoardReport | null}
 *   | {type: "browser-code", code: string, device: string}
 *   | {type: "sign-out", device: string}
 *   | {type: "dialog", dialog: State["dialog"]}
 *   | {type: "set", menu: Partial<State["menu"]>}
 *   | {type: "choose", pile: number, count: string}
 *   | {type: "search", text: string}
 *   | {type: "point", isOnList: boolean}} Action
 */

/**
 * @param {State} before It is left as it is.
 * @param {Action} action
 * @param {number} now
 * @param {number} date
 * @returns {Step}
 */
export function update(before, action, now, date) {
  /** @type {Step} */
  const step = { state: { ...structuredClone(before), now, date }, effects: [] };
  apply(step, action);
  if (layoutOf(step.state) !== layoutOf(before)) step.state.shiftedAt = now;
  return step;
}

/**
 * @param {State} state
 * @returns {string} It changes whenever a button may have taken the place of another.
 */
function layoutOf(state) {
  const { me, dialog, isResigning, inviters } = state;
  const screen = state.link.stage === "asking" ? "asking" : screenOf(state);
  return [screen, controlsOf(state), me === null, dialog, isResigning, inviters].join();
}

/**
 * @param {Step} step
 * @param {Action} action
 */
function apply(step, action) {
  const { state } = step;
  switch (action.type) {
    case "heard":
      return hear(step, action.event);
    case "tick":
      link.keepWatch(step);
      return lobby.keepFresh(step);
    case "silent":
      state.link.isSilent = true;
      return;
    case "suspect":
      return link.probe(step);
    case "lost":
      return link.lose(step, action.obstacle);
    case "reconnect":
      return link.reconnect(step);
    case "located":
      return arrival.locate(state, action);
    case "looked":
      return arrival.looked(step, action);
    case "card":
      return arrival.receiveCard(step, action.code, action.device);
    case "confirm":
      return arrival.confirm(step);
    case "class-gone":
      return arrival.loseClass(step);
    case "polled":
      if (!action.lobby) link.probe(step);
      return lobby.polled(step, action.lobby, action.board);
    case "browser-code":
      return identity.followBrowser(step, action.code, action.device);
    case "sign-out":
      return arrival.changePlayer(step, action.device);
    case "dialog":
      state.dialog = action.dialog;
      state.card = "";
      return;
    case "touch":
      state.touchedAt = state.now;
      return;
    case "dismiss":
      return clearNotices(state);
    case "close-advice":
      state.advice = null;
      return;
    case "set":
      return lobby.setMenu(state, action.menu);
    case "choose":
      state.choice = { pile: action.pile, count: action.count, tapped: [] };
      return;
    case "search":
      state.people.search = action.text;
      return;
    case "point":
      Object.assign(state.people, { isPointedAt: action.isOnList, usedAt: state.now });
      return;
    default:
      if (isUsable(state)) obey(step, action);
  }
}

/**
 * @param {Step} step
 * @param {Command} command
 */
function obey(step, command) {
  switch (command.type) {
    case "play":
    case "challenge":
    case "again":
    case "cancel":
    case "menu":
      return lobby[command.type](step);
    case "match":
      return lobby.match(step, command.name);
    case "decline":
      return lobby.decline(step, command.name);
    case "enter":
      return identity.enter(step, command.entry);
    case "go":
      return moves.go(step, command.isFirst);
    case "take":
      return moves.take(step, command.count);
    case "tap":
      return moves.tap(step.state, command.pile, command.stick);
    case "resign":
      return moves.resign(step);
    case "hint":
    case "review":
      return moves.askAdvice(step, command.type);
  }
}

/**
 * @param {Step} step
 * @param {ServerEvent} event
 */
function hear(step, event) {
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
      lobby.prompted(state, event);
      return game.prompted(state, event);
    case "hint":
      state.advice = { hint: event };
      return;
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
  if (request?.entry) return identity.refuseEntry(step, request.entry, refusal);
  if (request?.purpose !== "arrive") state.problem = reword(refusal, state);
  else if (refusal.code === "wrong_code") identity.loseCode(step);
  else if (refusal.code === "elsewhere") link.stop(step, "replaced", "");
  else if (refusal.code === "removed") link.stop(step, "removed", refusal.message);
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
      game.cutShort(state, text.message);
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
