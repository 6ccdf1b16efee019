// The play page: hands each of the server's events to the part of the page that shows it.

import { byId, on, rescueFocus, show, write } from "../shared/dom.js";
import * as game from "./game.js";
import { connect, giveUp, send, start } from "./link.js";
import * as menu from "./menu.js";
import * as people from "./people.js";

const REFRESH_MS = 4000;

/** A page that nobody has touched for this long stops refreshing, so the server can time it out. */
const ATTENTION_MS = 10 * 60 * 1000;

const NAME_REFUSALS = [
  "bad_name",
  "name_taken",
  "name_looks_taken",
  "class_full",
  "wrong_code",
  "door_closed",
  "removed",
];
/** @type {Record<string, string>} These replace the refusals that are worded for a terminal. */
const REWORDED = {
  name_taken: "That name is taken. If it is yours, choose “I have a code”.",
  game_in_progress: "Finish this game first, or resign.",
  no_such_player: "That player has left.",
  too_many_invitations: "That is too many invitations. Wait a few seconds.",
  line_too_long: "That is too long.",
};
/** The only typing that the server can fail to read is that in "How many" and in "Start with". */
const UNREADABLE = ["unknown_command", "bad_arguments", "pile_needed"];

const AFTERWORDS = ["streak", "tournament_points"];
const STORY_TOPICS = ["choosing", "chosen", "clock", "away", "back", "forfeit", ...AFTERWORDS];
const SILENT_TOPICS = ["level", "first", "dealt", "paired", "resumed"];

const QUEUE_NOTE = byId("waiting-note").textContent ?? "";

/** @type {import("./link.js").Prompt | undefined} The last prompt, while connected. */
let prompt;
/** Until the answer to an automatic `rejoin`, prompts are those of a guest. */
let rejoining = false;
/** A game was on screen when the connection dropped, and has not been heard of since. */
let gameInDoubt = false;
let parting = "";
let view = "menu";
let lastTouch = performance.now();

/** Events wait here while a move is being shown. */
let queue = Promise.resolve();

/**
 * @param {import("./link.js").ServerEvent} event
 * @param {number} arrived
 * @returns {Promise<void>}
 */
async function handle(event, arrived) {
  switch (event.event) {
    case "hello":
      rejoining = people.hasCode();
      gameInDoubt = game.stage() === "playing" && rejoining;
      if (game.stage() === "playing" && prompt === undefined && !rejoining) {
        write(
          "news",
          "That game was lost with the connection. Take a name, and your games will wait for you.",
        );
      }
      if (!rejoining) game.close();
      people.arrive();
      return send("games", "score", "who", "top");
    case "joined":
      rejoining = false;
      people.welcome(event);
      return send("score", "who", "top");
    case "started":
      gameInDoubt = false;
      if (event.kind === "match") people.clearInvitations();
      menu.remember(event);
      game.begin(event);
      return turnTo("game");
    case "moved":
      return game.moved(event);
    case "over":
      if (gameInDoubt) game.close();
      gameInDoubt = false;
      if (game.stage() === "playing") game.finish(event);
      else write("news", `You ${event.result} your last game while you were away.`);
      return send("score");
    case "hint":
      return game.showHint(event.message);
    case "review":
      return game.showReview(event);
    case "score":
      write("tally", `Won ${event.won} · Lost ${event.lost}`);
      return write(
        "totals",
        `All players: ${event.all_won} won, ${event.all_lost} lost, ${event.online} online.`,
      );
    case "error":
      return complain(event.code, reword(event));
    case "text":
      return read(event);
    case "prompt":
      return rejoining ? undefined : ask(event, arrived);
  }
}

/**
 * @param {{code: string, message: string}} refusal
 * @returns {string} Its message, in words that fit a page.
 */
function reword({ code, message }) {
  if (!UNREADABLE.includes(code)) return REWORDED[code] ?? message;
  return game.stage() === "playing"
    ? "Type how many to take as a whole number, like 2."
    : "Start with whole numbers in digits alone, like 1000, or 3 4 5 for several piles.";
}

/**
 * @param {string} code
 * @param {string} message
 */
function complain(code, message) {
  if (code === "removed" && rejoining) {
    // The code is kept, for when the teacher lets them back.
    parting = message;
    return giveUp();
  }
  if (NAME_REFUSALS.includes(code)) people.refused(message, rejoining);
  else write("problem", message);
  rejoining = false;
}

