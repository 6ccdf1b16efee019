// What outlasts a reload. A tab keeps its own player and their work, and the browser remembers
// whoever signed in last. If storage is blocked, the page works as well, but only until a reload.

import { isSameCode } from "./model.js";

/** @import { State } from "./model.js" */

const KEPT = /** @type {const} */ ([
  "device",
  "code",
  "seen",
  "me",
  "entry",
  "menu",
  "wait",
  "game",
  "study",
  "quiz",
  "tasks",
]);

/** @typedef {Pick<State, (typeof KEPT)[number]>} Kept */

const CODE_KEY = "laststick-code";
const USE_KEY = "laststick-last-use";
/** The number is to rise whenever a field of `Kept` changes its shape. */
const TAB_KEY = "laststick-tab-4";
const HAND_OVER_KEY = "laststick-hand-over";

/** This ends each key that belongs to a class. The first class's keys have no ending. */
let ending = "";

let lastKept = "";

/**
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string | null} classCode It is as the server spells it, and null for the first class. */
export function chooseClass(classCode) {
  ending = classCode ? `:${classCode}` : "";
}

/** @returns {Pick<State, "code" | "me">} The code is empty if the browser remembers nobody. */
export function remembered() {
  const code = attempt(() => localStorage.getItem(CODE_KEY + ending)) ?? "";
  const use = attempt(() => JSON.parse(localStorage.getItem(USE_KEY + ending) ?? "null"));
  return { code, me: code && use?.code === code ? { name: use.name, alias: null } : null };
}

/** @param {State} state */
export function remember({ code, me }) {
  attempt(() => localStorage.setItem(USE_KEY + ending, JSON.stringify({ code, name: me?.name })));
  attempt(() => localStorage.setItem(CODE_KEY + ending, code));
}

/** @param {string} code Anybody else whom the browser remembers is left alone. */
export function forget(code) {
  if (!isSameCode(code, remembered().code)) return;
  for (const key of [USE_KEY, CODE_KEY]) attempt(() => localStorage.removeItem(key + ending));
}

/** @param {(code: string) => void} listener It is told when another tab forgets a code. */
export function watchForgetting(listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === CODE_KEY + ending && oldValue && !newValue) listener(oldValue);
  });
}

/**
 * @param {string} code It is for the next page that this tab opens.
 * @returns {boolean} Whether it could be stored.
 */
export function handOver(code) {
  attempt(() => sessionStorage.setItem(HAND_OVER_KEY, code));
  return attempt(() => sessionStorage.getItem(HAND_OVER_KEY)) === code;
}

/** @returns {string} */
export function takeHandedOver() {
  const code = attempt(() => sessionStorage.getItem(HAND_OVER_KEY));
  attempt(() => sessionStorage.removeItem(HAND_OVER_KEY));
  return code ?? "";
}

/** @returns {Kept | undefined} There is nothing in a new tab. */
export function keptByTab() {
  return attempt(() => JSON.parse(sessionStorage.getItem(TAB_KEY + ending) ?? ""));
}

/** @param {State} state */
export function keepForTab(state) {
  const text = JSON.stringify(Object.fromEntries(KEPT.map((key) => [key, state[key]])));
  if (text !== lastKept) attempt(() => sessionStorage.setItem(TAB_KEY + ending, text));
  lastKept = text;
}
