// The cards from which pupils sign in. They take the place of the page, so that only they print.

import { byId, counted, fill, make, on, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { getBoard } from "./api.js";
import { confirmed } from "./confirm.js";
import { ofClosingCards, ofNewCards } from "./consequences.js";
import { drawQr } from "./qr.js";
import { change } from "./state.js";

/** @import {BoardReport, Cards, EnrolledPupil} from "../../types/api.js" */

/** A browser tells only that its print dialog has closed, and not whether anything was printed. */
let mayBePrinted = false;

/**
 * Replaces pupils' codes, and shows the new ones on cards.
 * @param {number[]} [players] The whole class, if none are given.
 * @returns {Promise<void>}
 */
export async function issueCards(players) {
  // This comes first, so that its failure cannot lose codes that have been issued.
  const board = await getBoard();
  /** @type {Cards} */
  const { pupils } = await change("POST", "cards", { players });
  showCards(pupils, board);
}

/**
 * @param {EnrolledPupil[]} pupils Those who have no new code get no card.
 * @param {BoardReport} board It says how to join, and needs no owner's key.
 */
export function showCards(pupils, board) {
  const cards = pupils.filter(({ code }) => code).map((pupil) => card(pupil, board));
  const others = pupils.length - cards.length;
  fill("card-sheet", cards);
  write("cards-title", `${counted(cards.length, "card")} to print`);
  write(
    "cards-others",
    `${counted(others, "pupil was", "pupils were")} already here. They keep their code, and have no card in this batch.`,
  );
  show("cards-others", others > 0);
  show("cards-local", board.local_only);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  mayBePrinted = false;
  showInPlaceOfPage(true);
  byId("print").focus();
}

/** @param {boolean} isShown */
function showInPlaceOfPage(isShown) {
  show("cards", isShown);
  document.body.classList.toggle("with-cards", isShown);
  scrollTo(0, 0);
}

/**
 * The student id is left off, since other pupils will see the card.
 * @param {EnrolledPupil} pupil
 * @param {BoardReport} board
 * @returns {HTMLElement}
 */
function card({ name, code = "", qr }, { url, nc, class_title }) {
  const typed = (/** @type {string} */ text) => make("code", {}, text);
  const label = (/** @type {string} */ text) => make("small", {}, text);
  const ways = make(
    "div",
    {},
    label("Your code. Keep it to yourself."),
    make("code", { className: "own-code" }, code),
    label(qr ? "Scan the square, or go to" : "Go to"),
    typed(url.replace(/^http:\/\/|\/$/g, "")),
    label("Or in a terminal"),
    typed(nc),
    typed(`rejoin ${code}`),
  );
  return make(
    "li",
    {},
    make("small", {}, "laststick", ...(class_title ? [" · ", make("bdi", {}, class_title)] : [])),
    make("h3", {}, make("bdi", {}, name)),
    make("div", { className: "ways" }, ...(qr ? [drawQr(qr)] : []), ways),
  );
}

on("print", () => print());
addEventListener("afterprint", () => (mayBePrinted = true));
addEventListener("beforeunload", (event) => {
  if (byId("cards").hidden || mayBePrinted) return;
  event.preventDefault();
  // Chrome 98 asks only if this is set.
  event.returnValue = true;
});
onPress("close-cards", async () => {
  const question = mayBePrinted ? "Have the cards all printed?" : "Close the cards unprinted?";
  // A locked page can ask nothing, and its form is behind the cards.
  if (!byId("desk").hidden && !(await confirmed(question, ofClosingCards, "Close them"))) return;
  fill("card-sheet", []);
  showInPlaceOfPage(false);
  byId("print-cards").focus();
});
onPress("print-cards", async () => {
  const question = "Print new cards for the whole class?";
  if (await confirmed(question, ofNewCards, "Issue new codes")) await issueCards();
});
