// The projector's page. It asks once a second, so its cost does not depend on how much is played.

import { drawChart } from "../shared/chart.js";
import { byId, countdown, pause, show, write } from "../shared/dom.js";
import { fetchWithin } from "../shared/request.js";
import { shrinkToFit } from "./fit.js";
import { showLeaders, showMatches, showPlayers } from "./lists.js";
import { showPodium } from "./podium.js";

/** @import {BoardReport, Chart, Standings} from "../../types/api.js" */

const PATIENCE_MS = 5000;
const PAUSE_SIZES_REM = [2.2, 1.8, 1.4, 1.1, 0.9];

/** More would make the numbers under them too small for the back of the room. */
const MOST_BARS = 25;

/** @param {BoardReport} board */
function render(board) {
  showAddress(board);
  for (const total of /** @type {const} */ (["won", "lost", "online"]))
    write(total, String(board[total]));
  const { chart, tournament, pause: message } = board;
  const isFinale = !chart && tournament?.seconds_left === 0;
  // A card is shown before it is drawn, since only then can it be measured.
  show("reveal", chart !== null);
  show("finale", isFinale);
  for (const id of ["leaders", "playing"]) show(id, !chart && !isFinale);
  show("pause", message !== null);
  show("here", message === null);

  if (chart) showChart(chart, tournament);
  else if (isFinale) showPodium(tournament);
  else {
    showLeaders(board);
    showMatches(board);
  }
  if (message === null) showPlayers(board);
  else {
    write("pause", message || "Paused");
    shrinkToFit(byId("pause"), PAUSE_SIZES_REM);
  }
}

/**
 * @param {Chart} chart
 * @param {Standings | null} tournament
 */
function showChart(chart, tournament) {
  const left = tournament?.seconds_left ?? 0;
  show("chart-tournament", tournament !== null);
  write("chart-tournament-title", left ? "Tournament" : "The tournament is over");
  write("chart-countdown", left ? countdown(left) : "");
  drawChart("chart", { ...chart, bars: chart.bars.slice(0, MOST_BARS) });
}

/** @param {BoardReport} board */
function showAddress({ url, nc, local_only, door_closed }) {
  const typed = url.replace(/^http:\/\/|\/$/g, "");
  const qr = byId("qr", HTMLImageElement);
  // The query only makes the browser fetch the image again when the address changes.
  const source = `qr.svg?for=${encodeURIComponent(url)}`;
  if (qr.getAttribute("src") !== source || (qr.complete && !qr.naturalWidth)) qr.src = source;
  write("url", typed);
  byId("url").classList.toggle("long", typed.length > 36);
  write("nc", nc);
  show("door", door_closed);
  show("local", local_only);
}

/** @returns {Promise<BoardReport | undefined>} Nothing, if the server did not answer. */
async function fetchBoard() {
  try {
    const response = await fetchWithin("api/board", PATIENCE_MS);
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

// Runs for as long as the page is open.
for (;;) {
  const board = await fetchBoard();
  show("offline", !board);
  try {
    if (board) render(board);
  } catch (error) {
    // Nobody is at the projector to reload it, so one bad drawing must not end the loop.
    reportError(error);
  }
  await pause(1000);
}
