// The teacher's key, the requests that carry it, and asking before what cannot be undone.

import { byId, write } from "../shared/dom.js";
import { fetchWithin } from "../shared/request.js";

const STORAGE_KEY = "laststick-host-key";
const PATIENCE_MS = 15_000;

let key = "";

/** The server does not accept the key. */
export class Locked extends Error {}

/** An action was refused, and the message tells the teacher why. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status, if it was the server that refused.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Keeps the key for this tab alone, and takes it out of the address bar, which may be projected.
 * @param {string} offered Empty for the one that is kept already.
 */
export function useKey(offered) {
  key = offered;
  try {
    key ||= sessionStorage.getItem(STORAGE_KEY) ?? "";
    sessionStorage.setItem(STORAGE_KEY, key);
  } catch {
    // Storage is blocked, so a reload asks for the key again.
  }
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<Response>}
 */
export async function call(method, path, body, patience = PATIENCE_MS) {
  if (!/^[!-~]+$/.test(key)) throw new Locked();
  const response = await fetchWithin(`api/host/${path}`, patience, {
    method,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (response.status === 401) throw new Locked();
  if (!response.ok) throw new Refused(await response.text(), response.status);
  return response;
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export async function get(path) {
  return (await call("GET", path)).json();
}

/**
 * Carries out a teacher's action, says in one element why it failed if it did, and has the page
 * refreshed.
 * @param {string} problemId
 * @param {() => Promise<unknown>} action
 * @returns {Promise<void>}
 */
export async function attempt(problemId, action) {
  let problem = "";
  try {
    await action();
  } catch (error) {
    problem =
      error instanceof Refused
        ? error.message
        : "The server did not answer, so that may not have been done.";
  }
  write(problemId, problem);
  dispatchEvent(new Event("changed"));
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = byId("confirm", HTMLDialogElement);
  write("question", question);
  write("consequence", consequence);
  write("yes", verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
