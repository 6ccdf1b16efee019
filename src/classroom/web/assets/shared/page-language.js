// The language that this page is in: the address's `?lang=`, or else the browser's.

import { byId, fill, make, pause } from "./dom.js";
import { bestOf, loadLanguages } from "./language.js";

/** @import {Language, MessageId, Values} from "./language.js" */

const RETRY_MS = 2000;

/** @type {Language} */
let language;

/**
 * A page waits for this before it says anything. It fills in the elements that have `data-say` (their
 * text), `data-label` or `data-placeholder`, and makes the `<select id="language">` work.
 * @param {() => void} redraw It is called after the language has been switched.
 * @returns {Promise<void>}
 */
export async function chooseLanguage(redraw) {
  let loaded;
  while (!(loaded = await loadLanguages().catch(() => undefined))) await pause(RETRY_MS);
  const languages = loaded;
  const asked = new URLSearchParams(location.search).get("lang");
  const options = Object.values(languages).map((it) =>
    make("option", { value: it.tag, lang: it.tag }, it.say("language.name")),
  );
  fill("language", options);
  use(bestOf(languages, [asked, ...navigator.languages]));

  const menu = byId("language", HTMLSelectElement);
  menu.addEventListener("change", () => {
    use(languages[menu.value]);
    // In the address, the choice outlasts a reload and is not left behind for the next pupil.
    const address = new URL(location.href);
    address.searchParams.set("lang", menu.value);
    history.replaceState(history.state, "", address);
    redraw();
  });
}

/** @param {Language} chosen */
function use(chosen) {
  language = chosen;
  document.documentElement.lang = byId("language", HTMLSelectElement).value = chosen.tag;
  /** @type {(name: string, set: (element: Element, text: string) => void) => void} */
  const translate = (name, set) => {
    for (const element of document.querySelectorAll(`[${name}]`))
      set(element, say(/** @type {MessageId} */ (element.getAttribute(name))));
  };
  translate("data-say", (element, text) => (element.textContent = text));
  translate("data-label", (element, text) => element.setAttribute("aria-label", text));
  translate("data-placeholder", (element, text) => element.setAttribute("placeholder", text));
}

/** @returns {Language} Its `tag` is for `Intl`, and its `parts` for a message with elements in it. */
export function pageLanguage() {
  return language;
}

/**
 * @param {MessageId} id
 * @param {Values} [values]
 * @returns {string}
 */
export function say(id, values) {
  return language.say(id, values);
}
