// Choosing a game against the computer, and starting the last kind of game again.

import { byId, fill, make, on, write } from "../shared/dom.js";
import { send } from "./link.js";

const form = byId("practice", HTMLFormElement);
const pilesField = byId("start-piles", HTMLInputElement);

/** @type {import("./link.js").Variant[]} */
let variants = [];
/** @type {import("./link.js").Started | undefined} */
let last;
/** The lines that last asked for a game, whether or not one came of them. */
let latestRequest = /** @type {string[]} */ ([]);
/** Those that started the last game. None, if it was started before the page loaded. */
let request = latestRequest;

/** @param {import("./link.js").Variant[]} games */
export function listGames(games) {
  if (JSON.stringify(games) === JSON.stringify(variants)) return;
  variants = games;
  const choice = (/** @type {string} */ value, /** @type {boolean} */ checked) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: "game", value, checked }),
      make("span", {}, value),
    );
  fill(
    "games",
    games.map(({ game }, at) => choice(game, at === 0)),
  );
  const options = games.map(({ game }) => make("option", { value: game }, game));
  fill("challenge-game", [make("option", { value: "" }, "Today’s game"), ...options]);
  describeChoice();
}

/** @param {import("./link.js").Started} started */
export function remember(started) {
  last = started;
  request = latestRequest;
}

/**
 * @param {string} name
 * @returns {string}
 */
function chosen(name) {
  return String(new FormData(form).get(name));
}

function describeChoice() {
  const variant = variants.find(({ game }) => game === chosen("game"));
  write("game-rules", variant?.rules ?? "");
  pilesField.value = variant?.piles.join(" ") ?? "";
}

/** @param {...string} lines */
export function askForGame(...lines) {
  latestRequest = lines;
  send(...lines);
}

byId("games").addEventListener("change", describeChoice);
on("practice", () =>
  askForGame(
    `level ${chosen("level")}`,
    `first ${chosen("first")}`,
    `play ${chosen("game")} ${pilesField.value}`,
  ),
);
on("challenge-form", () =>
  askForGame(`challenge ${byId("challenge-game", HTMLSelectElement).value}`),
);
on("again", () => {
  if (request.length) askForGame(...request);
  else if (last?.kind === "match") send("match");
  else if (last?.kind === "challenge") send(`challenge ${last.game}`);
  else send(`level ${last?.opponent}`, `play ${last?.game}`);
});
