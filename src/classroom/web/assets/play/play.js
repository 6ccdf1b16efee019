// The play page. Every event and every control becomes an action, update.js turns the state and the
// action into the next state, and the views draw that. Nothing else holds what the page shows.

import * as address from "./address.js";
import * as connection from "./connection.js";
import { listen } from "./controls.js";
import { keptOf } from "./kept.js";
import { freshState } from "./model.js";
import * as storage from "./storage.js";
import { update } from "./update.js";
import { draw } from "./view.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { Effect } from "./step.js"
 * @import { Action } from "./update.js"
 */

const TICK_MS = 200;

/** The computer answers at once, which would leave no time to see the player's own move. */
const THINKING_MS = 700;

let state = freshState(storage.newDevice(), "");

/** @param {Action} action */
function dispatch(action) {
  const step = update(state, action, performance.now(), Date.now());
  state = step.state;
  if (state.place.isKnown) storage.keepForTab(keptOf(state));
  step.effects.forEach(perform);
  drawSoon();
}

let isDrawDue = false;

/** Drawing moves the focus, which can raise an event, so it waits until the caller has finished. */
function drawSoon() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    draw(state);
  });
}

/** @param {Effect} effect */
function perform(effect) {
  switch (effect.kind) {
    case "send":
      return connection.send(effect.lines);
    case "look":
      return connection.look();
    case "connect":
      return connection.connect();
    case "retry":
      return connection.retry();
    case "hang-up":
      return connection.hangUp();
    case "poll":
      return connection.poll(effect.withBoard);
    case "store-code":
      return storage.storeBrowserCode(effect.code);
    case "store-use":
      return storage.storeBrowserUse(effect.use);
    case "doubt-use":
      return storage.doubtBrowserUse();
    case "move":
      return address.moveTo(effect.classCode, effect.code);
  }
}

/**
 * One class can be reached by several addresses, so only the server can say which this is.
 * @param {BoardReport} board
 */
function located({ class_code, class_title }) {
  if (class_code === null) address.dropClassCode();
  storage.chooseClass(class_code);
  dispatch({
    type: "located",
    title: class_title,
    browserCode: storage.browserCode(),
    kept: storage.keptByTab(),
  });
  storage.watchBrowserCode((code) =>
    dispatch({ type: "browser-code", code, device: storage.newDevice() }),
  );
}

/** @param {Lobby | null} lobby */
function looked(lobby) {
  dispatch({
    type: "looked",
    lobby,
    browserUse: storage.browserUse(),
    device: storage.newDevice(),
  });
}

address.watchCards((code) => dispatch({ type: "card", code, device: storage.newDevice() }));
listen(dispatch);
setInterval(() => dispatch({ type: "tick" }), TICK_MS);
addEventListener("resize", drawSoon);
connection.start({
  dispatch,
  located,
  looked,
  delayOf: (event) =>
    event.event === "moved" && event.by === "opponent" && state.game?.start.computer
      ? THINKING_MS
      : 0,
});
drawSoon();
