// Finding a name from what a teacher can type on their own keyboard.

/** This knows the letters whose marks are built in, such as ø and ł, to be o and l. */
const collator = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Makes a test of whether a name contains what was typed, whatever its case, accents or punctuation.
 * @param {string} typed
 * @returns {(name: string) => boolean}
 */
export function finder(typed) {
  const wanted = plain(typed).trim();
  if (!wanted) return () => true;
  return (name) => {
    const text = plain(name);
    for (let at = 0; at + wanted.length <= text.length; at++) {
      if (collator.compare(text.slice(at, at + wanted.length), wanted) === 0) return true;
    }
    return false;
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
