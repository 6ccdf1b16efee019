// The projector's page. It asks once a second, so its cost does not depend on how much is played.

import { drawChart } from "../shared/chart.js";
import {
  byId,
  countdown,
  counted,
  fill,
  make,
  nameTag,
  pause,
  rankRow,
  show,
  write,
} from "../shared/dom.js";
import { fetchWithin } from "../shared/request.js";

/**
 * @typedef {import("../shared/dom.js").Standing} Standing
 * @typedef {{players: string[], piles: number[], to_move: number}} Match
 * @typedef {{won: number, lost: number, online: number, game: string, rules: string,
 *   named: number, players: string[], top: Standing[],
 *   matches_in_progress: number, matches: Match[], url: string, nc: string,
 *   local_only: boolean, pause: string | null, chart: import("../shared/chart.js").Chart | null,
 *   tournament: {seconds_left: number, standings: Standing[]} | null}} Board
 */

const MATCHES_A_PAGE = 8;
const NAMES_A_TURN = 13;
const PAGE_MS = 6000;
const PATIENCE_MS = 5000;

/** More would make the numbers under them too small for the back of the room. */
const MOST_BARS = 25;

/** @param {Board} board */
function render(board) {
  showAddress(board);
  for (const total of /** @type {const} */ (["won", "lost", "online"]))
    write(total, String(board[total]));
  const { chart, tournament, pause: message } = board;
  const isFinale = !chart && tournament?.seconds_left === 0;
  show("reveal", chart !== null);
  show("finale", isFinale);
  for (const id of ["leaders", "playing"]) show(id, !chart && !isFinale);
  show("pause", message !== null);
  show("here", message === null);
  write("pause", message || "Paused");
  byId("pause").classList.toggle("long", (message?.length ?? 0) > 70);
  if (chart) drawChart("chart", { ...chart, bars: chart.bars.slice(0, MOST_BARS) });
  if (isFinale) showPodium(tournament.standings);
  showLeaders(board);
  showMatches(board);
  showPlayers(board);
}

/** @param {Board} board */
function showLeaders({ top, tournament }) {
  const rows = tournament?.standings ?? top;
  write("leaders-title", tournament ? "Tournament" : "Top ten");
  write("countdown", tournament ? countdown(tournament.seconds_left) : "");
  fill("top", rows.map(rankRow));
  write(
    "no-top",
    tournament
      ? "Ask for a match. Each win is a point."
      : "Win a challenge or a match to get here first.",
  );
  show("no-top", rows.length === 0);
}

/** @param {Standing[]} standings Those who tie share a step. */
function showPodium(standings) {
  const ranks = [...new Set(standings.map(({ rank }) => rank))].filter((rank) => rank <= 3);
  const step = (/** @type {number} */ rank) => {
    const sharers = standings.filter((row) => row.rank === rank);
    const names = make("div", { className: "names" }, ...sharers.map(({ name }) => nameTag(name)));
    const label = [make("b", {}, String(rank)), counted(sharers[0].points, "point")];
    const block = make("div", { className: `step rank-${rank}` }, ...label);
    return make("li", { className: sharers.length > 4 ? "shared" : "" }, names, block);
  };
  fill("podium", ranks.map(step));
  show("no-podium", ranks.length === 0);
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
  const first = (page() % pages) * MATCHES_A_PAGE;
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

/**
 * Those who do not fit take turns, so that everybody sees their own name.
 * @param {Board} board
 */
function showPlayers({ players, named }) {
  const list = byId("players");
  const overflows = () => list.scrollHeight > list.clientHeight + 1;
  const draw = (/** @type {string[]} */ names) => {
    const more =
      named > names.length
        ? [make("li", { className: "more" }, `and ${named - names.length} more`)]
        : [];
    list.replaceChildren(...names.map((name) => make("li", {}, nameTag(name))), ...more);
  };
  show("no-players", named === 0);
  list.classList.remove("crowded");
  draw(players);
  list.classList.toggle("crowded", overflows());
  if (!overflows()) return;
  const first = (page() * NAMES_A_TURN) % players.length;
  const turn = [...players.slice(first), ...players.slice(0, first)];
  while (overflows() && turn.pop()) draw(turn);
}

/** @returns {number} A number that rises every few seconds. */
function page() {
  return Math.floor(Date.now() / PAGE_MS);
}

// Runs for as long as the page is open.
for (;;) {
  try {
    const response = await fetchWithin("api/board", PATIENCE_MS);
    render(await response.json());
    show("offline", false);
  } catch {
    show("offline", true);
  }
  await pause(1000);
}
