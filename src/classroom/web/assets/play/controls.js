// Ties each control to the part of the reducer that answers it.

import { byId, on } from "../shared/dom.js";
import { isPlaying, isUsable } from "./model.js";
import { askOnce, clearNotices } from "./step.js";
import * as claims from "./update-claims.js";
import * as identity from "./update-identity.js";
import * as lobby from "./update-lobby.js";
import * as moves from "./update-moves.js";
import * as quiz from "./update-quiz.js";
import * as rules from "./update-rules.js";
import * as tasks from "./update-tasks.js";

/**
 * @import { State } from "./model.js"
 * @import { Step } from "./step.js"
 * @import { Action } from "./update.js"
 */

/** @type {Record<string, Action>} These are ignored while the page is offline or paused. */
const COMMANDS = {
  play: lobby.playToday,
  practice: lobby.play,
  challenge: lobby.challenge,
  match: lobby.match,
  "play-tournament": lobby.match,
  cancel: lobby.cancel,
  again: lobby.again,
  back: lobby.menu,
  "on-to-quiz": lobby.menu,
  "join-form": (step) => identity.enter(step, { name: valueOf("name") }),
  "rejoin-form": (step) => identity.enter(step, { code: valueOf("code").trim() }),
  "go-first": (step) => moves.go(step, true),
  "go-second": (step) => moves.go(step, false),
  "take-form": moves.take,
  resign: moves.resign,
  hint: (step) => isPlaying(step.state) && askOnce(step, "hint", "hint step"),
  review: (step) => askOnce(step, "review", "review"),
  "open-claims": claims.open,
  "stuck-claims": claims.open,
  "close-claims": claims.close,
  "claim-done": claims.close,
  claims: claims.test,
  longer: ({ state }) => claims.lengthen(state),
  try: claims.playOut,
  "take-quiz": quiz.request,
  "claim-quiz": quiz.request,
  "open-quiz": ({ state }) => quiz.open(state),
  "quiz-form": quiz.answer,
  "nothing-wins": (step) => quiz.answer(step, "nothing"),
  "stop-quiz": quiz.stop,
  "close-quiz": ({ state }) => quiz.close(state),
  "open-what-if": ({ state }) => rules.open(state),
  "close-what-if": claims.close,
  "play-own": (step) => rules.adopt(step, "play"),
  "claim-own": (step) => rules.adopt(step, "claims"),
};

/** @type {Record<string, Action>} These work at any time. */
const BUTTONS = {
  dismiss: ({ state }) => clearNotices(state),
  "close-lesson": ({ state }) => (state.advice = null),
  reconnect: identity.carryOn,
  "is-me": identity.carryOn,
  "is-not-me": identity.signOut,
  "confirm-sign-out": identity.signOut,
  "show-code": ({ state }) => (state.dialog = "code"),
  "sign-out": ({ state }) => (state.dialog = "sign-out"),
  "close-code": ({ state }) => (state.dialog = null),
};

/** @param {(action: Action) => void} dispatch */
export function listen(dispatch) {
  /** @param {Action} action */
  const command = (action) => dispatch((step) => isUsable(step.state) && action(step));
  for (const [id, action] of Object.entries(COMMANDS)) on(id, () => command(action));
  for (const [id, action] of Object.entries(BUTTONS)) on(id, () => dispatch(action));

  /** @type {(id: string, edit: (state: State, field: HTMLInputElement) => unknown) => void} */
  const onEdit = (id, edit) => {
    for (const type of ["input", "change"]) {
      byId(id).addEventListener(type, ({ target }) =>
        dispatch(({ state }) => edit(state, /** @type {HTMLInputElement} */ (target))),
      );
    }
  };
  for (const id of ["games", "practice"]) {
    onEdit(id, (state, { name, value }) => lobby.setMenu(state, { [name]: value }));
  }
  for (const form of ["take", "quiz"]) {
    onEdit(`${form}-form`, (state) => {
      const pile = byId(`${form}-pile`, HTMLSelectElement).selectedIndex;
      state.choice = { pile, count: valueOf(`${form}-count`), tapped: [] };
    });
  }
  onEdit("way", (state, { value: way }) =>
    claims.edit(state, { way: way === "strip" ? way : "formula" }),
  );
  onEdit("formula", (state, { value }) => claims.edit(state, { formula: value }));
  onEdit("strip", (state, { value, checked }) => claims.mark(state, Number(value), checked));
  onEdit("allowed", (state, { value, checked }) => rules.allow(state, Number(value), checked));
  onEdit("last-stick", ({ study }, { value }) => {
    study.draft.lastStick = value === "wins" ? value : "loses";
  });
  onEdit("find", ({ people }, { value }) => (people.search = value));

  /**
   * Listens for clicks on those of an element's descendants that a view has marked with data.
   * @type {(id: string, act: (step: Step, data: DOMStringMap) => unknown) => void}
   */
  const onMarked = (id, act) =>
    byId(id).addEventListener("click", ({ target }) => {
      const marked = target instanceof Element && target.closest("button, [data-pile]");
      if (marked instanceof HTMLElement) command((step) => act(step, marked.dataset));
    });
  onMarked("menu", (step, { task }) => task && tasks.start(step, Number(task)));
  onMarked("counts", (step, { count }) => moves.take(step, Number(count)));
  onMarked("quiz-counts", (step, { count }) => quiz.answer(step, Number(count)));
  onMarked("piles", ({ state }, { pile, stick }) =>
    moves.tap(state, Number(pile), stick ? Number(stick) : null),
  );
  for (const id of ["who", "invitations"]) {
    onMarked(id, (step, { match, decline }) =>
      decline ? lobby.decline(step, decline) : lobby.match(step, match),
    );
  }

  const dialog = byId("code-dialog", HTMLDialogElement);
  dialog.addEventListener("cancel", () => dispatch(BUTTONS["close-code"]));
  dialog.addEventListener("close", () => dialog.open || dispatch(BUTTONS["close-code"]));
  for (const type of ["pointerenter", "pointerleave"]) {
    const isPointedAt = type === "pointerenter";
    byId("who").addEventListener(type, () =>
      dispatch(({ state }) => Object.assign(state.people, { isPointedAt, usedAt: state.now })),
    );
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => dispatch(({ state }) => (state.touchedAt = state.now)));
  }
}

/**
 * @param {string} id
 * @returns {string}
 */
function valueOf(id) {
  return byId(id, HTMLInputElement).value;
}
