// The play page. Every event and every control becomes an action, update.js turns the state and the
// action into the next state, and the views draw that. Nothing else holds what the page shows.

import { chooseLanguage, pageLanguage } from "../shared/page-language.js";
import * as address from "./address.js";
import { keepEntry, watchBack } from "./back-button.js";
import * as connection from "./connection.js";
import { listen } from "./controls.js";
import { canGoBack, freshState } from "./model.js";
import * as storage from "./storage.js";
import { goBack, tick, update } from "./update.js";
import { forgotten, locate, receiveCard } from "./update-identity.js";
import { draw } from "./view.js";

/**
 * @import { BoardReport } from "../../types/api.js"
 * @import { Effect } from "./step.js"
 * @import { Action } from "./update.js"
 */

const TICK_MS = 200;

/** The computer answers at once, which would leave no time to see the player's own move. */
const THINKING_MS = 700;

let state = freshState(newDevice());

/** @returns {string} Sixteen random hexadecimal digits. */
function newDevice() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Action} action */
function dispatch(action) {
  const step = update(state, action, performance.now(), Date.now(), newDevice());
  state = step.state;
  if (state.place.isKnown) storage.keepForTab(state);
  step.effects.forEach(perform);
  drawSoon();
}

let isDrawDue = false;

/** Drawing moves the focus, which can raise an event, so it waits until the caller has finished. */
function drawSoon() {
  if (isDrawDue || !pageLanguage()) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    draw(state);
    keepEntry(canGoBack(state));
  });
}

/** @param {Effect} effect */
function perform(effect) {
  switch (effect.kind) {
    case "send":
      return connection.send(effect.lines);
    case "poll":
      return connection.poll(effect.withBoard);
    case "remember":
      return storage.remember(state);
    case "forget":
      return storage.forget(effect.code);
    case "move":
      return address.moveTo(effect.classCode, effect.code);
    default:
      return connection[effect.kind]();
  }
}

/**
 * One class can be reached by several addresses, so only the server can say which this is.
 * @param {BoardReport} board
 */
function located({ class_code, class_title: title }) {
  if (class_code === null) address.dropClassCode();
  storage.chooseClass(class_code);
  const kept = storage.keptByTab() ?? storage.remembered();
  dispatch(({ state }) => locate(state, title, kept, address.isReload()));
  storage.watchForgetting((code) => dispatch((step) => forgotten(step, code)));
}

listen(dispatch);
// With no screen to close, the press is meant to leave.
watchBack(() => (canGoBack(state) ? dispatch(goBack) : history.back()));
setInterval(() => dispatch(tick), TICK_MS);
addEventListener("resize", drawSoon);
connection.start({
  dispatch,
  located,
  delayOf: (event) =>
    event.event === "moved" && event.by === "opponent" && state.game?.start.computer
      ? THINKING_MS
      : 0,
});
address.watchCards((code) => dispatch((step) => receiveCard(step, code)));
chooseLanguage(drawSoon).then(drawSoon);
