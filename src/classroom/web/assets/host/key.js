// The key that opens the page, and where this tab keeps it.

const OWNER_KEY_NAME = "laststick-host-key";

/** A class's key is kept apart from the owner's and from every other class's. */
const CLASS_KEY_NAME = `laststick-class-key ${location.pathname.toLowerCase()}`;

let key = "";

/**
 * Takes the key out of the address bar, which may be projected. It goes into the tab's history, so
 * that a reload uses the same one even if the tab has two.
 * @param {string} offered Empty for one that is kept already.
 */
export function useKey(offered) {
  key = offered || history.state?.key || stored(OWNER_KEY_NAME) || stored(CLASS_KEY_NAME);
  history.replaceState({ key }, "", location.pathname);
}

/** @returns {string} Empty if there is none. It may be wrong. */
export function currentKey() {
  return key;
}

/**
 * Keeps a key that the server has accepted, for this tab alone. Only then is it known whose it is.
 * @param {boolean} isOwners
 */
export function keepKey(isOwners) {
  try {
    sessionStorage.setItem(isOwners ? OWNER_KEY_NAME : CLASS_KEY_NAME, key);
  } catch {
    // Storage is blocked, so another class's page asks for the key again.
  }
}

/**
 * @param {string} name
 * @returns {string}
 */
function stored(name) {
  try {
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}
