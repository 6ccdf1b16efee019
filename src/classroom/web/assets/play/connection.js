// All of the page's traffic with the server: the WebSocket, and the polls for the lists.

import { fetchWithin } from "../shared/request.js";
import { namesClass } from "./address.js";
import { hear } from "./update-events.js";
import { looked } from "./update-identity.js";
import * as link from "./update-link.js";
import { polled } from "./update-people.js";

/**
 * @import { BoardReport, Lobby } from "../../types/api.js"
 * @import { ServerEvent } from "../../types/events.js"
 * @import { Action } from "./update.js"
 * @import { Message } from "./wording.js"
 */

const OBSTACLES = /** @type {const} */ (["port_dropped", "foreign_origin", "no_upgrade"]);

/** An answer is overdue after this long. The connection is kept, since a guest has nothing else. */
const OVERDUE_MS = 2500;
/** A network that drops says nothing, so silence for this long is taken to mean that it has. */
const PATIENCE_MS = 8000;
/** While somebody on this network is guessing codes, a code waits up to 30 s to be checked. */
const SIGN_IN_PATIENCE_MS = 35_000;
const LONGEST_RETRY_MS = 4000;

/** With more than this many reports held back, they are passed on without delay. */
const MOST_HELD = 100;

/** @type {WebSocket | undefined} */
let socket;
/** How many prompts are due: one for the greeting, and one for each line that has been sent. */
let unanswered = 0;
/** Whether one of those lines has a rejoin code in it. */
let isSigningIn = false;
let failures = 0;
let retryTimer = 0;
/** @type {number[]} */
let silenceTimers = [];
/** @type {Message | null} Why the last connection would not have opened, if the server has said. */
let diagnosis = null;
/**
 * The diagnosis from before this attempt, until the attempt succeeds. It is shown only once the
 * attempt has failed too, since the server may just have been starting when it was asked.
 * @type {Message | null}
 */
let obstacle = null;
let isPolling = false;
/** This rises with each hanging up, so that a look from before it can be ignored. */
let attempt = 0;
let hasSeenBoard = false;

/** @type {{action: Action, event?: ServerEvent}[]} These wait, in order, behind a delayed event. */
let held = [];
let holdTimer = 0;

/**
 * @typedef {object} Listener
 * @property {(action: Action) => void} dispatch
 * @property {(event: ServerEvent) => number} delayOf How many milliseconds to hold an event back.
 * @property {(board: BoardReport) => void} located It is told once, before the first lobby.
 */

/** @type {Listener} */
let page;

/** @param {Listener} listener */
export function start(listener) {
  page = listener;
  addEventListener("offline", () => page.dispatch(link.probe));
  addEventListener("online", () => retryTimer && look());
  // A page that the browser keeps for Forward must not hold on to the player's name meanwhile.
  addEventListener("pagehide", ({ persisted }) => persisted && socket && lose());
  look();
}

/**
 * Asks which class and lesson this is, since that decides whom the page may connect as.
 * @returns {Promise<void>}
 */
export async function look() {
  hangUp();
  const mine = attempt;
  const { lobby, board, isGone } = await getLists(!hasSeenBoard);
  if (mine !== attempt) return;
  if (isGone) return page.dispatch(link.loseClass);
  if (board) {
    hasSeenBoard = true;
    page.located(board);
  }
  page.dispatch((step) => looked(step, hasSeenBoard ? lobby : null));
}

/** Opens a new connection, in place of any that there is. */
export function connect() {
  hangUp();
  unanswered = 1;
  isSigningIn = false;
  obstacle = diagnosis;
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    /** @type {ServerEvent} */
    const event = JSON.parse(data);
    if (event.event === "prompt" && !event.unasked) unanswered--;
    if (unanswered === 0) isSigningIn = false;
    // The code was not checked. A new connection sends it again.
    if (event.event === "error" && event.code === "too_many_guesses") return lose();
    // A network can drop between one line's answer and the next.
    stopExpecting();
    if (unanswered > 0) expectReply();
    diagnosis = obstacle = null;
    if (event.event === "prompt") failures = 0;
    report((step) => hear(step, event), event);
  };
  expectReply();
}

