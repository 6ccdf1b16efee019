// Dates, as the teacher reads and types them.

const DAY = new Intl.DateTimeFormat([], { dateStyle: "medium", timeZone: "UTC" });
const MOMENT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} date Like 2027-01-15. It is local already, so no time zone may move it.
 * @returns {string}
 */
export function dayInWords(date) {
  return DAY.format(new Date(date));
}

/**
 * @param {string} instant In RFC 3339.
 * @returns {string}
 */
export function momentInWords(instant) {
  return MOMENT.format(new Date(instant));
}

/**
 * @param {Date} instant
 * @returns {string} The browser's local time, like 2027-01-15T09:30, which a date field takes.
 */
export function localTime(instant) {
  const shifted = new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "2027-01-15T09:30".length);
}

/** @returns {string} Like 2027-01-15. */
export function today() {
  return localTime(new Date()).slice(0, "2027-01-15".length);
}
