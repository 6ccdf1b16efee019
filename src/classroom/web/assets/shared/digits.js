// Reading a number that was typed on any keyboard.

const DIGITS = /^\p{Nd}+$/u;

/**
 * @param {string} text
 * @returns {number | undefined} Its value, if it is nothing but decimal digits, of any script.
 */
export function wholeNumber(text) {
  const digits = text.trim();
  if (!DIGITS.test(digits)) return undefined;
  return [...digits].reduce((value, digit) => 10 * value + digitValue(digit), 0);
}

/**
 * Unicode encodes every set of decimal digits as a run from 0 to 9, and some runs adjoin.
 * @param {string} digit
 * @returns {number}
 */
function digitValue(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let first = point;
  while (DIGITS.test(String.fromCodePoint(first - 1))) first--;
  return (point - first) % 10;
}
