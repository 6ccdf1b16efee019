// The cards from which pupils sign in. They take the place of the page, so that only they print.

import { byId, counted, fill, make, on, rescueFocus, show, write } from "../shared/dom.js";
import { bestOf } from "../shared/language.js";
import { onPress } from "./actions.js";
import { getBoard } from "./api.js";
import { confirmed } from "./confirm.js";
import { cardHolders } from "./consequences.js";
import { drawQr } from "./qr.js";
import { change, current } from "./state.js";

/**
 * @import {BoardReport, Card, Cards} from "../../types/api.js"
 * @import {Language, MessageId} from "../shared/language.js"
 */

const languageField = byId("card-language", HTMLSelectElement);

/**
 * Replaces a pupil's code, and shows the new one on a card.
 * @param {number} player
 * @returns {Promise<void>}
 */
export async function issueCard(player) {
  /** @type {Cards} */
  const { pupils } = await change("POST", "cards", { players: [player] });
  showCards(pupils, await getBoard());
}

/**
 * Shows cards with the codes that pupils have already.
 * @param {number[]} players The whole class, if there are none.
 * @returns {Promise<void>}
 */
export async function reprintCards(players) {
  /** @type {Cards} */
  const { pupils } = await change("GET", `cards?players=${players.join()}`);
  showCards(pupils, await getBoard());
}

/**
 * @param {Card[]} pupils Those who come with no code get no card.
 * @param {BoardReport} board It says how to join, and needs no owner's key.
 */
export function showCards(pupils, board) {
  const { languages } = current();
  const chosen = bestOf(languages, [languageField.value, ...navigator.languages]);
  const options = Object.values(languages).map((it) =>
    make("option", { value: it.tag, lang: it.tag }, it.say("language.name")),
  );
  fill("card-language", options);
  languageField.value = byId("card-sheet").lang = chosen.tag;
  languageField.onchange = () => showCards(pupils, board);
  const cards = pupils.filter(({ code }) => code).map((pupil) => card(chosen, pupil, board));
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
  showInPlaceOfPage(true);
  rescueFocus(byId("print"));
}

/** @param {boolean} isShown */
function showInPlaceOfPage(isShown) {
  show("cards", isShown);
  document.body.classList.toggle("with-cards", isShown);
  scrollTo(0, 0);
}

/**
 * The student id is left off, since other pupils will see the card.
 * @param {Language} language
 * @param {Card} pupil
 * @param {BoardReport} board
 * @returns {HTMLElement}
 */
function card(language, { name, other_name, number, code = "", qr }, { url, nc, class_title }) {
  const typed = (/** @type {string} */ text) => make("code", {}, text);
  const label = (/** @type {MessageId} */ id) => make("small", {}, language.say(id));
  const ways = make(
    "div",
    {},
    label("card.code"),
    make("code", { className: "own-code" }, code),
    label(qr ? "card.scan" : "card.go"),
    typed(url.replace(/^http:\/\/|\/$/g, "")),
    label("card.terminal"),
    typed(nc),
    typed(`rejoin ${code}`),
  );
  return make(
    "li",
    {},
    make("small", {}, "laststick", ...(class_title ? [" · ", make("bdi", {}, class_title)] : [])),
    make(
      "h3",
      {},
      number === null ? "" : `${number}. `,
      make("bdi", {}, name),
      " ",
      make("bdi", {}, other_name ?? ""),
    ),
    make("div", { className: "ways" }, ...(qr ? [drawQr(qr, language.say("card.qr"))] : []), ways),
  );
}

on("print", () => print());
on("close-cards", () => {
  fill("card-sheet", []);
  showInPlaceOfPage(false);
  languageField.onchange = null;
  byId("open-more").focus();
});
onPress("print-cards", async () => {
  const older = cardHolders(current().pupils).filter((pupil) => !pupil.can_reprint).length;
  const describe = () => [
    `${counted(older, "pupil has", "pupils have")} a code from an earlier version of laststick, which cannot be printed again. They get new codes, and their old cards stop working.`,
    "Everybody else keeps their code. From now on, printing changes no code.",
  ];
  if (older === 0 || (await confirmed("Give some pupils new codes?", "Print the cards", describe)))
    await reprintCards([]);
});