export function retry() {
  // The jitter keeps a whole class from coming back in the same instant.
  const wait = Math.min(LONGEST_RETRY_MS, 300 * 2 ** failures++) * (0.5 + Math.random() / 2);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(look, wait);
  if (failures > 1) diagnose();
}

/**
 * Lines are dropped while offline: a move must not be played into a position that has changed.
 * @param {string[]} lines
 */
export function send(lines) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  for (const line of lines) socket.send(line);
  unanswered += lines.length;
  isSigningIn ||= lines.some((line) => /^(rejoin|resume) /.test(line));
  expectReply();
}

/** Closes the connection. Nothing more of it is reported. */
export function hangUp() {
  close();
  attempt++;
  clearTimeout(retryTimer);
  clearTimeout(holdTimer);
  retryTimer = holdTimer = 0;
  held = [];
}

function close() {
  stopExpecting();
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
}

function lose() {
  close();
  const why = obstacle;
  report((step) => link.lose(step, why));
}

function expectReply() {
  if (silenceTimers.length) return;
  const overdue = setTimeout(() => report((step) => (step.state.link.isSilent = true)), OVERDUE_MS);
  silenceTimers = [overdue, setTimeout(lose, isSigningIn ? SIGN_IN_PATIENCE_MS : PATIENCE_MS)];
}

function stopExpecting() {
  for (const timer of silenceTimers) clearTimeout(timer);
  silenceTimers = [];
}

/**
 * @param {Action} action
 * @param {ServerEvent} [event] The one that it reports.
 */
function report(action, event) {
  held.push({ action, event });
  if (!holdTimer || held.length > MOST_HELD) passOn(holdTimer !== 0);
}

/** @param {boolean} hasWaited Whether the first report has had its delay. */
function passOn(hasWaited) {
  clearTimeout(holdTimer);
  holdTimer = 0;
  for (let mayDelay = !hasWaited; held.length; mayDelay = true) {
    const [{ action, event }] = held;
    const delay = mayDelay && event ? page.delayOf(event) : 0;
    if (delay) {
      holdTimer = setTimeout(() => passOn(true), delay);
      return;
    }
    held.shift();
    page.dispatch(action);
  }
}

/**
 * @param {boolean} withBoard Whether the leaderboard is wanted too.
 * @returns {Promise<void>}
 */
export async function poll(withBoard) {
  if (isPolling || document.hidden) return;
  isPolling = true;
  const { lobby, board, isGone } = await getLists(withBoard);
  isPolling = false;
  page.dispatch(isGone ? link.loseClass : (step) => polled(step, lobby, board));
}

/**
 * The first class is always there, so a 404 at its address is some proxy's.
 * @param {boolean} withBoard
 * @returns {Promise<{lobby: Lobby | null, board: BoardReport | null, isGone: boolean}>}
 */
async function getLists(withBoard) {
  /** @type {[Answer<Lobby>, Answer<BoardReport> | null]} */
  const [lobby, board] = await Promise.all([get("api/lobby"), withBoard ? get("api/board") : null]);
  return { lobby: lobby.body, board: board?.body ?? null, isGone: lobby.isMissing && namesClass() };
}

/**
 * A browser does not say why a WebSocket failed to open, so this asks the server by plain HTTP.
 * @returns {Promise<void>}
 */
async function diagnose() {
  /** @type {Answer<{code: string}>} */
  const { body } = await get(`ws?diagnose=${encodeURIComponent(location.origin)}`);
  const code = OBSTACLES.find((known) => known === body?.code);
  diagnosis = code ? `play.link.${code}` : null;
}

/**
 * @template T
 * @typedef {{body: T | null, isMissing: boolean}} Answer Its body is null if the request has failed.
 */

/**
 * @template T
 * @param {string} url
 * @returns {Promise<Answer<T>>}
 */
async function get(url) {
  try {
    const response = await fetchWithin(url, PATIENCE_MS);
    return { body: response.ok ? await response.json() : null, isMissing: response.status === 404 };
  } catch {
    return { body: null, isMissing: false };
  }
}
