// The projector's page. It asks once a second, so its cost does not depend on how much is played.

import { byId, fill, make, nameTag, pause, rankRow, show, write } from "./dom.js";

/**
 * @typedef {{players: string[], piles: number[], to_move: number}} Match
 * @typedef {{won: number, lost: number, online: number, game: string, rules: string,
 *   named: number, players: string[], top: import("./dom.js").Standing[],
 *   matches_in_progress: number, matches: Match[], url: string, nc: string,
 *   local_only: boolean}} Board
 */

const MATCHES_A_PAGE = 8;
const PAGE_MS = 6000;

/** @param {Board} board */
function render(board) {
  showAddress(board);
  for (const total of /** @type {const} */ (["won", "lost", "online"]))
    write(total, String(board[total]));
  fill("top", board.top.map(rankRow));
  show("no-top", board.top.length === 0);
  showMatches(board);
  showPlayers(board);
}

/** @param {Board} board */
function showAddress({ url, nc, local_only }) {
  const typed = url.replace(/^http:\/\/|\/$/g, "");
  const qr = byId("qr", HTMLImageElement);
  // The query only makes the browser fetch the image again when the address changes.
  const source = `qr.svg?for=${encodeURIComponent(url)}`;
  if (qr.getAttribute("src") !== source || (qr.complete && !qr.naturalWidth)) qr.src = source;
  write("url", typed);
  byId("url").classList.toggle("long", typed.length > 36);
  write("nc", nc);
  show("local", local_only);
}

/** @param {Board} board */
function showMatches({ matches, matches_in_progress, game, rules }) {
  const pages = Math.max(1, Math.ceil(matches.length / MATCHES_A_PAGE));
  const first = (Math.floor(Date.now() / PAGE_MS) % pages) * MATCHES_A_PAGE;
  const row = (/** @type {Match} */ { players, piles, to_move }) => {
    const names = players.map(nameTag);
    names[to_move].classList.add("mover");
    return make(
      "li",
      {},
      names[0],
      make("span", { className: "piles name" }, piles.join(" ")),
      names[1],
    );
  };
  fill("matches", matches.slice(first, first + MATCHES_A_PAGE).map(row));
  write("match-count", matches_in_progress ? String(matches_in_progress) : "");
  show("no-matches", matches.length === 0);
  write("game", game);
  write("rules", rules);
}

/** @param {Board} board */
function showPlayers({ players, named }) {
  const list = byId("players");
  const overflows = () => list.scrollHeight > list.clientHeight + 1;
  const draw = (/** @type {number} */ count) => {
    const more =
      named > count ? [make("li", { className: "more" }, `and ${named - count} more`)] : [];
    list.replaceChildren(
      ...players.slice(0, count).map((name) => make("li", {}, nameTag(name))),
      ...more,
    );
  };
  show("no-players", named === 0);
  list.classList.remove("crowded");
  draw(players.length);
  list.classList.toggle("crowded", overflows());
  for (let count = players.length - 1; count >= 0 && overflows(); count--) draw(count);
}

// Runs for as long as the page is open.
for (;;) {
  try {
    const response = await fetch("api/board", { signal: AbortSignal.timeout(5000) });
    render(await response.json());
    show("offline", false);
  } catch {
    show("offline", true);
  }
  await pause(1000);
}
