// Requests that cannot wait for ever.

/**
 * Like `fetch`, but it fails unless the whole response has come in time. Safari 15.4 and Chrome 98
 * have no signal that times out by itself.
 * @param {string} url
 * @param {number} milliseconds
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export function fetchWithin(url, milliseconds, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return fetch(url, { ...options, signal: controller.signal });
}
