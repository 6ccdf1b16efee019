// How to join, and who has. It fills the board while the class arrives, and is a strip after that.

import { byId, countdown, make, show, write } from "../shared/dom.js";
import { pageLanguage, say } from "../shared/page-language.js";
import { shrinkToFit, takeTurns } from "./fit.js";
import { andMore, nameItem } from "./lists.js";

/**
 * @import {BoardReport} from "../../types/api.js"
 * @import {Scene} from "./board.js"
 */

const ADDRESS_SIZES_REM = [4, 3.4, 2.8, 2.3, 1.9, 1.5, 1.2, 1];
const NAME_SIZES_REM = [1.5, 1.3, 1.1, 1, 0.9];

/**
 * @param {BoardReport} board
 * @param {Scene} scene
 */
export function showJoining(board, scene) {
  const { class_title, named, guests, players, tournament, won, lost, online } = board;
  write("class-title", class_title ?? "");
  write("headcount", named ? say("board.here", { count: named }) : say("board.here.none"));
  write("guests", guests ? say("board.guests", { count: guests }) : "");
  write("totals", say("board.totals", { won, lost, online }));
  const left = scene === "work" ? 0 : tournament?.seconds_left;
  write("small-countdown", left ? say("board.tournament.left", { time: countdown(left) }) : "");
  showAddress(board);
  shrinkToFit(byId("url"), scene === "join" ? ADDRESS_SIZES_REM : ADDRESS_SIZES_REM.slice(-4));

  const list = byId("players");
  list.replaceChildren(...players.map(nameItem), ...andMore(named - players.length));
  shrinkToFit(list, NAME_SIZES_REM);
  takeTurns(list);
}

/** @param {BoardReport} board */
function showAddress({ url, nc, class_code, local_only, door_closed, list_only }) {
  const qr = byId("qr", HTMLImageElement);
  // The query only makes the browser fetch the image again when the address changes.
  const source = `qr.svg?for=${encodeURIComponent(url)}`;
  if (qr.getAttribute("src") !== source || (qr.complete && !qr.naturalWidth)) qr.src = source;
  // A class's address is too long for one line, and must not break inside the code.
  const [server, path = ""] = url.replace(/^http:\/\/|\/$/g, "").split(/(?=\/c\/\w+$)/);
  write("url-server", server);
  write("url-class", path);
  write("door", say(`board.join.${list_only ? "list" : door_closed ? "closed" : "open"}`));
  const typed = { command: make("code", {}, nc), second: make("code", {}, `class ${class_code}`) };
  const message = class_code ? "board.join.terminal.class" : "board.join.terminal";
  byId("terminal").replaceChildren(...pageLanguage().parts(message, typed));
  show("local", local_only);
}
