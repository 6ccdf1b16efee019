// The browser's Back button. Every screen but the menu shares one entry in the history, so that
// Back closes the screen and does not leave the site.

/** The query has the language, which may have been switched since the menu's entry was made. */
let query = "";

/** @param {boolean} canGoBack Whether the page has a screen to close. */
export function keepEntry(canGoBack) {
  if (canGoBack && history.state !== "screen") {
    history.replaceState("menu", "");
    history.pushState("screen", "");
  }
  if (history.state === "screen") query = location.search;
}

/** @param {() => void} listener It is told when Back has reached the menu's entry. */
export function watchBack(listener) {
  addEventListener("popstate", ({ state }) => {
    if (state !== "menu") return;
    history.replaceState(state, "", location.pathname + query);
    listener();
  });
}
