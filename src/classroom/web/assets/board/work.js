// What the class is doing: a task and its progress, or a tournament's clock and standings.

import { byId, countdown, make, rankRow, show, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { gameName, rulesInWords } from "../shared/rules-in-words.js";
import { shrinkToFit, takeTurns } from "./fit.js";
import { andMore } from "./lists.js";

/** @import {BoardReport, TaskProgress} from "../../types/api.js" */

const TASK_SIZES_REM = [1.8, 1.5, 1.3, 1.1, 0.9];
const ROW_SIZES_REM = [1.7, 1.5, 1.3, 1.15, 1];

/** @param {BoardReport} board */
export function showWork(board) {
  const { tournament, matches_in_progress: count } = board;
  const task = tournament ? null : board.task;
  const description = task?.description ?? board.description;
  const game = gameName(pageLanguage(), description.game);
  const usualTitle = task ? say(`board.task.${task.kind}`, { game }) : say("board.tournament");
  write("work-title", task?.title ?? usualTitle);
  write("countdown", tournament ? countdown(tournament.seconds_left) : "");
  write("how", say(task ? `board.how.${task.kind}` : "board.tournament.how"));
  write("rules", rulesInWords(pageLanguage(), description));

  const isMarked = task !== null && task.kind !== "play" && task.kind !== "matches";
  write("match-count", count > 0 && !isMarked ? say("board.matches", { count }) : "");
  show("progress", isMarked);
  show("leaders", !isMarked && (tournament !== null || board.top.length > 0));
  if (isMarked) showProgress(task);
  else showLeaders(board);
  shrinkToFit(byId("task"), TASK_SIZES_REM);
}

/** @param {TaskProgress} task */
function showProgress({ pupils, started, done }) {
  const values = { done: make("b", {}, String(done)), pupils };
  byId("done").replaceChildren(...pageLanguage().parts("board.done", values));
  write("started", started ? say("board.started", { count: started }) : "");
  byId("done-bar").style.width = `${(100 * done) / pupils}%`;
  byId("started-bar").style.width = `${(100 * started) / pupils}%`;
}

/** @param {BoardReport} board */
function showLeaders({ top, top_more, tournament }) {
  const { standings, more } = tournament ?? { standings: top, more: top_more };
  write("leaders-title", say(tournament ? "board.standings" : "board.top"));
  show("no-top", standings.length === 0);
  const tied = say("board.more.tied", { more, count: standings.at(-1)?.points ?? 0 });
  const list = byId("top");
  list.replaceChildren(...standings.map(rankRow), ...andMore(more, tied));
  shrinkToFit(list, ROW_SIZES_REM);
  takeTurns(list);
}
