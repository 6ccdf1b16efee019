// Finding a name from what a teacher can type on their own keyboard.

/** This knows the letters whose marks are built in, such as ø and ł, to be o and l. */
const collator = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Makes a test of whether a name contains what was typed, whatever its case, accents or punctuation.
 * @param {string} typed
 * @returns {(name: string) => boolean}
 */
export function finder(typed) {
  const wanted = [...plain(typed).trim()].map(sameLetterAs);
  if (wanted.length === 0) return () => true;
  return (name) => {
    const letters = [...plain(name)];
    for (let at = 0; at + wanted.length <= letters.length; at++) {
      if (wanted.every((isSame, offset) => isSame(letters[at + offset]))) return true;
    }
    return false;
  };
}

/**
 * The test remembers its answers, since the collator is too slow to ask about thousands of names.
 * @param {string} letter
 * @returns {(other: string) => boolean}
 */
function sameLetterAs(letter) {
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  return (other) => {
    if (!answers.has(other)) answers.set(other, collator.compare(letter, other) === 0);
    return answers.get(other) === true;
  };
}

/**
 * Hyphens become spaces. Marks, joiners, punctuation and all that is typed for an apostrophe go.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text
    .replace(/[`´ʻʼ]/g, "")
    .normalize("NFKD")
    .replace(/\p{Pd}/gu, " ")
    .replace(/[\p{M}\p{Cf}\p{P}]/gu, "")
    .toUpperCase();
}