/** @param {import("./link.js").Text} text */
function read(text) {
  // The last sentence of a lost streak tells a terminal what to type.
  const [topic, message] = [text.topic, text.message.replace(/ Type challenge .*/, "")];
  if (topic === "new_code") people.keepCode(text.code);
  if (topic === "games") menu.listGames(text.games);
  else if (topic === "who") people.listPeople(text);
  else if (topic === "top") people.listTop(text);
  else if (topic === "invited" || topic === "invitation_ended")
    people.setInvitation(text.name, topic === "invited");
  else if (topic === "invitation_sent" || topic === "tournament_queue")
    write("waiting-note", message);
  else if (topic === "paused") write("pause-message", message);
  else if (topic === "renamed") write("my-name", text.name);
  else if (topic === "opponent_renamed") game.renameOpponent(text.name);
  else if (topic === "alias") people.showAlias(text.alias);
  else if (topic === "leaving") parting = message;
  else if (STORY_TOPICS.includes(topic) && game.stage() !== "none" && !gameInDoubt) {
    game.tell(message, !AFTERWORDS.includes(topic));
  } else if (!SILENT_TOPICS.includes(topic)) announce(message, AFTERWORDS.includes(topic));
}

/**
 * @param {string} message
 * @param {boolean} follows Whether it goes on from the news that is showing.
 */
function announce(message, follows) {
  write("news", follows ? `${byId("news").textContent} ${message}`.trim() : message);
}

/**
 * @param {import("./link.js").Prompt} asked
 * @param {number} arrived
 */
function ask(asked, arrived) {
  prompt = asked;
  parting = "";
  show("offline", false);
  const wasInert = byId("main").hasAttribute("inert");
  const isPaused = asked.why === "paused";
  if (isPaused && byId("paused").hidden) scrollTo(0, 0);
  show("paused", isPaused);
  holdPage(isPaused);
  if (gameInDoubt && !byId("news").textContent)
    write("news", "Your game ended while you were offline.");
  if (gameInDoubt || asked.why === "pairing") game.close();
  if (asked.why !== "pairing" && !isPaused) write("waiting-note", QUEUE_NOTE);
  gameInDoubt = false;
  game.ask(asked, arrived);
  if (game.stage() === "none" && !(isPaused && view === "waiting"))
    turnTo(asked.why === "pairing" ? "waiting" : "menu");
  if (view === "game" || wasInert) rescueFocus(nextControl());
}

/** @param {boolean} held Whether the controls are out of use, under a banner that says why. */
function holdPage(held) {
  byId("main").toggleAttribute("inert", held);
  document.body.classList.toggle("held", held);
}

/** @param {string} next */
function turnTo(next) {
  if (view === next) return;
  view = next;
  document.body.dataset.view = next;
  for (const id of ["menu", "waiting", "game"]) show(id, id === next);
  heading().focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @returns {HTMLElement} */
function heading() {
  return byId({ menu: "menu-title", waiting: "waiting-title" }[view] ?? "versus");
}

/** @returns {HTMLElement} What a keyboard will want next. */
function nextControl() {
  const button = document.querySelector("#game:not([hidden]) > .moves:not([hidden]) button");
  return button instanceof HTMLElement ? button : heading();
}

/**
 * @param {boolean} retrying
 * @param {string} obstacle What keeps the connection from opening, if the server has said.
 */
function showOffline(retrying, obstacle) {
  if (view === "waiting") {
    turnTo("menu");
    if (retrying) write("news", "The connection dropped, so ask for your match again.");
  }
  if (prompt) scrollTo(0, 0);
  prompt = undefined;
  game.stopClock();
  holdPage(true);
  const blocked = obstacle && `The game cannot connect. Tell whoever runs the server: ${obstacle}`;
  const cause = blocked || parting || "You are offline.";
  write("offline-text", retrying ? `${cause} Trying to reconnect…` : cause);
  show("reconnect", !retrying);
  show("forget", !retrying && people.hasCode());
  people.clearInvitations();
  show("offline", true);
  show("paused", false);
}

/** Keeps the lists fresh. In a match, it is also how a dropped network is noticed. */
function refresh() {
  if (!prompt || performance.now() - lastTouch > ATTENTION_MS) return;
  if (view === "menu" && !document.hidden) send("score", "who", "top");
  else if (prompt.for === "wait" || prompt.clock_ms !== undefined) send("");
}

/** @param {Event} event */
function touched(event) {
  lastTouch = performance.now();
  if (!(event.target instanceof Element && event.target.closest("button, #notices"))) return;
  write("problem", "");
  write("news", "");
}

/** @param {() => unknown} step */
function enqueue(step) {
  queue = queue
    .then(step)
    .then(undefined, reportError)
    .then(() => undefined);
}

addEventListener("click", touched, { capture: true });
on("reconnect", connect);
on("back", () => {
  game.close();
  turnTo("menu");
  refresh();
});
setInterval(refresh, REFRESH_MS);
start({
  hear(event) {
    const arrived = performance.now();
    enqueue(() => handle(event, arrived));
  },
  lost: (retrying, obstacle) => enqueue(() => showOffline(retrying, obstacle)),
});
