// Saving the gradebook and the backup as files.

import { make } from "../shared/dom.js";
import { Refused, call } from "./api.js";
import { shownTitle } from "./classes.js";
import { confirmed } from "./confirm.js";
import { current } from "./state.js";

const DOWNLOAD_PATIENCE_MS = 120_000;

/** How long the browser has to read a downloaded file out of the page's memory. */
const SAVING_MS = 60_000;

/** A file's name may have 255 bytes, and each of these characters may take four. */
const LONGEST_STEM = 54;

/** The server answers a download with this status while results are not being saved. */
const NOT_SAVING = 503;

/**
 * @param {"gradebook" | "games"} sheet
 * @param {"csv" | "xlsx"} format
 * @param {string} lesson The lesson's id, or empty for all lessons together.
 * @returns {Promise<void>}
 */
export function downloadSheet(sheet, format, lesson) {
  const query = { games: String(sheet === "games"), ...(lesson ? { lesson } : {}) };
  const name = `${fileStem()}-${sheet}${lesson && `-lesson-${lesson}`}.${format}`;
  return download(`export.${format}`, query, name);
}

/**
 * @param {"csv" | "xlsx"} format
 * @returns {Promise<void>}
 */
export function downloadTerm(format) {
  return download(`export.${format}`, { term: "true" }, `${fileStem()}-term.${format}`);
}

/**
 * @param {"csv" | "xlsx"} format The workbook has further sheets after the marks.
 * @returns {Promise<void>}
 */
export function downloadMarks(format) {
  return download(`export.${format}`, { marks: "true" }, `${fileStem()}-marks.${format}`);
}

/** @returns {string} It has as much of the class's title as any file system takes. */
function fileStem() {
  const words = shownTitle(current())?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...["laststick", ...words].join("-")].slice(0, LONGEST_STEM).join("");
}

/** @returns {Promise<void>} */
export function downloadBackup() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join("-");
  return download("backup", {}, `laststick-backup-${date}.db`);
}

/**
 * If the file would lack results that are not saved, the teacher is asked first.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {string} name
 * @returns {Promise<void>}
 */
async function download(path, query, name) {
  try {
    save(await fetchFile(path, query), name);
  } catch (error) {
    if (!(error instanceof Refused && error.status === NOT_SAVING)) throw error;
    const { message } = error;
    if (await confirmed("Download only what is saved?", () => [message], "Download what is saved"))
      save(await fetchFile(path, { ...query, saved_only: "true" }), name);
  }
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @returns {Promise<Blob>}
 */
async function fetchFile(path, query) {
  const search = String(new URLSearchParams(query));
  const target = search ? `${path}?${search}` : path;
  return (await call("GET", target, undefined, DOWNLOAD_PATIENCE_MS)).blob();
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function save(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
