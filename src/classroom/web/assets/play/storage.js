// What outlasts a reload. If storage is blocked, the page works as well, but only until then.

/**
 * @import { Kept } from "./kept.js"
 * @import { Use } from "./model.js"
 */

const CODE_KEY = "laststick-code";
const USE_KEY = "laststick-last-use";
/** The number is to rise whenever a field of `Kept` changes its shape. */
const TAB_KEY = "laststick-tab-3";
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

/** @returns {string} */
export function browserCode() {
  return attempt(() => localStorage.getItem(CODE_KEY + ending)) ?? "";
}

/** @param {string} code It is empty to forget the code. */
export function storeBrowserCode(code) {
  if (code) attempt(() => localStorage.setItem(CODE_KEY + ending, code));
  else for (const key of [USE_KEY, CODE_KEY]) attempt(() => localStorage.removeItem(key + ending));
}

/** @returns {Use | null} The last use of the browser's code. */
export function browserUse() {
  const use = attempt(() => JSON.parse(localStorage.getItem(USE_KEY + ending) ?? "null"));
  return typeof use?.code === "string" ? use : null;
}

/** @param {Use} use */
export function storeBrowserUse(use) {
  const text = JSON.stringify(use);
  if (text !== JSON.stringify(browserUse()))
    attempt(() => localStorage.setItem(USE_KEY + ending, text));
}

/** Makes the browser's last use belong to no lesson, so that a new tab asks who is there. */
export function doubtBrowserUse() {
  const use = browserUse();
  if (use) storeBrowserUse({ ...use, lesson: null });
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

/** @param {(code: string) => void} listener It is told when another tab changes the code. */
export function watchBrowserCode(listener) {
  addEventListener(
    "storage",
    ({ key, newValue }) => key === CODE_KEY + ending && listener(newValue ?? ""),
  );
}

/** @returns {Partial<Kept>} */
export function keptByTab() {
  return attempt(() => JSON.parse(sessionStorage.getItem(TAB_KEY + ending) ?? "{}")) ?? {};
}

/** @param {Kept} kept */
export function keepForTab(kept) {
  const text = JSON.stringify(kept);
  if (text !== lastKept) attempt(() => sessionStorage.setItem(TAB_KEY + ending, text));
  lastKept = text;
}

/** @returns {string} Sixteen random hexadecimal digits. */
export function newDevice() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
