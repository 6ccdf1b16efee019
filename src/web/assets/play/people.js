// Who this player is, and the other people: names, codes, invitations and the leaderboard.

import {
  byId,
  counted,
  fill,
  make,
  nameTag,
  on,
  rankRow,
  rescueFocus,
  show,
  withAria,
  write,
} from "../shared/dom.js";
import { stage } from "./game.js";
import { connect, send } from "./link.js";
import { askForGame } from "./menu.js";

const STORAGE_KEY = "laststick-code";

/** @type {Record<string, string>} */
const DOING = {
  waiting: "wants a match",
  practice: "practising",
  challenge: "in a challenge",
  match: "in a match",
};

const dialog = byId("code-dialog", HTMLDialogElement);

/** The code that this page rejoins with. */
let code = "";
/** A code that has been typed and not yet accepted. */
let typedCode = "";
/** @type {Set<string>} */
const inviters = new Set();

try {
  code = localStorage.getItem(STORAGE_KEY) ?? "";
} catch {
  // Storage is blocked, so the code lasts only until a reload.
}

/** @param {string} value */
export function keepCode(value) {
  code = value;
  try {
    if (value) localStorage.setItem(STORAGE_KEY, value);
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    // Storage is blocked, so the code lasts only until a reload.
  }
}

/** @returns {boolean} */
export function hasCode() {
  return code !== "";
}

/** On a new connection, becomes the player whom this browser knows, if any. */
export function arrive() {
  clearInvitations();
  if (code) send(`rejoin ${code}`);
  else showIdentity(undefined);
}

/** @param {import("./link.js").Joined} joined */
export function welcome(joined) {
  keepCode(joined.code ?? (typedCode || code));
  for (const id of ["join-form", "rejoin-form"]) byId(id, HTMLFormElement).reset();
  showIdentity(joined);
  if (joined.code) showCode(false);
  else if (typedCode) rescueFocus(byId("match"));
  typedCode = "";
}

/**
 * @param {string} message Why a name or a code was refused.
 * @param {boolean} wasOwnCode Whether it was the one that this browser had kept.
 */
export function refused(message, wasOwnCode) {
  typedCode = "";
  if (wasOwnCode) keepCode("");
  showIdentity(undefined);
  write(
    "join-problem",
    wasOwnCode
      ? "Your code no longer works. Ask your teacher for a new one, or take a name."
      : message,
  );
  byId("join-problem").scrollIntoView({ block: "nearest" });
}

/** @param {import("./link.js").Joined | undefined} me */
function showIdentity(me) {
  show("me", me !== undefined);
  show("member", me !== undefined);
  show("guest", me === undefined);
  show("take-name", me === undefined);
  byId("people").classList.toggle("named", me !== undefined);
  write("my-name", me?.name ?? "");
  showAlias(me?.alias ?? null);
  write("join-problem", "");
}

/** @param {string | null} alias */
export function showAlias(alias) {
  show("alias", alias !== null);
  write("alias", `Other players see you as ${alias}.`);
}

/** @param {boolean} leaving Whether to offer signing out, after which the code is forgotten. */
function showCode(leaving) {
  write("my-code", code.toUpperCase());
  write("close-code", leaving ? "Stay" : "OK");
  show("confirm-sign-out", leaving);
  show("giving-up", leaving && stage() === "playing");
  dialog.returnValue = "";
  dialog.showModal();
}

/** @param {import("./link.js").Text} who */
export function listPeople({ players, more }) {
  const rows = players
    .filter(({ you }) => !you)
    .map(({ name, doing }) => {
      const row = make(
        "li",
        {},
        nameTag(name),
        make("span", { className: "soft" }, DOING[doing] ?? ""),
      );
      if (doing !== "match") row.append(matchButton("Invite", name));
      return row;
    });
  const note = rows.length ? `and ${more} more` : "Nobody else is here yet.";
  if (more || !rows.length) rows.push(make("li", { className: "soft" }, note));
  fill("who", rows);
}

/** @param {import("./link.js").Text} top */
export function listTop({ players, points }) {
  fill("top", players.map(rankRow));
  const own = points === null ? "" : `You have ${counted(points, "point")}.`;
  write(
    "top-note",
    `${players.length ? "" : "No points yet."} Win a challenge or a match for a point. ${own}`,
  );
}

/**
 * @param {string} name
 * @param {boolean} isOpen
 */
export function setInvitation(name, isOpen) {
  if (isOpen) inviters.add(name);
  else inviters.delete(name);
  const row = (/** @type {string} */ from) =>
    make(
      "li",
      { className: "banner row spread" },
      make("span", {}, make("bdi", {}, from), " invites you to a match."),
      make(
        "span",
        { className: "row" },
        matchButton("Accept", from),
        make(
          "button",
          { className: "small", onclick: () => setInvitation(from, false) },
          "Not now",
        ),
      ),
    );
  fill("invitations", [...inviters].map(row));
}

export function clearInvitations() {
  inviters.clear();
  fill("invitations", []);
}

/**
 * @param {string} verb
 * @param {string} name
 * @returns {HTMLElement}
 */
function matchButton(verb, name) {
  const onclick = () => askForGame(`match ${name}`);
  const id = `${verb}-${encodeURIComponent(name)}`;
  const button = make("button", { id, className: "small", onclick }, verb);
  return withAria("label", `${verb} ${name}`, button);
}

on("join-form", () => send(`join ${byId("name", HTMLInputElement).value}`));
on("rejoin-form", () => {
  typedCode = byId("code", HTMLInputElement).value.trim();
  send(`rejoin ${typedCode}`);
});
on("take-name", () => byId("name").focus());
on("show-code", () => showCode(false));
on("sign-out", () => showCode(true));
on("match", () => askForGame("match"));
on("cancel", () => send("cancel"));

on("forget", signOut);

function signOut() {
  keepCode("");
  showIdentity(undefined);
  send("quit");
  connect();
}

dialog.addEventListener("close", () => {
  write("my-code", "");
  if (dialog.returnValue === "leave") signOut();
  else rescueFocus(byId("match"));
});

// Signing out in one tab must not leave the name open in another.
addEventListener("storage", ({ key, newValue }) => {
  if (key === STORAGE_KEY && newValue === null) location.reload();
});
