// The part of the reducer that decides who is playing. There is one rule: a tab keeps its own player
// through a reload, and any other use of a remembered player asks "Are you Amy?" first.

import { freshState, isSameCode } from "./model.js";
import { explain } from "./refusals.js";
import { OWN_FIGURES, announce, ask, clearNotices } from "./step.js";
import { entryLine, lose, stop } from "./update-link.js";
import { keepFresh, notePlace } from "./update-people.js";

/**
 * @import { Lobby } from "../../types/api.js"
 * @import { Entry, EventOf, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

/** A teacher may never start a new lesson, so this long without use counts as one too. */
const LESSON_MS = 2 * 60 * 60 * 1000;

/**
 * The page has learnt which class it is for, and so what it remembers.
 * @param {State} state
 * @param {string | null} title
 * @param {Partial<State>} kept
 * @param {boolean} isReload
 */
export function locate(state, title, kept, isReload) {
  Object.assign(state, kept, isReload ? {} : { seen: null });
  Object.assign(state.place, { isKnown: true, title });
}

/**
 * The server has been asked which lesson it is, as it is before each connection.
 * @param {Step} step
 * @param {Lobby | null} lobby It is null if there was no answer.
 */
export function looked(step, lobby) {
  const { state } = step;
  // A stopped page looks only to learn whether its class is still there.
  if (state.link.stage === "stopped") return;
  if (!lobby) return lose(step, null);
  notePlace(state, lobby);
  const { card, seen, date } = state;
  if (card && !isSameCode(card, state.code)) startAfresh(step);
  if (card) Object.assign(state, { card: "", entry: { code: card, isCard: true } });
  const isOwn = seen?.lesson === lobby.lesson && Math.abs(date - seen.at) < LESSON_MS;
  if (state.code && !state.entry && !isOwn) stop(step, "asking", null);
  else step.effects.push({ kind: "connect" });
}

/**
 * Connects a page that has been waiting for the player.
 * @param {Step} step
 */
export function carryOn({ state, effects }) {
  if (state.link.stage === "asking" && !state.card) state.entry = { code: state.code };
  Object.assign(state.link, { stage: "connecting", why: null });
  effects.push({ kind: "look" });
}

/**
 * @param {Step} step
 * @param {string} code
 */
export function receiveCard(step, code) {
  step.state.card = code;
  carryOn(step);
}

/**
 * A correction is sent without waiting, since a wrong code takes a second to be refused.
 * @param {Step} step
 * @param {Entry} entry
 */
export function enter(step, entry) {
  const { state } = step;
  if (state.me || entryLine(state.entry) === entryLine(entry)) return;
  clearNotices(state);
  Object.assign(state, { entry, entryProblem: null });
  ask(step, { purpose: "enter", entry }, entryLine(entry), "tasks", ...OWN_FIGURES);
}

/**
 * The server has refused a line while the page was saying who the player is.
 * @param {Step} step
 * @param {EventOf<"error">} refusal
 * @param {Entry | null} entry It is null if the tab came back by itself.
 */
export function refused(step, refusal, entry) {
  const { state } = step;
  if (entryLine(state.entry) !== entryLine(entry)) return;
  state.entry = null;
  const { code } = refusal;
  const isOldCard = code === "wrong_code" && entry && "isCard" in entry;
  if (!state.code) {
    if (entry) state.entryProblem = isOldCard ? "play.who.old_card" : explain(refusal, state);
  } else if (code === "wrong_code") {
    signOut(step);
    state.entryProblem = isOldCard ? "play.who.old_card" : "play.who.old_code";
  } else if (code === "elsewhere") stop(step, "asking", "play.bye.replaced");
  else if (["removed", "names_elsewhere", "not_on_list"].includes(code)) {
    stop(step, "stopped", explain(refusal, state));
  }
}

/**
 * @param {Step} step
 * @param {EventOf<"joined">} joined
 */
export function welcome(step, { name, alias, code }) {
  const { state, effects } = step;
  const { tally, status } = state;
  if (!state.code && !code && tally.won + tally.lost) announce(state, "play.who.games_stay");
  if (!state.code && status?.streaks.some(({ streak }) => streak)) {
    announce(state, "play.who.streak_stays");
  }
  state.code = code ?? codeInUse(state);
  state.me = { name, alias: alias ?? null };
  state.hasJustSignedIn = state.requests[0]?.purpose === "enter";
  state.entry = state.entryProblem = null;
  state.polledAt = -Infinity;
  keepFresh(step);
  if (code) state.dialog = "code";
  effects.push({ kind: "remember" });
}

/**
 * @param {State} state
 * @returns {string} The code that the server is answering.
 */
function codeInUse({ requests, code }) {
  const entry = requests[0]?.entry;
  return entry && "code" in entry ? entry.code : code;
}

/**
 * Leaves nothing in the tab of whoever has been using it.
 * @param {Step} step
 */
function startAfresh({ state, spareDevice }) {
  const { now, date, place, games, board } = state;
  Object.assign(state, freshState(spareDevice), { now, date, place, games, board, touchedAt: now });
}

/** @param {Step} step */
export function signOut(step) {
  const { state, effects } = step;
  effects.push({ kind: "send", lines: ["quit"] }, { kind: "forget", code: state.code });
  startAfresh(step);
  effects.push({ kind: "connect" });
}

/**
 * Signing out must not leave the name one tap away in another tab.
 * @param {Step} step
 * @param {string} code
 */
export function forgotten(step, code) {
  if (step.state.link.stage === "asking" && isSameCode(code, step.state.code)) signOut(step);
}

/**
 * The code has found its player in another class, so nothing of it is to stay with this one.
 * @param {Step} step
 * @param {string} classCode
 */
export function moveOn(step, classCode) {
  const code = codeInUse(step.state);
  startAfresh(step);
  step.effects.push({ kind: "forget", code }, { kind: "hangUp" });
  step.effects.push({ kind: "move", classCode, code });
}
