// The projector's page. It asks once a second, so its cost does not depend on how much is played.

import { byId, pause, show, write } from "../shared/dom.js";
import { chooseLanguage, say } from "../shared/page-language.js";
import { fetchWithin } from "../shared/request.js";
import { shrinkToFit } from "./fit.js";
import { showJoining } from "./join.js";
import { showPodium } from "./podium.js";
import { showStage } from "./stage.js";
import { showWork } from "./work.js";

/**
 * @import {BoardReport} from "../../types/api.js"
 * @typedef {"stage" | "finale" | "pause" | "work" | "join"} Scene What the board shows large.
 */

const NOT_FOUND = 404;
const PATIENCE_MS = 5000;
const PAUSE_SIZES_REM = [6, 4.5, 3.5, 2.8, 2.2, 1.8, 1.4, 1.1, 0.9];

/** @type {BoardReport | undefined} */
let latest;

/**
 * @param {BoardReport} board
 * @returns {Scene}
 */
function sceneOf({ demonstration, chart, claims, tournament, pause, task, named }) {
  if (demonstration ?? chart ?? claims) return "stage";
  if (tournament?.seconds_left === 0) return "finale";
  if (pause !== null) return "pause";
  return tournament || (task && named > 0) ? "work" : "join";
}

function draw() {
  if (!latest) return;
  const scene = sceneOf(latest);
  // Everything is shown before it is drawn, since only then can it be measured.
  document.body.dataset.scene = scene;
  for (const id of ["stage", "finale", "work"]) show(id, id === scene);
  show("pause", latest.pause !== null);
  showJoining(latest, scene);
  write("pause", latest.pause || say("board.paused"));
  shrinkToFit(byId("pause"), PAUSE_SIZES_REM);
  if (scene === "stage") showStage(latest);
  if (scene === "work") showWork(latest);
  if (scene === "finale" && latest.tournament) showPodium(latest.tournament);
}

/** @returns {Promise<string>} Why the board is out of date, or nothing if it is not. */
async function fetchBoard() {
  try {
    const response = await fetchWithin("api/board", PATIENCE_MS);
    if (!response.ok) return say(response.status === NOT_FOUND ? "board.gone" : "board.offline");
    latest = await response.json();
    return "";
  } catch {
    return say("board.offline");
  }
}

await chooseLanguage(draw);
addEventListener("resize", draw);
// Runs for as long as the page is open.
for (;;) {
  const outage = await fetchBoard();
  write("offline", outage);
  show("offline", outage !== "");
  try {
    draw();
  } catch (error) {
    // Nobody is at the projector to reload it, so one bad drawing must not end the loop.
    reportError(error);
  }
  await pause(1000);
}
