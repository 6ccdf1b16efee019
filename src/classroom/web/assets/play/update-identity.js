// The part of the reducer that deals with who the player is. Each tab has a code of its own, and
// the browser keeps one more for new tabs. A tab changes that one only if it is empty or its own.

import { counted } from "../shared/dom.js";
import { freshState, gamesPlayed, isBusy, isPlaying, isSameCode, takesNewNames } from "./model.js";
import { announce, ask, clearNotices } from "./step.js";
import { forget } from "./update-tasks.js";
import { OLD_CARD, reword } from "./wording.js";

/**
 * @import { Entry, EventOf, State } from "./model.js"
 * @import { Step } from "./step.js"
 */

/**
 * @param {Entry} entry
 * @returns {string}
 */
export function entryLine(entry) {
  return "name" in entry ? `join ${entry.name}` : `rejoin ${entry.code}`;
}

/**
 * A correction is sent without waiting, since a wrong code takes a second to be refused.
 * @param {Step} step
 * @param {Entry} entry
 */
export function enter(step, entry) {
  const { state } = step;
  if (state.me || (state.entry && entryLine(state.entry) === entryLine(entry))) return;
  clearNotices(state);
  state.entry = entry;
  state.entryProblem = "";
  ask(step, { purpose: "enter", entry }, entryLine(entry), "tasks", "score", "top", "rules");
}

/**
 * @param {Step} step
 * @param {Entry} entry
 * @param {EventOf<"error">} refusal
 */
export function refuseEntry(step, entry, refusal) {
  const { state } = step;
  const isLatest = state.entry && entryLine(state.entry) === entryLine(entry);
  if (!isLatest) return;
  state.entry = null;
  // A card may carry the very code that the tab had kept.
  if (state.code && "isCard" in entry) loseCode(step);
  const isOldCard = "isCard" in entry && refusal.code === "wrong_code";
  state.entryProblem = isOldCard ? OLD_CARD : reword(refusal, state);
}

/**
 * @param {Step} step
 * @param {EventOf<"joined">} joined
 */
export function welcome(step, { name, alias, code }) {
  const { state } = step;
  const [request] = state.requests;
  const typed = request?.entry && "code" in request.entry ? request.entry.code : undefined;
  const wasGuest = request?.entry && !state.code;
  const guestGames = wasGuest ? gamesPlayed(state) : 0;
  if (guestGames && code) request.guestGames = guestGames;
  else if (guestGames) announce(state, "Your games as a guest are not added to this name.");
  if (wasGuest && state.status?.streaks.some(({ streak }) => streak)) {
    announce(state, "A guest’s streak does not come with you.");
  }
  keepCode(step, code ?? typed ?? state.code);
  // Whoever opens the next tab may well be this pupil, and not the one whom the browser remembers.
  const isByCard = request?.entry && "isCard" in request.entry;
  if (isByCard && !isSameCode(state.code, state.browserCode))
    step.effects.push({ kind: "doubt-use" });
  state.me = { name, alias: alias ?? null };
  state.earlier = { won: 0, lost: 0 };
  state.entry = state.lastClaim = null;
  state.entryProblem = "";
  state.polledAt = -Infinity;
  if (code) state.dialog = "code";
}

/**
 * A new name takes over only the games that the server saw on the guest's last connection.
 * @param {State} state
 * @param {number} guestGames
 */
export function accountForGuestGames(state, guestGames) {
  const missing = guestGames - gamesPlayed(state);
  if (missing <= 0) return;
  const games = counted(missing, "game");
  announce(state, `Your new tally leaves out ${games} from before a reload or a lost connection.`);
}

/**
 * @param {Step} step
 * @param {string} code It is empty to forget this tab's code.
 */
export function keepCode({ state, effects }, code) {
  const isOurs = state.browserCode === "" || isSameCode(state.browserCode, state.code);
  state.code = code;
  if (!isOurs || state.browserCode === code) return;
  state.browserCode = code;
  effects.push({ kind: "store-code", code });
}

/**
 * The server has refused the code that the page had kept.
 * @param {Step} step
 */
export function loseCode(step) {
  const { state } = step;
  keepCode(step, "");
  forget(state);
  state.me = state.game = state.quiz = state.wait = state.dialog = state.lastUse = null;
  const otherwise = takesNewNames(state) ? ", or take a name" : "";
  state.entryProblem = `Your code no longer works. Ask your teacher for a new one${otherwise}.`;
}

/**
 * Leaves nothing in the tab of whoever has been using it.
 * @param {State} state
 * @param {string} device
 */
export function startAfresh(state, device) {
  const { now, date, place, games, board, menu, browserCode } = state;
  Object.assign(state, freshState(device, browserCode), { now, date, place, games, board, menu });
  state.touchedAt = now;
  state.hasSignedOut = true;
}

/**
 * @param {Step} step
 * @param {string} device
 */
export function signOut(step, device) {
  const { state, effects } = step;
  const game = isPlaying(state) ? state.game : null;
  const isConnected = state.link.stage === "online" && !state.link.isSilent;
  keepCode(step, "");
  startAfresh(state, device);
  if (!isConnected) {
    effects.push({ kind: "connect" });
    return;
  }
  // The game stays until the server has answered, so that the player can be told if it never does.
  state.game = game;
  state.link.stage = "leaving";
  effects.push({ kind: "send", lines: ["quit"] });
}

/**
 * Another tab has changed the browser's code.
 * @param {Step} step
 * @param {string} code
 * @param {string} device
 */
export function followBrowser(step, code, device) {
  const { state } = step;
  const wasOurs = state.code !== "" && isSameCode(state.browserCode, state.code);
  state.browserCode = code;
  const { stage } = state.link;
  const isInUse = stage === "online" || (stage !== "stopped" && isBusy(state));
  if (code) {
    // Only the same player's tab replaces a code, when the teacher has given them a new one.
    if (wasOurs && stage !== "online") state.code = code;
  } else if (isInUse) keepCode(step, state.code);
  // Signing out must not leave the name one tap away in a forgotten tab.
  else if (wasOurs) signOut(step, device);
}
