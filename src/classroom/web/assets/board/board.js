// The projector's page. It asks once a second, so its cost does not depend on how much is played.

import { byId, counted, pause, show, write } from "../shared/dom.js";
import { fetchWithin } from "../shared/request.js";
import { shrinkToFit } from "./fit.js";
import { showLeaders, showMatches, showPlayers } from "./lists.js";
import { showPodium } from "./podium.js";
import { showStage } from "./stage.js";

/** @import {BoardReport} from "../../types/api.js" */

const NO_ANSWER = "The server is not answering, so this is out of date. Trying again…";
const CLASS_GONE =
  "This class has a new address, or has been deleted. Open its board again from the teacher’s page.";

const NOT_FOUND = 404;
const PATIENCE_MS = 5000;
const PAUSE_SIZES_REM = [2.2, 1.8, 1.4, 1.1, 0.9];

/** @param {BoardReport} board */
function render(board) {
  showAddress(board);
  showClass(board);
  const { demonstration, chart, claims, tournament, pause: message } = board;
  const isStaged = Boolean(demonstration ?? chart ?? claims);
  const isFinale = !isStaged && tournament?.seconds_left === 0;
  // A card is shown before it is drawn, since only then can it be measured.
  show("stage", isStaged);
  show("finale", isFinale);
  for (const id of ["leaders", "playing"]) show(id, !isStaged && !isFinale);
  show("pause", message !== null);
  // A game and a list of claims need the height more than the names do.
  const isTall = message === null && Boolean(demonstration ?? claims);
  byId("stage").classList.toggle("tall", isTall);
  show("here", message === null && !isTall);

  if (isStaged) showStage(board);
  else if (isFinale) showPodium(tournament);
  else {
    showLeaders(board);
    showMatches(board);
  }
  if (message !== null) {
    write("pause", message || "Paused");
    shrinkToFit(byId("pause"), PAUSE_SIZES_REM);
  } else if (!isTall) showPlayers(board);
}

/**
 * Where there are several classes, the scoreboard is not this one's own, and is marked as everybody's.
 * @param {BoardReport} board
 */
function showClass(board) {
  const { class_title, named, guests, won, lost, online } = board;
  const isOneOfSeveral = class_title !== null;
  for (const id of ["class-title", "class-totals"]) show(id, isOneOfSeveral);
  show("totals", !isOneOfSeveral);
  byId("join").classList.toggle("titled", isOneOfSeveral);
  write("class-title", class_title ?? "");
  byId("class-title").classList.toggle("long", (class_title ?? "").length > 16);
  write("headcount", `${named} here${guests ? `, and ${counted(guests, "guest")}` : ""}`);
  write("server-totals", `All classes: ${won}\u00a0won, ${lost}\u00a0lost, ${online}\u00a0online`);
  for (const total of /** @type {const} */ (["won", "lost", "online"]))
    write(total, String(board[total]));
}

/** @param {BoardReport} board */
function showAddress({ url, nc, class_code, local_only, door_closed, list_only }) {
  const typed = url.replace(/^http:\/\/|\/$/g, "");
  const qr = byId("qr", HTMLImageElement);
  // The query only makes the browser fetch the image again when the address changes.
  const source = `qr.svg?for=${encodeURIComponent(url)}`;
  if (qr.getAttribute("src") !== source || (qr.complete && !qr.naturalWidth)) qr.src = source;
  // A class's address is too long for one line, and must not break inside the code.
  const [server, path = ""] = typed.split(/(?=\/c\/\w+$)/);
  write("url-server", server);
  write("url-class", path);
  byId("url").classList.toggle("long", typed.length > 36);
  write("nc", nc);
  write("class-command", `class ${class_code}`);
  show("class-step", class_code !== null);
  write(
    "door",
    list_only
      ? "Only those on the class list can come in. Use your card."
      : "The door is closed to new names.",
  );
  show("door", door_closed || list_only);
  show("local", local_only);
}

/** @returns {Promise<BoardReport | string>} The board, or else why there is none. */
async function fetchBoard() {
  try {
    const response = await fetchWithin("api/board", PATIENCE_MS);
    if (response.status === NOT_FOUND) return CLASS_GONE;
    return response.ok ? await response.json() : NO_ANSWER;
  } catch {
    return NO_ANSWER;
  }
}

// Runs for as long as the page is open.
for (;;) {
  const board = await fetchBoard();
  const outage = typeof board === "string" ? board : "";
  write("offline", outage);
  show("offline", outage !== "");
  try {
    if (typeof board !== "string") render(board);
  } catch (error) {
    // Nobody is at the projector to reload it, so one bad drawing must not end the loop.
    reportError(error);
  }
  await pause(1000);
}
