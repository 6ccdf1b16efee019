// What only the owner can do to a class: rename it, share it, change its code or delete it.

import { byId, counted, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { call, getBoard } from "./api.js";
import { pageOf } from "./classes.js";
import { confirmed } from "./confirm.js";
import { change, current } from "./state.js";

/**
 * @import {ClassReport} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const dialog = byId("class-settings", HTMLDialogElement);
const titleField = byId("class-name", HTMLInputElement);
const linkField = byId("colleague-link", HTMLTextAreaElement);

/** @param {Snapshot} snapshot */
export function showClassSettings({ lesson, classes }) {
  write("settings-title", lesson.class_title);
  write("class-code", lesson.class_code);
  // Pupils reach the first class with no code, and it cannot be deleted.
  const isFirst = classes.some(({ code, first }) => first && code === lesson.class_code);
  show("later-class", !isFirst);
  show("first-class", isFirst);
}

/**
 * @param {string} id
 * @param {(path: string, title: string) => Promise<unknown>} action
 */
function act(id, action) {
  const run = () => action(`classes/${current().lesson.class_code}`, current().lesson.class_title);
  onPress(id, run, "class-problem");
}

/** @returns {Promise<boolean>} Whether the link is now on the clipboard. */
async function copyLink() {
  linkField.select();
  // A page on plain http has no `navigator.clipboard`, so the older way is tried first.
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(linkField.value);
    return true;
  } catch {
    return false;
  }
}

on("open-class-settings", () => {
  titleField.value = current().lesson.class_title;
  write("class-problem", "");
  dialog.showModal();
});
dialog.addEventListener("close", () => {
  linkField.value = "";
  show("issued-link", false);
});
on("copy-link", async () => {
  write("copied", (await copyLink()) ? "Copied." : "It is selected. Copy it with your keyboard.");
});
act("rename-class-form", (path) => change("PATCH", path, { title: titleField.value }));
act("new-key", async (path, title) => {
  const isSure = await confirmed(`Issue a colleague’s link to “${title}”?`, "Issue it", () => [
    "Whoever has the link can do all that you can with this class’s pupils, lessons, tasks and marks, and can delete them. They reach no other class.",
    "Any earlier colleague’s link to this class stops working. Your own link is not changed.",
    "The link is shown only once.",
  ]);
  if (!isSure) return;
  const { local_only } = await getBoard();
  /** @type {ClassReport} */
  const { url, key } = await change("PATCH", path, { new_key: true });
  linkField.value = `${url}host#${key}`;
  write("copied", "");
  show("link-local", local_only);
  show("issued-link", true);
  // The link is shown only once, so it must be seen even if the dialog was closed meanwhile.
  if (!dialog.open) dialog.showModal();
  byId("copy-link").focus();
});
act("no-key", async (path, title) => {
  const isSure = await confirmed(`Withdraw the link to “${title}”?`, "Withdraw it", () => [
    "Any colleague’s link to this class stops working, and their page is locked.",
    "Your own link, the class’s address and the pupils’ cards go on working.",
  ]);
  if (!isSure) return;
  await change("PATCH", path, { no_key: true });
  linkField.value = "";
  show("issued-link", false);
});
// After each of these the page's own address is gone, so it leaves without asking the server again.
act("new-class-code", async (path, title) => {
  const isSure = await confirmed(`Give “${title}” a new code?`, "Change the code", () => [
    "The class gets a new address. The old one stops working, and so does the QR code on every printed card.",
    "A colleague’s link stops working. Issue another if they need one.",
    "The board and the pupils’ pages have to be opened again at the new address.",
    "Names, the pupils’ own codes, lessons, tasks and results are kept.",
  ]);
  if (!isSure) return;
  const response = await call("PATCH", path, { new_code: true });
  location.replace(pageOf(await response.json()));
});
act("delete-class", async (path, title) => {
  const isSure = await confirmed(`Delete “${title}”?`, "Delete for good", (now) => [
    `Its ${counted(now.pupils.length, "name")}, ${counted(now.lessons.length, "lesson")} and ${counted(now.tasks.length, "task")} go, with every game and mark, and cannot be brought back. The games come off the scoreboard.`,
    now.pupils.some(({ online }) => online) && "Those who are online are disconnected.",
    "Its address, its board, its cards and a colleague’s link stop working.",
    "Your other classes are not touched.",
  ]);
  if (!isSure) return;
  await call("DELETE", path);
  location.replace(pageOf());
});
