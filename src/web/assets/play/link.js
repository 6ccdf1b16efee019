// The connection to the server, which comes back by itself. docs/json.md describes the events.

import { fetchWithin } from "../shared/request.js";

/**
 * @typedef {{game: string, piles: number[], rules: string}} Variant
 * @typedef {{name: string, doing: string, you: boolean}} Presence
 * @typedef {[number, number][][]} Legal For each pile, the runs of counts that it allows.
 * @typedef {{event: "prompt", for: "start" | "first" | "move" | "wait", why?: string,
 *   legal?: Legal, clock_ms?: number}} Prompt
 * @typedef {Variant & {event: "started", kind: string, opponent: string, computer: boolean}} Started
 * @typedef {{event: "moved", by: string, pile: string, count: number, piles: number[]}} Moved
 * @typedef {{event: "text", topic: string, message: string, name: string, games: Variant[],
 *   players: (Presence & import("../shared/dom.js").Standing)[], more: number, points: number | null,
 *   alias: string | null, code: string}} Text
 * @typedef {{event: "joined", name: string, code?: string, alias?: string}} Joined
 * @typedef {{event: "review", message: string, moves: {verdict: string}[]}} Review
 * @typedef {Prompt | Started | Moved | Text | Joined | Review
 *   | {event: "hello"}
 *   | {event: "over", result: string, reason: string}
 *   | {event: "hint", message: string}
 *   | {event: "score", won: number, lost: number, all_won: number, all_lost: number, online: number}
 *   | {event: "error", code: string, message: string}
 *   | {event: "bye", reason: string}} ServerEvent
 */

/** A network that drops says nothing, so silence for this long is taken to mean it has. */
const PATIENCE_MS = 8000;
const LONGEST_RETRY_MS = 4000;

/** Coming straight back after these would only undo them. */
const FINAL = ["replaced", "idle", "too_many_tries", "removed"];

/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let retryTimer = 0;
let silenceTimer = 0;
let farewell = "";
/** Why the last connection would not have opened, if the server itself answered when asked. */
let diagnosis = "";
/**
 * The diagnosis from before this attempt, until the attempt succeeds. It is shown only once the
 * attempt has failed too, since the server may just have been starting when it was asked.
 */
let obstacle = "";

/**
 * @type {{hear: (event: ServerEvent) => void,
 *   lost: (retrying: boolean, obstacle: string) => void}}
 */
let listener;

/** @param {typeof listener} page */
export function start(page) {
  listener = page;
  addEventListener("offline", () => socket && lose());
  addEventListener("online", () => retryTimer && connect());
  connect();
}

/** Opens a new connection, in place of any that there is. */
export function connect() {
  hangUp();
  farewell = "";
  obstacle = diagnosis;
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    /** @type {ServerEvent} */
    const event = JSON.parse(data);
    clearTimeout(silenceTimer);
    silenceTimer = 0;
    diagnosis = obstacle = "";
    if (event.event === "prompt") failures = 0;
    if (event.event === "bye") farewell = event.reason;
    listener.hear(event);
  };
  expectReply();
}

/**
 * Lines are dropped while offline: a move must not be played into a position that has changed.
 * @param {...string} lines
 */
export function send(...lines) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  for (const line of lines) socket.send(line);
  expectReply();
}

/** Closes the connection, and leaves it to the player to open another. */
export function giveUp() {
  hangUp();
  listener.lost(false, "");
}

function expectReply() {
  silenceTimer ||= setTimeout(lose, PATIENCE_MS);
}

function hangUp() {
  clearTimeout(retryTimer);
  clearTimeout(silenceTimer);
  retryTimer = silenceTimer = 0;
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
}

function lose() {
  hangUp();
  const retrying = !FINAL.includes(farewell);
  // The jitter keeps a whole class from coming back in the same instant.
  const wait = Math.min(LONGEST_RETRY_MS, 300 * 2 ** failures++) * (0.5 + Math.random() / 2);
  if (retrying) retryTimer = setTimeout(connect, wait);
  listener.lost(retrying, obstacle);
  if (failures > 1 && !farewell) diagnose();
}

/**
 * A browser does not say why a WebSocket failed to open, so this asks the server by plain HTTP.
 * @returns {Promise<void>}
 */
async function diagnose() {
  try {
    const url = `ws?diagnose=${encodeURIComponent(location.origin)}`;
    const response = await fetchWithin(url, PATIENCE_MS);
    diagnosis = (await response.json()).cause ?? "";
  } catch {
    diagnosis = "";
  }
}
