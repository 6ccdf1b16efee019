// Draws what the page has to say beside the screen in use: the connection, a pause, invitations,
// news and refusals.

import { byId, fill, make, nameTag, show, withAria, write } from "../shared/dom.js";
import { hasChanged, markedButton } from "./drawing.js";
import { isBusy, isUsable, screenOf } from "./model.js";
import { NO_CLASS } from "./wording.js";

/** @import { State } from "./model.js" */

/** @param {State} state */
export function drawNotices(state) {
  const { link, pause, news, problem } = state;
  const trouble = connectionTrouble(state);
  const isStopped = link.stage === "stopped";
  show("offline", trouble !== "");
  write("offline-text", trouble);
  show("reconnect", isStopped);
  write("reconnect", link.endedBy === "replaced" ? "Play here" : "Connect again");
  show("forget", isStopped && state.code !== "");

  show("paused", pause !== null && !trouble);
  write("pause-message", pause ? pause.message || "The teacher has paused the class." : "");

  show("messages", news.length > 0 || problem !== "");
  byId("messages").classList.toggle("refusal", problem !== "");
  write("news", news.join(" "));
  write("problem", problem);
  drawInvitations(state);
}

/**
 * @param {State} state
 * @returns {string} It is empty if there is none.
 */
function connectionTrouble({ link, deadline, place }) {
  if (link.stage === "stopped" && link.endedBy === "replaced") {
    return "You are playing in another tab, or on another device.";
  }
  if (link.stage === "stopped") return link.explanation;
  if (link.stage === "retrying") {
    const blocked =
      link.obstacle && `The game cannot connect. Tell whoever runs the server: ${link.obstacle}`;
    return `${blocked || link.explanation || "You are offline."} Trying to reconnect…`;
  }
  if (place.isGone) return NO_CLASS;
  if (!link.isSilent) return "";
  return `The server is not answering.${deadline === null ? "" : " Your clock has stopped."}`;
}

/**
 * A game, a claim or a quiz needs the room, so beside one only the oldest invitation is shown.
 * @param {State} state
 */
function drawInvitations(state) {
  const all = isUsable(state) ? state.inviters : [];
  const names = ["menu", "waiting"].includes(screenOf(state)) ? all : all.slice(0, 1);
  const mayAccept = !isBusy(state);
  const inHand = state.quiz ? "the quiz" : "this game";
  if (!hasChanged("invitations", [names, mayAccept, inHand])) return;
  const row = (/** @type {string} */ name) => {
    const words = mayAccept ? " invites you to a match." : ` invites you. Finish ${inHand} first.`;
    const accept = mayAccept ? [answerButton("Accept", "match", name)] : [];
    return make(
      "li",
      { className: "banner" },
      make("span", {}, nameTag(name), words),
      ...accept,
      answerButton("Not now", "decline", name),
    );
  };
  fill("invitations", names.map(row));
}

/**
 * @param {string} label
 * @param {"match" | "decline"} command
 * @param {string} name
 * @returns {HTMLElement}
 */
function answerButton(label, command, name) {
  const id = `${label.replace(" ", "-")}-${encodeURIComponent(name)}`;
  const button = markedButton({ id, className: "small" }, { [command]: name }, label);
  return withAria("label", `${label} ${name}`, button);
}
