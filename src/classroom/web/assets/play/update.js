// The reducer. It is pure: it reads no clock, socket, storage or element, and it returns what is to
// be done as effects.

import { controlsOf, isUsable, screenOf } from "./model.js";
import { isQuizzing, sheetOf } from "./model-study.js";
import { tasksToDo } from "./model-tasks.js";
import { clearNotices } from "./step.js";
import * as arrival from "./update-arrival.js";
import * as claims from "./update-claims.js";
import { hear } from "./update-events.js";
import * as identity from "./update-identity.js";
import * as link from "./update-link.js";
import * as lobby from "./update-lobby.js";
import * as moves from "./update-moves.js";
import * as quiz from "./update-quiz.js";
import * as rules from "./update-rules.js";
import * as tasks from "./update-tasks.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { ServerEvent } from "../../types/events.js"
 * @import { Kept } from "./kept.js"
 * @import { Entry, State, Use } from "./model.js"
 * @import { Sheet, Study } from "./model-study.js"
 * @import { Step } from "./step.js"
 */

/**
 * What a control does. These are ignored while the page is offline or paused.
 * @typedef {{type: "play" | "challenge" | "again" | "cancel" | "menu" | "resign" | "hint" | "review"}
 *   | {type: "open-claims" | "open-what-if" | "close-study" | "test-claim" | "try"}
 *   | {type: "quiz" | "open-quiz" | "stop-quiz" | "close-quiz"}
 *   | {type: "answer", count?: number | "nothing"}
 *   | {type: "adopt", next: "play" | "claims"}
 *   | {type: "task", id: number}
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
 *   | {type: "study", game: string}
 *   | {type: "edit-claim", change: Partial<Pick<Sheet, "way" | "formula">>}
 *   | {type: "mark" | "allow", number: number, isOn: boolean}
 *   | {type: "lengthen"}
 *   | {type: "last-stick", lastStick: Study["draft"]["lastStick"]}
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
  const question = [state.quiz?.isOpen, state.quiz?.question?.number, isQuizzing(state)];
  const sheet = screen === "claims" ? sheetOf(state) : null;
  // Mending a claim takes a button away, but must not hold up the next tap on the strip.
  const answers = JSON.stringify(sheet?.answers);
  const toDo = screen === "menu" ? tasksToDo(state).map(({ id }) => id) : [];
  const rest = [me === null, dialog, isResigning, inviters, toDo];
  return [screen, controlsOf(state), question, answers, rest].join();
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
      tasks.takeUp(step);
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
    case "study":
      state.study.game = action.game;
      return;
    case "edit-claim":
      return claims.edit(state, action.change);
    case "mark":
      return claims.mark(state, action.number, action.isOn);
    case "lengthen":
      return claims.lengthen(state);
    case "allow":
      return rules.allow(state, action.number, action.isOn);
    case "last-stick":
      state.study.draft.lastStick = action.lastStick;
      return;
    case "search":
      state.people.search = action.text;
      return;
    case "point":
      Object.assign(state.people, { isPointedAt: action.isOnList, usedAt: state.now });
      return;
    default:
      if (isUsable(state)) handleCommand(step, action);
  }
}

/**
 * @param {Step} step
 * @param {Command} command
 */
function handleCommand(step, command) {
  switch (command.type) {
    case "play":
    case "challenge":
    case "again":
    case "cancel":
    case "menu":
      return lobby[command.type](step);
    case "task":
      return tasks.start(step, command.id);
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
    case "open-claims":
      return claims.open(step);
    case "test-claim":
      return claims.test(step);
    case "try":
      return claims.playOut(step);
    case "open-what-if":
      return rules.open(step.state);
    case "adopt":
      return rules.adopt(step, command.next);
    case "close-study":
      return claims.close(step);
    case "quiz":
      return quiz.request(step);
    case "open-quiz":
      return quiz.open(step.state);
    case "answer":
      return quiz.answer(step, command.count);
    case "stop-quiz":
      return quiz.stop(step);
    case "close-quiz":
      return quiz.close(step.state);
  }
}
