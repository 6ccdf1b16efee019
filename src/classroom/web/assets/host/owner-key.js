// Replacing the owner's key.

import { byId, on } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { call } from "./api.js";
import { confirmed } from "./confirm.js";
import { useKey } from "./key.js";
import { refresh } from "./state.js";

/** @import {NewKey} from "../../types/api.js" */

const dialog = byId("replaced-key", HTMLDialogElement);
const linkField = byId("owner-link", HTMLTextAreaElement);

/** @returns {string[]} */
function consequences() {
  return [
    "Your present link stops working, in every other tab and on every other computer.",
    "This page stays open, and shows you the new link.",
    "Pupils’ codes and colleagues’ links go on working. If somebody has used your link, issue those again too.",
  ];
}

onPress("replace-key", async () => {
  if (!(await confirmed("Replace your key?", consequences, "Replace it"))) return;
  /** @type {NewKey} */
  const { key, link } = await (await call("POST", "key")).json();
  useKey(key);
  // A poll with the old key may have locked the page, which closes its dialogs.
  await refresh();
  linkField.value = link;
  dialog.showModal();
  linkField.select();
});
on("close-replaced-key", () => dialog.close());
dialog.addEventListener("close", () => {
  linkField.value = "";
});
