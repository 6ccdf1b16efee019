// Draws what the page has to say beside the screen in use: the connection, a pause, invitations,
// news and refusals.

import { byId, fill, make, nameTag, show, withAria, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { markedButton, needsWording, tell } from "./drawing.js";
import { isBusy, isUsable, screenOf } from "./model.js";
import { words } from "./wording.js";

/** @import { State } from "./model.js" */

/** @param {State} state */
export function drawNotices(state) {
  const { link, pause, news, problem } = state;
  const trouble = connectionTrouble(state);
  show("offline", trouble !== "");
  write("offline-text", trouble);
  show("reconnect", link.stage === "stopped");

  show("paused", pause !== null && !trouble);
  write("pause-message", pause ? pause.message || say("play.pause.note") : "");

  show("messages", news.length > 0 || problem !== null);
  byId("messages").classList.toggle("refusal", problem !== null);
  tell("news", ...news);
  tell("problem", problem);
  drawInvitations(state);
}

/**
 * @param {State} state
 * @returns {string} It is empty if there is none.
 */
function connectionTrouble({ link: { stage, why, obstacle, isSilent }, deadline, place }) {
  if (stage === "stopped") return words(why);
  if (stage === "retrying") return words(obstacle ?? why ?? "play.link.offline", "play.link.retry");
  if (place.isGone) return words("play.link.no_class");
  return isSilent ? words("play.link.silent", deadline !== null && "play.link.clock_stopped") : "";
}

/**
 * A game, a claim or a quiz needs the room, so beside one only the oldest invitation is shown.
 * @param {State} state
 */
function drawInvitations(state) {
  const all = isUsable(state) ? state.inviters : [];
  const names = ["menu", "waiting"].includes(screenOf(state)) ? all : all.slice(0, 1);
  const mayAccept = !isBusy(state);
  if (!needsWording("invitations", [names, mayAccept])) return;
  const row = (/** @type {string} */ name) => {
    const id = mayAccept ? "play.invitation" : "play.invitation.busy";
    const text = make("span", {}, ...pageLanguage().parts(id, { name: nameTag(name) }));
    const accept = mayAccept ? [answerButton("match", name)] : [];
    return make("li", { className: "banner" }, text, ...accept, answerButton("decline", name));
  };
  fill("invitations", names.map(row));
}

/**
 * @param {"match" | "decline"} command
 * @param {string} name
 * @returns {HTMLElement}
 */
function answerButton(command, name) {
  const id = `${command === "match" ? "Accept" : "Not-now"}-${encodeURIComponent(name)}`;
  const label = say(`play.invitation.${command}`);
  const button = markedButton({ id, className: "small" }, { [command]: name }, label);
  return withAria("label", `${label} ${name}`, button);
}
