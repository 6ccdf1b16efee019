// Turns what the player does into actions. It decides nothing.

import { byId, on } from "../shared/dom.js";
import { newDevice } from "./storage.js";

/** @import { Action } from "./update.js" */

/** @param {(action: Action) => void} dispatch */
export function listen(dispatch) {
  /** @type {Record<string, Action>} */
  const plain = {
    practice: { type: "play" },
    "challenge-form": { type: "challenge" },
    match: { type: "match" },
    cancel: { type: "cancel" },
    "go-first": { type: "go", isFirst: true },
    "go-second": { type: "go", isFirst: false },
    "take-form": { type: "take" },
    hint: { type: "hint" },
    resign: { type: "resign" },
    again: { type: "again" },
    review: { type: "review" },
    back: { type: "menu" },
    "close-lesson": { type: "close-advice" },
    "open-claims": { type: "open-claims" },
    "stuck-claims": { type: "open-claims" },
    "close-claims": { type: "close-study" },
    "claim-done": { type: "close-study" },
    claims: { type: "test-claim" },
    longer: { type: "lengthen" },
    try: { type: "try" },
    "take-quiz": { type: "quiz" },
    "claim-quiz": { type: "quiz" },
    "open-quiz": { type: "open-quiz" },
    "on-to-quiz": { type: "menu" },
    "quiz-form": { type: "answer" },
    "nothing-wins": { type: "answer", count: "nothing" },
    "stop-quiz": { type: "stop-quiz" },
    "close-quiz": { type: "close-quiz" },
    "open-what-if": { type: "open-what-if" },
    "close-what-if": { type: "close-study" },
    "play-own": { type: "adopt", next: "play" },
    "claim-own": { type: "adopt", next: "claims" },
    dismiss: { type: "dismiss" },
    reconnect: { type: "reconnect" },
    "is-me": { type: "confirm" },
    "show-code": { type: "dialog", dialog: "code" },
    "sign-out": { type: "dialog", dialog: "sign-out" },
    forget: { type: "dialog", dialog: "sign-out" },
    "close-code": { type: "dialog", dialog: null },
  };
  for (const [id, action] of Object.entries(plain)) on(id, () => dispatch(action));

  on("join-form", () => dispatch({ type: "enter", entry: { name: valueOf("name") } }));
  on("rejoin-form", () => dispatch({ type: "enter", entry: { code: valueOf("code").trim() } }));
  on("take-name", () => byId(byId("join-form").hidden ? "code" : "name").focus());
  for (const id of ["confirm-sign-out", "is-not-me"]) {
    on(id, () => dispatch({ type: "sign-out", device: newDevice() }));
  }
  const dialog = byId("code-dialog", HTMLDialogElement);
  for (const type of ["cancel", "close"]) {
    const isClosing = () => type === "cancel" || !dialog.open;
    dialog.addEventListener(type, () => isClosing() && dispatch({ type: "dialog", dialog: null }));
  }

  for (const id of ["practice", "challenge-form"]) {
    onEdit(id, ({ name, value }) => dispatch({ type: "set", menu: { [name]: value } }));
  }
  for (const form of ["take", "quiz"]) {
    onEdit(`${form}-form`, () => {
      const pile = byId(`${form}-pile`, HTMLSelectElement).selectedIndex;
      dispatch({ type: "choose", pile, count: valueOf(`${form}-count`) });
    });
  }
  onEdit("study-game", ({ value }) => dispatch({ type: "study", game: value }));
  onEdit("way", ({ value }) =>
    dispatch({ type: "edit-claim", change: { way: value === "strip" ? "strip" : "formula" } }),
  );
  onEdit("formula", ({ value }) => dispatch({ type: "edit-claim", change: { formula: value } }));
  onEdit("last-stick", ({ value }) =>
    dispatch({ type: "last-stick", lastStick: value === "wins" ? "wins" : "loses" }),
  );
  onTick("strip", (number, isOn) => dispatch({ type: "mark", number, isOn }));
  onTick("allowed", (number, isOn) => dispatch({ type: "allow", number, isOn }));
  onEdit("find", ({ value }) => dispatch({ type: "search", text: value }));

  onMarked("tasks", ({ task }) => dispatch({ type: "task", id: Number(task) }));
  onMarked("counts", ({ count }) => dispatch({ type: "take", count: Number(count) }));
  onMarked("quiz-counts", ({ count }) => dispatch({ type: "answer", count: Number(count) }));
  onMarked("piles", ({ pile, stick }) =>
    dispatch({ type: "tap", pile: Number(pile), stick: stick ? Number(stick) : null }),
  );
  for (const id of ["who", "invitations"]) {
    onMarked(id, ({ match, decline }) =>
      dispatch(decline ? { type: "decline", name: decline } : { type: "match", name: match }),
    );
  }

  const who = byId("who");
  who.addEventListener("pointerenter", () => dispatch({ type: "point", isOnList: true }));
  who.addEventListener("pointerleave", () => dispatch({ type: "point", isOnList: false }));
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => dispatch({ type: "touch" }));
  }
}

/**
 * @param {string} id
 * @returns {string}
 */
function valueOf(id) {
  return byId(id, HTMLInputElement).value;
}

/**
 * @param {string} id A field, or a form.
 * @param {(field: HTMLInputElement | HTMLSelectElement) => void} listener
 */
function onEdit(id, listener) {
  for (const type of ["input", "change"]) {
    byId(id).addEventListener(type, ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
        listener(target);
      }
    });
  }
}

/**
 * @param {string} id A grid of numbers to tick.
 * @param {(number: number, isOn: boolean) => void} listener
 */
function onTick(id, listener) {
  onEdit(id, (box) => listener(Number(box.value), "checked" in box && box.checked));
}

/**
 * Listens for clicks on those of an element's descendants that a view has marked with data.
 * @param {string} id
 * @param {(data: DOMStringMap) => void} listener
 */
function onMarked(id, listener) {
  byId(id).addEventListener("click", ({ target }) => {
    const marked = target instanceof Element && target.closest("button, [data-pile]");
    if (marked instanceof HTMLElement) listener(marked.dataset);
  });
}
