// What outlasts a reload. If storage is blocked, the page works as well, but only until then.

/** @import { Kept } from "./model.js" */

const CODE_KEY = "laststick-code";
/** The number is to rise whenever the shape of `Kept` changes. */
const TAB_KEY = "laststick-tab-1";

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

/** @returns {string} */
export function browserCode() {
  return attempt(() => localStorage.getItem(CODE_KEY)) ?? "";
}

/** @param {string} code It is empty to forget the code. */
export function storeBrowserCode(code) {
  attempt(() => (code ? localStorage.setItem(CODE_KEY, code) : localStorage.removeItem(CODE_KEY)));
}

/** @param {(code: string) => void} listener It is told when another tab changes the code. */
export function watchBrowserCode(listener) {
  addEventListener("storage", ({ key, newValue }) => key === CODE_KEY && listener(newValue ?? ""));
}

/** @returns {Partial<Kept>} */
export function keptByTab() {
  return attempt(() => JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "{}")) ?? {};
}

/** @param {Kept} kept */
export function keepForTab(kept) {
  const text = JSON.stringify(kept);
  if (text !== lastKept) attempt(() => sessionStorage.setItem(TAB_KEY, text));
  lastKept = text;
}

/** @returns {string} Sixteen random hexadecimal digits. */
export function newDevice() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
