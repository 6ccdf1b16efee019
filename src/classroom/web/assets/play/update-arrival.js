// The part of the reducer that decides, before each connection, whom the page is to connect as: the
// pupil on a card, the one whom it remembers, or nobody until it has asked.

import { restoredState } from "./kept.js";
import { isBusy, isSameCode } from "./model.js";
import { keepCode, signOut, startAfresh } from "./update-identity.js";
import { lose, stop } from "./update-link.js";
import { NO_CLASS } from "./wording.js";

/**
 * @import { Lobby } from "../../types/api.js"
 * @import { Kept } from "./kept.js"
 * @import { State, Use } from "./model.js"
 * @import { Step } from "./step.js"
 */

/** A teacher may never start a new lesson, so this long without use counts as one too. */
const LESSON_MS = 2 * 60 * 60 * 1000;

/** Rounding the time of a use spares the storage a write for every answer. */
const MINUTE_MS = 60 * 1000;

/**
 * The page has learnt which class it is for, and so what it remembers.
 * @param {State} state
 * @param {{title: string | null, browserCode: string, kept: Partial<Kept>}} found
 */
export function locate(state, { title, browserCode, kept }) {
  Object.assign(state, restoredState({ ...state, browserCode }, kept));
  Object.assign(state.place, { isKnown: true, title });
}

/**
 * The server has been asked which lesson it is, as it is before each connection.
 * @param {Step} step
 * @param {{lobby: Lobby | null, browserUse: Use | null, device: string}} found
 */
export function looked(step, { lobby, browserUse, device }) {
  const { state, effects } = step;
  // A stopped page looks only to learn whether its class is still there.
  if (state.link.stage === "stopped") return;
  if (!lobby) return lose(step, "");
  Object.assign(state.place, { lesson: lobby.lesson, isListOnly: lobby.list_only, isGone: false });
  Object.assign(state.place, { game: lobby.game, rules: lobby.rules });
  if (state.card && !state.dialog && useCard(step, device)) return;
  const uses = [state.lastUse, browserUse].flatMap((use) =>
    use && isSameCode(use.code, state.code) ? [use] : [],
  );
  const isRecent = (/** @type {Use} */ { lesson, at }) =>
    lesson === lobby.lesson && Math.abs(state.date - at) < LESSON_MS;
  if (uses.length === 0 || uses.some(isRecent) || state.entry) {
    effects.push({ kind: "connect" });
    return;
  }
  state.lastUse = uses[0];
  state.link.stage = "asking";
}

/**
 * The pupil has said that they are the one whom the page remembers.
 * @param {Step} step
 */
export function confirm({ state, effects }) {
  if (state.link.stage !== "asking" || !state.lastUse) return;
  Object.assign(state.lastUse, { lesson: state.place.lesson, at: state.date });
  state.link.stage = "connecting";
  effects.push({ kind: "connect" });
}

/**
 * Only an answer on the connection counts as a use. A laptop that has just woken still takes itself
 * to be online, and may have a new owner.
 * @param {Step} step
 */
export function noteUse({ state, effects }) {
  const { code, me, place, date } = state;
  if (!me || !code) return;
  state.lastUse = { code, name: me.name, lesson: place.lesson, at: date - (date % MINUTE_MS) };
  if (isSameCode(code, state.browserCode)) effects.push({ kind: "store-use", use: state.lastUse });
}

/**
 * @param {Step} step
 * @param {string} code
 * @param {string} device
 */
export function receiveCard(step, code, device) {
  step.state.card = code;
  if (step.state.place.isKnown) useCard(step, device);
}

/**
 * The tab's last player is only left, not signed out, so their other tabs play on and the browser
 * keeps their code. If they have a game or their only code here, the sign-out dialog comes first.
 * @param {Step} step
 * @param {string} device
 * @returns {boolean} Whether a connection is being opened for the card.
 */
function useCard(step, device) {
  const { state, effects } = step;
  const { card, code, browserCode } = state;
  if (isSameCode(card, code)) {
    state.card = "";
    if (state.link.stage === "online") return false;
    Object.assign(state.link, { stage: "connecting", takesOver: true });
  } else if (code && (isBusy(state) || !isSameCode(code, browserCode))) {
    state.dialog = "sign-out";
    return false;
  } else startAfresh(state, device);
  state.entry = { code: card, isCard: true };
  effects.push({ kind: "connect" });
  return true;
}

/**
 * Signs the player out, and then signs in the pupil whose card was waiting for that, if any.
 * @param {Step} step
 * @param {string} device
 */
export function changePlayer(step, device) {
  const { card } = step.state;
  signOut(step, device);
  if (card) step.state.entry = { code: card, isCard: true };
}

/**
 * The code has found its player in another class, so nothing of it is to stay with this one.
 * @param {Step} step
 * @param {string} classCode
 */
export function moveOn(step, classCode) {
  const { state, effects } = step;
  const entry = state.requests[0]?.entry;
  const code = entry && "code" in entry ? entry.code : state.code;
  if (state.code) keepCode(step, "");
  startAfresh(state, state.device);
  effects.push({ kind: "hang-up" }, { kind: "move", classCode, code });
}

/**
 * No class has this address any more. If only its code has changed, those who are connected with a
 * name can play on.
 * @param {Step} step
 */
export function loseClass(step) {
  const { place, link, me } = step.state;
  place.isGone = true;
  if (!me || link.stage !== "online") stop(step, "removed", NO_CLASS);
}
