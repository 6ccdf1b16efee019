// What each of the owner's changes to a class would do, in sentences for its confirmation.

import { counted } from "../shared/dom.js";
import { thoseThatApply } from "./consequences.js";

/** @import {Snapshot} from "./state.js" */

/** @returns {string[]} */
export function ofRenamingClass() {
  return [
    "The new title shows on the board, on this page and in the names of downloads.",
    "The address, the cards and a colleague’s link go on working.",
  ];
}

/** @returns {string[]} */
export function ofNewKey() {
  return [
    "Whoever has the link can do all that you can with this class’s pupils, lessons, tasks and marks, and can delete them. They reach no other class.",
    "Any earlier colleague’s link to this class stops working. Your own link is not changed.",
    "The link is shown only once.",
  ];
}

/** @returns {string[]} */
export function ofWithdrawingKey() {
  return [
    "Any colleague’s link to this class stops working, and their page is locked.",
    "Your own link, the class’s address and the pupils’ cards go on working.",
  ];
}

/** @returns {string[]} */
export function ofNewClassCode() {
  return [
    "The class gets a new address, and the old address and code stop working.",
    "So do the QR code and the address on every printed card. The pupils’ own codes still work.",
    "A colleague’s key stops working, at the new address too. Issue another link if they need one.",
    "The board and the pupils’ pages have to be opened again at the new address.",
    "Names, lessons, tasks and results are kept.",
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[]}
 */
export function ofDeletingClass({ pupils, lessons, tasks }) {
  const online = pupils.filter((pupil) => pupil.online).length;
  return thoseThatApply(
    `Its ${counted(pupils.length, "name")}, ${counted(lessons.length, "lesson")} and ${counted(tasks.length, "task")} go, with every game and mark, and cannot be brought back. The games come off the scoreboard.`,
    online > 0 && `${counted(online, "pupil is", "pupils are")} online, and will be disconnected.`,
    "Its address, its board, its cards and a colleague’s link stop working.",
    "Your other classes are not touched.",
  );
}
