// Bringing in a class list: taking the file, asking for its preview, and confirming it.

import { byId, counted, on, show, write } from "../shared/dom.js";
import { attempt, onPress } from "./actions.js";
import { call, getBoard } from "./api.js";
import { reprintCards, showCards } from "./cards.js";
import { confirmed } from "./confirm.js";
import { ofUndoingImport } from "./consequences.js";
import { currentPicks, showPicks } from "./list-picks.js";
import { showPreview } from "./list-preview.js";
import { Answers, showQuestions } from "./list-questions.js";
import { change, current } from "./state.js";

/** @import {ListReport} from "../../types/api.js" */

/** The server refuses a file of this size, so there is no need to read or send any more of one. */
const TOO_MANY_BYTES = 2 ** 20 + 1;

const TYPING_PAUSE_MS = 300;

const dialog = byId("list", HTMLDialogElement);
const fileField = byId("list-file", HTMLInputElement);
const pasteField = byId("list-text", HTMLTextAreaElement);

/** @type {Blob | undefined} A copy, so that what is confirmed is what was previewed. */
let list;
/** @type {Record<string, string> | undefined} The picks behind a preview that can be confirmed. */
let previewed;
let answers = new Answers();
/** Rises whenever the list or the picks change, so that a late answer is not shown. */
let generation = 0;
let typingTimer = 0;

/** @returns {number} The generation that begins. */
function withdrawPreview() {
  clearTimeout(typingTimer);
  previewed = undefined;
  for (const id of ["list-preview", "list-questions", "import"]) show(id, false);
  for (const id of ["list-problem", "list-doubt"]) write(id, "");
  return ++generation;
}

/** @returns {number} The generation that begins. */
function forgetList() {
  list = undefined;
  answers = new Answers();
  show("list-picks", false);
  write("list-source", "");
  return withdrawPreview();
}

function openList() {
  forgetList();
  pasteField.value = "";
  const { lesson, classes } = current();
  const isNamed = classes.length !== 1;
  write("list-heading", isNamed ? `Class list for ${lesson.class_title}` : "Class list");
  if (!dialog.open) dialog.showModal();
}

/**
 * The bytes are not decoded here, since the server knows a workbook and each Unicode encoding.
 * @param {Blob} source
 * @param {string} name
 * @returns {Promise<void>}
 */
async function take(source, name) {
  const taken = forgetList();
  write("list-source", name);
  const start = source.slice(0, TOO_MANY_BYTES);
  const bytes = await start.arrayBuffer().catch(() => undefined);
  if (taken !== generation) return;
  if (!bytes) return write("list-problem", "That could not be read. Choose a file, not a folder.");
  list = new Blob([bytes]);
  await preview({});
}

/**
 * @param {File | undefined} file
 * @returns {Promise<void>}
 */
async function takeFile(file) {
  if (!file) return;
  openList();
  await take(file, file.name);
  // On a small screen the answer is otherwise out of sight, below the ways of giving a list.
  byId("list-source").scrollIntoView();
}

/**
 * @param {Record<string, string>} picks
 * @returns {Promise<void>}
 */
function preview(picks) {
  const asked = withdrawPreview();
  const query = { ...picks, ...answers.asQuery() };
  return attempt(async () => {
    /** @type {ListReport} */
    let report;
    try {
      const path = `list?${new URLSearchParams({ ...query, preview: "true" })}`;
      report = await (await call("POST", path, list)).json();
    } catch (error) {
      if (asked === generation) throw error;
      return;
    }
    if (asked !== generation) return;
    showPicks(report, picks);
    const isAsking = showQuestions(report, answers, () => preview(picks));
    write("list-doubt", isAsking ? "" : (report.problem ?? ""));
    if (report.problem !== null && !isAsking) return show("list-picks", true);
    showPreview(report, current().pupils, (row) => {
      answers.keep(row, true);
      preview(picks);
    });
    show("pick-columns", byId("list-picks").hidden);
    show("list-preview", true);
    if (isAsking) return;
    previewed = query;
    const added = report.pupils.filter(({ change }) => change === "new").length;
    write("import", added > 0 ? `Add ${counted(added, "pupil")}` : "Use this list");
    show("import", true);
  }, "list-problem");
}

/** @returns {Promise<void>} */
async function confirmList() {
  if (!previewed) return;
  const [path, confirmedList] = [`list?${new URLSearchParams(previewed)}`, list];
  /** @type {ListReport} */
  const { pupils } = await change("POST", path, confirmedList);
  if (pupils.some(({ code }) => code)) return showCards(pupils, await getBoard());
  // This may be a second try, after the answer to the first was lost with the cards in it.
  const added = current().pupils.filter(({ imported }) => imported === "added");
  if (added.length > 0) await reprintCards(added.map(({ id }) => id));
  dialog.close();
}

/**
 * @param {DragEvent} event
 * @returns {boolean}
 */
function carriesFile(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

on("open-list", openList);
on("close-list", () => dialog.close());
on("choose-file", () => fileField.click());
fileField.addEventListener("change", () => {
  takeFile(fileField.files?.[0]);
  // Otherwise the same file could not be chosen again once it has been mended.
  fileField.value = "";
});
pasteField.addEventListener("input", () => {
  forgetList();
  if (pasteField.value.trim() === "") return;
  typingTimer = setTimeout(() => take(new Blob([pasteField.value]), ""), TYPING_PAUSE_MS);
});
// A file that missed its target would replace the page, so the whole page takes it.
addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!carriesFile(event)) return;
  event.preventDefault();
  const isFree = byId("desk").offsetParent && !document.querySelector("dialog[open]:not(#list)");
  if (isFree) takeFile(event.dataTransfer?.files[0]);
});
on("pick-columns", () => {
  show("list-picks", true);
  show("pick-columns", false);
  byId("pick-name").focus();
});
// Another sheet has other columns, so what was picked for the last one is dropped.
byId("pick-sheet").addEventListener("change", () => {
  const { sheet } = currentPicks();
  answers = new Answers();
  preview(sheet ? { sheet } : {});
});
byId("column-picks").addEventListener("change", () => preview(currentPicks()));
on("use-picks", () => preview(currentPicks()));
onPress("import", confirmList, "list-problem");
onPress("undo-import", async () => {
  if (await confirmed("Undo the latest import?", "Undo it", ofUndoingImport))
    await change("DELETE", "list");
});
