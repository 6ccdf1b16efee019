// The words of the pages that pupils see. Each language is one catalogue in `languages/`.

import { fetchWithin } from "./request.js";

/**
 * @typedef {keyof typeof import("../languages/en.json")} MessageId
 * @typedef {Record<string, string | number>} Values `count` chooses between a message's plural forms.
 * @typedef {Record<string, string | Record<string, string>>} Catalogue
 */

const DEFAULT = "en";
const PATIENCE_MS = 15_000;

/** One language's messages. */
export class Language {
  #catalogue;
  #plurals;

  /**
   * @param {string} tag
   * @param {Catalogue} catalogue
   */
  constructor(tag, catalogue) {
    this.tag = tag;
    this.#catalogue = catalogue;
    this.#plurals = new Intl.PluralRules(tag);
  }

  /**
   * @param {MessageId} id
   * @param {Values} [values]
   * @returns {string}
   */
  say(id, values) {
    return this.parts(id, values).join("");
  }

  /**
   * A message in pieces, so that a value can be an element, such as a name in a `<bdi>`.
   * @template T
   * @param {MessageId} id
   * @param {Record<string, T | string | number>} [values]
   * @returns {(T | string)[]}
   */
  parts(id, values = {}) {
    const forms = this.#catalogue[id];
    const plural = this.#plurals.select(Number(values.count));
    const message = typeof forms === "string" ? forms : (forms[plural] ?? forms.other);
    return message.split(/\{(\w+)\}/).map((piece, at) => {
      const value = at % 2 ? values[piece] : piece;
      return typeof value === "number" ? String(value) : value;
    });
  }
}

/** @returns {Promise<Record<string, Language>>} Every language, by its tag. */
export async function loadLanguages() {
  const response = await fetchWithin("assets/languages.json", PATIENCE_MS);
  /** @type {[string, Catalogue][]} */
  const catalogues = Object.entries(await response.json());
  return Object.fromEntries(catalogues.map(([tag, words]) => [tag, new Language(tag, words)]));
}

/**
 * The first of the wanted languages that there is. `zh-HK` and `zh-TW` are both `zh-Hant`.
 * @param {Record<string, Language>} languages
 * @param {readonly (string | null)[]} wanted
 * @returns {Language}
 */
export function bestOf(languages, wanted) {
  const all = Object.values(languages);
  const found = wanted.map((tag) => all.find((it) => scriptOf(it.tag) === scriptOf(tag)));
  return found.find(Boolean) ?? languages[DEFAULT];
}

/**
 * @param {string | null} tag
 * @returns {string} Like `zh-Hant`, or empty if the tag is not valid.
 */
function scriptOf(tag) {
  try {
    const { language, script } = new Intl.Locale(tag ?? "").maximize();
    return `${language}-${script}`;
  } catch {
    return "";
  }
}
