// The page's requests to the server.

import { fetchWithin } from "../shared/request.js";
import { currentKey } from "./key.js";

/** @import {BoardReport} from "../../types/api.js" */

const PATIENCE_MS = 15_000;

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
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A blob is sent as it is, and anything else as JSON.
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<Response>}
 */
export async function call(method, path, body, patience = PATIENCE_MS) {
  const key = currentKey();
  const isFile = body instanceof Blob;
  if (!/^[!-~]+$/.test(key)) throw new Locked();
  const response = await fetchWithin(`api/host/${path}`, patience, {
    method,
    headers: {
      Authorization: `Bearer ${key}`,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
    body: isFile ? body : JSON.stringify(body),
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

/** @returns {Promise<BoardReport>} */
export async function getBoard() {
  const response = await fetchWithin("api/board", PATIENCE_MS);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}
