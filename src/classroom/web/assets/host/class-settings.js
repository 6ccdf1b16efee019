// What only the owner can do to a class: rename it, share it, change its code or delete it.

import { byId, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { call, getBoard } from "./api.js";
import {
  ofDeletingClass,
  ofNewClassCode,
  ofNewKey,
  ofRenamingClass,
  ofWithdrawingKey,
} from "./class-consequences.js";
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
on("close-class-settings", () => dialog.close());
dialog.addEventListener("close", () => {
  linkField.value = "";
  show("issued-link", false);
});
on("copy-link", async () => {
  write("copied", (await copyLink()) ? "Copied." : "It is selected. Copy it with your keyboard.");
});
act("rename-class-form", async (path, old) => {
  const title = titleField.value;
  if (await confirmed(`Rename “${old}” to “${title}”?`, ofRenamingClass, "Rename"))
    await change("PATCH", path, { title });
});
act("new-key", async (path, title) => {
  if (!(await confirmed(`Issue a colleague’s link to “${title}”?`, ofNewKey, "Issue it"))) return;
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
  const question = `Withdraw the colleague’s link to “${title}”?`;
  if (!(await confirmed(question, ofWithdrawingKey, "Withdraw it"))) return;
  await change("PATCH", path, { no_key: true });
  linkField.value = "";
  show("issued-link", false);
});
// After each of these the page's own address is gone, so it leaves without asking the server again.
act("new-class-code", async (path, title) => {
  if (!(await confirmed(`Give “${title}” a new code?`, ofNewClassCode, "Change the code"))) return;
  const response = await call("PATCH", path, { new_code: true });
  location.replace(pageOf(await response.json()));
});
act("delete-class", async (path, title) => {
  if (!(await confirmed(`Delete “${title}”?`, ofDeletingClass, "Delete for good"))) return;
  await call("DELETE", path);
  location.replace(pageOf());
});
