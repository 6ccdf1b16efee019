// Replacing the owner's key.

import { byId } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { call } from "./api.js";
import { confirmed } from "./confirm.js";
import { useKey } from "./key.js";
import { refresh } from "./state.js";

/** @import {NewKey} from "../../types/api.js" */

const dialog = byId("replaced-key", HTMLDialogElement);
const linkField = byId("owner-link", HTMLTextAreaElement);

onPress("replace-key", async () => {
  const isSure = await confirmed("Replace your key?", "Replace it", () => [
    "Your present link stops working, in every other tab and on every other computer.",
    "This page stays open, and shows you the new link.",
    "Pupils’ codes and colleagues’ links go on working. If somebody has used your link, issue those again too.",
  ]);
  if (!isSure) return;
  /** @type {NewKey} */
  const { key, link } = await (await call("POST", "key")).json();
  useKey(key);
  // A poll with the old key may have locked the page, which closes its dialogs.
  await refresh();
  linkField.value = link;
  dialog.showModal();
  linkField.select();
});
dialog.addEventListener("close", () => {
  linkField.value = "";
});
