// Which class this page is for, going to another, and making one.

import { byId, fill, make, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { change, current } from "./state.js";

/**
 * @import {ClassReport} from "../../types/api.js"
 * @import {Snapshot} from "./state.js"
 */

const MIDDLE_BUTTON = 1;

const PLAIN_TITLE = document.title;
const dialog = byId("new-class", HTMLDialogElement);
const titleField = byId("new-class-title", HTMLInputElement);

/**
 * @param {Snapshot} snapshot
 * @returns {string | null} Null for somebody with one class, who need not know that it has a title.
 */
export function shownTitle({ lesson, classes }) {
  return classes.length === 1 ? null : toldApart(lesson.class_title, lesson.class_code, classes);
}

/**
 * @param {string} title
 * @param {string} code It is added if another class has the same title.
 * @param {ClassReport[]} classes
 * @returns {string}
 */
function toldApart(title, code, classes) {
  const isShared = classes.some((other) => other.title === title && other.code !== code);
  return isShared ? `${title} (${code})` : title;
}

/**
 * @param {ClassReport} [wanted] The first class, if none is given.
 * @returns {string} It is relative, since a proxy may serve the pages under any path.
 */
export function pageOf(wanted) {
  const ownPath = `/c/${current().lesson.class_code}/host`.toLowerCase();
  const root = location.pathname.toLowerCase().endsWith(ownPath) ? "../../" : "";
  return !wanted || wanted.first ? `${root}host` : `${root}c/${wanted.code}/host`;
}

/** @param {Snapshot} snapshot */
export function showClasses(snapshot) {
  const { lesson, classes } = snapshot;
  const title = shownTitle(snapshot);
  const tabTitle = title === null ? PLAIN_TITLE : `${title} – ${PLAIN_TITLE}`;
  if (document.title !== tabTitle) document.title = tabTitle;
  write("class-title", title ?? "");
  // The owner has a tab for each class, and a colleague has none.
  show("class-title", classes.length === 0);
  show("classes", classes.length > 1);
  show("open-class-settings", classes.length > 1);
  const item = (/** @type {ClassReport} */ it) => {
    const text = toldApart(it.title, it.code, classes);
    const link = make("a", { id: `class-${it.code}`, href: pageOf(it), dir: "auto" }, text);
    if (it.code === lesson.class_code) link.setAttribute("aria-current", "page");
    return make("li", {}, link);
  };
  fill("class-links", classes.map(item));
}

/**
 * A tab that the browser opens for a link starts without this tab's key, but one that a script
 * opens has it. The key is not in the link, which somebody might copy for a colleague.
 * @param {MouseEvent} event
 */
function openInNewTab(event) {
  const wantsTab =
    event.button === MIDDLE_BUTTON || (event.type === "click" && (event.ctrlKey || event.metaKey));
  if (wantsTab && event.target instanceof HTMLAnchorElement && open(event.target.href))
    event.preventDefault();
}

byId("class-links").addEventListener("click", openInNewTab);
byId("class-links").addEventListener("auxclick", openInNewTab);
on("add-class", () => {
  const { classes, lesson } = current();
  write("first-class-title", lesson.class_title);
  show("first-class-note", classes.length === 1);
  write("new-class-problem", "");
  titleField.value = "";
  dialog.showModal();
});
onPress(
  "new-class-form",
  async () => {
    const made = await change("POST", "classes", { title: titleField.value });
    dialog.close();
    location.assign(pageOf(made));
  },
  "new-class-problem",
);
