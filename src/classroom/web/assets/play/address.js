// The page's own address: the class that it names, and the code that a card's link brings.

import { handOver, takeHandedOver } from "./storage.js";

/** The alphabet is the codes' own, so that a proxy's `/c/sticks/` is not taken for a class. */
const CLASS_PART = /\/c\/(?:[2-9CDFHJKMNPQRTVWXY]-?){6}\/$/i;

const LONGEST_CODE = 20;

/** @returns {boolean} */
export function namesClass() {
  return CLASS_PART.test(location.pathname);
}

/** @returns {boolean} Whether the page was reloaded, and not opened, restored or duplicated. */
export function isReload() {
  const [entry] = performance.getEntriesByType("navigation");
  return entry instanceof PerformanceNavigationTiming && entry.type === "reload";
}

/** @returns {string} The first class's address, which may be under a proxy's path. */
function root() {
  return location.origin + location.pathname.replace(CLASS_PART, "/");
}

/** The first class's plain address goes on working when its code is replaced. */
export function dropClassCode() {
  if (namesClass()) history.replaceState(history.state, "", root() + location.search);
}

/**
 * Opens another class's page, and signs a pupil in there.
 * @param {string} classCode
 * @param {string} code
 */
export function moveTo(classCode, code) {
  // An address may be recorded, so the code goes in one only if storage is blocked.
  const fragment = handOver(code) ? "" : `#${new URLSearchParams({ code })}`;
  location.replace(
    new URL(`c/${encodeURIComponent(classCode)}/${location.search}${fragment}`, root()),
  );
}

/** @param {(code: string) => void} listener It is told of each card, now and later. */
export function watchCards(listener) {
  const tell = (/** @type {string} */ code) => code && listener(code);
  const handedOver = takeHandedOver();
  tell(takeCard() || handedOver);
  addEventListener("hashchange", () => tell(takeCard()));
}

/** @returns {string} The code that was in the fragment, which Back can no longer bring up. */
function takeCard() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return "";
  history.replaceState(null, "", location.origin + location.pathname + location.search);
  return code.replace(/[^\w-]/g, "").slice(0, LONGEST_CODE);
}
