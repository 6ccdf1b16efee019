// Small helpers for the pages. Text only ever enters a page as text.

/**
 * The element with this id, which the page must have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets an ARIA attribute. Older browsers have no properties for these, so `make` cannot.
 * @template {HTMLElement} T
 * @param {"label" | "hidden"} name
 * @param {string} value
 * @param {T} element
 * @returns {T}
 */
export function withAria(name, value, element) {
  element.setAttribute(`aria-${name}`, value);
  return element;
}

/**
 * Sets an element's text, unless it has that text already, which a screen reader would repeat.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
export function show(id, shown) {
  byId(id).hidden = !shown;
}

/**
 * Replaces only those of an element's children that look different, so that a refresh spoils no
 * click. If something with an id had the focus, its replacement gets it.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
export function fill(id, children) {
  const parent = byId(id);
  const old = [...parent.children];
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  children.forEach((child, at) => {
    if (!old[at]) parent.append(child);
    else if (!old[at].isEqualNode(child)) old[at].replaceWith(child);
  });
  for (const extra of old.slice(children.length)) extra.remove();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Runs an action when a button is clicked or a form is submitted.
 * @param {string} id
 * @param {() => unknown} action
 */
export function on(id, action) {
  const element = byId(id);
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * A player's name, kept from reordering the text around it.
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameTag(name) {
  return make("bdi", { className: "name" }, name);
}

/** @typedef {import("../../types/api.js").Standing} Standing */

/**
 * @param {Standing} standing
 * @returns {HTMLElement}
 */
export function rankRow({ rank, name, points }) {
  const badge = make("span", { className: `rank rank-${rank}` }, String(rank));
  return make("li", {}, badge, nameTag(name), make("b", {}, String(points)));
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {number} seconds
 * @returns {string} Like 9:05.
 */
export function countdown(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Moves the keyboard's focus there, if what had it has gone.
 * @param {HTMLElement} next
 */
export function rescueFocus(next) {
  const focused = document.activeElement;
  const isLost =
    !(focused instanceof HTMLElement) || focused === document.body || !focused.offsetParent;
  if (isLost && !document.querySelector("dialog[open]")) next.focus({ preventScroll: true });
}

// Safari 15.4 and Chrome 98 ignore the `inert` attribute, so its controls are stopped here too.
for (const type of ["click", "submit"]) {
  addEventListener(
    type,
    (event) => {
      if (!(event.target instanceof Element && event.target.closest("[inert]"))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
}

/** What the last button to be clicked said. */
let lastLabel = "";

// The second half of a double click must not land on the button that has replaced the first.
addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button) return;
    if (event.detail > 1 && button.textContent !== lastLabel) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastLabel = button.textContent ?? "";
  },
  { capture: true },
);
