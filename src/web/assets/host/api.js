// The teacher's key, and the requests that carry it.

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

/** @returns {boolean} Whether there is a key, right or wrong. */
export function hasKey() {
  return key !== "";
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
  if (response.ok) return response;
  // The server gives its reasons as plain text. Anything else is a proxy's page of its own.
  if (!response.headers.get("Content-Type")?.startsWith("text/plain"))
    throw new Error(`status ${response.status}`);
  throw new Refused(await response.text(), response.status);
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export async function get(path) {
  return (await call("GET", path)).json();
}
